/* A row's cells are its number, count and text, then its cost and tests where it has any. The style sheet
 * moves those two into the gutter; having them last lets most rows leave them out. */
#include "report/html/lines.h"

#include "core/format/hash.h"
#include "report/html/cells.h"

#include <string.h>

enum { ROWS_PER_BODY = 100, MOST_CENTRES_ON_A_LINE = 4, MOST_TESTS = 100 };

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

static void put_centres(const struct pp_page *page, struct pp_centre *const *centres, uint32_t count)
{
    const struct pp_html *html = page->html;
    const struct pp_profile *profile = html->profile;
    for (uint32_t i = 0; i < MIN(count, MOST_CENTRES_ON_A_LINE); i++) {
        const struct pp_centre *centre = centres[i];
        pp_put(page, "<small class=cost>");
        if (count > 1 || centre->kind != PP_CENTRE_FUNCTION) {
            pp_put_text(page, centre->title);
            pp_put(page, ": ");
        }
        pp_put(page, "<a");
        pp_put_href(page, pp_centre_target(html, centre - profile->centres));
        pp_putf(page, ">%" PRIu64 " %s from %u caller%s</a>", centre->entries,
                centre->entries == 1 ? "entry" : "entries", centre->n_callers, pp_plural(centre->n_callers));
        if (html->timed && centre->inherited.time)
            pp_putf(page, " · %s (self %s)", pp_format_metric(profile, PP_TIME, centre->inherited.time).text,
                    pp_format_metric(profile, PP_TIME, centre->self.time).text);
        if (html->has_bytes && centre->inherited.bytes)
            pp_putf(page, " · %s", pp_format_bytes(centre->inherited.bytes).text);
        pp_put(page, "</small>");
    }
    if (count > MOST_CENTRES_ON_A_LINE)
        pp_putf(page, "<small class=cost>%u more centres</small>", count - MOST_CENTRES_ON_A_LINE);
}

/* ---- The tests that ran a line. Lines share a few sets of tests, and each set is listed once. ---- */

static guint hash_tests(const void *key)
{
    const struct pp_line *line = key;
    return (guint)pp_hash(line->tests, line->test_count * sizeof *line->tests);
}

static gboolean same_tests(const void *left, const void *right)
{
    const struct pp_line *a = left, *b = right;
    return a->test_count == b->test_count &&
           memcmp(a->tests, b->tests, a->test_count * sizeof *a->tests) == 0;
}

static void put_test_cell(struct pp_lines *lines, const struct pp_line *line)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(lines->test_set_numbers, line));
    if (!number) {
        g_ptr_array_add(lines->test_sets, (void *)line);
        number = lines->test_sets->len;
        g_hash_table_insert(lines->test_set_numbers, (void *)line, GUINT_TO_POINTER(number));
    }
    pp_put(lines->page, "<td><a");
    pp_put_href(lines->page, (struct pp_target){lines->page, 'T', number});
    pp_putf(lines->page, ">%u</a>", line->test_count);
}

void pp_put_tests(const struct pp_page *page, const uint32_t *tests, uint32_t count)
{
    pp_put(page, "<ul class=tests>");
    for (uint32_t i = 0; i < MIN(count, MOST_TESTS); i++)
        pp_put_element(page, "li", page->html->coverage->tests[tests[i]]);
    if (count > MOST_TESTS)
        pp_putf(page, "<li>and %u more</li>", count - MOST_TESTS);
    pp_put(page, "</ul>");
}

static void put_test_sets(const struct pp_lines *lines)
{
    const struct pp_page *page = lines->page;
    pp_put(page, "<section class=test-sets><h2>Tests</h2>\n");
    for (guint i = 0; i < lines->test_sets->len; i++) {
        const struct pp_line *line = lines->test_sets->pdata[i];
        pp_put(page, "<div");
        pp_put_id(page, 'T', i + 1);
        pp_putf(page, "><h3>Run by %u of %u tests</h3>", line->test_count, page->html->coverage->test_count);
        pp_put_tests(page, line->tests, line->test_count);
        pp_put(page, "</div>\n");
    }
    pp_put(page, "</section>\n");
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

static void begin_row(struct pp_lines *lines, const struct row *row)
{
    const struct pp_page *page = lines->page;
    bool after_gap = lines->rows > 0 && row->number != lines->previous + 1;
    if (after_gap || lines->rows % ROWS_PER_BODY == 0)
        pp_put(page, after_gap ? "<tbody class=gap>" : "<tbody>");
    lines->rows++;
    lines->previous = row->number;

    pp_put(page, "<tr");
    pp_put_id(page, 'L', lines->excerpt_rows ? ++*lines->excerpt_rows : row->number);
    const char *class = row_class(row);
    if (row->changed)
        pp_putf(page, " class=\"%s changed\"", class);
    else if (*class)
        pp_putf(page, " class=%s", class);
    if (lines->excerpt_rows) {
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
    return !lines->excerpt_rows && lines->listing->covered && lines->page->html->coverage->test_count;
}

static void put_trailing_cells(struct pp_lines *lines, const struct row *row)
{
    const struct pp_page *page = lines->page;
    bool has_tests = shows_tests(lines) && row->line && row->line->test_count;
    uint64_t inherited = row->centre_count ? row->centres[0]->inherited.time : 0;
    uint64_t time = MAX(inherited, row->time);
    if (shows_costs(lines) && time) {
        const struct pp_profile *profile = page->html->profile;
        pp_putf(page, "<td%s>%s%s", pp_is_hot(profile, time) ? " class=hot" : "", time > row->time ? "Σ" : "",
                pp_format_share_of(profile, PP_TIME, time).text);
    } else if (shows_costs(lines) && has_tests) {
        pp_put(page, "<td>");
    }
    if (has_tests)
        put_test_cell(lines, row->line);
}

static void put_row(struct pp_lines *lines, uint32_t number)
{
    const struct pp_page *page = lines->page;
    const struct pp_text *text = lines->listing->text;
    struct row row = {.number = number};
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
}

struct pp_lines pp_lines_begin(const struct pp_page *page, const struct pp_measured_file *listing,
                               uint32_t *excerpt_rows)
{
    struct pp_lines lines = {
        .page = page,
        .listing = listing,
        .excerpt_rows = excerpt_rows,
        .test_set_numbers = g_hash_table_new(hash_tests, same_tests),
        .test_sets = g_ptr_array_new(),
    };
    pp_putf(page, "<table class=\"code%s\" data-language=%s style=\"", excerpt_rows ? " excerpts" : "",
            language(listing->path));
    put_column_widths(&lines);
    pp_put(page, "\"><thead><tr><th>Line<th>Count<th>Source");
    if (shows_costs(&lines))
        pp_putf(page, "<th title=\"The line's share. Σ is that of the centre there, with all it calls.\">%s",
                pp_time_title(page->html->profile));
    pp_put(page, shows_tests(&lines) ? "<th>Tests\n" : "\n");
    return lines;
}

void pp_lines_end(struct pp_lines *lines)
{
    pp_put(lines->page, "</table>\n");
    if (lines->test_sets->len)
        put_test_sets(lines);
    g_hash_table_unref(lines->test_set_numbers);
    g_ptr_array_unref(lines->test_sets);
}
