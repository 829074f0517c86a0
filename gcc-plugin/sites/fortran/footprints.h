/* Finds the signposts in the trees of a procedure, and puts carriers in their place. See Note [Signposts]. */
#ifndef PP_GCC_FORTRAN_FOOTPRINTS_H
#define PP_GCC_FORTRAN_FOOTPRINTS_H

#include "gcc-plugin/sites/fortran/signposts.h"

namespace pp::fortran
{

/* The test in the trees that leads straight to a signpost or a jump. */
struct guard {
    tree test = NULL_TREE; /* a COND_EXPR or SWITCH_EXPR; NULL if there is none */
    pp_truth passes = PP_ALWAYS;
    tree *otherwise = nullptr; /* the other arm of a COND_EXPR */
};

struct jump {
    tree *at;
    uint32_t label; /* of the statement that it goes to; 0 for a label that the compiler made */
    guard guarded;
};

/* What the trees hold of one statement. */
struct footprint {
    tree *at[ROLE_COUNT] = {}; /* NULL where the signpost is missing */
    tree binding = NULL_TREE;  /* the BIND_EXPR around its start */
    guard arm_guard;
    std::vector<jump> jumps; /* between its start and the next signpost */
};

class footprints
{
public:
    /* Takes the signposts out of the trees. */
    footprints(tree walked, const signposts &all);

    /* It is empty if the trees hold nothing of the statement. */
    const footprint &operator[](int index) const;

    /* `none` if the trees have no signposts. */
    int first_statement() const;

    /* Each does nothing for PP_NONE. What is put at one place runs in the order in which it was put. */
    void count(tree *at, uint32_t tally, location_t location);

    /* Counts the times that a construct is passed from its start to its end, and by none of the `detours`. */
    void count_straight_through(const footprint &construct, const std::vector<tree *> &detours,
                                std::initializer_list<uint32_t> tallies, location_t location);

    /* Makes the changes. */
    void finish();

private:
    void walk(tree *node);
    bool visit(tree *node);
    void visit_label(tree *node);
    void visit_if(tree node);
    void visit_switch(tree node);

    tree function;
    const signposts &planted;
    std::map<int, footprint> found;
    std::vector<std::pair<tree *, tree>> insertions;

    /* Only during the walk */
    hash_set<tree> *visited = nullptr;
    tree binding = NULL_TREE;
    guard pending;
    footprint *started = nullptr;
    tree selection = NULL_TREE;     /* the innermost SWITCH_EXPR */
    tree selected_case = NULL_TREE; /* if its selector is constant */
};

} // namespace pp::fortran

#endif
