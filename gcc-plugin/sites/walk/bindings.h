/* What ties the statements and decisions of a source to the trees of one function.
 *
 * Note [Bind, then report]
 *
 * A walk has two steps. The *binder* goes through the trees, and notes for each written statement and
 * decision where a carrier would count it. The *reporter* goes through the source, tells core of each, and
 * puts in the carriers that core has tallies for. So everything that is written is met, whatever the front
 * end made of it: what the binder found no tree for must be of a kind that has no code, or is unknown. See
 * Note [Account for everything].
 *
 * Once their carriers are in, bindings need no trees, and a module hands them to its importers as plain
 * bytes.
 */
#ifndef PP_GCC_BINDINGS_H
#define PP_GCC_BINDINGS_H

#include "gcc-plugin/sites/walk/source.h"

namespace pp
{

enum class placing { before_statement, after_statement, before_value, around_test, on_case };

/* Where a carrier can go. A pattern has nowhere: its trees never run. */
struct anchor {
    tree *at = nullptr;
    placing how = placing::before_statement;
    int holder = none;  /* the tree around it, in bindings::holders */
    cargo_id cargo = 0; /* once the carrier is there */
};

struct bound_statement {
    bool is_found = false;    /* it has a tree, or is known to need none */
    bool has_no_site = false; /* of its own: it is a declaration, or has nothing to do */
    bool never_returns = false, stops_by_constant = false;
    bool is_selectable = true;  /* a case: the test of its switch is no constant that selects another */
    int parallel_depth = 0;     /* a for: how many loops the OpenMP or OpenACC directive above it takes */
    pp_truth value = PP_VARIES; /* of an if constexpr; of a switch, PP_ALWAYS if a constant selects a case */
    int work = none;            /* the token of a call or store that the trees have in it */
    anchor start;
    anchor test; /* of a range-for; of a parallel loop, its body */
    anchor end;  /* of a parallel loop; of a switch, the cargo of its missing default */
};

struct bound_variable {
    int token;
    anchor start;
};

struct bound_leaf {
    int formula; /* an operator that is overloaded is a leaf too */
    pp_truth value;
    bool inverted; /* the tree computes its opposite */
    anchor test;
};

/* The expansion of a pack binds one decision several times. With no leaves, it is known to be no decision at
 * all. */
struct bound_decision {
    int decision;
    int first_leaf;
    int leaf_count;
    anchor start; /* of a ?: whose arm a constant selects */
};

struct bindings {
    std::vector<bound_statement> statements; /* by statement */
    std::vector<bound_variable> variables;
    std::vector<bound_decision> decisions;
    std::vector<bound_leaf> leaves;

    struct holder {
        tree node;
        int outer;
    };
    std::vector<holder> holders;
};

struct walk {
    const source &text;
    tree function; /* as it was written, or NULL for an initialiser */
    bool is_pattern;
};

bindings bind_body(const walk &subject, tree *body);
bindings bind_initialiser(const walk &subject, tree *expression);

/* Reports the statements of a function, or the decisions of an initialiser. */
void report_body(const walk &subject, bindings &bound, pp_body *body);
void report_initialiser(const walk &subject, bindings &bound, pp_body *body);

/* For a body whose tokens are not to be had: each line of its trees with a call, store or decision is
 * unknown. */
void report_unread(tree *trees, pp_body *body, const char *reason);

} // namespace pp

#endif
