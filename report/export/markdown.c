/* --markdown: a summary for a pull request. Its lists are capped, so that it fits in a comment. */
#include "report/data/dataset.h"
#include "report/export/coverage.h"
#include "report/model/coverage/misses.h"
#include "report/util/error.h"
#include "report/util/output.h"
#include "report/util/text.h"

#include <inttypes.h>
#include <string.h>

enum { LISTED_ROWS = 25, LISTED_RANGES = 8, WIDEST_TEXT = 200, LARGEST_STEP_SUMMARY = 1 << 20 };

static void print_text(const char *text, FILE *out)
{
    g_autofree char *safe = pp_text_printable(text);
    g_autofree char *fitted = pp_text_fit(safe, MIN(pp_text_width(safe), WIDEST_TEXT), PP_CUT_END);
    g_autofree char *escaped = pp_text_markdown(fitted);
    fputs(escaped, out);
}

static void print_rest(size_t count, FILE *out)
{
    if (count > LISTED_ROWS)
        fprintf(out, "\nAnd %zu more.\n", count - LISTED_ROWS);
}

static void print_total(const char *title, struct pp_ratio ratio, FILE *out)
{
    fprintf(out, "| %s | **%s** | %" PRIu64 " | %" PRIu64 " | %" PRIu64 " |\n", title,
            pp_ratio_text(ratio).text, ratio.hit, ratio.total, ratio.excluded);
}

static void print_totals(const struct pp_coverage *coverage, FILE *out)
{
    fputs("| | Covered | Hit | Total | Excluded |\n|:--|--:|--:|--:|--:|\n", out);
    for (unsigned metric = 0; metric < pp_measured_metrics(coverage); metric++)
        print_total(pp_coverage_metric_title(metric), coverage->totals[metric], out);
    if (coverage->patch)
        fprintf(out, "| Changed lines | **%s** | %" PRIu64 " | %" PRIu64 " | |\n",
                pp_ratio_text(coverage->patch->lines).text, coverage->patch->lines.hit,
                coverage->patch->lines.total);
}

static void print_gates(const GPtrArray *gates, FILE *out)
{
    if (gates->len)
        fputs("\n### Gates\n\n", out);
    for (guint i = 0; i < gates->len; i++) {
        const struct pp_gate *gate = gates->pdata[i];
        fprintf(out, "- %s `--%s`: ", gate->passed ? "Passed" : "**Failed**", gate->option);
        print_text(gate->message, out);
        fputc('\n', out);
    }
}

static void print_item(const char *lead, const char *text, FILE *out)
{
    fprintf(out, "- %s", lead);
    print_text(text, out);
    fputc('\n', out);
}

static void print_caveats(const struct pp_report *report, FILE *out)
{
    const struct pp_coverage *coverage = report->coverage;
    if (report->dataset->incomplete)
        fputs("\n**The data is incomplete:** some counts were lost.\n", out);
    if (report->dataset->n_abnormal_runs)
        fprintf(out, "\n%zu of %zu runs ended abnormally.\n", report->dataset->n_abnormal_runs,
                report->dataset->n_runs);
    if (coverage->totals[PP_COVER_LINES].unknown)
        fprintf(out, "\nLines that could not be counted (`?`), and so are misses: %" PRIu64 ".\n",
                coverage->totals[PP_COVER_LINES].unknown);
    if (coverage->outside_count)
        fprintf(out, "\nLeft out: %u file%s outside the root.\n", coverage->outside_count,
                pp_plural(coverage->outside_count));
    if (coverage->stale_count)
        fputs("\n### Stale data\n\n", out);
    for (uint32_t i = 0; i < MIN(coverage->stale_count, LISTED_ROWS); i++)
        print_item("Left out: older counts of ", coverage->stale[i].path, out);
    print_rest(coverage->stale_count, out);
}

static void print_patch_misses(const struct pp_coverage *coverage, FILE *out)
{
    const struct pp_patch_coverage *patch = coverage->patch;
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; i < patch->uncompiled_count; i++)
        g_ptr_array_add(texts, g_strdup_printf("%s: never compiled in", patch->uncompiled[i]));
    for (uint32_t i = 0; i < coverage->file_count; i++) {
        g_autoptr(GArray) misses = pp_file_misses(&coverage->files[i], true);
        for (guint j = 0; j < misses->len; j++)
            g_ptr_array_add(texts, pp_miss_text(&g_array_index(misses, struct pp_miss, j)));
    }
    if (texts->len)
        fputs("\n### Changes that lack a test\n\n", out);
    for (guint i = 0; i < MIN(texts->len, LISTED_ROWS); i++)
        print_item("", texts->pdata[i], out);
    print_rest(texts->len, out);
}

static void print_files(const struct pp_coverage *coverage, FILE *out)
{
    g_autoptr(GPtrArray) files = pp_files_by_coverage(coverage);
    if (files->len)
        fputs("\n### Least covered files\n\n| File | Lines | Branches | Functions | Never ran "
              "|\n|:--|--:|--:|--:|:--|\n",
              out);
    for (guint i = 0; i < MIN(files->len, LISTED_ROWS); i++) {
        const struct pp_covered_file *file = files->pdata[i];
        g_autofree char *ranges = pp_uncovered_text(file, false, LISTED_RANGES);
        fputs("| ", out);
        print_text(file->path, out);
        for (int metric = 0; metric < PP_COVER_MCDC; metric++)
            fprintf(out, " | %s", pp_ratio_text(file->totals[metric]).text);
        fprintf(out, " | %s |\n", ranges);
    }
    print_rest(files->len, out);
}

static void print_unmeasured(const struct pp_coverage *coverage, FILE *out)
{
    if (coverage->unmeasured_count)
        fputs("\n### Sources that were " PP_UNMEASURED "\n\n", out);
    for (uint32_t i = 0; i < MIN(coverage->unmeasured_count, LISTED_ROWS); i++)
        print_item("", coverage->unmeasured[i]->path, out);
    print_rest(coverage->unmeasured_count, out);
}

static char *markdown_of(const struct pp_report *report, bool with_lists, size_t *size)
{
    char *text = NULL;
    FILE *out = open_memstream(&text, size);
    if (!out)
        g_error("out of memory");
    fputs("## Coverage\n\n", out);
    print_totals(report->coverage, out);
    print_caveats(report, out);
    print_gates(report->gates, out);
    if (with_lists && report->coverage->patch)
        print_patch_misses(report->coverage, out);
    if (with_lists) {
        print_files(report->coverage, out);
        print_unmeasured(report->coverage, out);
    }
    fclose(out);
    return text;
}

/* GitHub drops all of a step's summary that grows too large, with what other commands wrote. */
bool pp_write_markdown(const struct pp_report *report, FILE *out, GError **error)
{
    (void)error;
    size_t used = 0;
    bool limited = pp_output_is_step_summary(out, &used);
    const char *gap = used ? "\n\n" : "";
    for (int with_lists = true; with_lists >= 0; with_lists--) {
        size_t size;
        g_autofree char *text = markdown_of(report, with_lists, &size);
        if (limited && used + strlen(gap) + size > LARGEST_STEP_SUMMARY)
            continue;
        if (!with_lists)
            pp_warn("--markdown leaves out its lists, since $GITHUB_STEP_SUMMARY holds only 1 MiB");
        fprintf(out, "%s%s", gap, text);
        return true;
    }
    pp_warn(
        "--markdown adds nothing to $GITHUB_STEP_SUMMARY, which holds only 1 MiB; give it a step of its own");
    return true;
}
