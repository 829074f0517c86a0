/* What the C and C++ front ends can tell about a body as it was written. */
#ifndef PP_GCC_SOURCE_H
#define PP_GCC_SOURCE_H

#include "gcc-plugin/sites/carriers/carriers.h"
#include "gcc-plugin/sites/tokens/decisions.h"

namespace pp
{

enum class truth { never, always, varies };

/* What the C parser found in a guard: a constant, or a leaf that is now carried. */
struct guarded_leaf {
    truth value;
    leaf_slots slots;
};

struct source {
    explicit source(std::vector<token> all)
        : tokens(std::move(all)), statements(tokens), decisions(tokens, statements)
    {
    }
    source(const source &) = delete;

    token_list tokens;
    outline statements;
    decision_list decisions;

    /* C only. See Note [Guards]. */
    std::unordered_map<int, guarded_leaf> guarded_leaves; /* by term */
    std::unordered_map<unsigned, int> guarded_decisions;  /* by the first slot of any of its leaves */
};

/* C. */
void c_prepare_guards();

/* Reads the body that the parser is about to, if it is `wanted`. A nested function is part of its parent. */
void c_read_body(bool wanted);
std::shared_ptr<const source> c_current_source();
truth c_constant_truth(tree condition);

/* C++. Both read what was just parsed, and return NULL if they cannot. A template's source is kept for its
 * instantiations. */
std::shared_ptr<const source> cxx_body_source(tree function, bool is_template);
std::shared_ptr<const source> cxx_declarator_source(tree variable_or_field);

/* See Note [Folded initialisers]. */
void cxx_remember_originals(tree variable);
void cxx_restore_original(tree *expression, tree variable); /* the one it initialises, or NULL */
void cxx_mark_originals();                                  /* for the garbage collector */

} // namespace pp

#endif
