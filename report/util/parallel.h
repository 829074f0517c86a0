/* Independent pieces of work, on all cores. */
#ifndef PP_PARALLEL_H
#define PP_PARALLEL_H

#include <stddef.h>

/* Calls `work` once for each index below `count`, shows progress as `task`, and returns when all are done.
 * Inside a loop that already has several threads, it stays on the caller's. */
void pp_parallel_for(const char *task, size_t count, void (*work)(size_t index, void *data), void *data);

/* The same for `make`. Its results go to `use` one at a time, by rising index, and a thread holds at most
 * one. */
void pp_parallel_in_order(const char *task, size_t count, void *(*make)(size_t index, void *data),
                          void (*use)(size_t index, void *made, void *data), void *data);

#endif
