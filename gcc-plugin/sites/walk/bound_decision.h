/* A decision of the source, tied to the trees of one function so that it can be reported and marked. */
#ifndef PP_GCC_BOUND_DECISION_H
#define PP_GCC_BOUND_DECISION_H

#include "gcc-plugin/sites/walk/source.h"

namespace pp
{

/* One walk of one body. A template's own trees are only reported, since they never run. */
struct walk_context {
    pp_body *body;
    const source &text;
    bool is_template;

    uint32_t report_statement(int token) const;
};

truth constant_truth(tree condition, bool is_template);

/* The name in a condition such as `T *p = f()`, or none. */
int declared_name(const token_list &tokens, range condition);

class bound_decision
{
public:
    /* `condition` is the tree that computes the decision, or its opposite if `inverted`. In C it is only
     * needed for an if or loop with a single leaf: the guards have found all others. */
    bound_decision(const walk_context &walk, int decision, tree *condition, bool inverted = false);

    /* The implicit condition of a range-for. `condition` is NULL in a template. */
    static void report_range(const walk_context &context, const statement &loop, tree *condition);

    truth value() const;
    bool is_constant() const; /* nothing is left to test when the program runs */

    /* Reports the leaves and arms, and puts their carriers in place. */
    void report();

private:
    struct part {
        term_kind kind;
        const term *written;
        int left = none;
        int right = none;
        truth value = truth::varies;

        /* Of a leaf. With neither a tree nor slots it is no condition, although its value is not known. */
        tree *condition = nullptr;
        bool has_slots = false;
        leaf_slots slots = {0};
        bool inverted = false;
        uint32_t tally = PP_NONE;
    };

    int add(part added);
    int bind(int term_index, tree *condition, bool inverted);
    int bind_leaf(const term &own, tree *condition, bool inverted);
    int bind_guarded(int term_index);
    bool reaches_right(const part &operation) const;
    bool tests_anything(int index) const;
    void describe(int index, pp_decision *shared, std::vector<part *> &leaves);

    const walk_context &context;
    const decision &written;
    std::vector<part> parts;
    int root;
};

} // namespace pp

#endif
