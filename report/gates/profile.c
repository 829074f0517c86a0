/* --fail-over, --fail-over-growth and --fail-on-leaks. */
#include "report/gates/gates.h"
#include "report/model/growth.h"
#include "report/model/increase.h"
#include "report/util/error.h"
#include "report/util/format.h"
#include "report/util/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define LINES_RUN "lines-run"

/* --fail-over-growth lets be what would have no more than this share. */
#define SLIGHT_SHARE 0.01

/* A run that is left out of a figure could hide its growth. */
static bool covers_all_runs(const struct pp_profile *profile, enum pp_metric metric)
{
    return pp_measured(profile, metric) &&
           (metric == PP_ENTRIES || profile->runs_with_allocations == profile->profiled_runs);
}

/* A gate on nothing would pass, and so might one on a part of what the filters name. */
static bool filters_hold(const struct pp_report *report, const char *option, GError **error)
{
    const struct pp_profile *profile = report->profile;

    if (!profile || !profile->drops_stacks)
        return true;
    if (profile->keeps_nothing)
        return pp_fail(error, "--%s has nothing to judge: --focus and --ignore leave no stack", option);
    if (report->dataset->cut_short || (report->baseline_dataset && report->baseline_dataset->cut_short))
        return pp_fail(error,
                       "--%s cannot go with --focus or --ignore, as the tree was cut short; raise "
                       "PROFPLUG_CONTEXT_MB",
                       option);
    if (report->dataset->lacks_stacks || (report->baseline_dataset && report->baseline_dataset->lacks_stacks))
        return pp_fail(error, "--%s cannot go with --focus or --ignore, as freestanding code has no stacks",
                       option);
    return true;
}

static bool centres_compare(const struct pp_report *report, const char *name, GError **error)
{
    const enum pp_metric metric = pp_metric_named(name);

    if (!report->profile || !report->baseline_profile)
        return pp_fail(error,
                       "--fail-over=%s needs a profile, which %s lacks; build with a policy such as "
                       "-fplugin-arg-profplug-auto-top",
                       name, report->profile ? "the baseline" : "the data");
    if (!covers_all_runs(report->profile, metric) || !covers_all_runs(report->baseline_profile, metric))
        return pp_fail(error,
                       "--fail-over=%s needs allocation, which %s could not see; use the C library's "
                       "malloc, or gate on entries",
                       name, covers_all_runs(report->profile, metric) ? "the baseline" : "a run");
    return true;
}

static bool lines_compare(const struct pp_report *report, GError **error)
{
    const struct pp_coverage *sides[] = {report->coverage, report->baseline_coverage};

    for (size_t side = 0; side < G_N_ELEMENTS(sides); side++) {
        const struct pp_coverage *coverage = sides[side];
        if (!coverage || !coverage->file_count || coverage->lower_bounds)
            return pp_fail(error,
                           "--fail-over=lines-run needs exact counts of lines under the root, which %s "
                           "lacks; build with -fplugin-arg-profplug-lines",
                           side ? "the baseline" : "the data");
        for (uint32_t i = 0; !side && i < coverage->stale_count; i++)
            if (!coverage->stale[i].has_current_data)
                return pp_fail(error,
                               "--fail-over=lines-run: %s changed after it was compiled; build and run again",
                               coverage->stale[i].path);
    }
    return true;
}

static void judge(struct pp_report *report, const char *option, const char *name, double limit,
                  const GArray *increases)
{
    const struct pp_increase total = pp_total_increase(increases);
    g_autofree char *change = pp_increase_text(&total);
    struct pp_gate *gate =
        pp_report_add_gate(report, option, !pp_grew_past(&total, limit), pp_increase_percent(&total), limit,
                           "%s%s went %s, and may grow by %g%%", name,
                           pp_cli_given(report->options, "per-run") ? " per run" : "", change, limit);

    for (uint32_t i = 0; !gate->passed && i < increases->len; i++) {
        const struct pp_increase *one = &g_array_index(increases, struct pp_increase, i);
        if (!pp_grew_past(one, limit))
            continue;
        g_autofree char *text = pp_increase_text(one);
        pp_gate_blame(gate, (struct pp_blame){.path = one->path, .line = one->line}, "%s: %s", one->name,
                      text);
    }
}

static bool is_gateable(const char *name)
{
    const enum pp_metric metric = pp_metric_named(name);
    return metric < PP_WEIGHTS ? pp_metric(NULL, metric)->exact : strcmp(name, LINES_RUN) == 0;
}

static bool parse_limit(const char *text, double *limit)
{
    char *end;

    *limit = g_ascii_strtod(text, &end);
    return end != text && (!*end || strcmp(end, "%") == 0) && isfinite(*limit) && *limit >= 0;
}

bool pp_check_growth(struct pp_report *report, const char *option, GError **error)
{
    for (const char *const *rule = pp_cli_list(report->options, option); *rule; rule++) {
        g_auto(GStrv) halves = g_strsplit(*rule, ":", 2);
        const char *name = halves[0];
        double limit;

        if (!name || !halves[1] || !is_gateable(name) || !parse_limit(halves[1], &limit))
            return pp_fail(error,
                           "--%s=%s: write METRIC:PERCENT, as in entries:5; the metrics are " PP_EXACT_NAMES
                           " and " LINES_RUN,
                           option, *rule);
        if (!report->baseline_dataset)
            return pp_fail(error, "--%s needs an earlier run; name it with --baseline=INPUT", option);

        const bool of_lines = strcmp(name, LINES_RUN) == 0;
        if (!filters_hold(report, option, error) ||
            !(of_lines ? lines_compare(report, error) : centres_compare(report, name, error)))
            return false;
        g_autoptr(GArray) increases =
            of_lines
                ? pp_increases_of_lines(report)
                : pp_increases_of_centres(report->baseline_profile, report->profile, pp_metric_named(name));
        judge(report, option, name, limit, increases);
    }
    return true;
}

