/* Walks the trees of C and C++, reports their sites and puts carriers in. See Note [What is a site]. */
#ifndef PP_GCC_WALKER_H
#define PP_GCC_WALKER_H

#include "gcc-plugin/sites/walk/bound_decision.h"

namespace pp
{

/* A statement or decision of the source is *claimed* by the first tree that belongs to it. What the compiler
 * made of it besides, such as a guard or the loop of a new[], then finds nothing to claim. */
class walker
{
public:
    /* `written` is the function as it was written, or NULL for the initialiser of a global or a member. */
    walker(const walk_context &walk, tree written)
        : context(walk), tokens(walk.text.tokens), statements(walk.text.statements),
          decisions(walk.text.decisions), function(written), claimed_statements(statements.size()),
          claimed_decisions(decisions.size())
    {
    }

    void visit_body(tree *body);
    void visit_expression(tree *slot);

private:
    struct open_switch {
        int statement;
        uint32_t first_tally;
        uint32_t no_match;
    };

    int token_of(tree node) const;
    int token_within(tree node) const;
    int claim_control(tree node, statement_kind kind);
    int claim_decision(int decision);
    bool claim_again(int decision, tree condition) const;
    tree carrier_for(int token);

    void visit_statement(tree *slot);
    tree visit_runnable(tree *slot);
    tree visit_plain(tree *slot);
    tree visit_declaration(tree declaration);
    tree visit_if(tree node, int index);
    tree visit_loop(tree node, statement_kind kind, tree *condition, tree *body, tree *step);
    tree visit_switch(tree node);
    void visit_case(tree label);
    truth visit_test(int index, tree *condition, tree *carrier);
    void visit_unless(bool ruled_out, tree *slot);

    void visit_choice(tree node);
    void visit_logical(tree node);
    void visit_operands(tree node);

    const walk_context context;
    const token_list &tokens;
    const outline &statements;
    const decision_list &decisions;
    tree function;
    std::vector<bool> claimed_statements, claimed_decisions;
    std::vector<open_switch> switches;
    hash_set<tree> visited;
    int loop_awaiting_test = none;
    unsigned carriers_passed = 0;
    unsigned leaves_passed = 0;
};

} // namespace pp

#endif
