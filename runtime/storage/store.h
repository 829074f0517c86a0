/* The rows of this run. Callers hold the lock. SPDX-License-Identifier: MIT
 *
 * Note [The store never moves]
 *
 * Live frames hold pointers to records and counters, so the store keeps one address for life, and what backs
 * it changes instead. It starts as private memory, because probes can run before the folder is known. A copy
 * is then written to the live file and mapped in its place. The child of a fork puts a private copy without
 * the counts there, and goes on in the same way. If the file cannot grow, the rest is private memory again.
 */
#ifndef PP_STORE_H
#define PP_STORE_H

#include "core/format/data_format.h"
#include "runtime/base/system.h"

extern PP_HIDDEN char *pp_store;
extern PP_HIDDEN struct pp_run_row *pp_run;

static inline void *pp_store_at(uint32_t offset)
{
    return pp_store + offset;
}

static inline uint32_t pp_store_offset(const void *address)
{
    return (uint32_t)((const char *)address - pp_store);
}

/* Of enum pp_run_flag. Forked children and reports set flags too, so these are atomic, and need no lock. */
static inline void pp_mark_run(uint32_t flags)
{
    __atomic_or_fetch(&pp_run->flags, flags, __ATOMIC_RELAXED);
}

static inline void pp_unmark_run(uint32_t flags)
{
    __atomic_and_fetch(&pp_run->flags, ~flags, __ATOMIC_RELAXED);
}

static inline bool pp_run_is(enum pp_run_flag flag)
{
    return __atomic_load_n(&pp_run->flags, __ATOMIC_RELAXED) & flag;
}

void pp_store_start(void);
bool pp_store_holds(const void *address);

/* A zeroed row, or NULL if there is no room, which marks the run. Once it is filled in, publish it, before
 * anything points to it. `writer` keeps the rows that different threads write to on different cache lines. */
void *pp_store_add(enum pp_row_kind kind, size_t size, const void *writer);
void pp_store_publish(void);

/* The row after `last`, or the first if that is NULL. NULL after the last. */
struct pp_row *pp_store_next(const struct pp_row *last);

/* Adds a text row unless there is one, and returns its id: 0 if there is no room. */
uint64_t pp_store_text(const char *text);

/* Moves the store into its live file, then settles the files of earlier runs. */
void pp_store_attach(void);

/* Counts are being lost: marks the data as incomplete, and says so once. */
void pp_store_fail(long error);

/* In the child of a fork: replaces the parent's file by a private copy. `inherit` fills in each row of the
 * copy, which is zero but for its header; the copy will end at offset `end`. */
void pp_store_detach(void (*inherit)(struct pp_row *to, const struct pp_row *from, size_t end));

/* Whether that failed, so that the rows are still the parent's. They may be counted into, but no more. */
bool pp_store_is_borrowed(void);

/* See Note [Clearing a running process]. */
uint64_t pp_store_resets(void);

/* At the end of the run: complain if the file is gone; send it to its server, if it has one. */
void pp_store_check(void);
void pp_store_flush(void);

/* See Note [Reading a running process]. */
void pp_store_seal(void);
void pp_store_unseal(void);

#endif
