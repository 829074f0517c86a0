/* From options to models. */
#include "report/model/report.h"

#include "report/model/choices.h"
#include "report/model/coverage/build.h"
#include "report/model/coverage/history.h"
#include "report/model/growth.h"
#include "report/model/inputs.h"
#include "report/model/profile/profile.h"
#include "report/util/error.h"
#include "report/util/text.h"

/* The last second of the year 9999, which is as far as dates can be written. */
#define LATEST_TIMESTAMP G_GINT64_CONSTANT(253402300799)

static bool read_timestamp(int64_t *timestamp, GError **error)
{
    const char *epoch = g_getenv("SOURCE_DATE_EPOCH");
    *timestamp = g_get_real_time() / G_USEC_PER_SEC;
    if (epoch && *epoch && !g_ascii_string_to_signed(epoch, 10, 0, LATEST_TIMESTAMP, timestamp, NULL))
        return pp_fail(error, "SOURCE_DATE_EPOCH is '%s'; set it to the seconds since 1970, or unset it",
                       epoch);
    return true;
}

static const char *show_path(const char *path, void *sources)
{
    return pp_sources_find(sources, path, 0, PP_FILE_UNREAD)->path;
}

static char *describe_window(const struct pp_cli *options)
{
    if (pp_cli_given(options, "for"))
        return g_strdup_printf("Only what ran in %g s", pp_cli_number(options, "for"));
    return pp_cli_given(options, "minus")
               ? g_strdup_printf("Only what ran since %s", pp_cli_text(options, "minus"))
               : NULL;
}

static struct pp_profile *load_profile(const struct pp_report *report, const struct pp_dataset *dataset,
                                       struct pp_profile_options options)
{
    /* The profile asks by path alone, so files that are not where they were compiled are first found by their
     * hashes. */
    for (size_t i = 0; i < dataset->n_units; i++) {
        const struct pp_description *description = dataset->units[i].description;
        for (uint32_t j = 0; j < description->n_files; j++) {
            const struct pp_file_entry *file = &description->files[j];
            pp_sources_find(report->sources, pp_description_string(description, file->path), file->hash,
                            file->flags);
        }
    }
    options.show_path = show_path;
    options.context = report->sources;
    options.heap_only = pp_cli_list(report->options, "heap-only");
    options.pool = pp_cli_text(report->options, "pool");
    for (enum pp_filter filter = 0; filter < PP_FILTERS; filter++)
        options.filters[filter] = pp_cli_list(report->options, pp_filter_name(filter));
    struct pp_profile *profile = pp_profile_new(dataset, &options);
    if (!profile->has_centres)
        g_clear_pointer(&profile, pp_profile_free);
    return profile;
}

struct pp_profile *pp_load_profile_of_size(const struct pp_report *report, const struct pp_dataset *dataset)
{
    return load_profile(report, dataset,
                        (struct pp_profile_options){.clock = report->profile->clock, .flat_only = true});
}

bool pp_asks_for_growth(const struct pp_cli *options)
{
    return pp_cli_given(options, "growth") || pp_cli_given(options, "fail-over-growth");
}

static bool load_models(struct pp_report *report, GError **error)
{
    g_autofree char *window = describe_window(report->options);
    struct pp_profile_options options = {.clock = pp_cli_text(report->options, "clock"),
                                         .per_run = pp_cli_given(report->options, "per-run"),
                                         .window = window};

    if (!pp_check_heap_rules(report, error))
        return false;
    report->profile = load_profile(report, report->dataset, options);
    if (report->baseline_dataset) {
        options.window = NULL;
        report->baseline_profile = load_profile(report, report->baseline_dataset, options);
        report->baseline_coverage =
            pp_baseline_coverage_new(report->baseline_dataset, report->sources, report->options);
    }
    if (!pp_check_choices(report, error) ||
        !pp_coverage_new(report->dataset, report->sources, report->options, &report->coverage, error))
        return false;
    const char *history = report->coverage ? pp_cli_text(report->options, "history") : NULL;
    if (history && !(report->history = pp_history_load(history, report->coverage, report->timestamp,
                                                       pp_sources_root(report->sources), error)))
        return false;
    if (!pp_asks_for_growth(report->options))
        return true;
    report->growth = pp_growth_new(report, error);
    return report->growth != NULL;
}