static bool growth_can_be_judged(const struct pp_report *report, const char *option, GError **error)
{
    if (report->coverage && report->coverage->stale_count)
        return pp_fail(error,
                       "--%s: %s changed after it was measured; clear the data with --reset, build, and run "
                       "every size again",
                       option, report->coverage->stale[0].path);
    return filters_hold(report, option, error);
}

static void blame_growth(struct pp_gate *gate, const struct pp_report *report,
                         const struct pp_growth_row *row)
{
    const struct pp_subject *subject = row->subject;
    const struct pp_trend_text text = pp_show_trend(report, row);
    g_autofree char *place =
        *subject->file ? g_strdup_printf(" (%s:%u)", subject->file, subject->line) : g_strdup("");

    pp_gate_blame(gate, (struct pp_blame){subject->file, subject->line, row->trend->share},
                  "%s%s: %s went from %s to %s, a power of %s, and would be %s of the total", subject->name,
                  place, pp_growth_metric_name(row->metric), text.first.text, text.last.text, text.power.text,
                  text.share.text);
}

bool pp_check_power(struct pp_report *report, const char *option, GError **error)
{
    const struct pp_growth *growth = report->growth;
    const double limit = pp_cli_number(report->options, option);
    g_autoptr(GArray) rows = pp_growth_rows(growth->subjects);
    g_autoptr(GPtrArray) culprits = g_ptr_array_new();
    g_autofree char *sizes = pp_describe_sizes(growth);
    double steepest = NAN;

    if (!growth_can_be_judged(report, option, error))
        return false;
    for (guint i = 0; i < rows->len; i++) {
        const struct pp_growth_row *row = &g_array_index(rows, struct pp_growth_row, i);
        if (row->metric == PP_GROW_TIME || row->trend->share <= SLIGHT_SHARE)
            continue;
        if (isnan(row->trend->power))
            pp_warn("--%s cannot judge the %s of %s, which only the largest size has; add a larger one",
                    option, pp_growth_metric_name(row->metric), row->subject->name);
        steepest = fmax(steepest, row->trend->power);
        if (pp_outgrows(row->trend, growth->sizes, growth->n_sizes, limit))
            g_ptr_array_add(culprits, (void *)row);
    }
    if (isnan(steepest))
        return pp_fail(error, "--%s has nothing to judge: nothing that matters was counted at two sizes",
                       option);

    struct pp_gate *gate =
        pp_report_add_gate(report, option, !culprits->len, steepest, limit,
                           "%u figure%s grew faster than the size to the power %g; the "
                           "steepest has %.2f. %s",
                           culprits->len, pp_plural(culprits->len), limit, steepest, sizes);
    for (guint i = 0; i < culprits->len; i++)
        blame_growth(gate, report, culprits->pdata[i]);
    return true;
}

bool pp_check_leaks(struct pp_report *report, const char *option, GError **error)
{
    const struct pp_profile *profile = report->profile;
    const char *text = pp_cli_text(report->options, option);
    guint64 limit;

    if (!g_ascii_string_to_unsigned(text, 10, 0, UINT64_MAX, &limit, NULL))
        return pp_fail(error, "--%s takes a whole number of bytes, not '%s'", option, text);
    if (!pp_leaks_are_known(profile, option, error) || !filters_hold(report, option, error))
        return false;
    if (profile->keeps_no_block)
        return pp_fail(error, "--%s has nothing to judge: --heap-only matches no block", option);

    const bool passed = profile->leaked.bytes <= limit;
    if (passed && profile->untracked_runs)
        return pp_fail(error,
                       "--%s cannot vouch for %zu run%s whose blocks were not tracked; clear the data with "
                       "profreport --reset, and set PROFPLUG_HEAP=1 for every run",
                       option, profile->untracked_runs, pp_plural(profile->untracked_runs));
    const char *note = profile->runs_without_leaks ? "; the leaks of some runs are unknown" : "";
    struct pp_gate *gate =
        pp_report_add_gate(report, option, passed, (double)profile->leaked.bytes, (double)limit,
                           "%" PRIu64 " byte%s leaked, and %" PRIu64 " may%s", profile->leaked.bytes,
                           pp_plural(profile->leaked.bytes), (uint64_t)limit, note);
    for (uint32_t i = 0; !passed && i < profile->n_leaks; i++) {
        const struct pp_leak *leak = &profile->leaks[i];
        const struct pp_centre *centre = &profile->centres[leak->centre];
        g_autofree char *name = pp_name_with_place(centre);
        pp_gate_blame(gate, (struct pp_blame){centre->file, centre->line, (double)leak->blocks.bytes},
                      "%s: %" PRIu64 " byte%s in %" PRIu64 " block%s", name, leak->blocks.bytes,
                      pp_plural(leak->blocks.bytes), leak->blocks.count, pp_plural(leak->blocks.count));
    }
    return true;
}
