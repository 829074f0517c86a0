/* SPDX-License-Identifier: MIT */
#include "runtime/storage/process.h"

struct pp_process pp_process;

bool pp_owns_run(void)
{
    return pp_process.pid && (!pp_process.guard->valid || pp_process.pid == (uint32_t)pp_sys(getpid));
}
