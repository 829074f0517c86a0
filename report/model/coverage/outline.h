/* Where the statements of a text start and end.
 *
 * Note [Extents]
 *
 * A description says only where a site starts, but markers and patches concern all of its lines. So the
 * report cuts the text into statements by its punctuation alone, without knowing any macro or type:
 *
 *     if (ready &&        1: the header, with the operands `if (ready` and `&& count(a, b)`
 *         count(a, b))
 *         run([] {        2: up to the semicolon, less the block, whose braces and statements are their own
 *             stop();     3
 *         }, 10);         2 again
 *
 * An operand is what follows an &&, ||, ? or :, or a lambda. That is as far as a condition or an arm reaches.
 */
#ifndef PP_COVERAGE_OUTLINE_H
#define PP_COVERAGE_OUTLINE_H

#include "core/format/description_format.h"
#include "report/model/coverage/lexer.h"

enum pp_statement_kind {
    PP_STATEMENT_SIMPLE, /* whole, and with no other inside it */
    PP_STATEMENT_OTHER,  /* such as the header of a loop or of a function */
    PP_STATEMENT_LEAD,   /* a case label or else: it decides when the next statement runs */
    PP_STATEMENT_INERT,  /* a brace, a lone semicolon, a plain label or a directive */
};

struct pp_statement {
    uint32_t first; /* tokens */
    uint32_t last;
    uint32_t parent; /* if a closing bracket cut it short, the statement that opened that; else PP_NONE */
    enum pp_statement_kind kind;
    bool has_lambda;
    bool has_inner; /* other statements */
};

/* An operand is known by its first token. A statement's first token starts its outermost. */
struct pp_role {
    uint32_t statement;
    uint32_t operand;
    uint32_t outer_operand; /* for an operand's first token, the operand that holds it, or PP_NONE */
};

typedef struct pp_outline {
    enum pp_syntax syntax;
    struct pp_token *tokens;
    struct pp_role *roles;           /* one for each token */
    struct pp_statement *statements; /* in the order of their first tokens */
    uint32_t token_count;
    uint32_t statement_count;
} pp_outline;

/* A NUL must follow the bytes, which must outlive the result. */
struct pp_outline *pp_outline_new(const char *bytes, size_t size, enum pp_syntax syntax);
void pp_outline_free(struct pp_outline *outline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pp_outline, pp_outline_free)

/* The first token that ends on that line or a later one; token_count if there is none. */
uint32_t pp_outline_first_from(const struct pp_outline *outline, uint32_t line);

/* The token of that line in or after which the column lies, or else its first. PP_NONE if it has none. */
uint32_t pp_outline_token_at(const struct pp_outline *outline, uint32_t line, uint32_t column);

#endif
