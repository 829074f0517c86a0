#include "report/model/coverage/excluder.h"

#include <string.h>

struct pp_excluder pp_excluder_begin(struct pp_draft *draft)
{
    const uint32_t last_code = draft->lines->len ? pp_draft_line(draft, draft->lines->len - 1)->number : 0;
    return (struct pp_excluder){draft, .last_line = draft->file.text ? draft->file.text->line_count
                                                                     : MIN(last_code, 1u << 24)};
}

uint32_t pp_new_exclusion(struct pp_excluder *excluder, const char *rule, const char *reason)
{
    struct pp_draft *draft = excluder->draft;
    const struct pp_exclusion exclusion = {
        .rule = g_string_chunk_insert_const(draft->strings, rule),
        .reason = *reason ? g_string_chunk_insert_const(draft->strings, reason) : NULL,
    };
    return g_array_append_val(draft->exclusions, exclusion)->len;
}

/* Marking */

static uint32_t *table(uint32_t **owners, size_t count)
{
    return *owners ? *owners : (*owners = g_new0(uint32_t, count + 1));
}

void pp_exclude_range(struct pp_excluder *excluder, uint32_t exclusion, enum pp_effect effect,
                      struct pp_line_range range)
{
    uint32_t *owners = table(&excluder->line_owners[effect], excluder->last_line);
    uint32_t *reach = table(&excluder->reach[effect], excluder->last_line);
    const uint32_t last = MIN(range.last, excluder->last_line);

    for (uint32_t line = range.first; line <= last; line = MAX(line, reach[line]) + 1)
        owners[line] = owners[line] ? owners[line] : exclusion;
    if (range.first <= last)
        reach[range.first] = MAX(reach[range.first], last);
}

/* A formatter may push a marker to any line of its statement. See Note [Extents]. */
void pp_exclude_line(struct pp_excluder *excluder, uint32_t exclusion, enum pp_effect effect, uint32_t line)
{
    const struct pp_draft *draft = excluder->draft;
    size_t size;

    pp_exclude_range(excluder, exclusion, effect, (struct pp_line_range){line, line});
    if (draft->syntax && !excluder->bytes && (excluder->bytes = pp_source_bytes(draft->file.source, &size)))
        excluder->outline = pp_outline_new(excluder->bytes, size, draft->syntax);
    const struct pp_outline *outline = excluder->outline;
    if (!outline)
        return;

    uint32_t *owners = table(&excluder->statement_owners[effect], outline->statement_count);
    for (uint32_t i = pp_outline_first_from(outline, line); i < outline->token_count; i++) {
        const uint32_t index = outline->roles[i].statement;
        const struct pp_statement *statement = &outline->statements[index];
        if (statement->kind == PP_STATEMENT_SIMPLE && outline->tokens[statement->first].line <= line &&
            !owners[index])
            owners[index] = exclusion;
        if (outline->tokens[i].line > line)
            break;
    }
}

void pp_exclude_function(struct pp_excluder *excluder, uint32_t exclusion, guint index)
{
    table(&excluder->function_owners, excluder->draft->functions->len)[index] = exclusion;
}

static uint32_t owner_of_line(const struct pp_excluder *excluder, enum pp_effect effect, uint32_t line)
{
    return excluder->line_owners[effect] && line <= excluder->last_line ? excluder->line_owners[effect][line]
                                                                        : 0;
}

static uint32_t owner_of_statement(const struct pp_excluder *excluder, enum pp_effect effect, uint32_t line,
                                   uint32_t column)
{
    const uint32_t *owners = excluder->statement_owners[effect];
    const uint32_t token = owners ? pp_outline_token_at(excluder->outline, line, column) : PP_NONE;
    return token == PP_NONE ? 0 : owners[excluder->outline->roles[token].statement];
}

/* A line is marked if all that starts on it is, so the `if` before a marked statement still counts. */
static void mark_statements(struct pp_excluder *excluder, enum pp_effect effect)
{
    GArray *starts = excluder->draft->starts;
    bool all = true;
    for (guint i = 0; excluder->statement_owners[effect] && i < starts->len; i++) {
        struct pp_start *start = &g_array_index(starts, struct pp_start, i);
        const uint32_t owner = owner_of_statement(excluder, effect, start->line, start->column);
        start->excluded |= owner && (effect == PP_DROPS_CODE || !start->ran);
        all &= owner != 0;
        if (i + 1 < starts->len && start[1].line == start->line)
            continue;
        if (all)
            pp_exclude_range(excluder, owner, effect, (struct pp_line_range){start->line, start->line});
        all = true;
    }
}

/* Dropping */

static void count(struct pp_draft *draft, uint32_t exclusion, enum pp_coverage_metric metric, uint32_t line,
                  bool hit)
{
    struct pp_exclusion *own = &g_array_index(draft->exclusions, struct pp_exclusion, exclusion - 1);
    own->lines = (struct pp_line_range){own->lines.first ? MIN(own->lines.first, line) : line,
                                        MAX(own->lines.last, line)};
    pp_ratio_add(&own->totals[metric], (struct pp_ratio){.hit = hit, .total = 1});
    pp_ratio_add(&draft->file.totals[metric], (struct pp_ratio){.excluded = 1, .excluded_hit = hit});
}

