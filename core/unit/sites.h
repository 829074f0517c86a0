/* Coverage sites: an adapter walks a body in source order, and gets a tally to mark each site with.
 *
 * Walking the same body again, for another instantiation, gives the same tallies. An adapter marks every site
 * with a marker of its own; sharing counters is the business of core/plan/graph.h.
 *
 * Note [What is a site]
 *
 * Statements, counted when they start:
 *   - an expression statement, unless it is a constant or a plain variable cast to void, as in `(void)x;`;
 *     return, co_return, break, continue, goto and asm;
 *   - if, switch, while and for, at the keyword, unless the condition is constant or absent; a range-for;
 *     the first and third clauses of a for;
 *   - a variable, at its name, if it has an initialiser or a non-trivial constructor that is not constexpr or
 *     static constant initialisation, or is a variable-length array. A local static counts each time its
 *     declaration is passed. A member initialiser that is written, at the member's name;
 *   - each leaf condition and each arm of ?:, as statements of their own.
 * Not do, try, catch, else, labels, braces or compiler-made code; nor what a constant condition rules out,
 * unless a label leads into it; nor unevaluated operands and constant expressions.
 *
 * A leaf condition is what remains of a condition once &&, || and parentheses are taken apart. A ! belongs to
 * its leaf (`!p` is true when p is null), and is looked through above && and ||, where the leaves keep their
 * own values. __builtin_expect and conversions to bool are looked through in the same way. A leaf starts at
 * its first token inside any parentheses. A constant leaf is no condition; nor is one whose if, loop, ?:, &&
 * or || is spelled in a macro of a system header that include= does not name.
 */
#ifndef PP_SITES_H
#define PP_SITES_H

#include "core/unit/unit.h"

#define PP_MCDC_MAX_CONDITIONS 32

struct pp_body;

/* Starts a walk. NULL if the function gets no counters. Walks may nest. */
struct pp_body *pp_body_begin(struct pp_unit *unit, const struct pp_function_facts *function);
void pp_body_end(struct pp_body *body);

/* The tally of the function's entries, which also makes the line of its name coverable. */
uint32_t pp_body_entry(const struct pp_body *body);

uint32_t pp_body_statement(struct pp_body *body, const struct pp_position *position);

/* The tally of the false outcome; that of the true one is the next. `text` is the leaf as it is spelled, in
 * a macro's definition if need be; white space is evened out here. For a range-for it is the range. */
uint32_t pp_body_condition(struct pp_body *body, const struct pp_position *position, const char *text);

/* The first of `count` tallies, one per case body in source order and last one for a missing default. A label
 * is the first of its body as it is spelled, without the colon, or NULL for the missing default. */
uint32_t pp_body_switch(struct pp_body *body, const struct pp_position *position, const char *text,
                        const char *const *labels, uint32_t count);

/* A decision in postfix order: results of pp_body_condition and these. `!(a || b)` is a, b, OR, NOT. */
#define PP_DECISION_AND (UINT32_MAX - 1)
#define PP_DECISION_OR (UINT32_MAX - 2)
#define PP_DECISION_NOT (UINT32_MAX - 3)
#define PP_DECISION_TRUE (UINT32_MAX - 4) /* constant leaves */
#define PP_DECISION_FALSE (UINT32_MAX - 5)

/* Declares a whole decision, which matters only under mcdc. Returns NULL, or a warning for the adapter to
 * give at the decision. */
const char *pp_body_decision(struct pp_body *body, const uint32_t *postfix, size_t length);

/* What MC/DC adds at the marker of a condition's outcome. With a 64-bit local `state` for each decision:
 *
 *     state = (state & keep) | set;
 *     for each bit b in `report`: if (state >> b & 1) mark tally first_tally + b;
 *
 * `keep` is 0 at a decision's first condition, so the local needs no other reset.
 */
struct pp_mcdc_step {
    uint32_t decision;
    uint32_t first_tally;
    uint64_t keep;
    uint64_t set;
    uint64_t report;
};

/* NULL if the tally has none. */
const struct pp_mcdc_step *pp_unit_mcdc_step(const struct pp_unit *unit, uint32_t tally);

/* A tally that stands for all of these, so that one marker can replace a run of markers with no call or label
 * between them. That spares the optimiser; the counts are the same without it. */
uint32_t pp_unit_join_tallies(struct pp_unit *unit, const uint32_t *tallies, size_t count);

#endif
