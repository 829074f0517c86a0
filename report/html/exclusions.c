/* What coverage leaves out: by markers and options, and because no build compiled it. */
#include "report/html/cells.h"
#include "report/html/views.h"
#include "report/model/coverage/misses.h"

static void put_exclusion(const struct pp_page *page, const struct pp_covered_file *file,
                          const struct pp_exclusion *exclusion)
{
    const struct pp_ratio *totals = exclusion->totals;
    g_autofree char *range = pp_range_text(exclusion->lines);
    g_autofree char *place = g_strconcat(file->path, ":", range, NULL);

    pp_put(page, "\n<tr><th>");
    pp_put_link(page, pp_line_target(page->html, file->path, exclusion->lines.first), place);
    pp_put(page, "<td class=\"text wraps\">");
    pp_put_element(page, "code", exclusion->rule);
    pp_put(page, "<td class=\"text reason\">");
    pp_put_text(page, exclusion->reason ? exclusion->reason : "");
    pp_putf(page, "<td%s>%" PRIu64, totals[PP_COVER_LINES].hit ? " class=fail" : "",
            totals[PP_COVER_LINES].hit);
    for (unsigned metric = 0; metric < pp_measured_metrics(page->html->coverage); metric++)
        pp_count_cell(page, totals[metric].total);
}

static void put_exclusions(const struct pp_page *page, const struct pp_coverage *coverage)
{
    pp_put(page, "<h2>By markers and options</h2>\n<p class=hint>None of this is in any total. An excluded "
                 "line that ran may no longer need its exclusion.</p>\n");
    pp_begin_table(page, "sortable prose exclusions", "Place");
    pp_put(page, "<th class=text>Rule<th class=text>Reason<th>Lines that ran");
    for (unsigned metric = 0; metric < pp_measured_metrics(coverage); metric++)
        pp_putf(page, "<th>%s", pp_coverage_metric_title(metric));
    pp_put_rows(page);
    for (const struct pp_covered_file *file = coverage->files; file < coverage->files + coverage->file_count;
         file++)
        for (uint32_t i = 0; i < file->exclusion_count; i++)
            put_exclusion(page, file, &file->exclusions[i]);
    pp_end_table(page);
}

static void put_unmeasured(const struct pp_page *page, const struct pp_coverage *coverage)
{
    pp_put(page, "<section");
    pp_put_id(page, "unmeasured");
    pp_put(page,
           "><h2>Never compiled in</h2>\n<p class=hint><code>--sources</code> names these files, and no "
           "measured build has them. Their coverage is unknown, so they are in no total.</p>\n"
           "<ul class=faults>");
    for (uint32_t i = 0; i < coverage->unmeasured_count; i++)
        pp_put_element(page, "li", coverage->unmeasured[i]->path);
    pp_put(page, "</ul></section>\n");
}

void pp_html_exclusions(const struct pp_page *page)
{
    const struct pp_coverage *coverage = page->html->coverage;
    pp_put(page, "<h1>Exclusions</h1>\n");
    if (pp_has_exclusions(coverage))
        put_exclusions(page, coverage);
    if (coverage->unmeasured_count)
        put_unmeasured(page, coverage);
}

void pp_html_exclusion_notices(const struct pp_page *page)
{
    const struct pp_coverage *coverage = page->html->coverage;
    const uint64_t ran = coverage->totals[PP_COVER_LINES].excluded_hit;
    struct pp_target target = pp_view_target(page->html, PP_VIEW_EXCLUSIONS);

    if (ran) {
        pp_put(page, "<p class=notice>");
        pp_put_link(page, target, pp_format("%" PRIu64 " excluded line%s", ran, pp_plural(ran)).text);
        pp_put(page, " ran.</p>\n");
    }
    if (coverage->unmeasured_count) {
        const uint32_t count = coverage->unmeasured_count;
        target.anchor = pp_format("unmeasured");
        pp_put(page, "<p class=notice>");
        pp_put_link(page, target, pp_format("%u source file%s", count, pp_plural(count)).text);
        pp_putf(page, " %s " PP_UNMEASURED ", so the totals leave %s out.</p>\n", count == 1 ? "was" : "were",
                count == 1 ? "it" : "them");
    }
}
