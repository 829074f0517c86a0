/* Goes through the trees of C and C++, and ties them to the source. See Note [Bind, then report]. */
#ifndef PP_GCC_BINDER_H
#define PP_GCC_BINDER_H

#include "gcc-plugin/sites/walk/bindings.h"
#include "gcc-plugin/sites/walk/constants.h"
#include "gcc-plugin/sites/walk/statement_rules.h"

namespace pp
{

/* A statement or decision of the source is *claimed* by the first tree that belongs to it. What the compiler
 * made of it besides, such as a guard or the loop of a new[], then finds nothing to claim. */
class binder
{
public:
    explicit binder(const walk &walked);

    void visit_statement(tree *at);
    void visit_expression(tree *at);

    /* Settles what no tree has claimed. `trees` is what was visited. */
    bindings finish(tree *trees);

private:
    /* An && or || as the trees have it. */
    struct operation {
        tree *left = nullptr;
        tree *right = nullptr;
        bool is_and = false;
    };

    struct open_switch {
        tree constant; /* its test's value, or NULL */
        int statement;
        int default_case;
    };

    /* binder.cpp */
    int token_of(tree node) const;
    int token_within(tree node) const;
    anchor anchor_at(tree *at, placing how = placing::before_statement) const;
    int hold(tree node);
    void note_work(tree *trees);
    void excuse_statement(int index);
    void excuse_decision(int index);

    /* bind_statements.cpp */
    int claim_control(tree *at, statement_kind kind);
    bool claim_outer(int index, tree *at);
    void claim_plain(int index, tree *at, placing how);
    void visit_runnable(tree *at);
    int statement_of(int token) const;
    void note_stray(tree *at);
    void visit_plain(tree *at);
    void visit_declaration(tree *at);
    void visit_if(tree *at, int index);
    void visit_loop(tree *at, statement_kind kind, tree *condition);
    void visit_switch(tree *at);
    void visit_case(tree *at);

    /* bind_decisions.cpp */
    bool may_claim(int decision, int operator_token) const;
    void bind_test(int index, tree *condition, bool inverted);
    void bind_decision(int decision, tree *condition, bool inverted);
    bool bind_formula(int index, tree *condition, bool inverted);
    bool bind_leaf(int index, tree *condition, bool inverted);
    bool bind_guarded(int index);
    void bind_guarded_decision(int decision);
    operation logical_operation(tree *at) const;
    void claim_choice(tree node);
    void claim_logical(tree *at);
    int fold_of_element(tree node) const;
    void claim_fold(tree *at);
    void claim_expression(tree *at);
    void excuse_overloaded(tree node);

    /* bind_coroutines.cpp */
    void claim_suspension(tree *at);
    void note_definition(tree node);
    void note_expansion(tree *at, tree *then_definition);
    tree *defined_as(tree *at) const;
    operation expanded_operation(tree node) const;
    void claim_expansions();

    /* bind_openmp.cpp */
    void visit_parallel(tree *at);
    void claim_parallel_loops(tree *at, int index);
    void claim_atomic(tree *at);

    /* bind_initialisers.cpp */
    void note_base_call(tree *at);
    void claim_initialisers();

    const walk subject;
    const token_list &tokens;
    const outline &statements;
    const decision_list &decisions;
    bindings bound;

    std::vector<bool> claimed_decisions;
    run_time_names names;
    std::unordered_set<int> declared_tokens;
    std::set<int> working_tokens;                /* of the calls and stores in the trees */
    std::unordered_set<cargo_id> carried_leaves; /* C: those of guards that are in the trees */
    hash_set<tree> visited;
    int holder = none;
    int current = none; /* the statement that was last met */
    std::vector<open_switch> switches;
    std::vector<anchor> ranges; /* where the range-fors that are yet to come evaluate their ranges */
    std::unordered_map<int, anchor> strays; /* by the statement that each may be */
    int loop_awaiting_test = none;
    std::vector<std::pair<anchor, tree>> base_calls; /* with their classes */

    /* See Note [Coroutines]. */
    const bool is_coroutine;
    std::unordered_map<tree, tree *> definitions; /* by temporary */
    tree last_defined = NULL_TREE;
    std::unordered_map<tree, operation> expansions;    /* by IF_STMT */
    std::vector<std::pair<tree *, int>> unclaimed_ifs; /* with their holders */
};

} // namespace pp

#endif
