/* Turns an expression into leaf conditions, outcomes, arms and the steps of MC/DC.
 *
 * An adapter gives a decision in postfix order, reports it, and marks each leaf with the tallies that it
 * gets:
 *
 *     !(a || b) ? x : y      leaf a, leaf b, PP_OR, PP_NOT;  arms x and y
 *
 * Note [What is a condition]
 *
 * A leaf is what remains of a test once &&, || and parentheses are taken apart. A ! belongs to its leaf (`!p`
 * is true when p is null), and is looked through above && and ||, where the leaves keep their own values.
 * __builtin_expect and conversions to bool are looked through in the same way. A leaf starts at its first
 * token inside any parentheses. A fold over && or || is one leaf, and a decision of its own where nothing
 * else tests it.
 *
 * A leaf is a condition, and a statement too, unless it is a constant, a constant before it keeps it from
 * being evaluated, or the decision's owner is muted. An && or || that is muted is not taken apart for an
 * owner that is not: `if (S_ISOK(m))` has one condition, whatever the system's macro holds.
 *
 * An arm is a statement. It is counted by the outcomes that select it, and so is itself left alone: it may be
 * an lvalue, a bit-field, a throw or a copy to elide.
 */
#ifndef PP_DECISION_H
#define PP_DECISION_H

#include "core/unit/flow.h"

struct pp_decision;

enum pp_operator { PP_NOT, PP_AND, PP_OR };

/* The `owner` is the if, while, for or ? that tests it, or else its outermost operator. */
struct pp_decision *pp_decision_new(const struct pp_token *owner);
void pp_decision_free(struct pp_decision *decision);

/* Whether to take an && or || apart. If not, it and its operands are one leaf. */
bool pp_decision_splits(const struct pp_decision *decision, const struct pp_token *operator_token);

/* Returns the leaf's number, from 0. `text` is the leaf as it is spelled, in a macro's definition if need be,
 * and for a range-for the range. It is copied, and only needed if the leaf varies. */
uint32_t pp_decision_add_leaf(struct pp_decision *decision, enum pp_truth value, const struct pp_token *first,
                              const char *text);

/* PP_NOT needs no token. */
void pp_decision_add_operator(struct pp_decision *decision, enum pp_operator kind,
                              const struct pp_token *token);

/* The rest needs the whole decision. */

/* The arm of a ?: that this value selects. */
void pp_decision_add_arm(struct pp_decision *decision, bool value, const struct pp_token *first);

/* This value leads only to __builtin_unreachable(), so the outcomes that give it are none. */
void pp_decision_forbid(struct pp_decision *decision, bool value);

enum pp_truth pp_decision_value(const struct pp_decision *decision);

/* Whether any leaf that varies is evaluated. `a && 0` has a constant value, and yet tests a. */
bool pp_decision_varies(struct pp_decision *decision);

/* False if constants keep the leaf from being evaluated. */
bool pp_decision_reaches(struct pp_decision *decision, uint32_t leaf);

/* Lists its sites. Returns NULL, or a warning for the adapter to give at the owner. */
const char *pp_decision_report(struct pp_decision *decision, struct pp_body *body);

/* What to mark a leaf with, once the decision is reported. Each may be PP_NONE. */
struct pp_leaf_tallies {
    uint32_t start;
    uint32_t outcome[2]; /* when it is false, true. See pp_unit_mcdc_step too. */
};
struct pp_leaf_tallies pp_decision_leaf_tallies(const struct pp_decision *decision, uint32_t leaf);

/* What to mark the start of the whole ?: with, if constants alone select an arm; else PP_NONE. */
uint32_t pp_decision_start_tally(const struct pp_decision *decision);

/* Reports a decision that is one leaf, which varies and is its own owner: a range-for, or any test in
 * Fortran. */
struct pp_leaf_tallies pp_body_condition(struct pp_body *body, const struct pp_token *first,
                                         const char *text);

/* What MC/DC adds at the marker of an outcome. With a 64-bit local `state` for each decision:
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

#endif
