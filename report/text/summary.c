#include "report/text/summary.h"

#include "report/data/dataset.h"
#include "report/text/coverage.h"
#include "report/text/profile.h"
#include "report/util/terminal.h"
#include "report/util/text.h"

enum { LISTED_INPUTS = 20, LISTED_DETAILS = 100 };

static void print_inputs(const struct pp_dataset *dataset, FILE *out)
{
    for (size_t i = 0; i < MIN(dataset->n_sources, LISTED_INPUTS); i++) {
        g_autofree char *name = pp_text_printable(dataset->sources[i]);
        fprintf(out, "%s %s\n", i ? "     " : "Data:", name);
    }
    if (dataset->n_sources > LISTED_INPUTS)
        fprintf(out, "      and %zu more\n", dataset->n_sources - LISTED_INPUTS);

    /* LCOV and Cobertura files tell of none. */
    if (dataset->n_runs)
        fprintf(out, "Runs: %zu", dataset->n_runs);
    if (dataset->n_abnormal_runs)
        fprintf(out, ", %zu ended abnormally", dataset->n_abnormal_runs);
    if (dataset->n_live_runs)
        fprintf(out, ", %zu still running", dataset->n_live_runs);
    if (dataset->n_runs)
        fputc('\n', out);
    if (dataset->incomplete)
        fprintf(out, "%sThe data is incomplete: some counts were lost.%s\n", pp_style(out, PP_YELLOW),
                pp_style(out, PP_PLAIN));
}

/* Failures go to standard error, after every output. */
static void print_passed_gates(const GPtrArray *gates, FILE *out)
{
    const char *separator = "\n";
    for (guint i = 0; i < gates->len; i++) {
        const struct pp_gate *gate = gates->pdata[i];
        if (!gate->passed)
            continue;
        g_autofree char *message = pp_text_printable(gate->message);
        fprintf(out, "%s--%s %spassed%s: %s\n", separator, gate->option, pp_style(out, PP_GREEN),
                pp_style(out, PP_PLAIN), message);
        separator = "";
    }
}

bool pp_print_summary(const struct pp_report *report, FILE *out, GError **error)
{
    (void)error;
    print_inputs(report->dataset, out);
    pp_print_resources(report->dataset, out);
    if (report->coverage)
        pp_print_coverage_summary(report->coverage, out);
    if (report->profile)
        pp_print_profile_summary(report, out);
    print_passed_gates(report->gates, out);
    return true;
}

void pp_print_gate_details(const struct pp_gate *gate, FILE *out)
{
    for (guint i = 0; i < MIN(gate->faults->len, LISTED_DETAILS); i++) {
        g_autofree char *detail = pp_text_printable(g_array_index(gate->faults, struct pp_fault, i).text);
        fprintf(out, "  %s\n", detail);
    }
    if (gate->faults->len > LISTED_DETAILS)
        fprintf(out, "  and %u more, which --json lists\n", gate->faults->len - LISTED_DETAILS);
}
