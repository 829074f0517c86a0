#include "report/model/choices.h"

#include "report/util/error.h"

#include <math.h>
#include <string.h>

/* The place of an option's value among the words that the parser allowed, such as "a|b|c". */
static unsigned choice(const struct pp_report *report, const char *option, const char *names)
{
    g_auto(GStrv) words = g_strsplit(names, "|", -1);
    unsigned place = 0;

    while (words[place + 1] && strcmp(words[place], pp_cli_text(report->options, option)) != 0)
        place++;
    return place;
}

size_t pp_most_rows(const struct pp_report *report, size_t fallback)
{
    const double top = pp_cli_number(report->options, "top");
    return isnan(top) ? fallback : (size_t)fmin(top, UINT32_MAX);
}

pp_ranking pp_sorted_centres(const struct pp_report *report, enum pp_order fallback, size_t most)
{
    const enum pp_order order =
        pp_cli_given(report->options, "sort") ? choice(report, "sort", PP_ORDER_NAMES) : fallback;
    return pp_rank_centres(report->profile, pp_query_in(order), most);
}

bool pp_chosen_weight(const struct pp_report *report, enum pp_metric *weight, GError **error)
{
    const char *name = pp_cli_text(report->options, "weight");

    *weight = name ? pp_metric_named(name) : pp_default_metric(report->profile);
    return pp_measured(report->profile, *weight) ||
           pp_fail(error, "--weight=%s: the runs did not measure that; --weight=entries always works", name);
}

enum pp_split pp_chosen_split(const struct pp_report *report)
{
    return choice(report, "by", PP_SPLIT_NAMES);
}

enum pp_heap_split pp_chosen_heap_split(const struct pp_report *report)
{
    return choice(report, "heap-by", PP_HEAP_SPLIT_NAMES);
}

bool pp_check_heap_rules(const struct pp_report *report, GError **error)
{
    for (const char *const *rule = pp_cli_list(report->options, "heap-only"); *rule; rule++)
        if (pp_heap_field(*rule) == PP_HEAP_SPLITS)
            return pp_fail(
                error, "--heap-only=%s: write FIELD:GLOB, where the field is centre, file, type or biography",
                *rule);
    return true;
}

static bool check_biography(const struct pp_report *report, GError **error)
{
    const char *option = pp_chosen_heap_split(report) == PP_HEAP_BY_BIOGRAPHY ? "--heap-by=biography" : NULL;

    for (const char *const *rule = pp_cli_list(report->options, "heap-only"); *rule; rule++)
        if (pp_heap_field(*rule) == PP_HEAP_BY_BIOGRAPHY)
            option = "--heap-only=biography";
    if (!option || (report->profile && report->profile->has_biography))
        return true;
    if (pp_cli_given(report->options, "pool"))
        return pp_fail(error, "%s cannot go with --pool: only the use of the heap's blocks is watched",
                       option);
    return pp_fail(error,
                   "%s needs the use of blocks, which was not watched; build with "
                   "-fplugin-arg-profplug-heap-use, and run with PROFPLUG_HEAP=1",
                   option);
}

static bool check_pool(const struct pp_report *report, GError **error)
{
    const struct pp_profile *profile = report->profile;
    const char *pool = pp_cli_text(report->options, "pool");

    if (!pool)
        return true;
    if (profile && profile->pool)
        return !pp_cli_given(report->options, "hp") ||
               pp_fail(error, "--hp cannot go with --pool: a pool has a peak and leaks, but no history");
    g_autofree char *pools = profile && profile->n_pools ? g_strjoinv(", ", (char **)profile->pools) : NULL;
    return pp_fail(error, "--pool=%s: the data has no such pool; %s%s", pool,
                   pools ? "it has " : "call profplug_pool_alloc(), and build with a policy",
                   pools ? pools : "");
}

bool pp_check_choices(const struct pp_report *report, GError **error)
{
    for (enum pp_filter filter = 0; filter < PP_FILTERS; filter++) {
        const char *name = pp_filter_name(filter);
        if (pp_cli_typed(report->options, name) && pp_cli_given(report->options, name) && !report->profile)
            return pp_fail(error,
                           "--%s narrows a profile, which was not measured; build with a policy such as "
                           "-fplugin-arg-profplug-auto-top, or narrow coverage with --include and --exclude",
                           name);
    }
    if (report->profile && report->profile->drops_blocks &&
        pp_chosen_heap_split(report) == PP_HEAP_BY_LIFETIME)
        return pp_fail(
            error,
            "--heap-by=lifetime cannot go with --focus, --ignore or --heap-only: lifetimes are counted "
            "for the whole heap");
    if (pp_cli_given(report->options, "heap-only") && !(report->profile && report->profile->has_heap))
        return pp_fail(error,
                       "--heap-only needs live blocks, which were not tracked; run with PROFPLUG_HEAP=1");
    return check_biography(report, error) && check_pool(report, error);
}
