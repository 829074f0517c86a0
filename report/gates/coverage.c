/* Gates on coverage. Figures are compared before rounding, and equality passes. */
#include "core/format/description_format.h"
#include "report/gates/gates.h"
#include "report/model/coverage/misses.h"
#include "report/model/coverage/queries.h"
#include "report/util/error.h"
#include "report/util/text.h"

#include <inttypes.h>
#include <math.h>

static const char *const subjects[PP_COVER_METRICS] = {"line coverage", "branch coverage",
                                                       "function coverage", "MC/DC"};

struct figure {
    char text[64];
};

/* Rounded down, so that a failure never shows the limit itself. */
static struct figure figure_of(struct pp_ratio ratio)
{
    struct figure figure;
    uint64_t hundredths = ratio.hit * 10000 / ratio.total;
    g_snprintf(figure.text, sizeof figure.text, "%" PRIu64 ".%02" PRIu64 "%% (%" PRIu64 " of %" PRIu64 ")",
               hundredths / 100, hundredths % 100, ratio.hit, ratio.total);
    return figure;
}

/* The files that one limit judges. */
struct scope {
    const char *option;
    const char *glob;  /* NULL for all */
    const char *place; /* "" or " in GLOB" */
    double limit;
    GPtrArray *files;
};

typedef bool scope_check(struct pp_report *report, const struct scope *scope, enum pp_coverage_metric metric,
                         GError **error);

static bool holds(const char *glob, const struct pp_source *source)
{
    return !glob || pp_source_matches(source, glob);
}

static const struct pp_stale_file *first_stale(const struct pp_coverage *coverage, const char *glob)
{
    for (uint32_t i = 0; i < coverage->stale_count; i++)
        if (!coverage->stale[i].has_current_data && holds(glob, coverage->stale[i].source))
            return &coverage->stale[i];
    return NULL;
}

static bool can_be_judged(const struct pp_coverage *coverage, const char *option, const char *glob,
                          GError **error)
{
    const struct pp_stale_file *stale = first_stale(coverage, glob);
    if (stale)
        return pp_fail(
            error,
            "--%s has no current data for %s, which changed after it was measured; rebuild and run the "
            "tests again, or use profreport --reset if it is no longer built",
            option, stale->path);
    for (uint32_t i = 0; i < coverage->file_count; i++)
        if (coverage->files[i].line_count && holds(glob, coverage->files[i].source))
            return true;
    if (glob)
        return pp_fail(error, "--%s has no code to judge in %s; profreport --files lists the measured files",
                       option, glob);
    return pp_fail(error, "--%s has no code to judge; check --root, --map, --include and --exclude", option);
}

/* One limit that cannot be judged does not hide the verdicts of the others. */
static bool check_scopes(struct pp_report *report, const char *option, scope_check *check,
                         enum pp_coverage_metric metric, GError **error)
{
    const struct pp_coverage *coverage = report->coverage;
    GError *first_fault = NULL;
    for (const char *const *text = pp_cli_list(report->options, option); *text; text++) {
        const struct pp_cli_limit limit = pp_cli_limit(*text);
        g_autofree char *glob = limit.scope;
        const guint first_gate = report->gates->len;
        g_autofree char *place = g_strconcat(glob ? " in " : "", glob, NULL);
        g_autoptr(GPtrArray) files = g_ptr_array_new();
        for (uint32_t i = 0; i < coverage->file_count; i++)
            if (holds(glob, coverage->files[i].source))
                g_ptr_array_add(files, (void *)&coverage->files[i]);

        GError **fault = first_fault ? NULL : &first_fault;
        if (can_be_judged(coverage, option, glob, fault))
            check(report, &(struct scope){option, glob, place, limit.percent, files}, metric, fault);
        for (guint added = first_gate; added < report->gates->len; added++)
            ((struct pp_gate *)report->gates->pdata[added])->place = g_intern_string(place);
    }
    if (first_fault)
        g_propagate_error(error, first_fault);
    return !first_fault;
}

/* A range of lines weighs as much as it has code, and any other miss as much as its file misses in all. */
static void blame_miss(struct pp_gate *gate, const struct pp_covered_file *file,
                       enum pp_coverage_metric metric, const struct pp_miss *miss)
{
    const struct pp_ratio ratio = file->totals[metric];
    const double weight =
        metric == PP_COVER_LINES
            ? (double)(pp_covered_line(file, miss->lines.last) - pp_covered_line(file, miss->lines.first) + 1)
            : (double)(ratio.total - ratio.hit);
    g_autofree char *text = pp_miss_text(miss);
    pp_gate_blame(gate, (struct pp_blame){file->path, miss->lines.first, weight}, "%s", text);
}

