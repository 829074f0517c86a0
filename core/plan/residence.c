#include "core/plan/residence.h"

enum { LARGE_SCOPE = 40 /* instructions */ };

static bool takes_time(const struct pp_event *event)
{
    return event->scope != PP_NONE && event->kind <= PP_EVENT_SWITCH;
}

static uint32_t ancestor_towards(const struct pp_graph *graph, const struct pp_scope *scope, uint32_t depth)
{
    return PP_SCOPE(graph, scope->leap)->depth >= depth ? scope->leap : scope->parent;
}

static uint32_t common_scope(const struct pp_graph *graph, uint32_t a, uint32_t b)
{
    if (a == PP_NONE || b == PP_NONE)
        return MIN(a, b);
    while (a != b) {
        const struct pp_scope *left = PP_SCOPE(graph, a), *right = PP_SCOPE(graph, b);
        if (left->depth > right->depth) {
            a = ancestor_towards(graph, left, right->depth);
        } else if (right->depth > left->depth) {
            b = ancestor_towards(graph, right, left->depth);
        } else {
            bool apart = left->leap != right->leap;
            a = apart ? left->leap : left->parent;
            b = apart ? right->leap : right->parent;
        }
    }
    return a;
}

/* For each loop, the innermost scope that holds all of it. */
static uint32_t *find_loop_owners(const struct pp_graph *graph)
{
    uint32_t *owners = g_new(uint32_t, graph->loop_parents->len);

    for (guint i = 0; i < graph->loop_parents->len; i++)
        owners[i] = PP_NONE;
    for (guint i = 0; i < graph->events->len; i++) {
        uint32_t *owner = &owners[PP_STRETCH(graph, graph->stretch_of[i])->loop];
        if (takes_time(PP_EVENT(graph, i)))
            *owner = common_scope(graph, *owner, PP_EVENT(graph, i)->scope);
    }
    for (guint i = graph->loop_parents->len; i-- > 1;) {
        uint32_t *outer = &owners[g_array_index(graph->loop_parents, uint32_t, i)];
        *outer = common_scope(graph, *outer, owners[i]);
    }
    return owners;
}

/* For each scope, the nearest that is large, counting the small ones inside it, or is resumed. */
static uint32_t *find_large_scopes(const struct pp_graph *graph)
{
    g_autofree uint32_t *sizes = g_new0(uint32_t, graph->scopes->len);
    uint32_t *nearest = g_new0(uint32_t, graph->scopes->len);

    for (guint i = 0; i < graph->events->len; i++)
        if (takes_time(PP_EVENT(graph, i)))
            sizes[PP_EVENT(graph, i)->scope]++;
    for (guint i = graph->scopes->len; i-- > 1;)
        if (sizes[i] < LARGE_SCOPE)
            sizes[PP_SCOPE(graph, i)->parent] += sizes[i];
    for (guint i = 1; i < graph->scopes->len; i++)
        nearest[i] =
            sizes[i] >= LARGE_SCOPE || !PP_SCOPE(graph, i)->centre ? i : nearest[PP_SCOPE(graph, i)->parent];
    return nearest;
}

uint32_t *pp_find_residences(const struct pp_graph *graph, bool exact)
{
    g_autofree uint32_t *owners = find_loop_owners(graph);
    g_autofree uint32_t *large = find_large_scopes(graph);
    uint32_t *residences = g_new(uint32_t, graph->events->len);

    for (guint i = 0; i < graph->events->len; i++) {
        const struct pp_event *event = PP_EVENT(graph, i);
        if (!takes_time(event)) {
            residences[i] = PP_NONE;
        } else if (exact || event->kind >= PP_EVENT_LIBRARY) {
            residences[i] = event->scope;
        } else {
            uint32_t owner = owners[PP_STRETCH(graph, graph->stretch_of[i])->loop], own = large[event->scope];
            residences[i] = PP_SCOPE(graph, own)->depth > PP_SCOPE(graph, owner)->depth ? own : owner;
        }
    }
    return residences;
}
