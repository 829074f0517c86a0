/* The exclusion markers of lcov and gcovr. A marker that is not understood excludes nothing, and says so:
 * a slip must not raise a gated figure. */
#include "report/model/coverage/draft.h"
#include "report/model/coverage/outline.h"

#include <stdlib.h>
#include <string.h>

enum effect { CODE, BRANCHES, UNREACHABLE, NOTHING, EFFECTS };
enum form { LINE, START, STOP, FUNCTION, SOURCE, WITHOUT_HIT };

struct marker {
    const char *name; /* after the tool's prefix */
    enum effect effect;
    enum form form;
};

/* The model has no branches for exceptions, so the markers for those have nothing to do. */
static const struct marker markers[] = {
    {"_EXCL_LINE", CODE, LINE},
    {"_EXCL_START", CODE, START},
    {"_EXCL_STOP", CODE, STOP},
    {"_EXCL_FUNCTION", CODE, FUNCTION},
    {"_EXCL_BR_LINE", BRANCHES, LINE},
    {"_EXCL_BR_START", BRANCHES, START},
    {"_EXCL_BR_STOP", BRANCHES, STOP},
    {"_EXCL_BR_SOURCE", BRANCHES, SOURCE},
    {"_EXCL_BR_WITHOUT_HIT", BRANCHES, WITHOUT_HIT},
    {"_EXCL_EXCEPTION_BR_LINE", NOTHING, LINE},
    {"_EXCL_EXCEPTION_BR_START", NOTHING, START},
    {"_EXCL_EXCEPTION_BR_STOP", NOTHING, STOP},
    {"_UNREACHABLE_LINE", UNREACHABLE, LINE},
    {"_UNREACHABLE_START", UNREACHABLE, START},
    {"_UNREACHABLE_STOP", UNREACHABLE, STOP},
};

/* A marker in the text. */
struct use {
    const char *word;
    int length;
    uint32_t line;
};

struct scan {
    struct pp_draft *draft;
    const struct pp_text *text;
    /* For each effect and line, how many more regions start than end there. NULL before the first. */
    int32_t *steps[EFFECTS];
    GArray *open[EFFECTS]; /* of struct use */
    char *bytes;           /* these three are NULL before the first marker for one line */
    struct pp_outline *outline;
    guint8 *statement_effects; /* for each statement, a bit for each effect */
};

static void warn(const struct scan *scan, struct use use, const char *complaint)
{
    g_ptr_array_add(scan->draft->warnings, g_strdup_printf("%s:%u: %.*s %s", scan->draft->file.path, use.line,
                                                           use.length, use.word, complaint));
}

static void mark(struct scan *scan, enum effect effect, uint32_t first, uint32_t last)
{
    if (!scan->steps[effect])
        scan->steps[effect] = g_new0(int32_t, (size_t)scan->text->line_count + 2);
    scan->steps[effect][first]++;
    scan->steps[effect][MIN(last, scan->text->line_count) + 1]--;
}

/* The line that starts a region is in it; the one that stops it is not. */
static void close_region(struct scan *scan, enum effect effect, struct use use)
{
    GArray *open = scan->open[effect];
    if (!open->len) {
        warn(scan, use, "ends a region that nothing started; remove it, or add the START marker");
        return;
    }
    uint32_t first = g_array_index(open, struct use, open->len - 1).line;
    g_array_set_size(open, open->len - 1);
    mark(scan, effect, first, MAX(first, use.line - 1));
}

static void mark_functions(struct scan *scan, struct use use)
{
    const GArray *functions = scan->draft->functions;
    bool found = false;
    for (guint i = 0; i < functions->len; i++) {
        const struct pp_covered_function *function = &g_array_index(functions, struct pp_covered_function, i);
        if (function->line == use.line) {
            mark(scan, CODE, function->line, function->end_line);
            found = true;
        }
    }
    if (!found)
        warn(scan, use, "excludes nothing, since no function's name is on its line");
}

static struct pp_line *line_at(const struct scan *scan, guint index)
{
    return &g_array_index(scan->draft->lines, struct pp_line, index);
}

