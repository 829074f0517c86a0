/* Coverage sites: an adapter walks a body in source order, and gets a tally to mark each site with.
 *
 * Walking the same body again, for another instantiation, gives the same tallies. An adapter marks every site
 * with a marker of its own; sharing counters is the business of core/plan/graph.h.
 *
 * Note [What is a site]
 *
 * Statements, counted when they start:
 *   - an expression statement, unless it is a constant, a plain variable cast to void as in `(void)x;`, or
 *     __builtin_unreachable() or std::unreachable(); return, co_return, break, continue, goto and asm;
 *   - if, switch, while and for, at the keyword, unless the condition is constant or absent. In a template it
 *     is constant only if all its leaves are. A range-for; the first and third clauses of a for;
 *   - a variable, at its name, if it has an initialiser or a non-trivial constructor that is not constexpr or
 *     static constant initialisation, or is a variable-length array. A local static counts each time its
 *     declaration is passed. A written initialiser of a member, a base or a delegation, at its first token;
 *   - each leaf condition and each arm of ?:, as statements of their own: see Note [What is a condition].
 *   - in OpenMP, a clause that calls something. A loop's `for`, first clause and false outcome count once for
 * each thread that meets the directive; its test, true outcome and third clause once for each round. A
 * default argument belongs to the calling statement, and has sites of its own only if it holds a decision.
 * Not do, try, catch, else, labels, braces or compiler-made code; nor unevaluated operands and constant
 * expressions; nor what Note [Code that is ruled out] describes.
 *
 * Note [Account for everything]
 *
 * A site that is dropped raises the percentage, and passes a gate. So when an adapter has walked a body, it
 * checks the body by other means than the walk: each call, store and decision that is written there must
 * belong to a site, or to a named kind of code that has none. What is left is *unknown*: coverable, and never
 * hit.
 */
#ifndef PP_SITES_H
#define PP_SITES_H

#include "core/unit/unit.h"

struct pp_body;

struct pp_token {
    struct pp_position position;
    struct pp_position outermost; /* where the outermost macro around it is used; else the same */
    bool muted;                   /* it is spelled in a macro, and pp_unit_mutes_macro says so */
    const char *macros; /* from pp_add_macro: the one that spells it, then those that use that one */
};

/* Adds a name to a list of them, which starts as NULL. The result is never freed. */
const char *pp_add_macro(const char *macros, const char *name, size_t length);

/* Starts a walk. NULL if the function gets no counters. Walks may nest. */
struct pp_body *pp_body_begin(struct pp_unit *unit, const struct pp_function_facts *function);
void pp_body_end(struct pp_body *body);

/* The tally of the function's entries, which also makes the line of its name coverable. */
uint32_t pp_body_entry(const struct pp_body *body);

/* Here and below, a tally is PP_NONE where the walk is ruled out. */
uint32_t pp_body_statement(struct pp_body *body, const struct pp_position *position);

/* One outcome of a switch: a case body, or a missing default. */
struct pp_case {
    const char
        *label;     /* the body's first, as it is spelled, without the colon; NULL for the missing default */
    bool forbidden; /* it leads only to __builtin_unreachable() */
};

/* The first of `count` tallies, for the case bodies in source order and last for a missing default. */
uint32_t pp_body_switch(struct pp_body *body, const struct pp_token *keyword, const char *text,
                        const struct pp_case *cases, uint32_t count);

/* Code that could not be counted. The reason is a phrase for users, such as "a call that belongs to no
 * statement". */
void pp_body_unknown(struct pp_body *body, const struct pp_position *position, const char *reason);

/* The walk passes a lambda, or a method of a local class, whose pp_function_facts have this position. Walks
 * of patterns say so too. It is ruled out with the code around it, and when no instantiation holds it. */
void pp_body_nested(struct pp_body *body, const struct pp_position *inner);

/* A lambda stands in an unevaluated operand, or is called in a constant expression. Unless the compiler makes
 * code for it all the same, it is ruled out. Say this instead of pp_body_nested. */
void pp_unit_unevaluated(struct pp_unit *unit, const struct pp_position *lambda);

/* Whether the variable PROFPLUG_DISABLE_RULE names this rule of an adapter's walk, such as "return". It lets
 * a test see that what a walk misses becomes unknown. */
bool pp_rule_is_disabled(const char *rule);

/* A tally that stands for all of these, so that one marker can replace a stretch of markers with no call or
 * label between them. That spares the optimiser; the counts are the same without it. */
uint32_t pp_unit_join_tallies(struct pp_unit *unit, const uint32_t *tallies, size_t count);

#endif
