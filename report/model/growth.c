#include "report/model/growth.h"

#include "report/data/raw_profile.h"
#include "report/model/coverage/build.h"
#include "report/model/owners.h"
#include "report/model/profile/comparison.h"
#include "report/model/profile/statistics.h"
#include "report/util/error.h"
#include "report/util/text.h"

#include <math.h>

const char *pp_growth_metric_name(enum pp_growth_metric metric)
{
    static const char *const names[PP_GROWTH_METRICS] = {"entries", "lines-run", "bytes", "time"};
    return names[metric];
}

/* The values of a trend, which start as 0. */
static double *values_of(struct pp_growth *growth, struct pp_subject *subject, enum pp_growth_metric metric)
{
    struct pp_trend *trend = &subject->trends[metric];

    if (!trend->values) {
        double *values = g_new0(double, growth->n_sizes);
        g_ptr_array_add(growth->values, values);
        trend->values = values;
    }
    return (double *)trend->values;
}

static struct pp_subject *subject_at(const GArray *subjects, guint index)
{
    return &g_array_index(subjects, struct pp_subject, index);
}

static guint add_subject(GArray *subjects, const char *name, const char *file, uint32_t line)
{
    return g_array_append_vals(subjects, &(struct pp_subject){name, file, line, {{0}}}, 1)->len - 1;
}

/* A forked child is part of its parent's work, and there may be more of them at a larger size. */
static double times_run(const struct pp_dataset *dataset)
{
    const struct pp_raw_run *runs = PP_RAW_ROWS(dataset->raw, PP_RAW_RUNS);
    double count = 0;

    for (size_t i = 0; i < dataset->n_runs; i++)
        count += runs[i].flags & PP_RUN_FORKED ? 0 : (double)runs[i].copies;
    return fmax(count, 1);
}

static void add_centres(struct pp_growth *growth, const struct pp_report *report, size_t size)
{
    const struct pp_dataset *dataset = report->dataset->sizes[size].dataset;
    struct pp_profile *profile = pp_load_profile_of_size(report, dataset);
    const double runs = times_run(dataset);

    growth->measured[PP_GROW_ENTRIES] &= profile != NULL;
    growth->measured[PP_GROW_BYTES] &= profile && profile->runs_with_allocations == profile->profiled_runs;
    growth->measured[PP_GROW_TIME] &= profile && profile->runs_with_time == profile->profiled_runs;
    if (!profile)
        return;

    struct pp_comparison *comparison = pp_comparison_new(profile, report->profile);
    for (uint32_t i = 0; i < comparison->n_changes; i++) {
        const struct pp_change *change = &comparison->changes[i];
        const struct pp_cost *self = &change->before.self;
        if (change->index == PP_NONE)
            continue;
        struct pp_subject *subject = subject_at(growth->subjects, change->index);
        values_of(growth, subject, PP_GROW_ENTRIES)[size] = (double)change->before.entries / runs;
        values_of(growth, subject, PP_GROW_BYTES)[size] = (double)self->bytes / runs;
        values_of(growth, subject, PP_GROW_TIME)[size] =
            pp_enough_samples(self) ? (double)self->time / runs : 0;
    }
    pp_comparison_free(comparison);
    pp_profile_free(profile);
}

struct line_reader {
    struct pp_growth *growth;
    struct pp_coverage **coverages; /* one for each size */
    double *runs;
    GHashTable *owners; /* from a function that is no centre, or a file, to its subject */
};

static struct pp_subject *owner_of(const struct line_reader *reader, const struct pp_owned_line *owned)
{
    GArray *subjects = reader->growth->subjects;
    const struct pp_covered_function *function = owned->function;
    void *key = function ? (void *)function : (void *)owned->file;

    if (owned->centre != PP_NONE)
        return subject_at(subjects, owned->centre);
    if (!g_hash_table_contains(reader->owners, key))
        g_hash_table_insert(reader->owners, key,
                            GUINT_TO_POINTER(add_subject(
                                subjects, function ? function->name : "(no function)", owned->file->path,
                                function ? function->line : owned->line->number)));
    return subject_at(subjects, GPOINTER_TO_UINT(g_hash_table_lookup(reader->owners, key)));
}

