#include "report/util/parallel.h"

#include "report/util/terminal.h"

#include <glib.h>
#include <stdatomic.h>
#include <stdbool.h>

struct loop {
    const char *task;
    size_t count;
    void (*work)(size_t index, void *data);
    void *data;
    atomic_size_t next;
};

static _Thread_local bool cores_are_taken;

static void *take_work(void *argument)
{
    struct loop *loop = argument;
    cores_are_taken = loop->count > 1;
    for (size_t index; (index = atomic_fetch_add(&loop->next, 1)) < loop->count;) {
        pp_progress(loop->task, index, loop->count);
        loop->work(index, loop->data);
    }
    cores_are_taken = false;
    return NULL;
}

void pp_parallel_for(const char *task, size_t count, void (*work)(size_t index, void *data), void *data)
{
    if (cores_are_taken) {
        for (size_t index = 0; index < count; index++)
            work(index, data);
        return;
    }

    struct loop loop = {task, count, work, data, 0};
    g_autoptr(GPtrArray) helpers = g_ptr_array_new();

    /* This thread works too, so a helper that cannot start costs only time. */
    for (size_t i = 1; i < MIN(count, g_get_num_processors()); i++) {
        GThread *helper = g_thread_try_new(NULL, take_work, &loop, NULL);
        if (helper)
            g_ptr_array_add(helpers, helper);
    }
    take_work(&loop);
    for (guint i = 0; i < helpers->len; i++)
        g_thread_join(helpers->pdata[i]);
    pp_progress_end();
}

struct queue {
    void *(*make)(size_t index, void *data);
    void (*use)(size_t index, void *made, void *data);
    void *data;
    GMutex lock;
    GCond moved;
    size_t turn;
};

/* Indexes are taken in rising order, so the one whose turn it is always has a thread. */
static void make_and_use(size_t index, void *argument)
{
    struct queue *queue = argument;
    void *made = queue->make(index, queue->data);

    g_mutex_lock(&queue->lock);
    while (queue->turn != index)
        g_cond_wait(&queue->moved, &queue->lock);
    queue->use(index, made, queue->data);
    queue->turn++;
    g_cond_broadcast(&queue->moved);
    g_mutex_unlock(&queue->lock);
}

void pp_parallel_in_order(const char *task, size_t count, void *(*make)(size_t index, void *data),
                          void (*use)(size_t index, void *made, void *data), void *data)
{
    struct queue queue = {.make = make, .use = use, .data = data};

    g_mutex_init(&queue.lock);
    g_cond_init(&queue.moved);
    pp_parallel_for(task, count, make_and_use, &queue);
    g_cond_clear(&queue.moved);
    g_mutex_clear(&queue.lock);
}