static void add_misses(struct pp_gate *gate, const struct pp_covered_file *file,
                       enum pp_coverage_metric metric, bool changed_only)
{
    g_autoptr(GArray) misses = pp_misses_new();
    pp_misses_add(misses, file, metric, changed_only);
    for (guint i = 0; i < misses->len; i++)
        blame_miss(gate, file, metric, &g_array_index(misses, struct pp_miss, i));
}

static void add_unknown_lines(struct pp_gate *gate, const struct pp_covered_file *file)
{
    g_autoptr(GArray) misses = pp_misses_new();
    pp_misses_add(misses, file, PP_COVER_LINES, false);
    for (guint i = 0; i < misses->len; i++) {
        const struct pp_miss *miss = &g_array_index(misses, struct pp_miss, i);
        if (pp_covered_line(file, miss->lines.first)->unknown)
            blame_miss(gate, file, PP_COVER_LINES, miss);
    }
}

static struct pp_gate *judge(struct pp_report *report, const struct scope *scope, const char *subject,
                             const char *remark, struct pp_ratio ratio)
{
    if (!ratio.total)
        return pp_report_add_gate(report, scope->option, true, NAN, scope->limit, "%s%s has nothing to cover",
                                  subject, scope->place);

    bool passed = pp_ratio_percent(ratio) >= scope->limit;
    return pp_report_add_gate(report, scope->option, passed, pp_ratio_percent(ratio), scope->limit,
                              "%s%s%s is %s, %s %.10g%%", subject, scope->place, remark,
                              figure_of(ratio).text, passed ? "at least" : "below", scope->limit);
}

static bool is_measured(const struct scope *scope, enum pp_coverage_metric metric, GError **error)
{
    bool any_mcdc = false;
    for (guint i = 0; i < scope->files->len; i++)
        any_mcdc |= ((const struct pp_covered_file *)scope->files->pdata[i])->has_mcdc;

    for (guint i = 0; i < scope->files->len; i++) {
        const struct pp_covered_file *file = scope->files->pdata[i];
        if (file->lacks[metric] || (file->imported && metric == PP_COVER_MCDC))
            return pp_fail(
                error,
                "--%s needs %s, which the imported data of %s lacks; gate only the other files, as "
                "in --%s=FOLDER:P",
                scope->option, subjects[metric], file->path, scope->option);
        if (metric == PP_COVER_MCDC && !file->has_mcdc &&
            (file->totals[PP_COVER_BRANCHES].total || !any_mcdc))
            return pp_fail(
                error,
                "--%s needs MC/DC, which was not measured in %s; build with -fplugin-arg-profplug-mcdc "
                "(profplug --mcdc), or leave the file out with --exclude",
                scope->option, file->path);
    }
    return true;
}

static bool check_total(struct pp_report *report, const struct scope *scope, enum pp_coverage_metric metric,
                        GError **error)
{
    if (!is_measured(scope, metric, error))
        return false;
    struct pp_ratio totals[PP_COVER_METRICS] = {0};
    for (guint i = 0; i < scope->files->len; i++)
        pp_totals_add(totals, ((const struct pp_covered_file *)scope->files->pdata[i])->totals);

    /* An unknown line may hide a decision or a function, so it is a miss for their gates too. */
    uint64_t hidden = metric == PP_COVER_LINES ? 0 : totals[PP_COVER_LINES].unknown;
    totals[metric].total += hidden;
    struct pp_gate *gate = judge(report, scope, subjects[metric],
                                 hidden ? ", with a miss for each unknown line," : "", totals[metric]);
    for (guint i = 0; !gate->passed && i < scope->files->len; i++) {
        add_misses(gate, scope->files->pdata[i], metric, false);
        if (hidden)
            add_unknown_lines(gate, scope->files->pdata[i]);
    }
    return true;
}

bool pp_check_lines(struct pp_report *report, const char *option, GError **error)
{
    return check_scopes(report, option, check_total, PP_COVER_LINES, error);
}

bool pp_check_branches(struct pp_report *report, const char *option, GError **error)
{
    return check_scopes(report, option, check_total, PP_COVER_BRANCHES, error);
}

