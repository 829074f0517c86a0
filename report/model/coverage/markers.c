/* The exclusion markers of lcov and gcovr. A marker that is not understood excludes nothing, and says so:
 * a slip must not raise a gated figure. */
#include "report/model/coverage/excluder.h"

#include <stdlib.h>
#include <string.h>

enum form { LINE, START, STOP, FUNCTION, SOURCE, WITHOUT_HIT, IDLE };

struct marker {
    const char *name; /* after the tool's prefix */
    enum pp_effect effect;
    enum form form;
};

/* The model has no branches for exceptions, so the markers for those have nothing to do. */
static const struct marker markers[] = {
    {"_EXCL_LINE", PP_DROPS_CODE, LINE},
    {"_EXCL_START", PP_DROPS_CODE, START},
    {"_EXCL_STOP", PP_DROPS_CODE, STOP},
    {"_EXCL_FUNCTION", PP_DROPS_CODE, FUNCTION},
    {"_EXCL_BR_LINE", PP_DROPS_BRANCHES, LINE},
    {"_EXCL_BR_START", PP_DROPS_BRANCHES, START},
    {"_EXCL_BR_STOP", PP_DROPS_BRANCHES, STOP},
    {"_EXCL_BR_SOURCE", PP_DROPS_BRANCHES, SOURCE},
    {"_EXCL_BR_WITHOUT_HIT", PP_DROPS_BRANCHES, WITHOUT_HIT},
    {"_EXCL_EXCEPTION_BR_LINE", PP_DROPS_BRANCHES, IDLE},
    {"_EXCL_EXCEPTION_BR_START", PP_DROPS_BRANCHES, IDLE},
    {"_EXCL_EXCEPTION_BR_STOP", PP_DROPS_BRANCHES, IDLE},
    {"_UNREACHABLE_LINE", PP_DROPS_UNRUN, LINE},
    {"_UNREACHABLE_START", PP_DROPS_UNRUN, START},
    {"_UNREACHABLE_STOP", PP_DROPS_UNRUN, STOP},
};

/* A marker in the text. */
struct use {
    const char *word;
    int length;
    uint32_t line;
};

struct scan {
    struct pp_excluder *excluder;
    struct pp_draft *draft;
    const struct pp_text *text;
    GArray *open[PP_EFFECTS]; /* of struct use */
};

/* The tool that measured an imported file has obeyed its markers, and warned of them. */
static void warn(const struct scan *scan, struct use use, const char *complaint)
{
    if (!scan->draft->file.imported)
        g_ptr_array_add(scan->draft->warnings, g_strdup_printf("%s:%u: %.*s %s", scan->draft->file.path,
                                                               use.line, use.length, use.word, complaint));
}

/* The reason is the rest of the comment, less the punctuation around it. */
static uint32_t exclusion_for(const struct scan *scan, struct use use)
{
    enum { LONGEST_REASON = 400 };
    const char *rest = use.word + use.length;
    g_autofree char *rule = g_strndup(use.word, use.length);
    rest += strspn(rest, g_str_has_suffix(rule, "_HIT") ? " \t:0123456789/,;-" : " \t:,;-");

    g_autofree char *reason = g_strndup(rest, strnlen(rest, LONGEST_REASON));
    char *end = strstr(reason, "*/");
    if (end)
        *end = '\0';
    const size_t length = strlen(g_strchomp(reason));
    const bool bracketed = *reason == '(' && strchr(reason, ')') == reason + length - 1;
    if (bracketed || g_str_has_suffix(reason, "\\"))
        reason[length - 1] = '\0';
    return pp_new_exclusion(scan->excluder, rule, g_strstrip(reason + bracketed));
}

/* The line that starts a region is in it; the one that stops it is not. */
static void close_region(struct scan *scan, enum pp_effect effect, struct use use)
{
    GArray *open = scan->open[effect];
    if (!open->len) {
        warn(scan, use, "ends a region that nothing started; remove it, or add the START marker");
        return;
    }
    const struct use start = g_array_index(open, struct use, open->len - 1);
    g_array_set_size(open, open->len - 1);
    pp_exclude_range(scan->excluder, exclusion_for(scan, start), effect,
                     (struct pp_line_range){start.line, MAX(start.line, use.line - 1)});
}

