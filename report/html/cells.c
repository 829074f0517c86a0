#include "report/html/cells.h"

enum { HIGH_COVERAGE = 90, FAIR_COVERAGE = 75 };

const char *pp_time_title(const struct pp_profile *profile)
{
    return profile->counts_events ? "Events" : "Time";
}

void pp_count_cell(const struct pp_page *page, uint64_t count)
{
    pp_putf(page, "<td>%" PRIu64, count);
}

static void rounded_cell(const struct pp_page *page, uint64_t value, const char *text)
{
    if (value)
        pp_putf(page, "<td data-v=%" PRIu64 ">%s", value, text);
    else
        pp_put(page, "<td>0");
}

void pp_bytes_cell(const struct pp_page *page, uint64_t bytes)
{
    rounded_cell(page, bytes, pp_format_bytes(bytes).text);
}

void pp_duration_cell(const struct pp_page *page, uint64_t nanoseconds)
{
    rounded_cell(page, nanoseconds, pp_format_duration((double)nanoseconds).text);
}

void pp_mean_time_cell(const struct pp_page *page, double time)
{
    if (time > 0)
        pp_putf(page, "<td data-v=%.*f>%s", time < 1000 ? 3 : 0, time,
                pp_format_mean(page->html->profile, PP_TIME, time).text);
    else
        pp_put(page, "<td>0");
}

void pp_metric_heading(const struct pp_page *page, enum pp_metric metric)
{
    const char *heading = pp_metric(page->html->profile, metric)->heading;
    pp_putf(page, "<th>%c%s", g_ascii_toupper(*heading), heading + 1);
}

void pp_metric_cell(const struct pp_page *page, enum pp_metric metric, uint64_t value)
{
    const struct pp_profile *profile = page->html->profile;
    if (metric == PP_TIME)
        pp_mean_time_cell(page, (double)value);
    else if (pp_metric(profile, metric)->measure == PP_AS_COUNT)
        pp_count_cell(page, value);
    else
        rounded_cell(page, value, pp_format_metric(profile, metric, value).text);
}

void pp_unknown_cell(const struct pp_page *page)
{
    pp_put(page, "<td class=dim>–");
}

/* Leaves the start tag open. */
static void begin_share_cell(const struct pp_page *page, enum pp_metric metric, uint64_t value)
{
    pp_putf(page, "<td class=bar style=--v:%.0f data-v=%" PRIu64,
            pp_percent_of(page->html->profile, metric, value), value);
}

void pp_time_share_cell(const struct pp_page *page, uint64_t time, uint64_t ticks)
{
    if (!time) {
        pp_put(page, "<td>0");
        return;
    }
    const struct pp_profile *profile = page->html->profile;
    struct pp_share share = pp_time_share(profile, &(struct pp_cost){.time = time, .ticks = ticks});
    begin_share_cell(page, PP_TIME, time);
    pp_putf(page, " title=\"%.1f%% to %.1f%%, from %" PRIu64 " sample%s\">%s%s", 100 * share.low,
            100 * share.high, ticks, pp_plural(ticks), share.too_few ? "~" : "",
            pp_format_share_of(profile, PP_TIME, time).text);
}

void pp_own_cells(const struct pp_page *page, enum pp_metric metric, const struct pp_figures *figures)
{
    const struct pp_profile *profile = page->html->profile;
    const uint64_t value = pp_read(figures, metric, PP_SELF);
    pp_metric_cell(page, metric, value);
    if (metric == PP_TIME) {
        pp_time_share_cell(page, value, figures->self.ticks);
    } else if (value && pp_total(profile, metric)) {
        begin_share_cell(page, metric, value);
        pp_putf(page, ">%s", pp_format_share_of(profile, metric, value).text);
    } else {
        pp_put(page, "<td>0");
    }
}

static void put_ratio_bar(const struct pp_page *page, const char *tag, struct pp_ratio ratio)
{
    double percent = pp_ratio_percent(ratio);
    const char *grade = percent >= HIGH_COVERAGE ? "high" : percent >= FAIR_COVERAGE ? "fair" : "low";
    pp_putf(page, "<%s class=\"bar %s\" style=--v:%.0f>", tag, grade, percent);
}

void pp_ratio_cells(const struct pp_page *page, struct pp_ratio ratio)
{
    if (!ratio.total) {
        pp_unknown_cell(page);
        pp_put(page, "<td>");
        return;
    }
    put_ratio_bar(page, "td", ratio);
    pp_putf(page, "%s<td class=dim>%" PRIu64 " / %" PRIu64, pp_ratio_text(ratio).text, ratio.hit,
            ratio.total);
}

void pp_ratio_headings(const struct pp_page *page, unsigned metrics)
{
    static const char *const counted[PP_COVER_METRICS] = {"Run", "Taken", "Called", "Met"};
    for (unsigned metric = 0; metric < MIN(metrics, PP_COVER_METRICS); metric++)
        pp_putf(page, "<th class=worst-first>%s<th>%s", pp_coverage_metric_title(metric), counted[metric]);
}

void pp_centre_cell(const struct pp_page *page, uint32_t centre)
{
    const struct pp_centre *shown = &page->html->profile->centres[centre];
    pp_put(page, "<th>");
    pp_put_centre(page, centre);
    pp_put(page, " <small>");
    pp_put_place(page, shown->file, shown->line, true);
    pp_put(page, "</small>");
}

void pp_library_call_headings(const struct pp_page *page)
{
    if (page->html->timed)
        pp_putf(page, "<th>%s<th>Share", pp_time_title(page->html->profile));
    pp_put(page, page->html->has_bytes ? "<th>Bytes<th>Blocks" : "");
}

void pp_library_call_cells(const struct pp_page *page, const struct pp_cost *cost)
{
    if (page->html->timed) {
        pp_metric_cell(page, PP_TIME, cost->time);
        pp_time_share_cell(page, cost->time, cost->ticks);
    }
    if (page->html->has_bytes) {
        pp_bytes_cell(page, cost->bytes);
        pp_count_cell(page, cost->allocations);
    }
}

void pp_figure(const struct pp_page *page, const char *title, const char *value, const char *detail, ...)
{
    pp_putf(page, "<div><dt>%s</dt><dd><b>%s</b> ", title, value);
    va_list arguments;
    va_start(arguments, detail);
    g_string_append_vprintf(page->out, detail, arguments);
    va_end(arguments);
    pp_put(page, "</dd></div>\n");
}

void pp_ratio_figure(const struct pp_page *page, const char *title, struct pp_ratio ratio)
{
    pp_putf(page, "<div><dt>%s</dt><dd><b>%s</b> ", title, ratio.total ? pp_ratio_text(ratio).text : "–");
    if (ratio.total) {
        put_ratio_bar(page, "span", ratio);
        pp_putf(page, "%" PRIu64 " / %" PRIu64 "</span>", ratio.hit, ratio.total);
    } else {
        pp_put(page, "none");
    }
    if (ratio.excluded)
        pp_putf(page, ", %" PRIu64 " excluded", ratio.excluded);
    pp_put(page, "</dd></div>\n");
}
