/* Follows a walk through the control flow of a body, to find the code that constant conditions rule out.
 *
 * Note [Code that is ruled out]
 *
 *     if (HAVE_FAST)
 *         return fast();
 *     return slow();
 *
 * No test can run the last line, so it is not coverable. An adapter walks all of a body, and says here where
 * it forks, jumps and joins. Where the walk is *ruled out*, core lists no sites and gives PP_NONE for their
 * tallies. Code that merely stands behind a jump, with no constant involved, is a fault of the source and
 * stays coverable.
 *
 * Each function does nothing for a NULL body.
 */
#ifndef PP_FLOW_H
#define PP_FLOW_H

#include "core/unit/sites.h"

/* What is known of a condition before the program runs. */
enum pp_truth {
    PP_NEVER,
    PP_ALWAYS,
    PP_VARIES,
    PP_UNSETTLED, /* a constant, but one that depends on the instantiation or the optimiser */
};

bool pp_flow_is_ruled_out(const struct pp_body *body);

/* Neither ruled out nor behind a jump. A break or continue is a site only then: `return 1; break;` is a
 * habit. */
bool pp_flow_is_reached(const struct pp_body *body);

/* if, ?: and the right operand of && or ||:  the test, pp_flow_if, one arm, pp_flow_else, the other,
 * pp_flow_end. A try is an if that varies, with its block as one arm and its handlers as the other. */
void pp_flow_if(struct pp_body *body, enum pp_truth test);
void pp_flow_else(struct pp_body *body);

/* while, for:  pp_flow_loop, the test, pp_flow_test, the body, pp_flow_next, the step, pp_flow_end.
 * do:          pp_flow_loop, the body, pp_flow_next, the test, pp_flow_test, pp_flow_end.
 * `has_way_in` says that a goto or an outer switch may enter the body. It only matters where the walk is
 * ruled out, so it need not be sought elsewhere. */
void pp_flow_loop(struct pp_body *body, bool has_way_in);
void pp_flow_test(struct pp_body *body, enum pp_truth test);
void pp_flow_next(struct pp_body *body);

/* The test, pp_flow_switch, the body with pp_flow_case at each label, pp_flow_end. `misses` says whether no
 * label is selected: PP_NEVER with a default. A label is `selectable` unless the test is a constant that
 * selects another. */
void pp_flow_switch(struct pp_body *body, enum pp_truth misses);
void pp_flow_case(struct pp_body *body, bool selectable);

void pp_flow_end(struct pp_body *body);

/* After the statement's own site. pp_flow_leave is return, co_return, a computed goto, and a throw or a call
 * that does not return as a whole statement. */
void pp_flow_break(struct pp_body *body);
void pp_flow_continue(struct pp_body *body);
void pp_flow_leave(struct pp_body *body);

/* For a statement in which a constant selects such a call, as in most forms of assert(0). */
void pp_flow_leave_by_constant(struct pp_body *body);

/* In place of the site of a __builtin_unreachable() or std::unreachable(). */
void pp_flow_unreachable(struct pp_body *body);

/* `label` is anything that identifies it. `uses` counts the gotos of the whole body that name it, and
 * whatever else does: an asm goto, or the taking of its address. */
void pp_flow_goto(struct pp_body *body, const void *label);
void pp_flow_label(struct pp_body *body, const void *label, unsigned uses);

#endif
