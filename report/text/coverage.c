/* Coverage in the summary, --files, --misses and --exclusions. */
#include "report/text/coverage.h"
#include "report/model/coverage/misses.h"
#include "report/util/terminal.h"
#include "report/util/text.h"

#include <inttypes.h>

enum {
    SUMMARY_FILES = 10,
    SUMMARY_CONDITIONS = 10,
    SUMMARY_UNMEASURED = 10,
    LISTED_RANGES = 8,
    FIGURE_WIDTH = 10, /* with the space before it */
    NARROWEST_PATH = 12,
    NARROWEST_RANGES = 16,
};

static void print_total(const char *title, struct pp_ratio ratio, FILE *out)
{
    fprintf(out, "  %-10s %s%6s%s  %" PRIu64 " of %" PRIu64, title, pp_style(out, PP_BOLD),
            pp_ratio_text(ratio).text, pp_style(out, PP_PLAIN), ratio.hit, ratio.total);
    if (ratio.unknown)
        fprintf(out, ", with %" PRIu64 " unknown (?)", ratio.unknown);
    if (ratio.excluded)
        fprintf(out, ", and %" PRIu64 " excluded", ratio.excluded);
    fputc('\n', out);
}

static void print_last_column(const char *text, size_t room, FILE *out)
{
    g_autofree char *fitted = pp_text_fit(text, MIN(pp_text_width(text), room), PP_CUT_END);
    fprintf(out, "%s%s\n", *fitted ? "  " : "", fitted);
}

/* On a narrow terminal the ranges go first, then the start of the paths, then the later metrics.
 * `whole` asks for every range. */
static void print_table(const struct pp_coverage *coverage, const GPtrArray *files, bool whole, FILE *out)
{
    size_t width = MAX(pp_terminal_width(out), NARROWEST_PATH + FIGURE_WIDTH);
    size_t metrics = MIN(pp_measured_metrics(coverage), (width - NARROWEST_PATH) / FIGURE_WIDTH);
    size_t path_width = pp_text_width("File");
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *path = pp_text_printable(((const struct pp_covered_file *)files->pdata[i])->path);
        path_width = MAX(path_width, pp_text_width(path));
    }
    path_width = MIN(path_width, width - metrics * FIGURE_WIDTH);
    size_t room = width - metrics * FIGURE_WIDTH - path_width;
    room = room >= NARROWEST_RANGES ? room - 2 : 0;

    fprintf(out, "%s%-*s", pp_style(out, PP_BOLD), (int)path_width, "File");
    for (size_t metric = 0; metric < metrics; metric++)
        fprintf(out, "%*s", FIGURE_WIDTH, pp_coverage_metric_title(metric));
    fprintf(out, "%s%s\n", room ? "  Never ran" : "", pp_style(out, PP_PLAIN));

    for (guint i = 0; i < files->len; i++) {
        const struct pp_covered_file *file = files->pdata[i];
        g_autofree char *path = pp_text_fit(file->path, path_width, PP_CUT_START);
        g_autofree char *ranges = pp_uncovered_text(file, false, whole ? UINT_MAX : LISTED_RANGES);
        fputs(path, out);
        for (size_t metric = 0; metric < metrics; metric++)
            fprintf(out, "%*s", FIGURE_WIDTH, pp_ratio_text(file->totals[metric]).text);
        print_last_column(ranges, whole ? SIZE_MAX : room, out);
    }
}

static void print_miss(const char *indent, const struct pp_miss *miss, FILE *out)
{
    g_autofree char *text = pp_miss_text(miss);
    g_autofree char *safe = pp_text_printable(text);
    fprintf(out, "%s%s\n", indent, safe);
}

static void print_unmet_conditions(const struct pp_coverage *coverage, FILE *out)
{
    g_autoptr(GArray) misses = pp_coverage_misses(coverage, PP_COVER_MCDC, false);
    if (misses->len)
        fputs("\nConditions that lack a test\n", out);
    for (guint i = 0; i < MIN(misses->len, SUMMARY_CONDITIONS); i++)
        print_miss("  ", &g_array_index(misses, struct pp_miss, i), out);
    if (misses->len > SUMMARY_CONDITIONS)
        fprintf(out, "  and %u more; see --misses\n", misses->len - SUMMARY_CONDITIONS);
}

