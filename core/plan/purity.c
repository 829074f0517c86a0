#include "core/plan/purity.h"

#include "core/plan/graph_private.h"

/* The most that a function does, with all that it calls. */
enum effect { COMPUTES, READS, WRITES };

#define ANY_CALLEE UINT64_MAX

struct function {
    bool is_known;
    enum effect effect;
    bool is_repeated[WRITES]; /* some call of it is needless if it has that effect */
    GPtrArray *callers;
    GArray *centres; /* the outermost in it */
};

struct pp_purity {
    GHashTable *functions;
};

static void free_function(void *data)
{
    struct function *function = data;

    g_ptr_array_unref(function->callers);
    g_array_unref(function->centres);
    g_free(function);
}

struct pp_purity *pp_purity_new(void)
{
    struct pp_purity *purity = g_new(struct pp_purity, 1);

    purity->functions = g_hash_table_new_full(NULL, NULL, NULL, free_function);
    return purity;
}

static struct function *function_of(struct pp_purity *purity, uint64_t id)
{
    struct function *function = g_hash_table_lookup(purity->functions, GSIZE_TO_POINTER(id));

    if (!function) {
        function = g_new0(struct function, 1);
        function->callers = g_ptr_array_new();
        function->centres = PP_NEW_ARRAY(uint64_t);
        g_hash_table_insert(purity->functions, GSIZE_TO_POINTER(id), function);
    }
    return function;
}

static bool depends_on_callee(const struct pp_event *event)
{
    return event->kind == PP_EVENT_CALL && event->value && event->writes;
}

/* Who may change memory in some code: 0 for nobody, the one function that it calls, or ANY_CALLEE. */
static uint64_t writer_of(const struct pp_event *event)
{
    if (depends_on_callee(event))
        return event->value;
    return event->kind <= PP_EVENT_SWITCH && (event->writes || event->kind == PP_EVENT_VOLATILE) ? ANY_CALLEE
                                                                                                 : 0;
}

static uint64_t both(uint64_t writer, uint64_t other)
{
    return !writer || !other || writer == other ? writer | other : ANY_CALLEE;
}

static uint32_t loop_of(const struct pp_graph *graph, uint32_t event)
{
    return PP_STRETCH(graph, graph->stretch_of[event])->loop;
}

static void find_calls_to_hoist(struct pp_purity *purity, const struct pp_graph *graph)
{
    g_autofree uint64_t *writers = g_new0(uint64_t, graph->loop_parents->len);

    for (uint32_t i = 0; i < graph->events->len; i++)
        writers[loop_of(graph, i)] = both(writers[loop_of(graph, i)], writer_of(PP_EVENT(graph, i)));
    for (guint i = graph->loop_parents->len; i-- > 1;) {
        uint64_t *outer = &writers[g_array_index(graph->loop_parents, uint32_t, i)];
        *outer = both(*outer, writers[i]);
    }
    for (uint32_t i = 0; i < graph->events->len; i++) {
        const struct pp_event *event = PP_EVENT(graph, i);
        if (depends_on_callee(event) && event->is_invariant && loop_of(graph, i)) {
            struct function *callee = function_of(purity, event->value);
            callee->is_repeated[COMPUTES] = true;
            callee->is_repeated[READS] |= writers[loop_of(graph, i)] == event->value;
        }
    }
}

/* Only within a block, and a few calls apart. */
static void find_calls_to_merge(struct pp_purity *purity, const struct pp_graph *graph,
                                const struct pp_block *block)
{
    enum { FARTHEST = 64 /* events */ };

    for (uint32_t i = block->first_event; i < block->end_event; i++) {
        const struct pp_event *event = PP_EVENT(graph, i);
        uint64_t writer = event->value;

        for (uint32_t j = i + 1; depends_on_callee(event) && j < MIN(block->end_event, i + FARTHEST); j++) {
            const struct pp_event *later = PP_EVENT(graph, j);
            writer = both(writer, writer_of(later));
            if (depends_on_callee(later) && later->value == event->value &&
                later->arguments == event->arguments) {
                struct function *callee = function_of(purity, event->value);
                callee->is_repeated[COMPUTES] = true;
                callee->is_repeated[READS] |= writer == event->value;
            }
        }
    }
}

void pp_purity_add(struct pp_purity *purity, const struct pp_graph *graph, uint64_t id)
{
    find_calls_to_hoist(purity, graph);
    for (uint32_t i = 0; i < graph->blocks->len; i++)
        find_calls_to_merge(purity, graph, PP_BLOCK(graph, i));
    if (!id)
        return;

    struct function *function = function_of(purity, id);
    function->is_known = true;
    for (uint32_t i = 0; i < graph->events->len && function->effect != WRITES; i++) {
        const struct pp_event *event = PP_EVENT(graph, i);
        if (depends_on_callee(event))
            g_ptr_array_add(function_of(purity, event->value)->callers, function);
        else if (writer_of(event))
            function->effect = WRITES;
        else if (event->kind >= PP_EVENT_MEMORY && event->kind <= PP_EVENT_CALL)
            function->effect = READS;
    }
    for (uint32_t i = 1; i < graph->scopes->len; i++)
        if (!PP_SCOPE(graph, i)->parent && PP_SCOPE(graph, i)->centre)
            g_array_append_val(function->centres, PP_SCOPE(graph, i)->centre);
}

static void pass_effects_to_callers(GList *functions)
{
    g_autoptr(GPtrArray) changed = g_ptr_array_new();

    for (GList *each = functions; each; each = each->next) {
        struct function *function = each->data;
        function->effect = function->is_known ? function->effect : WRITES;
        g_ptr_array_add(changed, function);
    }
    while (changed->len) {
        const struct function *callee = g_ptr_array_steal_index(changed, changed->len - 1);
        for (guint i = 0; i < callee->callers->len; i++) {
            struct function *caller = callee->callers->pdata[i];
            if (caller->effect < callee->effect) {
                caller->effect = callee->effect;
                g_ptr_array_add(changed, caller);
            }
        }
    }
}

void pp_purity_finish(struct pp_purity *purity, struct pp_unit *unit)
{
    g_autoptr(GList) functions = g_hash_table_get_values(purity->functions);

    pass_effects_to_callers(functions);
    for (GList *each = functions; each; each = each->next) {
        const struct function *function = each->data;
        bool is_needless = function->effect != WRITES && function->is_repeated[function->effect];

        for (guint i = 0; is_needless && i < function->centres->len; i++) {
            uint32_t index = pp_unit_recall(unit, g_array_index(function->centres, uint64_t, i));
            g_array_index(unit->centres, struct pp_centre_entry, index).flags |= PP_CENTRE_CALLS_KEPT;
        }
    }
    g_hash_table_unref(purity->functions);
    g_free(purity);
}
