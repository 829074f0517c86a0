/* Finds the runs of this machine and user that are over. Callers hold the lock. SPDX-License-Identifier: MIT
 *
 * Note [When a run is over]
 *
 * A pid says so only within its namespace, and in containers every run may be pid 1. So each run locks its
 * live file. The mapping holds the lock after the descriptor is closed, and the kernel drops it however the
 * process ends. Where the file system does not keep such a lock, the run's own word that it has ended must
 * do.
 */
#ifndef PP_LISTING_H
#define PP_LISTING_H

#include "core/format/data_format.h"

enum { PP_MOST_LISTED = 64 };

struct pp_listing {
    uint64_t totals; /* the nonce of the totals file to add to, or 0 */
    size_t count;
    struct pp_finished {
        uint64_t host;
        uint64_t pid;
        uint64_t run;
    } runs[PP_MOST_LISTED];
};

/* Also removes the drafts of processes that are gone. */
void pp_list_folder(int folder, uint32_t own_pid, struct pp_listing *listing);

#endif
