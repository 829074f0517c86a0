/* The call graph, for Graphviz. */
#include "report/export/profile.h"
#include "report/model/programs.h"
#include "report/model/stacks.h"
#include "report/util/format.h"
#include "report/util/text.h"

#include <inttypes.h>

struct graph {
    FILE *out;
    const struct pp_profile *profile;
    enum pp_weight weight;
    uint64_t total;
};

static uint64_t inherited(const struct graph *graph, uint32_t index)
{
    const struct pp_centre *centre = &graph->profile->centres[index];
    return index == 0 ? graph->total : pp_weigh(graph->weight, &centre->inherited, centre->entries);
}

static int dearest_first(const void *left, const void *right, void *graph)
{
    uint64_t a = inherited(graph, *(const uint32_t *)left), b = inherited(graph, *(const uint32_t *)right);
    return (a < b) - (a > b);
}

static double fraction(const struct graph *graph, uint64_t part)
{
    return graph->total ? MIN((double)part / (double)graph->total, 1) : 0;
}

/* Inside a quoted label, where Graphviz also expands backslashes and HTML entities. */
static void print_text(FILE *out, const char *text)
{
    g_autofree char *printable = pp_text_printable(text);
    g_autoptr(GString) escaped = g_string_new(printable);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "\"", "\\\"", 0);
    g_string_replace(escaped, "&", "&amp;", 0);
    fputs(escaped->str, out);
}

static void print_node(const struct graph *graph, uint32_t index)
{
    const struct pp_centre *centre = &graph->profile->centres[index];
    uint64_t self = pp_weigh(graph->weight, &centre->self, centre->entries);
    fprintf(graph->out, "  c%u [label=\"", index);
    print_text(graph->out, centre->title);
    fprintf(graph->out, "\\n%" PRIu64 "×", centre->entries);
    if (graph->weight != PP_WEIGH_ENTRIES)
        fprintf(graph->out, "\\nself %s, inherited %s", pp_format_share(self, graph->total).text,
                pp_format_share(inherited(graph, index), graph->total).text);
    fprintf(graph->out, "\", fillcolor=\"0.07 %.2f 1\"];\n", 0.04 + 0.7 * fraction(graph, self));
}

static void print_edge(const struct graph *graph, const struct pp_call *call)
{
    uint64_t weight = pp_weigh(graph->weight, &call->inherited, call->count);
    fprintf(graph->out, "  c%u -> c%u [label=\"%" PRIu64 "×\", penwidth=%.2f%s];\n", call->caller,
            call->callee, call->count, 0.6 + 4 * fraction(graph, weight),
            call->recursive && call->recursive == call->count ? ", style=dashed" : "");
}

bool pp_write_dot(const struct pp_report *report, FILE *out, GError **error)
{
    const struct pp_profile *profile = report->profile;
    struct graph graph = {.out = out, .profile = profile};
    if (!pp_chosen_weight(report, &graph.weight, error))
        return false;
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < profile->n_centres; i++) {
        graph.total += pp_weigh(graph.weight, &profile->centres[i].self, profile->centres[i].entries);
        if (pp_centre_ran(profile, i))
            g_array_append_val(order, i);
    }
    g_array_sort_with_data(order, dearest_first, &graph);
    double most = pp_cli_number(report->options, "dot-centres");
    guint count = most >= 1 && most < order->len ? (guint)most : order->len;

    g_autofree char *program = pp_programs_name(profile->dataset);
    fputs("digraph calls {\n  graph [fontname=Helvetica, labelloc=t, label=\"", out);
    print_text(out, program);
    fprintf(out, "\\n%u of %u centres, by %s; total %" PRIu64 "%s\"];\n", count, order->len,
            pp_weight_name(graph.weight), graph.total,
            graph.weight != PP_WEIGH_TIME ? ""
            : profile->counts_events      ? " events"
                                          : " ns");
    fputs("  node [fontname=Helvetica, fontsize=11, shape=box, style=\"filled,rounded\"];\n"
          "  edge [fontname=Helvetica, fontsize=10, color=gray35];\n",
          out);
    g_autofree bool *shown = g_new0(bool, profile->n_centres);
    for (guint i = 0; i < count; i++) {
        shown[g_array_index(order, uint32_t, i)] = true;
        print_node(&graph, g_array_index(order, uint32_t, i));
    }
    for (const struct pp_call *call = profile->calls; call < profile->calls + profile->n_calls; call++)
        if (shown[call->caller] && shown[call->callee])
            print_edge(&graph, call);
    fputs("}\n", out);
    return true;
}
