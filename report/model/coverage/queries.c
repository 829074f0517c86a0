#include "report/model/coverage/queries.h"

#include "report/model/coverage/misses.h"

bool pp_line_has_miss(const struct pp_line *line)
{
    for (uint32_t i = 0; i < line->condition_count; i++)
        if (!pp_mcdc_met(&line->conditions[i]))
            return true;
    return line->count == 0 || line->change_missed || pp_line_branches_taken(line) < line->branch_count;
}

/* Follows which functions are open, as the lines go by. */
struct nesting {
    GArray *ends; /* of uint32_t: their last lines, the innermost last */
    uint32_t next;
};

/* Moves on to a line, and says whether a function has ended or started since the line before. */
static bool crosses_function(struct nesting *nesting, const struct pp_covered_file *file, uint32_t number)
{
    GArray *ends = nesting->ends;
    bool crossed = false;

    for (; ends->len && g_array_index(ends, uint32_t, ends->len - 1) < number; crossed = true)
        g_array_set_size(ends, ends->len - 1);
    for (; nesting->next < file->function_count && file->functions[nesting->next].line <= number;
         crossed = true)
        g_array_append_vals(ends, &file->functions[nesting->next++].end_line, 1);
    return crossed;
}

GArray *pp_miss_starts(const struct pp_covered_file *file, bool changed_only)
{
    GArray *starts = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    struct nesting nesting = {ends, 0};
    uint32_t change = 0;
    bool open = false; /* the line before never ran, and its miss can go on */

    for (const struct pp_line *line = file->lines; line < file->lines + file->line_count; line++) {
        if (crosses_function(&nesting, file, line->number))
            open = false;
        for (; changed_only && change < file->change_count && file->changes[change].last < line->number;
             change++)
            open = false;
        if (changed_only && (change == file->change_count || file->changes[change].first > line->number))
            continue;
        const bool unrun = !line->count && !line->unknown;
        if (pp_line_has_miss(line) && !(unrun && open))
            g_array_append_val(starts, line->number);
        open = unrun;
    }
    return starts;
}

struct pp_line_range pp_misses_around(const GArray *starts, struct pp_line_range range)
{
    const uint32_t *lines = (const uint32_t *)starts->data;
    guint before = 0, up_to_end = 0;

    for (guint i = 0; i < starts->len; i++) {
        before += lines[i] < range.first;
        up_to_end += lines[i] <= range.last;
    }
    return (struct pp_line_range){lines[(before ? before : starts->len) - 1],
                                  lines[up_to_end < starts->len ? up_to_end : 0]};
}

bool pp_has_exclusions(const struct pp_coverage *coverage)
{
    for (uint32_t i = 0; i < coverage->file_count; i++)
        if (coverage->files[i].exclusion_count)
            return true;
    return false;
}

void pp_totals_add(struct pp_ratio *sum, const struct pp_ratio *more)
{
    for (int metric = 0; metric < PP_COVER_METRICS; metric++)
        pp_ratio_add(&sum[metric], more[metric]);
}

struct pp_function_span pp_functions_in(const struct pp_covered_file *file, struct pp_line_range range)
{
    struct pp_function_span span = {0};
    while (span.first < file->function_count && file->functions[span.first].line < range.first)
        span.first++;
    for (uint32_t i = span.first; i < file->function_count && file->functions[i].line <= range.last; i++) {
        span.count++;
        span.uncalled += file->functions[i].count == 0;
    }
    return span;
}

static void add_own_line(GArray *lines, const struct pp_covered_function *function,
                         const struct pp_line *line)
{
    struct pp_line bare = {.number = line->number};
    g_array_append_vals(lines, function->count || !line->count ? line : &bare, 1);
}

GArray *pp_own_lines(const struct pp_covered_file *file, const struct pp_covered_function *function)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(struct pp_line));
    const struct pp_line *line = pp_covered_line(file, function->line);
    const struct pp_covered_function *inner = function + 1;
    uint32_t taken_until = 0;

    add_own_line(lines, function, line);
    for (line++; line < file->lines + file->line_count && line->number <= function->end_line; line++) {
        for (; inner < file->functions + file->function_count && inner->line < line->number; inner++)
            taken_until = MAX(taken_until, inner->end_line);
        if (line->number > taken_until)
            add_own_line(lines, function, line);
    }
    return lines;
}

void pp_totals_add_line(struct pp_ratio *sum, const struct pp_line *line)
{
    pp_ratio_add(&sum[PP_COVER_LINES],
                 (struct pp_ratio){line->count > 0, 1, .unknown = line->unknown != NULL});
    pp_ratio_add(&sum[PP_COVER_BRANCHES],
                 (struct pp_ratio){pp_line_branches_taken(line), .total = line->branch_count});
    for (uint32_t i = 0; i < line->condition_count; i++)
        pp_ratio_add(&sum[PP_COVER_MCDC], (struct pp_ratio){pp_mcdc_met(&line->conditions[i]), .total = 1});
}

struct pp_test_reach *pp_reach_of_tests(const struct pp_coverage *coverage)
{
    struct pp_test_reach *reach = g_new0(struct pp_test_reach, coverage->test_count);
    for (uint32_t i = 0; i < coverage->file_count; i++) {
        for (uint32_t j = 0; j < coverage->files[i].line_count; j++) {
            const struct pp_line *line = &coverage->files[i].lines[j];
            for (uint32_t k = 0; k < line->test_count; k++) {
                reach[line->tests[k]].lines++;
                reach[line->tests[k]].alone += line->test_count == 1;
            }
        }
    }
    return reach;
}

bool *pp_tests_in(const struct pp_coverage *coverage, const struct pp_covered_file *file,
                  struct pp_line_range range)
{
    bool *ran = NULL;
    for (const struct pp_line *line = file->lines; line < file->lines + file->line_count; line++) {
        if (line->number < range.first || line->number > range.last)
            continue;
        ran = ran ? ran : g_new0(bool, coverage->test_count);
        for (uint32_t i = 0; i < line->test_count; i++)
            ran[line->tests[i]] = true;
    }
    return ran;
}

static bool same_ratios(const struct pp_ratio *a, const struct pp_ratio *b, unsigned metrics)
{
    for (unsigned metric = 0; metric < metrics; metric++)
        if (a[metric].hit != b[metric].hit || a[metric].total != b[metric].total)
            return false;
    return true;
}

GArray *pp_changed_files(const struct pp_coverage *before, const struct pp_coverage *after, unsigned metrics)
{
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(struct pp_file_change));
    for (uint32_t i = 0; i < after->file_count; i++) {
        const struct pp_file_change change = {pp_coverage_file(before, after->files[i].path),
                                              &after->files[i]};
        if (!change.before || !same_ratios(change.before->totals, change.after->totals, metrics))
            g_array_append_val(changes, change);
    }
    for (uint32_t i = 0; i < before->file_count; i++) {
        const struct pp_file_change gone = {&before->files[i], NULL};
        if (!pp_coverage_file(after, gone.before->path))
            g_array_append_val(changes, gone);
    }
    return changes;
}

double pp_ratio_change(struct pp_ratio before, struct pp_ratio after)
{
    return pp_ratio_percent(after) - pp_ratio_percent(before);
}
