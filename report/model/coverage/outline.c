/* See Note [Extents]. Brackets that #if leaves unpaired cost some precision, up to the next closing brace. */
#include "report/model/coverage/outline.h"

enum bracket { ROUND, HEADER, LIST, BLOCK };
enum semicolons { NO_SEMICOLON, NESTED_SEMICOLON, OWN_SEMICOLON };

/* An open bracket, with what goes on after it. */
struct frame {
    enum bracket bracket;
    uint32_t token;
    uint32_t statement;
    uint32_t operand;
};

struct cutter {
    struct pp_outline *outline;
    GArray *statements;
    GArray *frames;
    guint8 *semicolons; /* for each opening brace, an enum semicolons */
    uint32_t braces;    /* among the frames */
    uint32_t at;
    uint32_t previous;  /* token, directives aside; or PP_NONE */
    uint32_t statement; /* PP_NONE between two */
    uint32_t operand;
    bool in_template; /* the operand holds a <, so a comma may not end it */
};

static bool is(const struct cutter *cutter, uint32_t token, const char *words)
{
    const struct pp_outline *outline = cutter->outline;
    return token < outline->token_count && pp_token_is(&outline->tokens[token], words, outline->syntax);
}

static bool has_kind(const struct cutter *cutter, uint32_t token, enum pp_token_kind kind)
{
    return token < cutter->outline->token_count && cutter->outline->tokens[token].kind == kind;
}

static bool is_c(const struct cutter *cutter)
{
    return cutter->outline->syntax == PP_SYNTAX_C;
}

static struct pp_statement *statement_at(const struct cutter *cutter, uint32_t index)
{
    return &g_array_index(cutter->statements, struct pp_statement, index);
}

static struct pp_statement *current(const struct cutter *cutter)
{
    return statement_at(cutter, cutter->statement);
}

static struct frame *innermost(const struct cutter *cutter)
{
    return cutter->frames->len ? &g_array_index(cutter->frames, struct frame, cutter->frames->len - 1) : NULL;
}

/* Whether the present statement has a bracket open. */
static bool is_in_bracket(const struct cutter *cutter)
{
    return innermost(cutter) && innermost(cutter)->statement == cutter->statement;
}

static guint8 *find_semicolons(const struct cutter *cutter)
{
    const struct pp_outline *outline = cutter->outline;
    guint8 *found = g_new0(guint8, outline->token_count + 1);
    g_autofree uint32_t *open = g_new(uint32_t, outline->token_count + 1);
    uint32_t depth = 0;

    open[0] = outline->token_count;
    for (uint32_t i = 0; i < outline->token_count; i++) {
        int c = outline->tokens[i].directive ? '\0' : *outline->tokens[i].text;
        if (c == '{')
            open[++depth] = i;
        else if (c == ';')
            found[open[depth]] = OWN_SEMICOLON;
        else if (c == '}' && depth && found[open[depth--]])
            found[open[depth]] = MAX(found[open[depth]], NESTED_SEMICOLON);
    }
    while (depth)
        found[open[depth--]] = OWN_SEMICOLON;
    return found;
}

/* Statements and operands */

static uint32_t add_statement(struct cutter *cutter, enum pp_statement_kind kind)
{
    struct pp_statement statement = {cutter->at, cutter->at, PP_NONE, .kind = kind};
    cutter->outline->roles[cutter->at] = (struct pp_role){cutter->statements->len, cutter->at, PP_NONE};
    g_array_append_val(cutter->statements, statement);
    return cutter->statements->len - 1;
}

static void take_token(struct cutter *cutter)
{
    cutter->outline->roles[cutter->at].statement = cutter->statement;
    cutter->outline->roles[cutter->at].operand = cutter->operand;
    current(cutter)->last = cutter->at;
}

static void leave_operand(struct cutter *cutter)
{
    cutter->operand = is_in_bracket(cutter) ? innermost(cutter)->operand : current(cutter)->first;
    cutter->in_template = false;
}

static void begin_operand(struct cutter *cutter)
{
    if (current(cutter)->first == cutter->at)
        return;
    leave_operand(cutter);
    cutter->outline->roles[cutter->at].outer_operand = cutter->operand;
    cutter->operand = cutter->at;
}

static void end_statement(struct cutter *cutter, enum pp_statement_kind kind)
{
    if (current(cutter)->kind == PP_STATEMENT_OTHER && !current(cutter)->has_inner)
        current(cutter)->kind = kind;
    cutter->statement = PP_NONE;
}

