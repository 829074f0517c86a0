/* The call graph, for Graphviz. */
#include "report/export/profile.h"
#include "report/model/choices.h"
#include "report/model/programs.h"
#include "report/util/format.h"
#include "report/util/text.h"

#include <inttypes.h>

struct graph {
    FILE *out;
    const struct pp_profile *profile;
    enum pp_metric weight;
};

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
    const struct pp_figures figures = pp_centre_figures(graph->profile, index);
    uint64_t self = pp_read(&figures, graph->weight, PP_SELF);
    uint64_t inherited = pp_read(&figures, graph->weight, PP_INHERITED);
    uint64_t total = pp_total(graph->profile, graph->weight);
    fprintf(graph->out, "  c%u [label=\"", index);
    print_text(graph->out, centre->title);
    fprintf(graph->out, "\\n%" PRIu64 "×", centre->entries);
    if (graph->weight != PP_ENTRIES)
        fprintf(graph->out, "\\nself %s, inherited %s", pp_format_share(self, total).text,
                pp_format_share(inherited, total).text);
    fprintf(graph->out, "\", fillcolor=\"0.07 %.2f 1\"];\n",
            0.04 + 0.7 * pp_share_of(graph->profile, graph->weight, self));
}

static void print_edge(const struct graph *graph, const struct pp_call *call)
{
    const struct pp_figures figures = pp_call_figures(call);
    uint64_t weight = pp_read(&figures, graph->weight, PP_INHERITED);
    fprintf(graph->out, "  c%u -> c%u [label=\"%" PRIu64 "×\", penwidth=%.2f%s];\n", call->caller,
            call->callee, call->count, 0.6 + 4 * pp_share_of(graph->profile, graph->weight, weight),
            pp_call_is_recursive(call) ? ", style=dashed" : "");
}

bool pp_write_dot(const struct pp_report *report, FILE *out, GError **error)
{
    const struct pp_profile *profile = report->profile;
    struct graph graph = {.out = out, .profile = profile};
    if (!pp_chosen_weight(report, &graph.weight, error))
        return false;
    double most = pp_cli_number(report->options, "dot-centres");
    g_auto(pp_ranking) top = pp_rank_centres(profile, pp_query_by(graph.weight, PP_INHERITED),
                                             most >= 1 && most < UINT32_MAX ? (size_t)most : PP_ALL);

    g_autofree char *program = pp_programs_name(profile->dataset);
    fputs("digraph calls {\n  graph [fontname=Helvetica, labelloc=t, label=\"", out);
    print_text(out, program);
    fprintf(out, "\\n%u of %u centres, by %s; total %" PRIu64 "%s\"];\n", top.shown, top.count,
            pp_metric(profile, graph.weight)->name, pp_total(profile, graph.weight),
            graph.weight != PP_TIME  ? ""
            : profile->counts_events ? " events"
                                     : " ns");
    fputs("  node [fontname=Helvetica, fontsize=11, shape=box, style=\"filled,rounded\"];\n"
          "  edge [fontname=Helvetica, fontsize=10, color=gray35];\n",
          out);
    g_autofree uint32_t *places = pp_ranking_places(&top, profile->n_centres);
    for (uint32_t i = 0; i < top.shown; i++)
        print_node(&graph, top.rows[i]);
    for (const struct pp_call *call = profile->calls; call < profile->calls + profile->n_calls; call++)
        if (places[call->caller] < top.shown && places[call->callee] < top.shown)
            print_edge(&graph, call);
    fputs("}\n", out);
    return true;
}
