/* Which tests ran what: --tests, --tests-at, --affected-tests and --minimal-tests. */
#include "report/text/coverage.h"

#include "core/format/description_format.h"
#include "report/model/coverage/minimal_tests.h"
#include "report/model/coverage/queries.h"
#include "report/util/error.h"
#include "report/util/text.h"

#include <inttypes.h>
#include <string.h>

static bool has_labels(const struct pp_coverage *coverage, const char *option, GError **error)
{
    return coverage->test_count ||
           pp_fail(error, "--%s needs labelled runs, and the data has none; set PROFPLUG_TEST for each test",
                   option);
}

static void print_label(const char *label, FILE *out)
{
    g_autofree char *safe = pp_text_printable(label);
    fprintf(out, "%s\n", safe);
}

bool pp_print_tests(const struct pp_report *report, FILE *out, GError **error)
{
    const struct pp_coverage *coverage = report->coverage;
    if (!has_labels(coverage, "tests", error))
        return false;

    g_autofree struct pp_test_reach *reach = pp_reach_of_tests(coverage);
    fprintf(out, "%8s %8s  Test\n", "Lines", "Alone");
    for (uint32_t i = 0; i < coverage->test_count; i++) {
        fprintf(out, "%8" PRIu64 " %8" PRIu64 "  ", reach[i].lines, reach[i].alone);
        print_label(coverage->tests[i], out);
    }
    return true;
}

static bool read_range(const char *text, struct pp_line_range *range)
{
    g_auto(GStrv) ends = g_strsplit(text, "-", 2);
    guint64 first;
    guint64 last;
    if (!ends[0] || !g_ascii_string_to_unsigned(ends[0], 10, 1, UINT32_MAX, &first, NULL) ||
        !g_ascii_string_to_unsigned(ends[1] ? ends[1] : ends[0], 10, first, UINT32_MAX, &last, NULL))
        return false;
    *range = (struct pp_line_range){first, last};
    return true;
}

bool pp_print_tests_at(const struct pp_report *report, FILE *out, GError **error)
{
    const struct pp_coverage *coverage = report->coverage;
    const char *place = pp_cli_text(report->options, "tests-at");
    const char *colon = strrchr(place, ':');
    struct pp_line_range range;
    if (!colon || !read_range(colon + 1, &range))
        return pp_fail(error, "--tests-at takes a place such as src/a.c:12 or src/a.c:12-20, not '%s'",
                       place);
    if (!has_labels(coverage, "tests-at", error))
        return false;

    g_autofree char *path = g_strndup(place, colon - place);
    const struct pp_source *source = pp_sources_find(report->sources, path, 0, PP_FILE_UNREAD);
    const struct pp_covered_file *file = pp_coverage_file(coverage, source->path);
    if (!file)
        return pp_fail(error, "--tests-at: %s has no coverage; profreport --files lists the files that have",
                       path);

    g_autofree bool *ran = pp_tests_in(coverage, file, range);
    for (uint32_t i = 0; ran && i < coverage->test_count; i++)
        if (ran[i])
            print_label(coverage->tests[i], out);
    return ran || pp_fail(error, "--tests-at: no code is counted at %s; --annotate shows where it is", place);
}

bool pp_print_affected_tests(const struct pp_report *report, FILE *out, GError **error)
{
    const struct pp_coverage *coverage = report->coverage;
    if (!coverage->patch)
        return pp_fail(error, "--affected-tests needs the change; give --patch=FILE or --since=GIT_REF");
    if (!has_labels(coverage, "affected-tests", error))
        return false;
    for (uint32_t i = 0; i < coverage->patch->test_count; i++)
        print_label(coverage->tests[coverage->patch->tests[i]], out);
    return true;
}

bool pp_print_minimal_tests(const struct pp_report *report, FILE *out, GError **error)
{
    const struct pp_coverage *coverage = report->coverage;
    if (!has_labels(coverage, "minimal-tests", error))
        return false;

    const struct pp_minimal_tests found = pp_find_minimal_tests(coverage);
    for (uint32_t i = 0; i < coverage->test_count; i++)
        if (found.chosen[i])
            print_label(coverage->tests[i], out);
    g_free(found.chosen);
    if (found.unlabelled)
        pp_warn("runs without a label cover code that no labelled test does, so --minimal-tests does not "
                "keep it");
    return true;
}
