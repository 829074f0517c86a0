#include "report/util/parallel.h"

#include "report/util/terminal.h"

#include <glib.h>
#include <stdatomic.h>

struct loop {
    const char *task;
    size_t count;
    void (*work)(size_t index, void *data);
    void *data;
    atomic_size_t next;
};

static void *take_work(void *argument)
{
    struct loop *loop = argument;
    for (size_t index; (index = atomic_fetch_add(&loop->next, 1)) < loop->count;) {
        pp_progress(loop->task, index, loop->count);
        loop->work(index, loop->data);
    }
    return NULL;
}

void pp_parallel_for(const char *task, size_t count, void (*work)(size_t index, void *data), void *data)
{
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