/* False if the token is all of it. */
static bool begin_statement(struct cutter *cutter)
{
    bool number = !is_c(cutter) && has_kind(cutter, cutter->at, PP_TOKEN_LITERAL);
    if (number || is(cutter, cutter->at, is_c(cutter) ? " ; do try else " : " ; then else ")) {
        add_statement(cutter, is(cutter, cutter->at, " else ") ? PP_STATEMENT_LEAD : PP_STATEMENT_INERT);
        return false;
    }
    bool leads = is(cutter, cutter->at, " case default ");
    cutter->statement = add_statement(cutter, leads ? PP_STATEMENT_LEAD : PP_STATEMENT_OTHER);
    cutter->operand = cutter->at;
    cutter->in_template = false;
    return true;
}

static void end_fortran_statement(struct cutter *cutter)
{
    g_array_set_size(cutter->frames, 0);
    if (cutter->statement == PP_NONE)
        return;
    bool heads = is(cutter, current(cutter)->first, " do select selectcase associate program ");
    for (uint32_t i = current(cutter)->first; i <= current(cutter)->last; i++)
        heads |= is(cutter, i, " function subroutine ");
    end_statement(cutter, heads ? PP_STATEMENT_OTHER : PP_STATEMENT_SIMPLE);
}

static void take_semicolon(struct cutter *cutter)
{
    take_token(cutter);
    current(cutter)->has_inner |= is_in_bracket(cutter);
    if (!is_c(cutter))
        end_fortran_statement(cutter);
    else if (innermost(cutter) && innermost(cutter)->bracket == HEADER)
        end_statement(cutter, PP_STATEMENT_OTHER);
    else
        end_statement(cutter, PP_STATEMENT_SIMPLE);
}

static bool ends_label(const struct cutter *cutter)
{
    return !is_in_bracket(cutter) &&
           (current(cutter)->kind == PP_STATEMENT_LEAD || current(cutter)->first + 1 == cutter->at);
}

/* Brackets */

static void push(struct cutter *cutter, enum bracket bracket)
{
    struct frame frame = {bracket, cutter->at, cutter->statement, cutter->operand};
    g_array_append_val(cutter->frames, frame);
    cutter->braces += bracket >= LIST;
}

static struct frame pop(struct cutter *cutter)
{
    struct frame frame = *innermost(cutter);
    g_array_set_size(cutter->frames, cutter->frames->len - 1);
    cutter->braces -= frame.bracket >= LIST;
    if (cutter->statement != PP_NONE && cutter->statement != frame.statement)
        current(cutter)->parent = frame.statement;
    cutter->statement = frame.statement;
    cutter->operand = frame.operand;
    return frame;
}

static bool starts_lambda(const struct cutter *cutter)
{
    uint32_t before = cutter->previous;
    if (!is_c(cutter) || !is(cutter, cutter->at, " [ ") || is(cutter, cutter->at + 1, " [ "))
        return false;
    return current(cutter)->first == cutter->at || is(cutter, before, " return co_return co_await ") ||
           (has_kind(cutter, before, PP_TOKEN_PUNCTUATOR) && !is(cutter, before, " ) ] [ "));
}

static void open_round(struct cutter *cutter)
{
    const char *keywords = is_c(cutter) ? " if for while switch catch " : " if elseif where forall ";
    bool header = !is_in_bracket(cutter) && is(cutter, current(cutter)->first, keywords);
    if (starts_lambda(cutter)) {
        begin_operand(cutter);
        current(cutter)->has_lambda = true;
    }
    take_token(cutter);
    push(cutter, header ? HEADER : ROUND);
}

static bool is_name(const struct cutter *cutter, uint32_t token)
{
    return has_kind(cutter, token, PP_TOKEN_WORD) &&
           !is(cutter, token, " and or not xor bitand bitor not_eq ");
}

/* As in `FOR_EACH(item) use(item);` */
static bool ends_macro_header(const struct cutter *cutter, struct frame frame)
{
    uint32_t first = current(cutter)->first;
    return is_c(cutter) && frame.token == first + 1 && is_name(cutter, first) &&
           is_name(cutter, cutter->at + 1) && !is(cutter, frame.token, " [ ") &&
           !is(cutter, first, " return co_return co_yield co_await throw new delete case decltype typeof ");
}

static void close_round(struct cutter *cutter)
{
    struct frame frame = pop(cutter);
    take_token(cutter);
    if (frame.bracket == HEADER || ends_macro_header(cutter, frame))
        end_statement(cutter, PP_STATEMENT_OTHER);
}

/* A list of initialisers may hold the semicolons of lambdas, but has none of its own. */
static void open_brace(struct cutter *cutter)
{
    enum semicolons needed =
        is(cutter, cutter->previous, " = , ( { return ") ? OWN_SEMICOLON : NESTED_SEMICOLON;
    if (cutter->statement != PP_NONE && cutter->semicolons[cutter->at] < needed) {
        take_token(cutter);
        push(cutter, LIST);
        return;
    }
    if (cutter->statement != PP_NONE) {
        current(cutter)->has_inner = true;
        leave_operand(cutter);
        if (!is_in_bracket(cutter) && !current(cutter)->has_lambda)
            cutter->statement = PP_NONE;
    }
    add_statement(cutter, PP_STATEMENT_INERT);
    push(cutter, BLOCK);
    cutter->statement = PP_NONE;
}

