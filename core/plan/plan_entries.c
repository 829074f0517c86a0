/* Counts entries where there are no contexts. See Note [Freestanding code] in core/format/dump_format.h. */
#include "core/plan/graph_private.h"

void pp_plan_entries(struct pp_graph *graph)
{
    for (uint32_t i = 0; i < graph->events->len; i++) {
        const struct pp_event *event = PP_EVENT(graph, i);
        if (event->kind != PP_EVENT_ENTER)
            continue;

        uint32_t centre = pp_unit_recall(graph->unit, PP_SCOPE(graph, event->scope)->centre);
        struct pp_bump bump = {i, pp_graph_counters(graph), -(int32_t)((centre + 1) * sizeof(uint64_t)),
                               false};
        g_array_append_val(graph->bumps, bump);
    }
}
