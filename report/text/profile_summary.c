/* The profile in the summary. */
#include "report/text/figures.h"

#include <inttypes.h>

#define SUMMARY_ROWS 10

void pp_print_resources(const struct pp_dataset *dataset, FILE *out)
{
    const struct pp_resources used = pp_resources_of(dataset);

    if (!used.runs)
        return;
    g_autofree char *whose =
        used.runs < dataset->n_runs ? g_strdup_printf(", by the %zu that finished", used.runs) : g_strdup("");
    g_autofree char *io = used.io_runs
                              ? g_strdup_printf("%s read, %s written", pp_format_bytes(used.read_bytes).text,
                                                pp_format_bytes(used.written_bytes).text)
                              : g_strdup("unknown");
    g_autofree char *whose_io = used.io_runs && used.io_runs < used.runs
                                    ? g_strdup_printf(", by %zu of them", used.io_runs)
                                    : g_strdup("");
    pp_print_sentence(
        out,
        "Used%s: %s user, %s system, %s elapsed; peak memory %s; page faults %" PRIu64 " minor, %" PRIu64
        " major; I/O %s%s",
        whose, pp_format_duration((double)used.user_ns).text, pp_format_duration((double)used.system_ns).text,
        pp_format_duration((double)used.elapsed_ns).text, pp_format_bytes(used.peak_memory).text,
        used.minor_faults, used.major_faults, io, whose_io);
}

static void print_splits(const struct pp_profile *profile, FILE *out)
{
    static const char *const titles[PP_SPLITS] = {"Ranks", "Processes", "Threads"};

    for (int split = 0; split < PP_SPLITS; split++) {
        const struct pp_parts *parts = &profile->splits[split];
        const struct pp_formatted imbalance =
            pp_known(profile, PP_TIME) ? pp_format("%.1f%%", 100 * parts->imbalance) : pp_format("unknown");
        if (parts->n_parts > 1)
            pp_print_sentence(out, "%s: %u, imbalance %s; see --by=%s", titles[split], parts->n_parts,
                              imbalance.text, pp_split_name(split));
    }
}

void pp_print_profile_summary(const struct pp_report *report, FILE *out)
{
    const size_t most = pp_most_rows(report, SUMMARY_ROWS);

    fputc('\n', out);
    pp_print_totals(report->profile, out);
    pp_print_heap_totals(report->profile, out);
    if (report->profile->n_pools && !report->profile->pool) {
        g_autofree char *pools = g_strjoinv(", ", (char **)report->profile->pools);
        pp_print_sentence(out, "Pools, counted apart: %s; see --pool=NAME", pools);
    }
    print_splits(report->profile, out);
    fputc('\n', out);
    pp_print_flat_table(report, most, out);
    pp_print_hot_lines(report->profile, out);
    if (report->baseline_profile && !pp_cli_given(report->options, "changes")) {
        fputs("\nSince the baseline:\n", out);
        pp_print_change_table(report, most, out);
    }
}
