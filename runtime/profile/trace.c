/* SPDX-License-Identifier: MIT */
#include "runtime/profile/trace.h"

#include "runtime/base/settings.h"
#include "runtime/base/text.h"
#include "runtime/profile/nodes.h"
#include "runtime/storage/lock.h"

/* Pieces double, so that a short thread takes little of the log. */
enum { FIRST_PIECE = 32, LARGEST_PIECE = 4096 };

bool pp_tracing;

static size_t spent;

void pp_trace_start(void)
{
    pp_tracing = pp_settings.trace;
    if (pp_tracing)
        pp_mark_run(PP_RUN_TRACE);
}

void pp_trace_after_fork(void)
{
    spent = 0;
}

void pp_trace_explain_absence(void)
{
    if (pp_settings.trace && !pp_tracing)
        pp_say("PROFPLUG_TRACE logged nothing: build with -fplugin-arg-profplug-trace");
}

static size_t capacity_of(const struct pp_trace_row *piece)
{
    return (piece->row.size - sizeof *piece) / sizeof *piece->events;
}

static bool log_is_full(void)
{
    return spent >= pp_settings.trace_bytes;
}

/* Once the log is full, a thread with no piece gets an empty one, to count what it drops. */
static void add_piece(struct pp_thread *thread)
{
    size_t capacity = thread->log && thread->log->thread == thread->number ? 2 * capacity_of(thread->log) : 0;

    if (log_is_full() && thread->log)
        return;
    capacity = log_is_full() ? 0 : capacity < FIRST_PIECE ? FIRST_PIECE : capacity;
    capacity = capacity > LARGEST_PIECE ? LARGEST_PIECE : capacity;

    size_t size = sizeof(struct pp_trace_row) + capacity * sizeof(struct pp_event);
    struct pp_trace_row *piece = pp_store_add(PP_ROW_TRACE, size, thread);
    if (!piece) {
        pp_tracing = false;
        return;
    }
    piece->run = pp_run->id;
    piece->thread = thread->number;
    pp_store_publish();
    spent += size;
    thread->log = piece;
}

/* A place is claimed in one step, since a signal handler may log too. NULL if the event is dropped. */
static struct pp_event *claim(void)
{
    while (pp_tracing) {
        struct pp_thread *thread = __profplug_thread.self;
        struct pp_trace_row *piece = thread ? thread->log : NULL;

        if (piece && piece->thread == thread->number && piece->runtime < capacity_of(piece)) {
            uint64_t index = __atomic_fetch_add(&piece->runtime, 1, __ATOMIC_RELAXED);
            if (index < capacity_of(piece))
                return &piece->events[index];
        }
        if (piece && log_is_full()) {
            piece->dropped++;
            break;
        }

        uint64_t mask = pp_lock();
        thread = pp_this_thread();
        if (thread && thread->log == piece)
            add_piece(thread);
        pp_unlock(mask);
        if (!thread)
            break;
    }
    return NULL;
}

uintptr_t pp_trace_event(uintptr_t tagged_slot)
{
    struct pp_slot *slot = (struct pp_slot *)(tagged_slot & ~(uintptr_t)1);
    const struct pp_node *node = pp_known_node(slot);

    if (!node) {
        uint64_t mask = pp_lock();
        struct pp_thread *thread = pp_this_thread();

        node = thread ? pp_node_of(thread, slot) : NULL;
        pp_unlock(mask);
    }

    struct pp_event *event = node ? claim() : NULL;
    if (event) {
        event->ns =
            (pp_clock_ns(CLOCK_MONOTONIC) - pp_process.start_ns) | (tagged_slot & 1 ? PP_EVENT_ENTRY : 0);
        PP_PUBLISH(event->node, node->stored.id);
    }
    return tagged_slot;
}