static void add_line(const struct pp_owned_line *owned, void *data)
{
    const struct line_reader *reader = data;
    struct pp_growth *growth = reader->growth;

    if (!owned->line->count)
        return;
    struct pp_subject *owner = owner_of(reader, owned);
    const guint index = add_subject(growth->lines, owner->name, owned->file->path, owned->line->number);
    double *counts = values_of(growth, subject_at(growth->lines, index), PP_GROW_LINES);
    double *sums = values_of(growth, owner, PP_GROW_LINES);
    for (size_t size = 0; size < growth->n_sizes; size++) {
        const struct pp_covered_file *file = pp_coverage_file(reader->coverages[size], owned->file->path);
        const struct pp_line *line = file ? pp_covered_line(file, owned->line->number) : NULL;
        counts[size] = line ? (double)line->count / reader->runs[size] : 0;
        sums[size] += counts[size];
    }
}

static void add_lines(struct pp_growth *growth, const struct pp_report *report)
{
    const struct pp_coverage *all = report->coverage;
    g_autofree struct pp_coverage **coverages = g_new0(struct pp_coverage *, growth->n_sizes);
    g_autofree double *runs = g_new(double, growth->n_sizes);
    g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
    bool *measured = &growth->measured[PP_GROW_LINES];

    *measured = all && all->file_count && !all->lower_bounds && !all->stale_count;
    for (size_t size = 0; *measured && size < growth->n_sizes; size++) {
        const struct pp_dataset *dataset = report->dataset->sizes[size].dataset;
        coverages[size] = pp_baseline_coverage_new(dataset, report->sources, report->options);
        runs[size] = times_run(dataset);
        *measured = coverages[size] != NULL;
    }
    if (*measured)
        pp_each_owned_line(all, report->profile, add_line,
                           &(struct line_reader){growth, coverages, runs, owners});
    for (size_t size = 0; size < growth->n_sizes && coverages[size]; size++)
        pp_coverage_free(coverages[size]);
}

static void fit(const struct pp_growth *growth, const GArray *subjects, enum pp_growth_metric metric)
{
    /* Two exact counts are worth a power. Two samplings are not. */
    const size_t least = metric == PP_GROW_TIME ? PP_LEAST_SIZES : 2;
    double total = 0;

    for (guint i = 0; i < subjects->len; i++) {
        struct pp_trend *trend = &subject_at(subjects, i)->trends[metric];
        *trend = pp_fit_trend(growth->sizes, growth->measured[metric] ? trend->values : NULL, growth->n_sizes,
                              least);
        total += trend->values ? trend->predicted : 0;
    }
    for (guint i = 0; total > 0 && i < subjects->len; i++) {
        struct pp_trend *trend = &subject_at(subjects, i)->trends[metric];
        trend->share = trend->predicted / total;
    }
}

static bool has_enough_sizes(const struct pp_report *report, GError **error)
{
    const struct pp_dataset *dataset = report->dataset;
    g_autoptr(GString) found = g_string_new(dataset->n_sizes ? "only" : "none");

    for (size_t i = 0; i < dataset->n_sizes; i++)
        g_string_append_printf(found, "%s %.15g", i ? " and" : "", dataset->sizes[i].size);
    return dataset->n_sizes >= PP_LEAST_SIZES ||
           pp_fail(error,
                   "--%s needs runs at three or more sizes, and the data has %s; set PROFPLUG_SIZE to each "
                   "run's problem size, such as 100, 200 and 400",
                   pp_cli_given(report->options, "growth") ? "growth" : "fail-over-growth", found->str);
}

struct pp_growth *pp_growth_new(const struct pp_report *report, GError **error)
{
    const struct pp_dataset *dataset = report->dataset;
    const struct pp_profile *profile = report->profile;

