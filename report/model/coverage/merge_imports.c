/* From the records that other tools wrote of one file to its lines. See Note [Imported coverage]. */
#include "report/data/table.h"
#include "report/model/coverage/draft.h"
#include "report/util/demangle.h"

#include <string.h>

/* A function or an outcome, as one record has it. */
struct item {
    uint32_t line; /* a coverable one */
    uint32_t unit;
    uint32_t end_line;
    const char *name;
    uint64_t count;
};

static int by_number(const void *a, const void *b)
{
    return pp_compare(((const struct pp_line *)a)->number, ((const struct pp_line *)b)->number);
}

static void add_lines(struct pp_draft *draft, const GPtrArray *units)
{
    for (guint i = 0; i < units->len; i++) {
        const struct pp_gathered_unit *unit = units->pdata[i];
        for (uint32_t j = 0; j < unit->description->n_statements; j++) {
            const struct pp_statement_entry *entry = &unit->description->statements[j];
            struct pp_line line = {.number = MAX(entry->place.line, 1), .count = unit->tallies[entry->tally]};
            g_array_append_val(draft->lines, line);
        }
    }
    g_array_sort(draft->lines, by_number);

    guint kept = 0;
    for (guint i = 0; i < draft->lines->len; i++) {
        struct pp_line *last = kept ? pp_draft_line(draft, kept - 1) : NULL;
        if (last && last->number == pp_draft_line(draft, i)->number)
            last->count = pp_saturating_sum(last->count, pp_draft_line(draft, i)->count);
        else
            *pp_draft_line(draft, kept++) = *pp_draft_line(draft, i);
    }
    g_array_set_size(draft->lines, kept);
    for (guint i = 0; i < kept; i++) {
        struct pp_start start = {pp_draft_line(draft, i)->number, .ran = pp_draft_line(draft, i)->count};
        g_array_append_val(draft->starts, start);
    }
}

/* Tools put functions and branches on lines that they do not count. Those go to the next line that is. */
static struct pp_line *line_from(const struct pp_draft *draft, uint32_t number)
{
    return pp_draft_line(draft, MIN(pp_lines_before(draft, number), draft->lines->len - 1));
}

/* Functions */

/* The parameters are in the last brackets, and only qualifiers follow them. */
static void drop_parameters(GString *text)
{
    const char *at = strrchr(text->str, ')');
    for (int depth = 0; at && at > text->str; at--) {
        depth += (*at == ')') - (*at == '(');
        if (!depth) {
            g_string_truncate(text, at - text->str);
            return;
        }
    }
}

static GString *without_template_arguments(const GString *whole)
{
    GString *text = g_string_new(NULL);
    unsigned depth = 0;
    for (const char *at = whole->str; *at; at++) {
        const bool of_operator = g_str_has_suffix(text->str, "operator") ||
                                 (*at == '<' && g_str_has_suffix(text->str, "operator<"));
        if (*at == '<' && (depth || !of_operator))
            depth++;
        else if (depth)
            depth -= *at == '>';
        else
            g_string_append_c(text, *at);
    }
    return text;
}

/* A symbol's name as profplug would give it, so that instantiations and the variants of a constructor add up.
 * llvm-cov puts the file's name before that of a static function. */
static const char *plain_name(const struct pp_draft *draft, const char *written)
{
    const char *colon = strchr(written, ':');
    if (colon && colon[1] != ':' && memchr(written, '.', colon - written))
        written = colon + 1;

    g_autoptr(GString) whole = pp_spell_symbol(written);
    if (!whole)
        return g_string_chunk_insert_const(draft->strings, written);
    drop_parameters(whole);
    g_autoptr(GString) text = without_template_arguments(whole);
    return g_string_chunk_insert_const(draft->strings, g_strchomp(text->str));
}

static int by_line_and_name(const void *left, const void *right)
{
    const struct item *a = left, *b = right;
    return a->line != b->line ? pp_compare(a->line, b->line) : strcmp(a->name, b->name);
}

