#include "report/model/coverage/misses.h"

#include <inttypes.h>
#include <string.h>

static void clear_miss(void *miss)
{
    g_free(((struct pp_miss *)miss)->message);
}

GArray *pp_misses_new(void)
{
    GArray *misses = g_array_new(FALSE, FALSE, sizeof(struct pp_miss));
    g_array_set_clear_func(misses, clear_miss);
    return misses;
}

static void add(GArray *misses, const struct pp_covered_file *file, uint32_t first, uint32_t last,
                char *message)
{
    struct pp_miss miss = {file->path, {first, last}, NULL};
    miss.message = message;
    g_array_append_val(misses, miss);
}

static char *line_message(const struct pp_line *line)
{
    if (line->unknown)
        return g_strconcat("? unknown: ", line->unknown, NULL);
    return g_strdup(line->count ? "the line ran, but its changed code never did" : "never ran");
}

static char *branch_message(const struct pp_branch *branch)
{
    if (!*branch->text && strstr(branch->outcome, "branch"))
        return g_strdup_printf("%s was never taken", branch->outcome);
    if (pp_branch_is_of_condition(branch))
        return g_strdup_printf("`%s` was never %s", branch->text, branch->outcome);
    return g_strdup_printf("`switch (%s)` never took `%s`", branch->text, branch->outcome);
}

static void clear_needed_value(void *needed)
{
    g_free(((struct pp_needed_value *)needed)->text);
}

GArray *pp_needed_values(const struct pp_mcdc_condition *condition, bool value)
{
    GArray *values = g_array_new(FALSE, FALSE, sizeof(struct pp_needed_value));
    g_auto(GStrv) lines = g_strsplit(condition->needs[value], "\n", -1);
    g_array_set_clear_func(values, clear_needed_value);
    for (char **line = lines; *line && **line; line++)
        g_array_append_vals(values, &(struct pp_needed_value){g_strdup(*line + 1), **line == 'T'}, 1);
    return values;
}

char *pp_needs_text(const struct pp_mcdc_condition *condition)
{
    GString *text = g_string_new(NULL);
    for (int value = true; value >= 0; value--) {
        g_autoptr(GArray) values = condition->decided[value] ? NULL : pp_needed_values(condition, value);
        const char *lead = text->len ? "; and one with " : "";
        for (guint i = 0; values && i < values->len; i++) {
            const struct pp_needed_value *needed = &g_array_index(values, struct pp_needed_value, i);
            g_string_append_printf(text, "%s`%s` %s", i ? ", " : lead, needed->text,
                                   needed->value ? "true" : "false");
        }
    }
    return g_string_free(text, FALSE);
}

static char *condition_message(const struct pp_mcdc_condition *condition)
{
    const char *lacking = condition->decided[true] ? "false" : "true";
    if (!condition->decided[true] && !condition->decided[false])
        lacking = "true or false";
    g_autofree char *needs = pp_needs_text(condition);
    return g_strdup_printf("MC/DC: `%s` never decided the outcome as %s%s%s", condition->text, lacking,
                           *needs ? "; add a test with " : "", needs);
}

static void add_branches(GArray *misses, const struct pp_covered_file *file, const struct pp_line *line)
{
    for (uint32_t i = 0; i < line->branch_count; i++)
        if (!line->branches[i].count)
            add(misses, file, line->number, line->number, branch_message(&line->branches[i]));
}

static void add_conditions(GArray *misses, const struct pp_covered_file *file, const struct pp_line *line)
{
    for (uint32_t i = 0; i < line->condition_count; i++)
        if (!pp_mcdc_met(&line->conditions[i]))
            add(misses, file, line->number, line->number, condition_message(&line->conditions[i]));
}

static void add_functions(GArray *misses, const struct pp_covered_file *file, bool changed_only,
                          bool hidden_only)
{
    for (uint32_t i = 0; i < file->function_count; i++) {
        const struct pp_covered_function *function = &file->functions[i];
        const struct pp_line *line = pp_covered_line(file, function->line);
        if (!function->count && (!changed_only || line->changed) && (!hidden_only || line->count))
            add(misses, file, line->number, line->number,
                g_strdup_printf("`%s` was never called", function->name));
    }
}