static void close_brace(struct cutter *cutter)
{
    struct frame frame = {.bracket = ROUND};
    while (frame.bracket < LIST)
        frame = pop(cutter);
    if (frame.bracket == BLOCK) {
        add_statement(cutter, PP_STATEMENT_INERT);
        return;
    }
    take_token(cutter);
    /* A body without a semicolon looked like a list. */
    if (!is_in_bracket(cutter) && (is_name(cutter, cutter->at + 1) || is(cutter, cutter->at + 1, " ~ ")))
        end_statement(cutter, PP_STATEMENT_OTHER);
}

/* Tokens */

static void cut_within_statement(struct cutter *cutter, int punctuator)
{
    if (punctuator == '(' || punctuator == '[') {
        open_round(cutter);
    } else if (punctuator == ';') {
        take_semicolon(cutter);
    } else if (punctuator == ':' && ends_label(cutter)) {
        take_token(cutter);
        end_statement(cutter, PP_STATEMENT_INERT);
    } else {
        if (is(cutter, cutter->at, is_c(cutter) ? " && || ? : and or " : " .and. .or. "))
            begin_operand(cutter);
        else if (punctuator == ',' && !cutter->in_template)
            leave_operand(cutter);
        cutter->in_template |= punctuator == '<' && is_c(cutter);
        take_token(cutter);
    }
}

static void cut(struct cutter *cutter)
{
    const struct pp_token *token = &cutter->outline->tokens[cutter->at];
    int punctuator = token->kind == PP_TOKEN_PUNCTUATOR && token->length == 1 ? *token->text : '\0';
    if (token->after_end)
        end_fortran_statement(cutter);

    if (punctuator == '{' && is_c(cutter))
        open_brace(cutter);
    else if (punctuator == '}' && cutter->braces)
        close_brace(cutter);
    else if ((punctuator == ')' || punctuator == ']') && innermost(cutter) &&
             innermost(cutter)->bracket < LIST)
        close_round(cutter);
    else if (cutter->statement != PP_NONE || begin_statement(cutter))
        cut_within_statement(cutter, punctuator);
    cutter->previous = cutter->at;
}

static void cut_directive(struct cutter *cutter)
{
    struct pp_role *role = &cutter->outline->roles[cutter->at];
    if (cutter->outline->tokens[cutter->at].after_end) {
        add_statement(cutter, PP_STATEMENT_INERT);
    } else {
        *role = role[-1];
        statement_at(cutter, role->statement)->last = cutter->at;
    }
}

struct pp_outline *pp_outline_new(const char *bytes, size_t size, enum pp_syntax syntax)
{
    GArray *tokens = pp_lex(bytes, size, syntax);
    struct pp_outline *outline = g_new(struct pp_outline, 1);
    *outline = (struct pp_outline){syntax, .token_count = tokens->len};
    outline->tokens = (void *)g_array_free(tokens, FALSE);
    outline->roles = g_new0(struct pp_role, outline->token_count + 1);

    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(struct frame));
    struct cutter cutter = {outline, g_array_new(FALSE, FALSE, sizeof(struct pp_statement)), frames,
                            .previous = PP_NONE, .statement = PP_NONE};
    cutter.semicolons = find_semicolons(&cutter);
    for (; cutter.at < outline->token_count; cutter.at++)
        (outline->tokens[cutter.at].directive ? cut_directive : cut)(&cutter);
    if (!is_c(&cutter))
        end_fortran_statement(&cutter);
    g_free(cutter.semicolons);

    outline->statement_count = cutter.statements->len;
    outline->statements = (void *)g_array_free(cutter.statements, FALSE);
    return outline;
}

void pp_outline_free(struct pp_outline *outline)
{
    g_free(outline->tokens);
    g_free(outline->roles);
    g_free(outline->statements);
    g_free(outline);
}

/* How many tokens start before that place. */
static uint32_t tokens_before(const struct pp_outline *outline, uint32_t line, uint64_t column)
{
    uint32_t low = 0;
    for (uint32_t high = outline->token_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        const struct pp_token *token = &outline->tokens[middle];
        if (token->line < line || (token->line == line && token->column < column))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t pp_outline_first_from(const struct pp_outline *outline, uint32_t line)
{
    uint32_t first = tokens_before(outline, line, 0);
    return first - (first && outline->tokens[first - 1].last_line >= line);
}

uint32_t pp_outline_token_at(const struct pp_outline *outline, uint32_t line, uint32_t column)
{
    uint32_t after = tokens_before(outline, line, (uint64_t)column + 1);
    if (after && outline->tokens[after - 1].line == line)
        return after - 1;
    return after < outline->token_count && outline->tokens[after].line == line ? after : PP_NONE;
}