/* The index of the first coverable line that is not before `number`. */
static guint lines_before(const struct scan *scan, uint32_t number)
{
    guint low = 0;
    for (guint high = scan->draft->lines->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (line_at(scan, middle)->number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void count_excluded(struct pp_draft *draft, enum pp_coverage_metric metric, bool hit)
{
    draft->file.totals[metric].excluded++;
    draft->file.totals[metric].excluded_hit += hit;
}

static void drop_branch(struct pp_draft *draft, struct pp_line *line, uint32_t index)
{
    struct pp_branch *branch = (struct pp_branch *)&line->branches[index];
    count_excluded(draft, PP_COVER_BRANCHES, branch->count);
    memmove(branch, branch + 1, (--line->branch_count - index) * sizeof *branch);
}

/* Followed by ": MISSED/ALL", which must be true of the line. */
static void drop_missed_branches(struct scan *scan, struct use use)
{
    char *end;
    const char *figures = use.word + use.length;
    unsigned long missed = strtoul(figures + strspn(figures, ": \t"), &end, 10);
    unsigned long all = *end == '/' ? strtoul(end + 1, NULL, 10) : 0;
    guint index = lines_before(scan, use.line);
    struct pp_line *line = index < scan->draft->lines->len ? line_at(scan, index) : NULL;

    if (!line || line->number != use.line || all != line->branch_count ||
        missed != all - pp_line_branches_taken(line)) {
        warn(scan, use, "excludes nothing, since its figures are not the line's missed and total outcomes");
        return;
    }
    for (uint32_t i = line->branch_count; i-- > 0;)
        if (!line->branches[i].count)
            drop_branch(scan->draft, line, i);
}

static bool is_word_character(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

static bool holds_word(const struct scan *scan, uint32_t first, uint32_t last, const char *word)
{
    for (uint32_t number = first; *word && number <= last; number++) {
        const char *text = scan->text->lines[number - 1];
        for (const char *at = text; (at = strstr(at, word)); at++)
            if ((at == text || !is_word_character(at[-1])) && !is_word_character(at[strlen(word)]))
                return true;
    }
    return false;
}

/* Sites do not say where an outcome leads, so only the plain shapes are understood: the start of a case, and
 * the start of what an `if` with one condition guards. */
static void drop_branch_into(struct scan *scan, struct use use)
{
    guint before = lines_before(scan, use.line);
    uint32_t gap = before ? line_at(scan, before - 1)->number + 1 : 1;

    for (guint i = before; i-- > 0;) {
        struct pp_line *line = line_at(scan, i);
        for (uint32_t j = 0; j < line->branch_count; j++) {
            const char *outcome = line->branches[j].outcome;
            bool is_case = g_str_has_prefix(outcome, "case") || strcmp(outcome, "default") == 0;
            bool guards = i + 1 == before && line->branch_count == 2 && strcmp(outcome, "true") == 0 &&
                          holds_word(scan, line->number, line->number, "if") &&
                          !strchr(scan->text->lines[line->number - 1], ';') &&
                          !holds_word(scan, gap, use.line, "else");
            if (guards || (is_case && holds_word(scan, gap, use.line, outcome))) {
                drop_branch(scan->draft, line, j);
                return;
            }
        }
    }
    warn(scan, use,
         "excludes nothing, since it starts neither a case nor the body of a simple if; mark the condition's "
         "line instead");
}

/* A formatter may push a marker to any line of its statement. See Note [Extents]. */
static void note_statements(struct scan *scan, enum effect effect, uint32_t line)
{
    size_t size;
    if (!scan->bytes && (scan->bytes = pp_source_bytes(scan->draft->file.source, &size))) {
        scan->outline = pp_outline_new(scan->bytes, size, scan->draft->syntax);
        scan->statement_effects = g_new0(guint8, scan->outline->statement_count + 1);
    }
    const struct pp_outline *outline = scan->outline;
    for (uint32_t i = outline ? pp_outline_first_from(outline, line) : 0; outline && i < outline->token_count;
         i++) {
        const struct pp_statement *statement = &outline->statements[outline->roles[i].statement];
        if (statement->kind == PP_STATEMENT_SIMPLE && outline->tokens[statement->first].line <= line)
            scan->statement_effects[outline->roles[i].statement] |= 1 << effect;
        if (outline->tokens[i].line > line)
            break;
    }
}

static bool is_in_marked_statement(const struct scan *scan, enum effect effect, uint32_t line,
                                   uint32_t column)
{
    uint32_t token = scan->outline ? pp_outline_token_at(scan->outline, line, column) : PP_NONE;
    return token != PP_NONE && scan->statement_effects[scan->outline->roles[token].statement] >> effect & 1;
}

/* A line is marked if all that starts on it is, so the `if` before a marked statement still counts. */
static void mark_statements(struct scan *scan, enum effect effect)
{
    GArray *starts = scan->draft->starts;
    bool all = true;
    for (guint i = 0; i < starts->len; i++) {
        struct pp_start *start = &g_array_index(starts, struct pp_start, i);
        bool marked = is_in_marked_statement(scan, effect, start->line, start->column);
        start->excluded |= marked && (effect == CODE || !start->ran);
        all &= marked;
        if (i + 1 < starts->len && start[1].line == start->line)
            continue;
        if (all && start->line <= scan->text->line_count)
            mark(scan, effect, start->line, start->line);
        all = true;
    }
}

static void obey(struct scan *scan, const struct marker *marker, struct use use)
{
    if (marker->effect == NOTHING)
        return;
    switch (marker->form) {
    case LINE:
        mark(scan, marker->effect, use.line, use.line);
        note_statements(scan, marker->effect, use.line);
        break;
    case START:
        g_array_append_val(scan->open[marker->effect], use);
        break;
    case STOP:
        close_region(scan, marker->effect, use);
        break;
    case FUNCTION:
        mark_functions(scan, use);
        break;
    case SOURCE:
        drop_branch_into(scan, use);
        break;
    case WITHOUT_HIT:
        drop_missed_branches(scan, use);
        break;
    }
}

static void scan_line(struct scan *scan, uint32_t number)
{
    const char *text = scan->text->lines[number - 1];
    for (const char *at = text; (at = strstr(at, "COV")); at++) {
        if (at == text || (at[-1] != 'L' && at[-1] != 'G'))
            continue;
        const char *name = at + strlen(g_str_has_prefix(at - 1, "GCOVR") ? "COVR" : "COV");
        size_t length = strspn(name, G_CSET_A_2_Z "_");
        struct use use = {at - 1, (int)(name + length - (at - 1)), number};

        const struct marker *marker = markers;
        const struct marker *end = markers + G_N_ELEMENTS(markers);
        while (marker < end && (strlen(marker->name) != length || strncmp(marker->name, name, length) != 0))
            marker++;
        if (marker < end)
            obey(scan, marker, use);
        else if (g_str_has_prefix(name, "_EXCL_") && length > strlen("_EXCL_"))
            warn(scan, use, "is no known marker, so it excludes nothing");
    }
}

static bool is_marked(const struct scan *scan, enum effect effect, uint32_t number)
{
    return scan->steps[effect] && number <= scan->text->line_count && scan->steps[effect][number] > 0;
}

static bool is_excluded(const struct scan *scan, const struct pp_line *line)
{
    return is_marked(scan, CODE, line->number) ||
           (is_marked(scan, UNREACHABLE, line->number) && !line->count);
}

static void drop_functions(const struct scan *scan)
{
    GArray *functions = scan->draft->functions;
    guint kept = 0;
    for (guint i = 0; i < functions->len; i++) {
        struct pp_covered_function function = g_array_index(functions, struct pp_covered_function, i);
        if (is_excluded(scan, line_at(scan, lines_before(scan, function.line))))
            count_excluded(scan->draft, PP_COVER_FUNCTIONS, function.count);
        else
            g_array_index(functions, struct pp_covered_function, kept++) = function;
    }
    g_array_set_size(functions, kept);
}

static bool is_decision_marked(const struct scan *scan, uint32_t line, uint32_t column)
{
    return is_in_marked_statement(scan, CODE, line, column) ||
           is_in_marked_statement(scan, BRANCHES, line, column);
}

/* All of the line's, or those of marked statements. */
static void drop_decisions(const struct scan *scan, struct pp_line *line, bool all)
{
    for (uint32_t i = line->branch_count; i-- > 0;)
        if (all || is_decision_marked(scan, line->number, line->branches[i].column))
            drop_branch(scan->draft, line, i);
    for (uint32_t i = line->condition_count; i-- > 0;) {
        struct pp_mcdc_condition *condition = (struct pp_mcdc_condition *)&line->conditions[i];
        if (!all && !is_decision_marked(scan, line->number, condition->column))
            continue;
        count_excluded(scan->draft, PP_COVER_MCDC, pp_mcdc_met(condition));
        memmove(condition, condition + 1, (--line->condition_count - i) * sizeof *condition);
    }
}

static void drop_lines(const struct scan *scan)
{
    struct pp_draft *draft = scan->draft;
    guint kept = 0;
    for (guint i = 0; i < draft->lines->len; i++) {
        struct pp_line line = *line_at(scan, i);
        bool excluded = is_excluded(scan, &line);
        drop_decisions(scan, &line, excluded || is_marked(scan, BRANCHES, line.number));
        if (excluded) {
            count_excluded(draft, PP_COVER_LINES, line.count);
            g_array_append_val(draft->excluded_lines, line.number);
            continue;
        }
        if (is_marked(scan, UNREACHABLE, line.number))
            g_ptr_array_add(draft->warnings,
                            g_strdup_printf("%s:%u is marked as unreachable, but it ran, so it counts",
                                            draft->file.path, line.number));
        *line_at(scan, kept++) = line;
    }
    g_array_set_size(draft->lines, kept);
}

void pp_apply_markers(struct pp_draft *draft)
{
    struct scan scan = {.draft = draft, .text = draft->file.text};
    for (int effect = 0; effect < EFFECTS; effect++)
        scan.open[effect] = g_array_new(FALSE, FALSE, sizeof(struct use));
    for (uint32_t number = 1; number <= scan.text->line_count; number++)
        scan_line(&scan, number);
    if (scan.outline) {
        mark_statements(&scan, CODE);
        mark_statements(&scan, UNREACHABLE);
    }

    for (int effect = 0; effect < EFFECTS; effect++) {
        for (guint i = 0; i < scan.open[effect]->len; i++)
            warn(&scan, g_array_index(scan.open[effect], struct use, i),
                 "starts a region that never ends, so it excludes nothing; add the STOP marker");
        g_array_unref(scan.open[effect]);
        for (uint32_t number = 1; scan.steps[effect] && number <= scan.text->line_count; number++)
            scan.steps[effect][number] += scan.steps[effect][number - 1];
    }
    drop_functions(&scan);
    drop_lines(&scan);
    for (int effect = 0; effect < EFFECTS; effect++)
        g_free(scan.steps[effect]);
    g_clear_pointer(&scan.outline, pp_outline_free);
    g_free(scan.statement_effects);
    g_free(scan.bytes);
}
