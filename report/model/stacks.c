#include "report/model/stacks.h"

#include "report/util/error.h"

#include <string.h>

void pp_each_stack(const struct pp_profile *profile, void (*visit)(const struct pp_stack *stack, void *data),
                   void *data)
{
    g_autofree uint32_t *centres = g_new(uint32_t, (size_t)profile->n_nodes + 1);
    for (const struct pp_node *node = profile->nodes; node < profile->nodes + profile->n_nodes; node++) {
        const struct pp_folded *end = node->folded + node->n_folded;
        struct pp_stack stack = {centres, node->depth + 1, node->entries, node->self};
        for (const struct pp_folded *folded = node->folded; folded < end; folded++) {
            stack.cost.time -= folded->self.time;
            stack.cost.ticks -= folded->self.ticks;
            stack.cost.bytes -= folded->self.bytes;
            stack.cost.allocations -= folded->self.allocations;
        }
        centres[node->depth] = node->centre;
        visit(&stack, data);
        for (const struct pp_folded *folded = node->folded; folded < end; folded++) {
            centres[node->depth + 1] = folded->centre;
            visit(&(struct pp_stack){centres, node->depth + 2, folded->entries, folded->self}, data);
        }
    }
}

const char *pp_weight_name(enum pp_weight weight)
{
    static const char *const names[PP_WEIGHTS] = {"time", "samples", "bytes", "allocations", "entries"};
    return names[weight];
}

bool pp_weight_measured(const struct pp_profile *profile, enum pp_weight weight)
{
    if (weight == PP_WEIGH_TIME || weight == PP_WEIGH_SAMPLES)
        return profile->has_time;
    return weight == PP_WEIGH_ENTRIES || profile->has_allocations;
}

uint64_t pp_weigh(enum pp_weight weight, const struct pp_cost *cost, uint64_t entries)
{
    const uint64_t figures[PP_WEIGHTS] = {cost->time, cost->ticks, cost->bytes, cost->allocations, entries};
    return figures[weight];
}

enum pp_weight pp_default_weight(const struct pp_profile *profile)
{
    return profile->has_time && profile->total.time > 0 ? PP_WEIGH_TIME : PP_WEIGH_ENTRIES;
}

bool pp_chosen_weight(const struct pp_report *report, enum pp_weight *weight, GError **error)
{
    const char *name = pp_cli_text(report->options, "weight");
    *weight = pp_default_weight(report->profile);
    for (enum pp_weight each = 0; name && each < PP_WEIGHTS; each++)
        if (strcmp(name, pp_weight_name(each)) == 0)
            *weight = each;
    if (pp_weight_measured(report->profile, *weight))
        return true;
    return pp_fail(error, "--weight=%s: the runs did not measure that; --weight=entries always works", name);
}