static void mark_functions(struct scan *scan, struct use use)
{
    const GArray *functions = scan->draft->functions;
    bool found = false;
    for (guint i = 0; i < functions->len; i++) {
        const struct pp_covered_function *function = &g_array_index(functions, struct pp_covered_function, i);
        if (function->line == use.line) {
            pp_exclude_range(scan->excluder, exclusion_for(scan, use), PP_DROPS_CODE,
                             (struct pp_line_range){function->line, function->end_line});
            found = true;
        }
    }
    if (!found)
        warn(scan, use, "excludes nothing, since no function's name is on its line");
}

/* Followed by ": MISSED/ALL", which must be true of the line. */
static void drop_missed_branches(struct scan *scan, struct use use)
{
    char *end;
    const char *figures = use.word + use.length;
    unsigned long missed = strtoul(figures + strspn(figures, ": \t"), &end, 10);
    unsigned long all = *end == '/' ? strtoul(end + 1, NULL, 10) : 0;
    guint index = pp_lines_before(scan->draft, use.line);
    struct pp_line *line = index < scan->draft->lines->len ? pp_draft_line(scan->draft, index) : NULL;

    if (!line || line->number != use.line || all != line->branch_count ||
        missed != all - pp_line_branches_taken(line)) {
        warn(scan, use, "excludes nothing, since its figures are not the line's missed and total outcomes");
        return;
    }
    const uint32_t exclusion = exclusion_for(scan, use);
    for (uint32_t i = line->branch_count; i-- > 0;)
        if (!line->branches[i].count)
            pp_drop_branch(scan->excluder, exclusion, line, i);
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
    guint before = pp_lines_before(scan->draft, use.line);
    uint32_t gap = before ? pp_draft_line(scan->draft, before - 1)->number + 1 : 1;

    for (guint i = before; i-- > 0;) {
        struct pp_line *line = pp_draft_line(scan->draft, i);
        for (uint32_t j = 0; j < line->branch_count; j++) {
            const char *outcome = line->branches[j].outcome;
            bool is_case = g_str_has_prefix(outcome, "case") || strcmp(outcome, "default") == 0;
            bool guards = i + 1 == before && line->branch_count == 2 && strcmp(outcome, "true") == 0 &&
                          holds_word(scan, line->number, line->number, "if") &&
                          !strchr(scan->text->lines[line->number - 1], ';') &&
                          !holds_word(scan, gap, use.line, "else");
            if (guards || (is_case && holds_word(scan, gap, use.line, outcome))) {
                pp_drop_branch(scan->excluder, exclusion_for(scan, use), line, j);
                return;
            }
        }
    }
    warn(scan, use,
         "excludes nothing, since it starts neither a case nor the body of a simple if; mark the condition's "
         "line instead");
}

static void obey(struct scan *scan, const struct marker *marker, struct use use)
{
    switch (marker->form) {
    case LINE:
        pp_exclude_line(scan->excluder, exclusion_for(scan, use), marker->effect, use.line);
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
    case IDLE:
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

void pp_obey_markers(struct pp_excluder *excluder)
{
    struct scan scan = {.excluder = excluder, .draft = excluder->draft, .text = excluder->draft->file.text};
    for (int effect = 0; effect < PP_EFFECTS; effect++)
        scan.open[effect] = g_array_new(FALSE, FALSE, sizeof(struct use));
    for (uint32_t number = 1; number <= scan.text->line_count; number++)
        scan_line(&scan, number);

    for (int effect = 0; effect < PP_EFFECTS; effect++) {
        for (guint i = 0; i < scan.open[effect]->len; i++)
            warn(&scan, g_array_index(scan.open[effect], struct use, i),
                 "starts a region that never ends, so it excludes nothing; add the STOP marker");
        g_array_unref(scan.open[effect]);
    }
}
