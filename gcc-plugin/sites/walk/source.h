/* What the C and C++ front ends can tell about a body as it was written. */
#ifndef PP_GCC_SOURCE_H
#define PP_GCC_SOURCE_H

#include "gcc-plugin/sites/carriers/carriers.h"
#include "gcc-plugin/sites/tokens/decisions.h"
#include "gcc-plugin/sites/tokens/forms.h"

namespace pp
{

/* What the C parser found in a guard: a constant, or a leaf that is now carried. */
struct guarded_leaf {
    pp_truth value;
    cargo_id cargo;
};

struct source {
    explicit source(std::vector<token> all)
        : tokens(std::move(all)), statements(tokens), decisions(tokens, statements),
          unevaluated(unevaluated_tokens(tokens))
    {
    }
    source(const source &) = delete;

    token_list tokens;
    outline statements;
    decision_list decisions;
    std::vector<bool> unevaluated; /* by token */

    /* C++ only: the function's own name, if its scope stands on a line above. G++ places the function at
     * that. */
    location_t name = UNKNOWN_LOCATION;

    /* C only. See Note [Guards]. */
    std::unordered_map<int, guarded_leaf> guarded_leaves; /* by formula */
    std::unordered_map<int, cargo_id> guarded_arms;       /* by decision: the arm that a constant selects */
};

/* Whether an arm of a ?: starts on another line than its statement. Only then is it worth a carrier of its
 * own, where a constant selects it. */
bool has_arm_below(const source &text, int decision);

/* Gives a formula to core. `leaf_value` has the value of a subexpression that is to be a leaf, and none for
 * another. */
void describe_formula(const source &text, pp_decision *shared, int index,
                      const std::function<std::optional<pp_truth>(int)> &leaf_value);

} // namespace pp

#endif
