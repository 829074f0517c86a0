/* A row's cells are its number, count and text, then its cost and tests where it has any. The style sheet
 * moves those two into the gutter; having them last lets most rows leave them out. */
#include "report/html/lines.h"

#include "report/html/cells.h"
#include "report/html/test_sets.h"
#include "report/model/coverage/misses.h"

#include <string.h>

enum { ROWS_PER_BODY = 100, MOST_CENTRES_ON_A_LINE = 4 };

/* ---- Remarks beside a line ---- */

static void begin_remark(const struct pp_page *page, bool missed, const char *lead, const char *text)
{
    pp_put(page, missed ? "<small>" : "<small class=taken>");
    pp_put(page, lead);
    pp_put_element(page, "code", text);
}

static void put_unknown(const struct pp_page *page, const struct pp_line *line)
{
    if (!line->unknown)
        return;
    pp_put(page, "<small>unknown: ");
    pp_put_text(page, line->unknown);
    pp_put(page, "</small>");
}

/* Those outcomes of one condition or switch that were missed, or those that were taken. */
static void put_outcomes(const struct pp_page *page, const struct pp_branch *outcomes, uint32_t count,
                         bool missed)
{
    bool is_condition = pp_branch_is_of_condition(outcomes);
    uint32_t named = 0;
    for (const struct pp_branch *outcome = outcomes; outcome < outcomes + count; outcome++) {
        if ((outcome->count == 0) != missed)
            continue;
        if (named++ == 0) {
            begin_remark(page, missed, "", outcome->text);
            pp_put(page, !missed ? " " : is_condition ? " never " : " missed ");
        } else {
            pp_put(page, missed && is_condition ? " or " : ", ");
        }
        pp_put_text(page, outcome->outcome);
        if (!missed)
            pp_putf(page, " ×%" PRIu64, outcome->count);
    }
    if (named)
        pp_put(page, "</small>");
}

static void put_branches(const struct pp_page *page, const struct pp_line *line)
{
    for (uint32_t first = 0, end = 0; first < line->branch_count; first = end) {
        while (end < line->branch_count && line->branches[end].block == line->branches[first].block)
            end++;
        put_outcomes(page, line->branches + first, end - first, true);
        put_outcomes(page, line->branches + first, end - first, false);
    }
}

static void put_mcdc(const struct pp_page *page, const struct pp_line *line)
{
    for (uint32_t i = 0; i < line->condition_count; i++) {
        const struct pp_mcdc_condition *condition = &line->conditions[i];
        begin_remark(page, !pp_mcdc_met(condition), "MC/DC: ", condition->text);
        pp_put(page, pp_mcdc_met(condition)  ? " met"
                     : condition->decided[0] ? " never decided as true"
                     : condition->decided[1] ? " never decided as false"
                                             : " never decided");
        g_autofree char *needs = pp_needs_text(condition);
        if (*needs) {
            pp_put(page, "; add a test with ");
            pp_put_element(page, "span", needs);
        }
        pp_put(page, "</small>");
    }
}

/* A line's count hides a function on it that was never called, such as a lambda. */
static void put_uncalled(struct pp_lines *lines, const struct pp_line *line)
{
    const struct pp_covered_file *file = lines->listing->covered;
    for (; lines->function < file->function_count; lines->function++) {
        const struct pp_covered_function *function = &file->functions[lines->function];
        if (function->line > line->number)
            break;
        if (function->line == line->number && line->count && !function->count) {
            begin_remark(lines->page, true, "", function->name);
            pp_put(lines->page, " never called</small>");
        }
    }
}

static void put_centre(const struct pp_page *page, const struct pp_centre *centre, bool named)
{
    const struct pp_html *html = page->html;
    const struct pp_profile *profile = html->profile;
    pp_put(page, "<small class=cost>");
    if (named || centre->kind != PP_CENTRE_FUNCTION) {
        pp_put_element(page, "code", html->brief_titles->pdata[centre - profile->centres]);
        pp_put(page, " ");
    }
    pp_put(page, "<a");
    pp_put_href(page, pp_centre_target(html, centre - profile->centres));
    pp_putf(page, ">%" PRIu64 " %s from %u caller%s</a>", centre->entries,
            centre->entries == 1 ? "entry" : "entries", centre->n_callers, pp_plural(centre->n_callers));
    if (html->timed && centre->inherited.time)
        pp_putf(page, " · %s inherited (self %s)",
                pp_format_metric(profile, PP_TIME, centre->inherited.time).text,
                pp_format_metric(profile, PP_TIME, centre->self.time).text);
    if (html->has_bytes && centre->inherited.bytes)
        pp_putf(page, " · %s inherited", pp_format_bytes(centre->inherited.bytes).text);
    pp_put(page, "</small>");
}

