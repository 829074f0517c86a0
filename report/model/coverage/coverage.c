/* Questions that outputs ask of the model. */
#include "report/model/coverage/coverage.h"

#include "report/util/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int compare_path(const void *path, const void *file)
{
    return strcmp(path, ((const struct pp_covered_file *)file)->path);
}

const struct pp_covered_file *pp_coverage_file(const struct pp_coverage *coverage, const char *path)
{
    if (!coverage->file_count)
        return NULL;
    return bsearch(path, coverage->files, coverage->file_count, sizeof *coverage->files, compare_path);
}

static int compare_listed_path(const void *path, const void *listed)
{
    return strcmp(path, *(const char *const *)listed);
}

bool pp_coverage_measured(const struct pp_coverage *coverage, const char *path)
{
    return pp_coverage_file(coverage, path) ||
           (coverage->codeless_count && bsearch(path, coverage->codeless, coverage->codeless_count,
                                                sizeof *coverage->codeless, compare_listed_path));
}

static int compare_number(const void *key, const void *line)
{
    uint32_t wanted = *(const uint32_t *)key;
    uint32_t number = ((const struct pp_line *)line)->number;
    return (wanted > number) - (wanted < number);
}

const struct pp_line *pp_covered_line(const struct pp_covered_file *file, uint32_t number)
{
    if (!file->line_count)
        return NULL;
    return bsearch(&number, file->lines, file->line_count, sizeof *file->lines, compare_number);
}

uint32_t pp_line_branches_taken(const struct pp_line *line)
{
    uint32_t taken = 0;
    for (uint32_t i = 0; i < line->branch_count; i++)
        taken += line->branches[i].count > 0;
    return taken;
}

bool pp_branch_is_of_condition(const struct pp_branch *branch)
{
    return strcmp(branch->outcome, "true") == 0 || strcmp(branch->outcome, "false") == 0;
}

bool pp_mcdc_met(const struct pp_mcdc_condition *condition)
{
    return condition->decided[false] && condition->decided[true];
}

GArray *pp_uncovered_ranges(const struct pp_covered_file *file, bool changed_only)
{
    GArray *ranges = g_array_new(FALSE, FALSE, sizeof(struct pp_line_range));
    bool in_range = false;

    for (uint32_t i = 0; i < file->line_count; i++) {
        const struct pp_line *line = &file->lines[i];
        struct pp_line_range range = {line->number, line->number};
        bool missed = changed_only ? line->change_missed : !line->count;
        bool joins = missed && !line->unknown && !line->count;
        if (joins && in_range)
            g_array_index(ranges, struct pp_line_range, ranges->len - 1).last = line->number;
        else if (missed)
            g_array_append_val(ranges, range);
        in_range = joins;
    }
    return ranges;
}

const char *pp_coverage_metric_key(enum pp_coverage_metric metric)
{
    static const char *const keys[PP_COVER_METRICS] = {"lines", "branches", "functions", "mcdc"};
    return keys[metric];
}

const char *pp_coverage_metric_title(enum pp_coverage_metric metric)
{
    static const char *const titles[PP_COVER_METRICS] = {"Lines", "Branches", "Functions", "MC/DC"};
    return titles[metric];
}

void pp_ratio_add(struct pp_ratio *sum, struct pp_ratio more)
{
    sum->hit += more.hit;
    sum->total += more.total;
    sum->excluded += more.excluded;
    sum->excluded_hit += more.excluded_hit;
    sum->unknown += more.unknown;
}

double pp_ratio_percent(struct pp_ratio ratio)
{
    return ratio.total ? 100.0 * (double)ratio.hit / (double)ratio.total : NAN;
}

struct pp_percent_text pp_ratio_text(struct pp_ratio ratio)
{
    struct pp_percent_text result = {"-"};
    if (ratio.total) {
        unsigned tenths = (unsigned)(ratio.hit * 1000 / ratio.total);
        g_snprintf(result.text, sizeof result.text, "%u.%u%%", tenths / 10, tenths % 10);
    }
    return result;
}

static unsigned *uses_of(GHashTable *uses, const char *name)
{
    unsigned *count = g_hash_table_lookup(uses, name);
    if (!count) {
        count = g_new0(unsigned, 1);
        g_hash_table_insert(uses, g_strdup(name), count);
    }
    return count;
}

GPtrArray *pp_unique_function_names(const struct pp_covered_file *file)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (uint32_t i = 0; i < file->function_count; i++) {
        g_ptr_array_add(names, pp_text_printable(file->functions[i].name));
        ++*uses_of(uses, names->pdata[i]);
    }
    for (uint32_t i = 0; i < file->function_count; i++) {
        if (*uses_of(uses, names->pdata[i]) == 1)
            continue;
        g_autofree char *name = names->pdata[i];
        g_autofree char *placed = g_strdup_printf("%s@%u", name, file->functions[i].line);
        unsigned rank = ++*uses_of(uses, placed);
        names->pdata[i] = rank == 1 ? g_steal_pointer(&placed) : g_strdup_printf("%s.%u", placed, rank);
    }
    return names;
}