static void add_functions(struct pp_draft *draft, const GPtrArray *units)
{
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(struct item));
    for (guint i = 0; i < units->len; i++) {
        const struct pp_gathered_unit *unit = units->pdata[i];
        for (uint32_t j = 0; j < unit->description->n_functions; j++) {
            const struct pp_function_entry *entry = &unit->description->functions[j];
            if (entry->tally == PP_NONE)
                continue;
            struct item item = {line_from(draft, entry->place.line)->number, i, entry->end_line,
                                plain_name(draft, pp_description_string(unit->description, entry->name)),
                                unit->tallies[entry->tally]};
            g_array_append_val(items, item);
        }
    }
    g_array_sort(items, by_line_and_name);

    struct pp_covered_function *last = NULL;
    for (guint i = 0; i < items->len; i++) {
        const struct item *item = &g_array_index(items, struct item, i);
        if (!last || last->line != item->line || last->name != item->name) {
            g_array_append_vals(draft->functions,
                                &(struct pp_covered_function){item->name, .line = item->line}, 1);
            last = &g_array_index(draft->functions, struct pp_covered_function, draft->functions->len - 1);
        }
        last->count = pp_saturating_sum(last->count, item->count);
        last->end_line = MAX(last->end_line, item->end_line);
    }

    /* One whose end is not stated reaches to the next. */
    uint32_t end = pp_draft_line(draft, draft->lines->len - 1)->number;
    for (guint i = draft->functions->len; i-- > 0;) {
        struct pp_covered_function *function =
            &g_array_index(draft->functions, struct pp_covered_function, i);
        function->end_line = MAX(function->line, function->end_line ? function->end_line : end);
        if (i && function[-1].line < function->line)
            end = pp_draft_line(draft, pp_lines_before(draft, function->line) - 1)->number;
    }
}

/* Branches */

struct outcomes {
    struct item *first;
    uint32_t count;
};

static bool are_alike(struct outcomes a, struct outcomes b)
{
    for (uint32_t i = 0; a.count == b.count && i < a.count; i++)
        if (strcmp(a.first[i].name, b.first[i].name) != 0)
            return false;
    return a.count == b.count;
}

static uint64_t rank(struct outcomes outcomes)
{
    uint64_t taken = 0;
    for (uint32_t i = 0; i < outcomes.count; i++)
        taken += outcomes.first[i].count > 0;
    return (uint64_t)outcomes.count << 32 | taken;
}

/* Records that list the same outcomes for a line add up. Between those that do not, nothing says which
 * outcome is which, so the longest list stands alone, and of equals the best covered. */
static struct outcomes merge_outcomes(struct item *first, const struct item *end)
{
    g_autoptr(GArray) kinds = g_array_new(FALSE, FALSE, sizeof(struct outcomes));
    struct outcomes best = {first, 0};
    for (struct outcomes own = {first, 0}; own.first < end;
         own = (struct outcomes){own.first + own.count, 0}) {
        while (own.first + own.count < end && own.first[own.count].unit == own.first->unit)
            own.count++;
        guint kind = 0;
        while (kind < kinds->len && !are_alike(g_array_index(kinds, struct outcomes, kind), own))
            kind++;
        if (kind == kinds->len)
            g_array_append_val(kinds, own);
        struct outcomes sum = g_array_index(kinds, struct outcomes, kind);
        for (uint32_t i = 0; sum.first != own.first && i < own.count; i++)
            sum.first[i].count = pp_saturating_sum(sum.first[i].count, own.first[i].count);
        best = rank(sum) > rank(best) ? sum : best;
    }
    return best;
}

static int by_line(const void *a, const void *b)
{
    return pp_compare(((const struct item *)a)->line, ((const struct item *)b)->line);
}

static void add_branches(struct pp_draft *draft, const GPtrArray *units)
{
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(struct item));
    for (guint i = 0; i < units->len; i++) {
        const struct pp_gathered_unit *unit = units->pdata[i];
        for (uint32_t j = 0; j < unit->description->n_cases; j++) {
            const struct pp_case_entry *entry = &unit->description->cases[j];
            struct item item = {line_from(draft, entry->place.line)->number, i, 0,
                                pp_description_string(unit->description, entry->label),
                                unit->tallies[entry->tally]};
            g_array_append_val(items, item);
        }
    }
    /* The sort is stable. */
    g_array_sort(items, by_line);

    for (guint first = 0, end = 0; first < items->len; first = end) {
        struct item *all = (void *)items->data;
        while (end < items->len && all[end].line == all[first].line)
            end++;
        const struct outcomes outcomes = merge_outcomes(&all[first], &all[end]);
        line_from(draft, all[first].line)->branch_count = outcomes.count;
        for (uint32_t i = 0; i < outcomes.count; i++) {
            struct pp_branch branch = {"", outcomes.first[i].name, .count = outcomes.first[i].count};
            g_array_append_val(draft->branches, branch);
        }
    }
}

void pp_merge_imports(struct pp_draft *draft, const struct pp_gathered_file *file)
{
    uint32_t lacking = PP_UNIT_NO_BRANCHES | PP_UNIT_NO_FUNCTIONS;
    for (guint i = 0; i < file->imports->len; i++)
        lacking &= ((const struct pp_gathered_unit *)file->imports->pdata[i])->description->header.flags;
    draft->file.imported = true;
    draft->file.lacks[PP_COVER_BRANCHES] = lacking & PP_UNIT_NO_BRANCHES;
    draft->file.lacks[PP_COVER_FUNCTIONS] = lacking & PP_UNIT_NO_FUNCTIONS;

    add_lines(draft, file->imports);
    add_functions(draft, file->imports);
    add_branches(draft, file->imports);
    pp_point_lines_into_arrays(draft);
}
