/* SPDX-License-Identifier: MIT */
#include "runtime/storage/thread.h"

#include <sys/prctl.h>

#include "runtime/base/settings.h"
#include "runtime/base/text.h"
#include "runtime/storage/process.h"
#include "runtime/storage/store.h"

/* Each costs a system call. With this many, at most about one storage in eight lies idle. */
enum { MOST_CANDIDATES = 8 };

#define NEW_THREAD                                                                                           \
    {                                                                                                        \
        .head = {(struct pp_slot *)pp_void.zeros, pp_void.zeros},                                            \
        .records = (struct pp_record_table *)pp_void.zeros                                                   \
    }

struct pp_void pp_void;
_Thread_local struct pp_local __profplug_thread __attribute__((tls_model("initial-exec"))) = NEW_THREAD;

static struct pp_thread *initial; /* the process's first thread, which is never taken over */
static struct pp_thread *first, *cursor;
static uint32_t last_number;
static void (*on_arrival)(struct pp_thread *thread);
static size_t spent;

bool pp_has_room_for_contexts(void)
{
    return spent < pp_settings.context_bytes;
}

void pp_spend_on_contexts(size_t bytes)
{
    spent += bytes;
}

void pp_on_thread_arrival(void (*function)(struct pp_thread *thread))
{
    on_arrival = function;
}

struct pp_thread *pp_next_thread(const struct pp_thread *last)
{
    if (!last)
        return first;
    return last->next == first ? NULL : last->next;
}

static bool is_gone(const struct pp_thread *thread, long pid)
{
    return !thread->tid || (thread->tid != PP_UNKNOWN_TID && pp_sys(tgkill, pid, thread->tid, 0) == -ESRCH);
}

static struct pp_thread *take_over(long pid)
{
    const struct pp_thread *start = cursor;

    for (int tried = 0; cursor && tried < MOST_CANDIDATES; tried++) {
        cursor = cursor->next;
        if (cursor != initial && is_gone(cursor, pid))
            return cursor;
        if (cursor == start)
            break;
    }
    return NULL;
}

static struct pp_thread *make_thread(void)
{
    struct pp_thread *thread = pp_allocate(&pp_lasting, sizeof *thread);

    if (!thread) {
        pp_store_fail(-ENOMEM);
        return NULL;
    }
    thread->counters = pp_void.zeros;
    thread->next = cursor ? cursor->next : thread;
    if (cursor)
        PP_PUBLISH(cursor->next, thread);
    else
        PP_PUBLISH(first, thread);
    return cursor = thread;
}

static void renew(struct pp_thread *thread)
{
    thread->number = ++last_number;
    thread->name = NULL;
    if (!thread->owner || (pp_settings.threads && pp_has_room_for_contexts())) {
        thread->owner = thread->number;
        thread->nodes = (struct pp_table){0};
        thread->records = (struct pp_record_table *)pp_void.zeros;
    }
}

bool pp_thread_is_gone(const struct pp_thread *thread)
{
    return is_gone(thread, pp_process.pid);
}

void pp_name_thread(struct pp_thread *thread, const char *name)
{
    char padded[sizeof thread->name->name] = "";
    bool is_new = !thread->name;

    for (size_t i = 0; i < sizeof padded - 1 && name[i]; i++)
        padded[i] = name[i];
    if (is_new &&
        (pp_store_is_borrowed() || !(thread->name = pp_store_add(PP_ROW_THREAD, sizeof *thread->name, NULL))))
        return;
    thread->name->run = pp_run->id;
    thread->name->thread = thread->number;
    memcpy(thread->name->name, padded, sizeof padded);
    if (is_new)
        pp_store_publish();
}

/* It may have been named before it ran any measured code, or have its creator's name. */
static void read_own_name(struct pp_thread *thread)
{
    char name[sizeof thread->name->name] = "";
    char program[sizeof name];

    pp_sys(prctl, PR_GET_NAME, name);
    pp_format(program, sizeof program, "%s", pp_run->program);
    if (*name && !pp_equal(name, program))
        pp_name_thread(thread, name);
}

struct pp_thread *pp_this_thread(void)
{
    struct pp_local *local = &__profplug_thread;

    if (local->self)
        return local->self;

    long pid = pp_sys(getpid), tid = pp_sys(gettid);
    bool borrowed = pp_process.pid && (uint32_t)pid != pp_process.pid; /* by a vfork child */
    bool is_initial = tid == pid && !borrowed;
    struct pp_thread *thread = is_initial ? initial : NULL;

    /* The initial thread comes again when its thread-local storage is set up after an ifunc resolver ran. */
    if (!thread) {
        if (!(thread = borrowed ? NULL : take_over(pid)) && !(thread = make_thread()))
            return NULL;
        renew(thread);
    }
    if (is_initial)
        initial = thread;
    thread->tid = borrowed ? PP_UNKNOWN_TID : (int)tid;
    thread->current = &local->head.current;
    local->head.counters = thread->counters;
    local->records = thread->records;
    local->self = thread;
    if (pp_settings.threads && !is_initial && !borrowed)
        read_own_name(thread);
    if (on_arrival)
        on_arrival(thread);
    return thread;
}

bool pp_is_last_thread(void)
{
    for (const struct pp_thread *thread = first; thread; thread = pp_next_thread(thread))
        if (thread != __profplug_thread.self && !is_gone(thread, pp_process.pid))
            return false;
    return true;
}

void pp_detach_thread(void)
{
    __profplug_thread = (struct pp_local)NEW_THREAD;
}

void pp_threads_after_fork(void)
{
    initial = __profplug_thread.self;
    for (struct pp_thread *thread = first; thread; thread = pp_next_thread(thread)) {
        thread->tid = thread == initial ? (int)pp_sys(gettid) : 0;
        thread->log = NULL;
        thread->name = NULL;
        thread->sampler = (struct pp_sampler){0};
    }
    cursor = first;
}

/* A static program runs its ifunc resolvers before it has a thread pointer. libc replaces this one. */
static void provide_thread_pointer(void)
{
    static _Alignas(128) char usual[4 * PP_KIB];

    if (!pp_lacks_thread_pointer())
        return;

    char *area = pp_thread_area_size() <= sizeof usual ? usual : pp_map_zeros(NULL, pp_thread_area_size(), 0);
    if (area)
        pp_set_thread_area(area);
}

/* Apart, so that the compiler cannot read the thread pointer before there is one. */
static __attribute__((noinline)) void fill_blank_storage(void)
{
    if (!__profplug_thread.head.current)
        pp_detach_thread();
}

PP_EXPORT void __profplug_early(void)
{
    provide_thread_pointer();
    fill_blank_storage();
}