static void free_gate(void *pointer)
{
    struct pp_gate *gate = pointer;
    for (guint i = 0; i < gate->faults->len; i++)
        g_free(g_array_index(gate->faults, struct pp_fault, i).text);
    g_array_unref(gate->faults);
    g_free(gate->message);
    g_free(gate);
}

struct pp_report *pp_report_load(const struct pp_cli *options, GError **error)
{
    struct pp_report *report = g_new0(struct pp_report, 1);
    report->options = options;
    report->gates = g_ptr_array_new_with_free_func(free_gate);
    report->sources = pp_sources_new(options, error);

    if (!report->sources || !read_timestamp(&report->timestamp, error) || !pp_load_datasets(report, error) ||
        !load_models(report, error) || !pp_sources_check_root(report->sources, error))
        g_clear_pointer(&report, pp_report_free);
    return report;
}

void pp_report_free(struct pp_report *report)
{
    g_ptr_array_unref(report->gates);
    g_clear_pointer(&report->history, pp_history_free);
    g_clear_pointer(&report->growth, pp_growth_free);
    g_clear_pointer(&report->baseline_coverage, pp_coverage_free);
    g_clear_pointer(&report->baseline_profile, pp_profile_free);
    g_clear_pointer(&report->baseline_dataset, pp_dataset_free);
    g_clear_pointer(&report->coverage, pp_coverage_free);
    g_clear_pointer(&report->profile, pp_profile_free);
    g_clear_pointer(&report->dataset, pp_dataset_free);
    pp_sources_free(report->sources);
    g_free(report);
}

static void warn_each(const char *const *warnings, size_t count)
{
    for (size_t i = 0; i < count; i++)
        pp_warn("%s", warnings[i]);
}

void pp_report_warn(const struct pp_report *report, bool summarised)
{
    warn_each(report->dataset->warnings, report->dataset->n_warnings);
    if (report->baseline_dataset)
        warn_each(report->baseline_dataset->warnings, report->baseline_dataset->n_warnings);
    if (report->profile)
        warn_each(report->profile->warnings, report->profile->n_warnings);

    const struct pp_coverage *coverage = report->coverage;
    if (!coverage)
        return;
    warn_each(coverage->warnings, g_strv_length((char **)coverage->warnings));
    if (coverage->outside_count && coverage->file_count && !summarised)
        pp_say("coverage leaves out %u file%s outside the root", coverage->outside_count,
               pp_plural(coverage->outside_count));
    if (coverage->unmeasured_count && !summarised && !pp_cli_given(report->options, "files"))
        pp_say("--sources: %u file%s never compiled in, such as %s; --files lists them",
               coverage->unmeasured_count, coverage->unmeasured_count == 1 ? " was" : "s were",
               coverage->unmeasured[0]->path);
}

struct pp_gate *pp_report_add_gate(struct pp_report *report, const char *option, bool passed, double figure,
                                   double limit, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct pp_gate *gate = g_new(struct pp_gate, 1);
    *gate = (struct pp_gate){
        .option = option,
        .passed = passed,
        .figure = figure,
        .limit = limit,
        .message = g_strdup_vprintf(format, arguments),
        .faults = g_array_new(false, false, sizeof(struct pp_fault)),
    };
    va_end(arguments);
    g_ptr_array_add(report->gates, gate);
    return gate;
}

void pp_gate_blame(struct pp_gate *gate, struct pp_blame blame, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const struct pp_fault fault = {blame, g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    g_array_append_val(gate->faults, fault);
}

static int worst_first(const void *a, const void *b)
{
    const double x = (*(const struct pp_fault *const *)a)->blame.weight;
    const double y = (*(const struct pp_fault *const *)b)->blame.weight;
    return (x < y) - (x > y);
}

GPtrArray *pp_worst_faults(const struct pp_gate *gate)
{
    GPtrArray *faults = g_ptr_array_sized_new(gate->faults->len);
    for (guint i = 0; i < gate->faults->len; i++)
        g_ptr_array_add(faults, &g_array_index(gate->faults, struct pp_fault, i));
    g_ptr_array_sort(faults, worst_first);
    return faults;
}