bool pp_check_functions(struct pp_report *report, const char *option, GError **error)
{
    return check_scopes(report, option, check_total, PP_COVER_FUNCTIONS, error);
}

bool pp_check_mcdc(struct pp_report *report, const char *option, GError **error)
{
    return check_scopes(report, option, check_total, PP_COVER_MCDC, error);
}

/* Fails the gate, whatever its figure, if any of the sources is in its scope. */
static void blame_uncompiled(struct pp_gate *gate, const struct scope *scope, const char *kind,
                             const struct pp_source *const *sources, uint32_t count)
{
    unsigned blamed = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!holds(scope->glob, sources[i]))
            continue;
        blamed++;
        pp_gate_blame(gate, (struct pp_blame){sources[i]->path, .weight = INFINITY},
                      "%s: " PP_UNMEASURED "; build and test it, or leave it out with --exclude",
                      sources[i]->path);
    }
    if (!blamed)
        return;
    g_autofree char *measured = gate->message;
    gate->passed = false;
    gate->message = g_strdup_printf("%u %s%s " PP_UNMEASURED "; apart from that, %s", blamed, kind,
                                    blamed == 1 ? " was" : "s were", measured);
}

static bool check_files(struct pp_report *report, const struct scope *scope, enum pp_coverage_metric metric,
                        GError **error G_GNUC_UNUSED)
{
    g_autoptr(GPtrArray) sorted = pp_files_by_coverage(report->coverage);
    const struct pp_covered_file **files = (const struct pp_covered_file **)sorted->pdata;
    guint count = 0;
    guint failing = 0;
    for (guint i = 0; i < sorted->len; i++)
        if (holds(scope->glob, files[i]->source))
            files[count++] = files[i];
    while (failing < count && pp_ratio_percent(files[failing]->totals[metric]) < scope->limit)
        failing++;

    struct pp_ratio least = files[0]->totals[metric];
    struct pp_gate *gate = pp_report_add_gate(
        report, scope->option, !failing, pp_ratio_percent(least), scope->limit,
        "line coverage is below %.10g%% in %u of %u file%s%s; the least is %s in %s", scope->limit, failing,
        count, pp_plural(count), scope->place, figure_of(least).text, files[0]->path);
    blame_uncompiled(gate, scope, "source file", report->coverage->unmeasured,
                     report->coverage->unmeasured_count);
    for (guint i = 0; i < failing; i++)
        pp_gate_blame(gate, (struct pp_blame){files[i]->path, .weight = INFINITY}, "%s: %s", files[i]->path,
                      figure_of(files[i]->totals[metric]).text);
    for (guint i = 0; i < failing; i++)
        add_misses(gate, files[i], metric, false);
    return true;
}

bool pp_check_files(struct pp_report *report, const char *option, GError **error)
{
    return check_scopes(report, option, check_files, PP_COVER_LINES, error);
}

static bool check_patch(struct pp_report *report, const struct scope *scope, enum pp_coverage_metric metric,
                        GError **error G_GNUC_UNUSED)
{
    const struct pp_patch_coverage *patch = report->coverage->patch;
    struct pp_ratio lines = {0};
    for (guint i = 0; i < scope->files->len; i++)
        pp_ratio_add(&lines, ((const struct pp_covered_file *)scope->files->pdata[i])->patch);
    g_autofree const struct pp_source **uncompiled =
        g_new(const struct pp_source *, patch->uncompiled_count + 1);
    for (uint32_t i = 0; i < patch->uncompiled_count; i++)
        uncompiled[i] = pp_sources_find(report->sources, patch->uncompiled[i], 0, PP_FILE_UNREAD);

    struct pp_gate *gate = judge(report, scope, "the patch's line coverage", "", lines);
    blame_uncompiled(gate, scope, "changed source file", uncompiled, patch->uncompiled_count);
    for (guint i = 0; !gate->passed && i < scope->files->len; i++)
        add_misses(gate, scope->files->pdata[i], metric, true);
    return true;
}

bool pp_check_patch(struct pp_report *report, const char *option, GError **error)
{
    if (!report->coverage->patch)
        return pp_fail(error, "--%s needs the change; give --patch=FILE or --since=GIT_REF", option);
    return check_scopes(report, option, check_patch, PP_COVER_LINES, error);
}

/* The older text of an edited file is gone, and its markers with it. They are taken to exclude what today's
 * do. */
