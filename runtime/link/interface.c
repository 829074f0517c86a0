/* All that a linker sees of the shared runtime: names, which never run. See Note [Hooks are hidden from the
 * linker]. Unlike the runtime, it asks nothing of libc, so it also suits a toolchain with an older one.
 * SPDX-License-Identifier: MIT */
#include "core/format/abi.h"
#include "runtime/arch/arch.h"

#pragma GCC visibility push(default)

_Thread_local struct pp_thread_head __profplug_thread;

void __profplug_allocated(void) {}
void __profplug_allocated_at(void) {}
void __profplug_counters(void) {}
void __profplug_early(void) {}
void __profplug_find_quiet_map(void) {}
void __profplug_hand(void) {}
void __profplug_miss(void) {}
void __profplug_register(void) {}
void __profplug_resume(void) {}
void __profplug_returned(void) {}
void __profplug_touch(void) {}
void __profplug_trace(void) {}
void __profplug_type(void) {}
void __profplug_watched(void) {}
void profplug_capture(void) {}
void profplug_pool_alloc(void) {}
void profplug_pool_clear(void) {}
void profplug_pool_free(void) {}
void profplug_print_stack(void) {}
void profplug_test(void) {}

#if !PP_HAS_ASSEMBLY
void __profplug_find_counters(void) {}
void __profplug_find_record(void) {}
void __profplug_log_context(void) {}
void __profplug_register_once(void) {}
#endif

#pragma GCC visibility pop
