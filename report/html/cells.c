#include "report/html/cells.h"

enum { HIGH_COVERAGE = 90, FAIR_COVERAGE = 75 };

const char *pp_time_title(const struct pp_profile *profile)
{
    return profile->counts_events ? "Events" : "Time";
}

struct pp_formatted pp_time_text(const struct pp_profile *profile, double time)
{
    if (!profile->counts_events)
        return pp_format_duration(time);
    struct pp_formatted events;
    g_snprintf(events.text, sizeof events.text, time > 0 && time < 10 ? "%.2g" : "%.0f", time);
    return events;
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

void pp_time_cell(const struct pp_page *page, double time)
{
    if (time > 0)
        pp_putf(page, "<td data-v=%.*f>%s", time < 1000 ? 3 : 0, time,
                pp_time_text(page->html->profile, time).text);
    else
        pp_put(page, "<td>0");
}

void pp_unknown_cell(const struct pp_page *page)
{
    pp_put(page, "<td class=dim>–");
}

/* Leaves the start tag open. */
static void begin_share_cell(const struct pp_page *page, uint64_t part, uint64_t whole)
{
    pp_putf(page, "<td class=bar style=--v:%.0f data-v=%" PRIu64, 100 * (double)part / (double)whole, part);
}

void pp_share_cell(const struct pp_page *page, uint64_t part, uint64_t whole)
{
    if (!part || !whole) {
        pp_put(page, "<td>0");
        return;
    }
    begin_share_cell(page, part, whole);
    pp_putf(page, ">%s", pp_format_share(part, whole).text);
}

void pp_time_share_cell(const struct pp_page *page, uint64_t time, uint64_t ticks)
{
    if (!time) {
        pp_put(page, "<td>0");
        return;
    }
    const struct pp_profile *profile = page->html->profile;
    struct pp_share share = pp_time_share(profile, &(struct pp_cost){.time = time, .ticks = ticks});
    begin_share_cell(page, time, profile->total.time);
    pp_putf(page, " title=\"%.1f%% to %.1f%%, from %" PRIu64 " sample%s\">%s%s", 100 * share.low,
            100 * share.high, ticks, pp_plural(ticks), share.too_few ? "~" : "",
            pp_format_share(time, profile->total.time).text);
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

void pp_centre_cell(const struct pp_page *page, uint32_t centre)
{
    const struct pp_centre *shown = &page->html->profile->centres[centre];
    pp_put(page, "<th>");
    pp_put_centre(page, centre);
    pp_put(page, " <small>");
    pp_put_place(page, shown->file, shown->line, true);
    pp_put(page, "</small>");
}

unsigned pp_measured_metrics(const struct pp_coverage *coverage)
{
    return !coverage ? 0 : coverage->has_mcdc ? PP_COVER_METRICS : PP_COVER_MCDC;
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
