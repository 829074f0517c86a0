/* What every layer knows of the process. SPDX-License-Identifier: MIT */
#ifndef PP_PROCESS_H
#define PP_PROCESS_H

#include "runtime/base/system.h"

struct pp_process {
    uint32_t pid;        /* 0 until the first module registers */
    uint32_t unit_flags; /* of all units so far */
    uint64_t start_ns;
    bool sealed;
    struct pp_guard {
        uint32_t lock;
        bool valid; /* false in a child that has not noticed the fork */
    } * guard;
    void (*begin_forked_run)(void); /* start-up's, set before `pid`. Called with the lock held */
};

extern PP_HIDDEN struct pp_process pp_process;

/* False before the run, and in a vfork child, which only borrows its parent's. */
bool pp_owns_run(void);

#endif
