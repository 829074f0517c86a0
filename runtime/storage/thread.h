/* Each thread's storage. SPDX-License-Identifier: MIT
 *
 * Note [Threads never say goodbye]
 *
 * Instrumented code can run in a thread until its last instruction, in destructors of any round. So storage
 * is not handed back; a new thread takes over that of a thread that the kernel no longer knows, and counts on
 * into the same rows.
 */
#ifndef PP_THREAD_H
#define PP_THREAD_H

#include "core/format/data_format.h"
#include "runtime/base/memory.h"
#include "runtime/base/system.h"

enum { PP_MOST_UNITS = 1 << 16 };

struct pp_thread {
    struct pp_thread *next; /* in a ring */
    int tid;                /* 0 if it is free; PP_UNKNOWN_TID if nothing can tell when it ends */
    uint32_t number;
    uint32_t owner; /* marks its nodes: the number of the first thread that had them */
    struct pp_table nodes;
    struct pp_record_table *records;
    struct pp_table counters_by_unit;
    void **counters;
    struct pp_slot **current; /* in its thread-local storage */
    struct pp_trace_row *log;
    struct pp_thread_row *name;
    struct pp_sampler {
        uint32_t number; /* of the thread that it samples; 0 if it is not running */
        int timer;
        bool has_timer;
        void *event;
        uint64_t period;       /* of the event's burst */
        uint64_t charged_ns;   /* ticks stand for its CPU time up to here */
        uint64_t fine_tick_ns; /* its CPU time at the last fine tick, or at the coarse one that stood in for
                                  that */
        uint64_t system_ns;    /* at the last coarse tick */
        uint32_t coarse_ticks; /* since the last fine one */
        uintptr_t waiting_at,
            waiting_stack; /* by the wall clock: its registers, if it was last found waiting */
    } sampler;
};

#define PP_UNKNOWN_TID (-1)

/* The slow paths in assembly know this layout. */
struct pp_local {
    struct pp_thread_head head;
    struct pp_record_table *records;
    struct pp_thread *self; /* NULL until the first slow path */
    bool in_heap;
    bool testing_malloc;
    uint8_t allocators; /* how many are running that may call another */
    uint32_t type;      /* of the next block that `typed` allocates */
    const struct pp_node *typed;
};

extern PP_EXPORT _Thread_local struct pp_local __profplug_thread __attribute__((tls_model("initial-exec")));

/* Where probes count when nothing else can be had: they write below `zeros`, and only read from there on. So
 * it also serves as the context and the counters of a thread that is new. */
extern PP_HIDDEN struct pp_void {
    _Alignas(uint64_t) char scratch[4 * PP_MIB];
    void *zeros[PP_MOST_UNITS];
} pp_void;

/* The first two advance only at the kernel's tick, by the mode that it finds. */
enum pp_thread_clock { PP_TICKED_TIME, PP_TICKED_USER_TIME, PP_EXACT_TIME };

/* The kernel's number for one of a thread's clocks, as pthread_getcpuclockid() makes it. */
static inline clockid_t pp_clock_of(const struct pp_thread *thread, enum pp_thread_clock clock)
{
    return (clockid_t)(~(unsigned)thread->tid << 3 | 4 | clock);
}

static inline uint64_t pp_thread_time(const struct pp_thread *thread, enum pp_thread_clock clock)
{
    return pp_clock_ns(pp_clock_of(thread, clock));
}

/* The rest need the lock. */

/* The caller's storage, which it gets now if it has none. NULL if memory ran out. */
struct pp_thread *pp_this_thread(void);

/* Has a function called whenever a thread gets storage. */
void pp_on_thread_arrival(void (*function)(struct pp_thread *thread));

/* The memory cap, which all threads share. */
bool pp_has_room_for_contexts(void);
void pp_spend_on_contexts(size_t bytes);

/* The thread after `last`, or the first if that is NULL. NULL after the last. */
struct pp_thread *pp_next_thread(const struct pp_thread *last);

bool pp_thread_is_gone(const struct pp_thread *thread);

/* Stores up to 15 bytes of a thread's name. */
void pp_name_thread(struct pp_thread *thread, const char *name);

/* Whether no other thread that has storage is alive. */
bool pp_is_last_thread(void);

/* Sends the caller's next probe down a slow path. */
void pp_detach_thread(void);

void pp_threads_after_fork(void);

#endif