static struct pp_ratio baseline_ratio(const struct pp_covered_file *before, const struct pp_covered_file *now,
                                      enum pp_coverage_metric metric)
{
    struct pp_ratio ratio = before->totals[metric];
    if (!before->outdated || !now)
        return ratio;

    struct pp_ratio marked = now->totals[metric];
    uint64_t hit = MIN(marked.excluded_hit, ratio.hit);
    uint64_t missed = MIN(marked.excluded - marked.excluded_hit, ratio.total - ratio.hit);
    return (struct pp_ratio){.hit = ratio.hit - hit, .total = ratio.total - hit - missed};
}

static void blame_files(struct pp_gate *gate, const struct pp_report *report, enum pp_coverage_metric metric)
{
    for (uint32_t i = 0; i < report->coverage->file_count; i++) {
        const struct pp_covered_file *file = &report->coverage->files[i];
        const struct pp_covered_file *old = pp_coverage_file(report->baseline_coverage, file->path);
        struct pp_ratio before = old ? baseline_ratio(old, file, metric) : (struct pp_ratio){0};
        struct pp_ratio now = file->totals[metric];
        if (now.total - now.hit > before.total - before.hit)
            add_misses(gate, file, metric, false);
    }
}

static void ratchet(struct pp_report *report, const char *option, enum pp_coverage_metric metric,
                    double allowance)
{
    struct pp_ratio now = report->coverage->totals[metric];
    struct pp_ratio before = {0};
    for (uint32_t i = 0; i < report->baseline_coverage->file_count; i++) {
        const struct pp_covered_file *old = &report->baseline_coverage->files[i];
        pp_ratio_add(&before, baseline_ratio(old, pp_coverage_file(report->coverage, old->path), metric));
    }
    if (!now.total || !before.total)
        return;

    /* One division, so that a drop of exactly the allowance is not lost to rounding. */
    double drop = 100 * ((double)before.hit * (double)now.total - (double)now.hit * (double)before.total) /
                  ((double)before.total * (double)now.total);
    struct pp_gate *gate = pp_report_add_gate(
        report, option, drop <= allowance, pp_ratio_percent(now), pp_ratio_percent(before) - allowance,
        "%s is %s, against the baseline's %s; it may fall by %.10g points", subjects[metric],
        figure_of(now).text, figure_of(before).text, allowance);
    if (!gate->passed)
        blame_files(gate, report, metric);
}

/* Misses that are no longer measured would look like progress. A file that was deleted has none. */
static bool covers_baseline(const struct pp_report *report, const char *option, GError **error)
{
    for (uint32_t i = 0; i < report->baseline_coverage->file_count; i++) {
        const struct pp_covered_file *old = &report->baseline_coverage->files[i];
        const struct pp_covered_file *now = pp_coverage_file(report->coverage, old->path);
        if (old->line_count && pp_source_text(old->source) &&
            !pp_coverage_measured(report->coverage, old->path))
            return pp_fail(error,
                           "--%s has no data for %s, which the baseline measured; build it with "
                           "-fplugin-arg-profplug-lines, add --objects if nothing loads it, or leave it out "
                           "with --exclude",
                           option, old->path);
        if (now && old->totals[PP_COVER_MCDC].total && !now->has_mcdc)
            return pp_fail(error,
                           "--%s has no MC/DC for %s, which the baseline has; build it with "
                           "-fplugin-arg-profplug-mcdc, or make a new baseline",
                           option, old->path);
    }
    return true;
}

bool pp_check_ratchet(struct pp_report *report, const char *option, GError **error)
{
    const char *text = pp_cli_text(report->options, option);
    double allowance = pp_cli_number(report->options, option);
    const struct pp_coverage *baseline = report->baseline_coverage;

    if (isnan(allowance))
        return pp_fail(error, "--%s takes percentage points, such as 0.5, not '%s'", option, text);
    if (!baseline || !baseline->totals[PP_COVER_LINES].total)
        return pp_fail(error,
                       "--%s needs earlier coverage of the files under the root; give --baseline=INPUT, "
                       "with --map if it was built elsewhere",
                       option);
    if (first_stale(baseline, NULL))
        return pp_fail(error,
                       "--%s cannot tell which of several texts of %s the baseline means; make it from "
                       "the data of one version",
                       option, first_stale(baseline, NULL)->path);
    if (!can_be_judged(report->coverage, option, NULL, error) || !covers_baseline(report, option, error))
        return false;

    for (int metric = 0; metric < PP_COVER_METRICS; metric++)
        ratchet(report, option, metric, allowance);
    return true;
}
