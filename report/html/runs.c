/* The runs behind a report, and how evenly ranks, processes and threads shared the work. */
#include "report/html/cells.h"
#include "report/html/views.h"
#include "report/model/programs.h"

static void put_run(const struct pp_page *page, const struct pp_run *run)
{
    static const char *const endings[] = {
        [PP_ENDED_NORMALLY] = "<td>normally",
        [PP_ENDED_ABNORMALLY] = "<td class=fail>abnormally",
        [PP_STILL_RUNNING] = "<td>not yet",
    };
    pp_put(page, "\n<tr><th>");
    pp_put_text(page, pp_program_name(run));
    if (run->label) {
        pp_put(page, " ");
        pp_put_element(page, "small", run->label);
    }
    if (run->rank >= 0)
        pp_putf(page, " <small>rank %" PRId64 "</small>", run->rank);
    int64_t started = (int64_t)(run->started_ns / 1000000000);
    pp_putf(page, "<td class=dim data-v=%" PRId64 ">%s%s", started, pp_format_date(started).text,
            endings[run->ending]);
    if (!run->has_resources) {
        pp_put(page, "<td>–<td>–<td>–<td>–<td>–<td>–<td>–");
        return;
    }
    pp_duration_cell(page, run->elapsed_ns);
    pp_duration_cell(page, run->user_ns);
    pp_duration_cell(page, run->system_ns);
    pp_bytes_cell(page, run->peak_memory);
    pp_count_cell(page, run->minor_faults + run->major_faults);
    if (!run->has_io) {
        pp_put(page, "<td>–<td>–");
        return;
    }
    pp_bytes_cell(page, run->read_bytes);
    pp_bytes_cell(page, run->written_bytes);
}

void pp_html_run_table(const struct pp_page *page, size_t most)
{
    const struct pp_dataset *dataset = page->html->report->dataset;
    pp_begin_table(page, page->view == PP_VIEW_RUNS ? "sortable runs" : "runs", "Program");
    pp_put(page, "<th>Started<th class=words>Ended<th>Elapsed<th>User<th>System<th>Peak memory<th>Page faults"
                 "<th>Read<th>Written");
    pp_put_rows(page);
    for (size_t i = 0; i < MIN(dataset->n_runs, most); i++)
        put_run(page, &dataset->runs[dataset->n_runs - 1 - i]);
    pp_end_table(page);
}

static void put_part(const struct pp_page *page, const struct pp_part *part)
{
    g_auto(pp_ranking) top = pp_rank_in_part(part, pp_query_owners(PP_TIME), 1);
    pp_put(page, "\n<tr><th>");
    pp_put_text(page, part->name);
    if (top.shown) {
        const struct pp_part_centre *hottest = &part->centres[top.rows[0]];
        pp_putf(page, " <small>%s in ", pp_format_share(hottest->self.time, part->total.time).text);
        pp_put_centre(page, hottest->centre);
        pp_put(page, "</small>");
    }
    pp_count_cell(page, part->entries);
    if (page->html->timed) {
        pp_metric_cell(page, PP_TIME, part->total.time);
        pp_time_share_cell(page, part->total.time, part->total.ticks);
    }
    if (page->html->has_bytes)
        pp_bytes_cell(page, part->total.bytes);
}

static void put_split(const struct pp_page *page, const char *noun, const struct pp_parts *split)
{
    const struct pp_html *html = page->html;
    pp_putf(page, "<h2>By %s", noun);
    if (html->timed)
        pp_putf(page, " <span>the busiest is %.0f%% above the mean</span>", 100 * split->imbalance);
    pp_put(page, "</h2>\n");
    pp_begin_table(page, "sortable split", "Name");
    pp_put(page, "<th>Entries");
    if (html->timed)
        pp_putf(page, "<th>%s<th>Share", pp_time_title(html->profile));
    pp_put(page, html->has_bytes ? "<th>Bytes" : "");
    pp_put_rows(page);
    for (uint32_t i = 0; i < split->n_parts; i++)
        put_part(page, &split->parts[i]);
    pp_end_table(page);
}

void pp_html_runs(const struct pp_page *page)
{
    const struct pp_profile *profile = page->html->profile;
    const struct pp_dataset *dataset = page->html->report->dataset;
    pp_putf(page, "<h1>Runs <span>%zu</span></h1>\n", dataset->n_runs);
    pp_html_run_table(page, SIZE_MAX);
    for (enum pp_split split = 0; profile && split < PP_SPLITS; split++)
        if (profile->splits[split].n_parts > 1)
            put_split(page, pp_split_name(split), &profile->splits[split]);
}
