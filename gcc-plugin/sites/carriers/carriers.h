/* What carries sites from the front end's trees to the markers of the flow graph.
 *
 * Note [Carriers]
 *
 * A carrier is a call IFN_LAUNDER(value, slot), where GCC's own have one argument. The constant evaluator
 * takes it for its value, so constant expressions stay valid; the folder cannot see through it; and it adds
 * no control flow that a warning could stumble on. A slot is a list of tallies, which may be filled after
 * its carrier was built, or never. A *point* carrier counts its slot. A *fork* carrier counts its slot if the
 * value is false, and the next slot if it is true. A case label carries its tallies in an attribute, since
 * a statement behind it would count what falls through as well.
 */
#ifndef PP_GCC_CARRIERS_H
#define PP_GCC_CARRIERS_H

#include "gcc-plugin/base/compat.h"

namespace pp
{

struct slot {
    bool forks;
    std::vector<uint32_t> tallies;
};

/* The slots of a leaf condition. */
struct leaf_slots {
    unsigned start;
    unsigned outcome(bool value) const
    {
        return start + 1 + value;
    }
};

leaf_slots new_leaf_slots();
void add_to_slot(unsigned slot, uint32_t tally);

/* `truth` is 0 or 1. The result has the same value and type. */
tree carry_leaf(tree truth, leaf_slots leaf, location_t location);

/* Whether a tree is a result of carry_leaf, and if so its slots. */
bool carries_leaf(tree node, leaf_slots *leaf);

bool has_carrier(tree expression);

/* A statement that counts a tally. */
tree carry_tally(uint32_t tally, location_t location);

/* `no_match` is the tally of the switch's missing default, or PP_NONE. */
void carry_case(tree label, uint32_t tally, uint32_t no_match);

/* A loop's pragma must stay outermost, so a carrier goes inside it. */
tree *inside_annotations(tree *condition);

/* Replaces a condition by its carrier. */
leaf_slots put_carrier(tree *condition, location_t location);

void put_before(tree *statement, tree carrier);
void count_entry(tree function, uint32_t tally);

/* An OpenMP or OpenACC construct. Only its body may take carriers: its clauses and loops have fixed forms. */
bool is_parallel_construct(tree node);

/* The slot of a GIMPLE statement that is a carrier, which for a fork is the first of two; else NULL. */
const slot *slots_of(const gimple *statement);

/* Whether a label was given to carry_case, and if so with what. */
bool carries_case(tree label, uint32_t *tally, uint32_t *no_match);

} // namespace pp

#endif