static void put_centres(const struct pp_page *page, struct pp_centre *const *centres, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (i == MOST_CENTRES_ON_A_LINE)
            pp_putf(page, "<details><summary>%u more centre%s</summary>", count - i, pp_plural(count - i));
        put_centre(page, centres[i], count > 1);
    }
    pp_put(page, count > MOST_CENTRES_ON_A_LINE ? "</details>" : "");
}

static void put_library_call(const struct pp_page *page, const struct pp_library_call *call)
{
    const struct pp_cost *cost = &call->cost;
    pp_put(page, "<small class=\"cost call\">");
    pp_put_symbol(page, "code", pp_callee_title(call));
    if (cost->ticks)
        pp_putf(page, " %s%s", pp_format_metric(page->html->profile, PP_TIME, cost->time).text,
                cost->allocations ? " ·" : "");
    if (cost->allocations)
        pp_putf(page, " %s in %" PRIu64 " block%s", pp_format_bytes(cost->bytes).text, cost->allocations,
                pp_plural(cost->allocations));
    pp_put(page, "</small>");
}

/* An exclusion is named on the first line that it takes something from. */
static void put_exclusions(struct pp_lines *lines, uint32_t number)
{
    const struct pp_covered_file *file = lines->listing->covered;
    for (; file && lines->exclusion < file->exclusion_count; lines->exclusion++) {
        const struct pp_exclusion *exclusion = &file->exclusions[lines->exclusion];
        if (exclusion->lines.first > number)
            break;
        if (exclusion->lines.first < number)
            continue;
        g_autofree char *taken = pp_exclusion_text(exclusion);
        pp_putf(lines->page, "<small class=exclusion>excluded: %s, by ", taken);
        pp_put_element(lines->page, "code", exclusion->rule);
        pp_put(lines->page, "</small>");
    }
}

/* ---- Rows ---- */

/* All that is known of one line. */
struct row {
    uint32_t number;
    const struct pp_line *line; /* NULL unless it is coverable */
    bool excluded, changed;
    struct pp_centre *const *centres;
    uint32_t centre_count;
    uint64_t time;
    const GArray *callees; /* from pp_callees_of_line() */
};

/* The first coverable line at or after `number`. */
static const struct pp_line *seek_line(struct pp_lines *lines, uint32_t number)
{
    const struct pp_covered_file *file = lines->listing->covered;
    while (file && lines->line < file->line_count && file->lines[lines->line].number < number)
        lines->line++;
    return file && lines->line < file->line_count ? &file->lines[lines->line] : NULL;
}

static void find_coverage(struct pp_lines *lines, struct row *row)
{
    const struct pp_covered_file *file = lines->listing->covered;
    const struct pp_line *line = seek_line(lines, row->number);
    row->line = line && line->number == row->number ? line : NULL;
    for (; lines->excluded < file->excluded_line_count; lines->excluded++)
        if (file->excluded_lines[lines->excluded] >= row->number)
            break;
    row->excluded =
        lines->excluded < file->excluded_line_count && file->excluded_lines[lines->excluded] == row->number;
    while (lines->change < file->change_count && file->changes[lines->change].last < row->number)
        lines->change++;
    row->changed = lines->change < file->change_count && file->changes[lines->change].first <= row->number;
}

static void find_costs(struct pp_lines *lines, struct row *row)
{
    const GPtrArray *centres = lines->listing->centres, *times = lines->listing->line_times;
    for (; lines->centre < centres->len; lines->centre++) {
        struct pp_centre *const *centre = (struct pp_centre *const *)&centres->pdata[lines->centre];
        if ((*centre)->line > row->number)
            break;
        if ((*centre)->line == row->number && row->centre_count++ == 0)
            row->centres = centre;
    }
    for (; lines->time < times->len; lines->time++) {
        const struct pp_line_time *time = times->pdata[lines->time];
        if (time->line > row->number)
            break;
        if (time->line == row->number)
            row->time = time->time;
    }
}

