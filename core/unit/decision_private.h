/* A decision, as decision.c and mcdc.c share it. */
#ifndef PP_DECISION_PRIVATE_H
#define PP_DECISION_PRIVATE_H

#include "core/unit/body_private.h"
#include "core/unit/decision.h"

/* Where evaluation goes on: to the decision's end as false or true, or to a leaf that is no constant. */
enum pp_successor { PP_ENDS_FALSE, PP_ENDS_TRUE, PP_GOES_ON };

struct pp_subexpression {
    bool is_leaf;
    enum pp_operator kind; /* unless it is a leaf */
    enum pp_truth value;
    struct pp_token token;
    uint32_t first; /* the index of the first of all that it holds. Its last operand stands just before it. */
    uint32_t parent; /* the && or || above it, or PP_NONE */
    bool reached;
    enum pp_successor next[2]; /* when it is false, true */

    /* Of a leaf. */
    char *text;
    uint32_t condition; /* its index in the unit, or PP_NONE */
    struct pp_leaf_tallies tallies;
};

struct pp_decision {
    struct pp_token owner;
    GArray *postfix; /* struct pp_subexpression */
    GArray *leaves;  /* their indexes there */
    struct pp_token arms[2];
    bool has_arm[2];
    bool forbidden[2];
    bool is_traced; /* `parent`, `reached` and `next` are set */
    uint32_t start_tally;
};

static inline struct pp_subexpression *pp_subexpression_at(const struct pp_decision *decision, uint32_t index)
{
    return &g_array_index(decision->postfix, struct pp_subexpression, index);
}

/* Adds MC/DC to a decision whose conditions are listed. Returns NULL, or a warning. */
const char *pp_mcdc_add(struct pp_unit *unit, struct pp_decision *decision);

#endif
