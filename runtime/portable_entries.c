/* What portable probes call in place of the slow paths. SPDX-License-Identifier: MIT */
#include "runtime/counts/counters.h"
#include "runtime/profile/records.h"
#include "runtime/profile/trace.h"

void __profplug_register(const struct pp_module *module);

PP_EXPORT void *__profplug_find_record(const struct pp_shape *shape)
{
    void *known = pp_known_record(shape);

    return known ? known : pp_find_record(shape);
}

PP_EXPORT void *__profplug_find_counters(struct pp_unit_state *state)
{
    return pp_find_counters(state);
}

PP_EXPORT void *__profplug_log_context(void *slot)
{
    return pp_tracing ? (void *)pp_trace_event((uintptr_t)slot) : slot;
}

PP_EXPORT void *__profplug_register_once(struct pp_shared_module *shared)
{
    if (!shared->is_registered) {
        shared->is_registered = true;
        __profplug_register(&shared->module);
    }
    return NULL;
}