static const char *row_class(const struct row *row)
{
    if (!row->line)
        return row->excluded ? "excluded" : "";
    return row->line->count == 0 ? "miss" : pp_line_has_miss(row->line) ? "part" : "hit";
}

/* A row at which a miss starts has that one's number, for the keys that go from miss to miss. */
static void put_miss_number(struct pp_lines *lines, uint32_t number)
{
    const uint32_t *starts = (const uint32_t *)lines->misses->data;
    while (lines->miss < lines->misses->len && starts[lines->miss] < number)
        lines->miss++;
    if (lines->miss < lines->misses->len && starts[lines->miss] == number)
        pp_putf(lines->page, " data-miss=%u", lines->misses_before + lines->miss + 1);
}

static struct pp_formatted row_anchor(const struct pp_lines *lines, uint32_t number)
{
    if (!lines->excerpts)
        return pp_line_anchor(number);
    return pp_format("%s-L%u", pp_sheet(lines->page->html, lines->listing, 0)->tag, number);
}

/* In one file the ids would be a seventh of the size, so the script adds those that no page links to. */
static bool needs_id(const struct pp_lines *lines, const struct row *row)
{
    const struct pp_covered_file *file = lines->listing->covered;
    return !lines->page->html->one_file || !file || file->change_count || row->line || row->excluded ||
           row->centre_count || row->time || row->callees;
}

static void begin_row(struct pp_lines *lines, const struct row *row)
{
    const struct pp_page *page = lines->page;
    bool after_gap = lines->rows > 0 && row->number != lines->previous + 1;
    if (after_gap || lines->rows % ROWS_PER_BODY == 0)
        pp_put(page, after_gap ? "<tbody class=gap>" : "<tbody>");
    lines->rows++;
    lines->previous = row->number;

    pp_put(page, "<tr");
    if (needs_id(lines, row))
        pp_put_id(page, row_anchor(lines, row->number).text);
    if (row->line)
        put_miss_number(lines, row->number);
    const char *class = row_class(row);
    if (row->changed)
        pp_putf(page, " class=\"%s changed\"", class);
    else if (*class)
        pp_putf(page, " class=%s", class);
    if (lines->excerpts) {
        pp_put(page, "><th><a");
        pp_put_href(page, pp_line_target(page->html, lines->listing->path, row->number));
        pp_putf(page, ">%u</a>", row->number);
    } else {
        pp_putf(page, "><th>%u", row->number);
    }
}

static bool shows_costs(const struct pp_lines *lines)
{
    const struct pp_measured_file *listing = lines->listing;
    return lines->page->html->timed && (listing->centres->len || listing->line_times->len);
}

static bool shows_tests(const struct pp_lines *lines)
{
    return !lines->excerpts && lines->listing->covered && lines->page->html->coverage->test_count;
}

static void put_trailing_cells(struct pp_lines *lines, const struct row *row)
{
    const struct pp_page *page = lines->page;
    bool has_tests = shows_tests(lines) && row->line && row->line->test_count;
    uint64_t inherited = row->centre_count ? row->centres[0]->inherited.time : 0;
    uint64_t time = row->time ? row->time : inherited;
    if (shows_costs(lines) && time) {
        const struct pp_profile *profile = page->html->profile;
        pp_putf(page, "<td%s>%s%s", pp_is_hot(profile, time) ? " class=hot" : "", row->time ? "" : "Σ",
                pp_format_share_of(profile, PP_TIME, time).text);
    } else if (shows_costs(lines) && has_tests) {
        pp_put(page, "<td>");
    }
    if (has_tests)
        pp_put_test_cell(lines->test_sets, row->line);
}

