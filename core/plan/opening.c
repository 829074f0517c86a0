#include "core/plan/opening.h"

static bool is_resumed(const struct pp_graph *graph, uint32_t scope)
{
    while (scope && PP_SCOPE(graph, scope)->centre)
        scope = PP_SCOPE(graph, scope)->parent;
    return scope;
}

static uint32_t first_residence(const struct pp_graph *graph, const uint32_t *residences)
{
    for (uint32_t index = 0;;) {
        const struct pp_block *block = PP_BLOCK(graph, index);

        for (uint32_t i = block->first_event; i < block->end_event; i++)
            if (residences[i] != PP_NONE)
                return is_resumed(graph, residences[i]) ? 0 : residences[i];
        if (block->outs != 1 || PP_EDGE(graph, block->first_out)->to <= index)
            return 0;
        index = PP_EDGE(graph, block->first_out)->to;
    }
}

/* The block's first event that may leave another slot current, or PP_NONE. */
static uint32_t first_change(const struct pp_graph *graph, const uint32_t *residences,
                             const struct pp_block *block, uint32_t scope)
{
    for (uint32_t i = block->first_event; i < block->end_event; i++) {
        const struct pp_event *event = PP_EVENT(graph, i);
        if (pp_is_call(event) || event->kind == PP_EVENT_RESUME ||
            (residences[i] != PP_NONE && residences[i] != scope))
            return i;
    }
    return PP_NONE;
}

/* For each block, whether some path to it passes a change. */
static bool *find_blocks_after(const struct pp_graph *graph, const uint32_t *changes)
{
    bool *after = g_new0(bool, graph->blocks->len);
    g_autofree uint32_t *pending = g_new(uint32_t, graph->blocks->len);
    uint32_t count = 0;

    for (uint32_t i = 0; i < graph->blocks->len; i++)
        if (changes[i] != PP_NONE)
            pending[count++] = i;
    while (count)
        for (uint32_t i = PP_BLOCK(graph, pending[--count])->first_out; i != PP_NONE;
             i = PP_EDGE(graph, i)->next_out) {
            uint32_t to = PP_EDGE(graph, i)->to;
            if (!after[to] && changes[to] == PP_NONE)
                pending[count++] = to;
            after[to] = true;
        }
    return after;
}

/* Whether the block ends in a call that never returns, such as abort or a throw. */
static bool is_dead_end(const struct pp_graph *graph, const struct pp_block *block)
{
    for (uint32_t i = block->first_out; i != PP_NONE; i = PP_EDGE(graph, i)->next_out)
        if (PP_EDGE(graph, i)->kind != PP_EDGE_UNWIND)
            return false;
    return block->first_event == block->end_event ||
           PP_EVENT(graph, block->end_event - 1)->kind != PP_EVENT_RETURN;
}

struct pp_opening pp_find_opening(const struct pp_graph *graph, const uint32_t *residences)
{
    struct pp_opening opening = {first_residence(graph, residences), NULL};
    if (!opening.scope)
        return opening;

    g_autofree uint32_t *changes = g_new(uint32_t, graph->blocks->len);
    for (uint32_t i = 0; i < graph->blocks->len; i++)
        changes[i] = first_change(graph, residences, PP_BLOCK(graph, i), opening.scope);

    g_autofree bool *after = find_blocks_after(graph, changes);
    for (uint32_t i = 0; i < graph->blocks->len && !opening.call; i++) {
        const struct pp_event *event = after[i] || changes[i] == PP_NONE ? NULL : PP_EVENT(graph, changes[i]);
        if (event && event->kind == PP_EVENT_CALL && event->scope == opening.scope && !event->type &&
            !is_dead_end(graph, PP_BLOCK(graph, i)))
            opening.call = event;
    }
    return opening;
}
