/* The event log. The runtime logs contexts; entries and exits are the differences between their stacks.
 *
 * Stacks are folded, so a recursive entry ends the centre's span and starts another; a centre that runs while
 * it is further up the stack gets a span on top.
 */
#include "report/model/profile/builder.h"

/* Switching between deep stacks makes many events of one, so the result has a bound of its own. */
#define MOST_EVENTS (1u << 25)

struct tracer {
    const struct pp_profile *profile;
    GArray *events;
    GArray *path; /* scratch */
    size_t room;
    uint64_t now;
    uint32_t node;
    uint32_t guest; /* the folded centre that is running on top of `node`, or PP_NONE */
};

static void emit(struct tracer *tracer, uint32_t centre, bool enter)
{
    g_array_append_vals(tracer->events, &(struct pp_trace_event){tracer->now, centre, enter}, 1);
    tracer->room -= tracer->room > 0;
}

static void move(struct tracer *tracer, const struct pp_placement *to, bool is_entry)
{
    const struct pp_node *nodes = tracer->profile->nodes;
    const uint32_t guest = to->home != to->node ? to->centre : PP_NONE;

    if (!is_entry && tracer->node == to->node && tracer->guest == guest)
        return;
    if (tracer->guest != PP_NONE)
        emit(tracer, tracer->guest, false);

    const uint32_t kept = is_entry && guest == PP_NONE && to->node ? nodes[to->node].parent : to->node;
    for (; kept < tracer->node || kept >= nodes[tracer->node].end; tracer->node = nodes[tracer->node].parent)
        emit(tracer, nodes[tracer->node].centre, false);
    g_array_set_size(tracer->path, 0);
    for (uint32_t node = to->node; node != tracer->node; node = nodes[node].parent)
        g_array_append_val(tracer->path, nodes[node].centre);
    for (uint32_t i = tracer->path->len; i-- > 0;)
        emit(tracer, g_array_index(tracer->path, uint32_t, i), true);

    if (guest != PP_NONE)
        emit(tracer, guest, true);
    tracer->node = to->node;
    tracer->guest = guest;
}

static struct pp_trace_thread trace_thread(struct tracer *tracer, const struct pp_raw_event *rows,
                                           size_t count, uint64_t origin)
{
    const struct pp_placement *placements = pp_builder_of(tracer->profile)->placements;
    const uint8_t *fates = pp_builder_of(tracer->profile)->fates;
    const struct pp_run *run = &tracer->profile->dataset->runs[rows->run];
    size_t done = 0;

    tracer->events = g_array_new(false, false, sizeof(struct pp_trace_event));
    tracer->now = 0;
    for (; done < count && tracer->room; done++) {
        tracer->now = MAX(tracer->now, pp_sum(run->started_ns - origin, rows[done].ns));
        const enum pp_fate fate = fates[rows[done].context];
        move(tracer, &placements[fate == PP_DROPPED ? 0 : rows[done].context],
             rows[done].is_entry && fate == PP_KEPT);
    }
    move(tracer, &placements[0], false);

    const size_t n_events = tracer->events->len;
    return (struct pp_trace_thread){run, rows->thread, count - done,
                                    (struct pp_trace_event *)g_array_free(tracer->events, false), n_events};
}

/* Both are sorted by run and thread. */
static void count_drops(const struct pp_profile *profile, struct pp_trace *trace)
{
    const struct pp_raw_drop *drops = PP_RAW_ROWS(profile->dataset->raw, PP_RAW_DROPS);

    for (size_t t = 0; t < trace->n_threads; t++)
        trace->dropped += trace->threads[t].dropped;
    for (size_t i = 0, t = 0; i < profile->dataset->raw->tables[PP_RAW_DROPS].n_rows; i++) {
        const struct pp_run *run = &profile->dataset->runs[drops[i].run];
        struct pp_trace_thread *threads = trace->threads;

        while (t < trace->n_threads &&
               (threads[t].run < run || (threads[t].run == run && threads[t].thread < drops[i].thread)))
            t++;
        if (t < trace->n_threads && threads[t].run == run && threads[t].thread == drops[i].thread)
            threads[t].dropped = pp_sum(threads[t].dropped, drops[i].events);
        trace->dropped = pp_sum(trace->dropped, drops[i].events);
    }
}

struct pp_trace *pp_trace_new(const struct pp_profile *profile)
{
    const struct pp_raw_event *rows = PP_RAW_ROWS(profile->dataset->raw, PP_RAW_EVENTS);
    const size_t count = profile->dataset->raw->tables[PP_RAW_EVENTS].n_rows;

    if (!profile->has_trace)
        return NULL;
    g_autoptr(GArray) path = g_array_new(false, false, sizeof(uint32_t));
    GArray *threads = g_array_new(false, false, sizeof(struct pp_trace_thread));
    struct tracer tracer = {.profile = profile, .path = path, .room = MOST_EVENTS, .guest = PP_NONE};
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && rows[end].run == rows[first].run && rows[end].thread == rows[first].thread)
            end++;
        const struct pp_trace_thread thread =
            trace_thread(&tracer, rows + first, end - first, profile->dataset->runs[rows->run].started_ns);
        g_array_append_val(threads, thread);
    }

    struct pp_trace *trace = g_new0(struct pp_trace, 1);
    trace->n_threads = threads->len;
    trace->threads = (struct pp_trace_thread *)g_array_free(threads, false);
    count_drops(profile, trace);
    return trace;
}

void pp_trace_free(struct pp_trace *trace)
{
    if (!trace)
        return;
    for (size_t i = 0; i < trace->n_threads; i++)
        g_free(trace->threads[i].events);
    g_free(trace->threads);
    g_free(trace);
}
