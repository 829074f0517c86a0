/* Independent pieces of work, on all cores. */
#ifndef PP_PARALLEL_H
#define PP_PARALLEL_H

#include <stddef.h>

/* Calls `work` once for each index below `count`, shows progress as `task`, and returns when all are done. */
void pp_parallel_for(const char *task, size_t count, void (*work)(size_t index, void *data), void *data);

#endif
