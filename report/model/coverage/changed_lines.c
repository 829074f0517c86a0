/* From changed tokens to the lines that the patch is judged by: those on which their sites start. */
#include "report/model/coverage/draft.h"

enum outcome { NO_SITE, NEVER_RAN, RAN, EXCLUDED };

struct judge {
    struct pp_draft *draft;
    const struct pp_outline *outline;
    guint8 *outcomes;    /* for each token, the best of the sites that start at it: a macro may hold many */
    uint32_t *sites;     /* for each operand, its latest site up to the present token, or else its first */
    uint32_t *fallbacks; /* for each operand, the operand whose site stands for it */
};

static struct pp_line *line_numbered(const struct pp_draft *draft, uint32_t number)
{
    struct pp_covered_file file = {.lines = (void *)draft->lines->data, .line_count = draft->lines->len};
    return (struct pp_line *)pp_covered_line(&file, number);
}

static void mark_line(const struct pp_draft *draft, uint32_t number, bool never_ran)
{
    struct pp_line *line = line_numbered(draft, number);
    if (line) {
        line->changed = true;
        line->change_missed |= never_ran || !line->count;
    }
}

static void place_sites(const struct judge *judge)
{
    const struct pp_outline *outline = judge->outline;
    for (guint i = 0; i < judge->draft->starts->len; i++) {
        struct pp_start start = g_array_index(judge->draft->starts, struct pp_start, i);
        uint32_t token = pp_outline_token_at(outline, start.line, start.column);
        enum outcome outcome = start.excluded ? EXCLUDED : start.ran ? RAN : NEVER_RAN;
        if (token != PP_NONE)
            judge->outcomes[token] = MAX(judge->outcomes[token], outcome);
    }
    for (uint32_t i = 0; i < outline->token_count; i++)
        judge->sites[i] = PP_NONE;
    for (uint32_t i = outline->token_count; i-- > 0;)
        if (judge->outcomes[i] != NO_SITE)
            judge->sites[outline->roles[i].operand] = i;
}

/* An operand without a site is part of the one that holds it. A statement that has none at its start, as in
 * `(a ? b : c)();`, goes by its first. */
static void find_fallbacks(const struct judge *judge)
{
    const struct pp_outline *outline = judge->outline;
    for (uint32_t i = 0; i < outline->token_count; i++) {
        uint32_t first = outline->statements[outline->roles[i].statement].first;
        if (judge->outcomes[i] != NO_SITE && judge->sites[first] == PP_NONE)
            judge->sites[first] = i;
    }
    for (uint32_t i = 0; i < outline->token_count; i++) {
        const struct pp_statement *statement = &outline->statements[outline->roles[i].statement];
        uint32_t outer = outline->roles[i].outer_operand;
        if (statement->first == i && statement->parent != PP_NONE)
            outer = outline->statements[statement->parent].first;
        if (outline->roles[i].operand == i)
            judge->fallbacks[i] =
                judge->sites[i] != PP_NONE || outer == PP_NONE ? i : judge->fallbacks[outer];
    }
}

/* An arm of ?: is neither a statement nor a condition, so its line speaks for it. So it does for a token in
 * whose statement no site was found, since a compiler's column may be off. */
static void mark_token(const struct judge *judge, uint32_t token)
{
    const struct pp_outline *outline = judge->outline;
    uint32_t operand = judge->fallbacks[outline->roles[token].operand];
    uint32_t site = judge->sites[operand];
    bool is_arm = pp_token_is(&outline->tokens[operand], " ? : ", outline->syntax);
    if (site == PP_NONE)
        mark_line(judge->draft, outline->tokens[token].line, false);
    else if (judge->outcomes[site] != EXCLUDED)
        mark_line(judge->draft, outline->tokens[site].line, judge->outcomes[site] == NEVER_RAN && !is_arm);
}

static void mark_tokens(const struct judge *judge, const bool *changed)
{
    const struct pp_outline *outline = judge->outline;
    bool led = false;
    for (uint32_t i = 0; i < outline->token_count; i++) {
        enum pp_statement_kind kind = outline->statements[outline->roles[i].statement].kind;
        if (judge->outcomes[i] != NO_SITE)
            judge->sites[outline->roles[i].operand] = i;
        if (kind == PP_STATEMENT_LEAD) {
            led |= changed[i];
        } else if (kind == PP_STATEMENT_INERT) {
            led &= *outline->tokens[i].text != '}';
            if (changed[i] && outline->tokens[i].directive)
                mark_line(judge->draft, outline->tokens[i].line, false);
        } else if (changed[i] || led) {
            mark_token(judge, i);
            led = false;
        }
    }
}

void pp_mark_changed_lines(struct pp_draft *draft, const struct pp_token_changes *changes)
{
    const struct pp_outline *outline = changes->outline;
    /* Counts on a line without tokens show that it is not in the language that its suffix suggests. */
    for (guint i = 0; i < changes->added_lines->len; i++) {
        uint32_t number = g_array_index(changes->added_lines, uint32_t, i);
        if (!outline || pp_outline_token_at(outline, number, 0) == PP_NONE)
            mark_line(draft, number, false);
    }
    if (!outline)
        return;

    g_autofree guint8 *outcomes = g_new0(guint8, outline->token_count + 1);
    g_autofree uint32_t *sites = g_new(uint32_t, outline->token_count + 1);
    g_autofree uint32_t *fallbacks = g_new(uint32_t, outline->token_count + 1);
    struct judge judge = {draft, outline, outcomes, sites, fallbacks};
    place_sites(&judge);
    find_fallbacks(&judge);
    mark_tokens(&judge, changes->changed);
}