static void print_unmeasured(const struct pp_coverage *coverage, uint32_t most, FILE *out)
{
    for (uint32_t i = 0; i < MIN(coverage->unmeasured_count, most); i++) {
        g_autofree char *path = pp_text_printable(coverage->unmeasured[i]->path);
        fprintf(out, "%s: " PP_UNMEASURED "\n", path);
    }
    if (coverage->unmeasured_count > most)
        fprintf(out, "and %u more; see --files\n", coverage->unmeasured_count - most);
}

static void print_remarks(const struct pp_coverage *coverage, FILE *out)
{
    if (coverage->totals[PP_COVER_LINES].unknown)
        fputs("Unknown lines hold code that could not be counted, and are misses; --misses says why.\n", out);
    if (coverage->lower_bounds)
        fputs("Counts are lower bounds: some code was built with lines=hit.\n", out);
    if (coverage->totals[PP_COVER_LINES].excluded || coverage->totals[PP_COVER_BRANCHES].excluded)
        fputs("--exclusions lists what is excluded, and why.\n", out);
    if (coverage->outside_count)
        fprintf(out, "Left out: %u file%s outside the root.\n", coverage->outside_count,
                pp_plural(coverage->outside_count));
    for (uint32_t i = 0; i < coverage->stale_count; i++) {
        g_autofree char *path = pp_text_printable(coverage->stale[i].path);
        fprintf(out, "Left out: stale counts of %s\n", path);
    }
}

void pp_print_coverage_summary(const struct pp_coverage *coverage, FILE *out)
{
    fprintf(out, "\nCoverage of %u file%s\n", coverage->file_count, pp_plural(coverage->file_count));
    for (unsigned metric = 0; metric < pp_measured_metrics(coverage); metric++)
        print_total(pp_coverage_metric_title(metric), coverage->totals[metric], out);
    if (coverage->patch)
        print_total("Patch", coverage->patch->lines, out);
    print_remarks(coverage, out);

    g_autoptr(GPtrArray) files = pp_files_by_coverage(coverage);
    guint count = files->len;
    if (!count)
        return;
    g_ptr_array_set_size(files, MIN((int)count, SUMMARY_FILES));
    fputc('\n', out);
    print_table(coverage, files, false, out);
    if (count > SUMMARY_FILES)
        fprintf(out, "and %u more, covered no worse; see --files\n", count - SUMMARY_FILES);
    if (coverage->unmeasured_count)
        fputc('\n', out);
    print_unmeasured(coverage, SUMMARY_UNMEASURED, out);
    print_unmet_conditions(coverage, out);
}

bool pp_print_files(const struct pp_report *report, FILE *out, GError **error)
{
    (void)error;
    g_autoptr(GPtrArray) files = g_ptr_array_new();
    for (uint32_t i = 0; i < report->coverage->file_count; i++)
        g_ptr_array_add(files, (void *)&report->coverage->files[i]);
    print_table(report->coverage, files, pp_terminal_width(out) == PP_UNLIMITED_WIDTH, out);
    print_unmeasured(report->coverage, UINT32_MAX, out);
    return true;
}

bool pp_print_misses(const struct pp_report *report, FILE *out, GError **error)
{
    (void)error;
    const struct pp_coverage *coverage = report->coverage;
    for (uint32_t i = 0; i < coverage->file_count; i++) {
        g_autoptr(GArray) misses = pp_file_misses(&coverage->files[i], coverage->patch);
        for (guint j = 0; j < misses->len; j++)
            print_miss("", &g_array_index(misses, struct pp_miss, j), out);
    }
    if (!coverage->patch)
        print_unmeasured(coverage, UINT32_MAX, out);
    return true;
}

bool pp_print_exclusions(const struct pp_report *report, FILE *out, GError **error)
{
    (void)error;
    for (uint32_t i = 0; i < report->coverage->file_count; i++) {
        const struct pp_covered_file *file = &report->coverage->files[i];
        for (uint32_t j = 0; j < file->exclusion_count; j++) {
            const struct pp_exclusion *exclusion = &file->exclusions[j];
            g_autofree char *taken = pp_exclusion_text(exclusion);
            g_autofree char *message = g_strconcat(taken, ", by ", exclusion->rule,
                                                   exclusion->reason ? ": " : NULL, exclusion->reason, NULL);
            print_miss("", &(struct pp_miss){file->path, exclusion->lines, message}, out);
        }
    }
    return true;
}