static void put_row(struct pp_lines *lines, uint32_t number)
{
    const struct pp_page *page = lines->page;
    const struct pp_text *text = lines->listing->text;
    g_autoptr(GArray) callees = pp_callees_of_line(lines->listing, number, &lines->call);
    struct row row = {.number = number, .callees = callees};
    if (lines->listing->covered)
        find_coverage(lines, &row);
    find_costs(lines, &row);

    begin_row(lines, &row);
    if (row.line && row.line->unknown)
        pp_put(page, "<td class=unknown>?");
    else if (row.line)
        pp_count_cell(page, row.line->count);
    else if (row.centre_count == 1 && !lines->listing->covered)
        pp_count_cell(page, row.centres[0]->entries);
    else
        pp_put(page, "<td>");
    pp_put(page, "<td>");
    if (text && number <= text->line_count)
        pp_put_text(page, text->lines[number - 1]);
    if (row.line) {
        put_unknown(page, row.line);
        if (row.line->change_missed && row.line->count)
            pp_put(page, "<small>its changed code never ran</small>");
        put_branches(page, row.line);
        put_mcdc(page, row.line);
        put_uncalled(lines, row.line);
    }
    put_exclusions(lines, number);
    for (guint i = 0; callees && i < callees->len; i++)
        put_library_call(page, &g_array_index(callees, struct pp_library_call, i));
    put_centres(page, row.centres, row.centre_count);
    put_trailing_cells(lines, &row);
    pp_put(page, "\n");
}

void pp_lines_put(struct pp_lines *lines, uint32_t first, uint32_t last)
{
    const struct pp_text *text = lines->listing->text;
    for (uint64_t number = MAX(first, (uint64_t)lines->previous + 1); number <= last; number++) {
        if (!text || number > text->line_count) {
            const struct pp_line *line = seek_line(lines, (uint32_t)number);
            if (!line || line->number > last)
                return;
            number = line->number;
        }
        put_row(lines, (uint32_t)number);
    }
}

/* ---- The table ---- */

/* Prism's name for the language. Headers may be C++, whose grammar suits C too. */
static const char *language(const char *path)
{
    static const char *const fortran[] = {".f",   ".for", ".ftn", ".fpp", ".f77",
                                          ".f90", ".f95", ".f03", ".f08"};
    const char *suffix = strrchr(path, '.');
    for (size_t i = 0; suffix && i < G_N_ELEMENTS(fortran); i++)
        if (g_ascii_strcasecmp(suffix, fortran[i]) == 0)
            return "fortran";
    return g_str_has_suffix(path, ".c") ? "c" : "cpp";
}

static int digits(uint64_t number)
{
    return g_snprintf(NULL, 0, "%" PRIu64, number);
}

static void put_column_widths(const struct pp_lines *lines)
{
    const struct pp_measured_file *listing = lines->listing;
    uint64_t last = listing->text ? listing->text->line_count : 0, greatest = 0;
    for (uint32_t i = 0; listing->covered && i < listing->covered->line_count; i++) {
        last = MAX(last, listing->covered->lines[i].number);
        greatest = MAX(greatest, listing->covered->lines[i].count);
    }
    for (guint i = 0; !listing->covered && i < listing->centres->len; i++)
        greatest = MAX(greatest, ((const struct pp_centre *)listing->centres->pdata[i])->entries);
    /* Each has room for its heading, a mark and padding; counts also for the gaps between thousands. */
    pp_putf(lines->page, "--columns:%dch %dch;--extras:%s%s", MAX(digits(last), 3) + 3,
            MAX(digits(greatest) * 9 / 8, 3) + 4, shows_costs(lines) ? " 9ch" : "",
            shows_tests(lines) ? " 7ch" : "");
    /* A narrow screen has no headings over these, and labels each cell instead. */
    pp_putf(lines->page, ";--label4:'%s'",
            shows_costs(lines) ? pp_time_title(lines->page->html->profile) : "Tests");
}

void pp_lines_begin(struct pp_lines *lines)
{
    const struct pp_page *page = lines->page;
    lines->test_sets = pp_test_sets_new(page);
    pp_putf(page, "<table class=\"code%s\" data-language=%s style=\"", lines->excerpts ? " excerpts" : "",
            language(lines->listing->path));
    put_column_widths(lines);
    pp_put(page, "\"><thead><tr><th>Line<th>Count<th>Source");
    if (shows_costs(lines))
        pp_putf(page, "<th title=\"The line's share. Σ is that of the centre there, with all it calls.\">%s",
                pp_time_title(page->html->profile));
    pp_put(page, shows_tests(lines) ? "<th>Tests\n" : "\n");
}

void pp_lines_end(struct pp_lines *lines)
{
    pp_put(lines->page, "</table>\n");
    pp_test_sets_end(lines->test_sets);
}