void pp_drop_branch(struct pp_excluder *excluder, uint32_t exclusion, struct pp_line *line, uint32_t index)
{
    struct pp_branch *branch = (struct pp_branch *)&line->branches[index];
    count(excluder->draft, exclusion, PP_COVER_BRANCHES, line->number, branch->count);
    memmove(branch, branch + 1, (--line->branch_count - index) * sizeof *branch);
}

void pp_drop_condition(struct pp_excluder *excluder, uint32_t exclusion, struct pp_line *line, uint32_t index)
{
    struct pp_mcdc_condition *condition = (struct pp_mcdc_condition *)&line->conditions[index];
    count(excluder->draft, exclusion, PP_COVER_MCDC, line->number, pp_mcdc_met(condition));
    memmove(condition, condition + 1, (--line->condition_count - index) * sizeof *condition);
}

static uint32_t owner_of_code(const struct pp_excluder *excluder, const struct pp_line *line)
{
    const uint32_t owner = owner_of_line(excluder, PP_DROPS_CODE, line->number);
    return owner || line->count ? owner : owner_of_line(excluder, PP_DROPS_UNRUN, line->number);
}

static uint32_t owner_of_decision(const struct pp_excluder *excluder, const struct pp_line *line,
                                  uint32_t column)
{
    uint32_t owner = owner_of_code(excluder, line);
    owner = owner ? owner : owner_of_line(excluder, PP_DROPS_BRANCHES, line->number);
    owner = owner ? owner : owner_of_statement(excluder, PP_DROPS_CODE, line->number, column);
    return owner ? owner : owner_of_statement(excluder, PP_DROPS_BRANCHES, line->number, column);
}

static void drop_functions(const struct pp_excluder *excluder)
{
    struct pp_draft *draft = excluder->draft;
    guint kept = 0;
    for (guint i = 0; i < draft->functions->len; i++) {
        struct pp_covered_function function = g_array_index(draft->functions, struct pp_covered_function, i);
        uint32_t owner = owner_of_code(excluder, pp_draft_line(draft, pp_lines_before(draft, function.line)));
        owner = owner || !excluder->function_owners ? owner : excluder->function_owners[i];
        if (owner)
            count(draft, owner, PP_COVER_FUNCTIONS, function.line, function.count);
        else
            g_array_index(draft->functions, struct pp_covered_function, kept++) = function;
    }
    g_array_set_size(draft->functions, kept);
}

static void drop_decisions(struct pp_excluder *excluder, struct pp_line *line)
{
    for (uint32_t i = line->branch_count; i-- > 0;) {
        const uint32_t owner = owner_of_decision(excluder, line, line->branches[i].column);
        if (owner)
            pp_drop_branch(excluder, owner, line, i);
    }
    for (uint32_t i = line->condition_count; i-- > 0;) {
        const uint32_t owner = owner_of_decision(excluder, line, line->conditions[i].column);
        if (owner)
            pp_drop_condition(excluder, owner, line, i);
    }
}

static void drop_lines(struct pp_excluder *excluder)
{
    struct pp_draft *draft = excluder->draft;
    guint kept = 0;
    for (guint i = 0; i < draft->lines->len; i++) {
        struct pp_line line = *pp_draft_line(draft, i);
        const uint32_t owner = owner_of_code(excluder, &line);
        drop_decisions(excluder, &line);
        if (owner) {
            count(draft, owner, PP_COVER_LINES, line.number, line.count);
            g_array_append_val(draft->excluded_lines, line.number);
            continue;
        }
        if (owner_of_line(excluder, PP_DROPS_UNRUN, line.number))
            g_ptr_array_add(draft->warnings,
                            g_strdup_printf("%s:%u is marked as unreachable, but it ran, so it counts",
                                            draft->file.path, line.number));
        *pp_draft_line(draft, kept++) = line;
    }
    g_array_set_size(draft->lines, kept);
}

static int by_first_line(const void *left, const void *right)
{
    const struct pp_exclusion *a = left, *b = right;
    return (a->lines.first > b->lines.first) - (a->lines.first < b->lines.first);
}

/* Those that took nothing have no lines, and so come first. */
static void sort_exclusions(GArray *exclusions)
{
    guint idle = 0;
    g_array_sort(exclusions, by_first_line);
    while (idle < exclusions->len && !g_array_index(exclusions, struct pp_exclusion, idle).lines.first)
        idle++;
    if (idle)
        g_array_remove_range(exclusions, 0, idle);
}

void pp_excluder_end(struct pp_excluder *excluder)
{
    mark_statements(excluder, PP_DROPS_CODE);
    mark_statements(excluder, PP_DROPS_UNRUN);
    drop_functions(excluder);
    drop_lines(excluder);
    sort_exclusions(excluder->draft->exclusions);

    for (int effect = 0; effect < PP_EFFECTS; effect++) {
        g_free(excluder->line_owners[effect]);
        g_free(excluder->reach[effect]);
        g_free(excluder->statement_owners[effect]);
    }
    g_clear_pointer(&excluder->outline, pp_outline_free);
    g_free(excluder->function_owners);
    g_free(excluder->bytes);
}