void pp_misses_add(GArray *misses, const struct pp_covered_file *file, enum pp_coverage_metric metric,
                   bool changed_only)
{
    if (metric == PP_COVER_LINES) {
        g_autoptr(GArray) ranges = pp_uncovered_ranges(file, changed_only);
        for (guint i = 0; i < ranges->len; i++) {
            struct pp_line_range range = g_array_index(ranges, struct pp_line_range, i);
            add(misses, file, range.first, range.last, line_message(pp_covered_line(file, range.first)));
        }
    } else if (metric == PP_COVER_FUNCTIONS) {
        add_functions(misses, file, changed_only, false);
    } else {
        for (uint32_t i = 0; i < file->line_count; i++)
            if (!changed_only || file->lines[i].changed)
                (metric == PP_COVER_BRANCHES ? add_branches : add_conditions)(misses, file, &file->lines[i]);
    }
}

GArray *pp_coverage_misses(const struct pp_coverage *coverage, enum pp_coverage_metric metric,
                           bool changed_only)
{
    GArray *misses = pp_misses_new();
    for (uint32_t i = 0; i < coverage->file_count; i++)
        pp_misses_add(misses, &coverage->files[i], metric, changed_only);
    return misses;
}

static int compare_misses(const void *a, const void *b)
{
    uint32_t left = ((const struct pp_miss *)a)->lines.first;
    uint32_t right = ((const struct pp_miss *)b)->lines.first;
    return (left > right) - (left < right);
}

GArray *pp_file_misses(const struct pp_covered_file *file, bool changed_only)
{
    GArray *misses = pp_misses_new();
    pp_misses_add(misses, file, PP_COVER_LINES, changed_only);
    /* The count of its line hides a function, such as a lambda, that was never called. */
    add_functions(misses, file, changed_only, true);
    for (uint32_t i = 0; i < file->line_count; i++) {
        const struct pp_line *line = &file->lines[i];
        if (line->count && (!changed_only || line->changed)) {
            add_branches(misses, file, line);
            add_conditions(misses, file, line);
        }
    }
    g_array_sort(misses, compare_misses);
    return misses;
}

char *pp_range_text(struct pp_line_range range)
{
    return range.first == range.last ? g_strdup_printf("%u", range.first)
                                     : g_strdup_printf("%u-%u", range.first, range.last);
}

char *pp_miss_text(const struct pp_miss *miss)
{
    g_autofree char *range = pp_range_text(miss->lines);
    return g_strdup_printf("%s:%s: %s", miss->path, range, miss->message);
}

char *pp_exclusion_text(const struct pp_exclusion *exclusion)
{
    static const char *const nouns[PP_COVER_METRICS][2] = {
        {"line", "lines"}, {"branch", "branches"}, {"function", "functions"}, {"condition", "conditions"}};
    GString *text = g_string_new(NULL);
    for (int metric = 0; metric < PP_COVER_METRICS; metric++) {
        const struct pp_ratio ratio = exclusion->totals[metric];
        if (!ratio.total)
            continue;
        g_string_append_printf(text, "%s%" PRIu64 " %s", text->len ? ", " : "", ratio.total,
                               nouns[metric][ratio.total > 1]);
        if (metric == PP_COVER_LINES && ratio.hit)
            g_string_append_printf(text, " (%" PRIu64 " ran)", ratio.hit);
    }
    return g_string_free(text, FALSE);
}

char *pp_uncovered_text(const struct pp_covered_file *file, bool changed_only, unsigned most)
{
    g_autoptr(GArray) ranges = pp_uncovered_ranges(file, changed_only);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(ranges->len, most); i++) {
        struct pp_line_range lines = g_array_index(ranges, struct pp_line_range, i);
        g_autofree char *range = pp_range_text(lines);
        g_string_append_printf(text, "%s%s%s", i ? ", " : "", range,
                               pp_covered_line(file, lines.first)->unknown ? "?" : "");
    }
    if (ranges->len > most)
        g_string_append(text, ", …");
    return g_string_free(text, FALSE);
}

static int compare_coverage(const void *a, const void *b)
{
    const struct pp_ratio left = (*(const struct pp_covered_file *const *)a)->totals[PP_COVER_LINES];
    const struct pp_ratio right = (*(const struct pp_covered_file *const *)b)->totals[PP_COVER_LINES];
    if (pp_ratio_percent(left) != pp_ratio_percent(right))
        return pp_ratio_percent(left) < pp_ratio_percent(right) ? -1 : 1;
    return (left.total < right.total) - (left.total > right.total);
}

GPtrArray *pp_files_by_coverage(const struct pp_coverage *coverage)
{
    GPtrArray *files = g_ptr_array_new();
    for (uint32_t i = 0; i < coverage->file_count; i++)
        if (coverage->files[i].line_count)
            g_ptr_array_add(files, (void *)&coverage->files[i]);
    g_ptr_array_sort(files, compare_coverage);
    return files;
}