    if (!has_enough_sizes(report, error))
        return NULL;
    struct pp_growth *growth = g_new(struct pp_growth, 1);
    *growth = (struct pp_growth){
        .sizes = g_new(double, dataset->n_sizes),
        .n_sizes = dataset->n_sizes,
        .unsized_runs = dataset->n_runs,
        .measured = {[PP_GROW_ENTRIES] = profile, [PP_GROW_BYTES] = profile, [PP_GROW_TIME] = profile},
        .subjects = g_array_new(false, false, sizeof(struct pp_subject)),
        .lines = g_array_new(false, false, sizeof(struct pp_subject)),
        .values = g_ptr_array_new_with_free_func(g_free),
    };
    for (uint32_t i = 0; profile && i < profile->n_centres; i++)
        add_subject(growth->subjects, profile->centres[i].title, profile->centres[i].file,
                    profile->centres[i].line);
    for (size_t size = 0; size < growth->n_sizes; size++) {
        growth->sizes[size] = dataset->sizes[size].size;
        growth->unsized_runs -= MIN(growth->unsized_runs, dataset->sizes[size].dataset->n_runs);
        if (profile)
            add_centres(growth, report, size);
    }
    add_lines(growth, report);
    for (enum pp_growth_metric metric = 0; metric < PP_GROWTH_METRICS; metric++) {
        fit(growth, growth->subjects, metric);
        fit(growth, growth->lines, metric);
    }
    if (growth->measured[PP_GROW_ENTRIES] || growth->measured[PP_GROW_LINES])
        return growth;
    pp_growth_free(growth);
    pp_fail(error, "growth needs a profile, or exact counts of today's lines, at every size; build with "
                   "-fplugin-arg-profplug-auto-top and -fplugin-arg-profplug-lines");
    return NULL;
}

void pp_growth_free(struct pp_growth *growth)
{
    g_array_unref(growth->subjects);
    g_array_unref(growth->lines);
    g_ptr_array_unref(growth->values);
    g_free(growth->sizes);
    g_free(growth);
}

static int greatest_share_first(const void *a, const void *b)
{
    const double x = ((const struct pp_growth_row *)a)->trend->share;
    const double y = ((const struct pp_growth_row *)b)->trend->share;
    return (y > x) - (y < x);
}

GArray *pp_growth_rows(const GArray *subjects)
{
    GArray *rows = g_array_new(false, false, sizeof(struct pp_growth_row));

    for (guint i = 0; i < subjects->len; i++) {
        const struct pp_subject *subject = subject_at(subjects, i);
        for (enum pp_growth_metric metric = 0; metric < PP_GROWTH_METRICS; metric++)
            if (subject->trends[metric].share > 0 &&
                (metric != PP_GROW_TIME || !isnan(subject->trends[metric].power)))
                g_array_append_vals(rows, &(struct pp_growth_row){subject, metric, &subject->trends[metric]},
                                    1);
    }
    g_array_sort(rows, greatest_share_first);
    return rows;
}

static struct pp_formatted show_value(const struct pp_report *report, enum pp_growth_metric metric,
                                      double value)
{
    if (metric == PP_GROW_TIME)
        return value > 0 ? pp_format_mean(report->profile, PP_TIME, value) : pp_format("?");
    if (metric == PP_GROW_BYTES)
        return pp_format_mean(report->profile, PP_BYTES, value);
    return pp_format("%.*f", value == floor(value) ? 0 : 1, value);
}

struct pp_trend_text pp_show_trend(const struct pp_report *report, const struct pp_growth_row *row)
{
    const struct pp_trend *trend = row->trend;

    return (struct pp_trend_text){
        isnan(trend->power) ? pp_format("?")
                            : pp_format("%.2f", fabs(trend->power) < 0.005 ? 0 : trend->power),
        isnan(trend->fit) ? pp_format("?") : pp_format("%.3f", trend->fit),
        show_value(report, row->metric, trend->values[0]),
        show_value(report, row->metric, trend->values[report->growth->n_sizes - 1]),
        pp_format("%.1f%%", 100 * trend->share),
    };
}

char *pp_describe_sizes(const struct pp_growth *growth)
{
    GString *text = g_string_new("Sizes:");

    for (size_t i = 0; i < growth->n_sizes; i++)
        g_string_append_printf(text, "%s %.15g", i ? "," : "", growth->sizes[i]);
    if (growth->unsized_runs)
        g_string_append_printf(text, "; %zu run%s without a size left out", growth->unsized_runs,
                               pp_plural(growth->unsized_runs));
    for (int metric = 0, missing = 0; metric < PP_GROW_TIME; metric++)
        if (!growth->measured[metric])
            g_string_append_printf(text, "%s %s",
                                   missing++ ? "," : "; unknown:", pp_growth_metric_name(metric));
    return g_string_free(text, false);
}
