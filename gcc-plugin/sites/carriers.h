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

#include "gcc-plugin/compat.h"

namespace pp
{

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
tree carry_leaf(tree truth, leaf_slots slots, location_t location);

/* Whether a tree is a result of carry_leaf, and if so its slots. */
bool carries_leaf(tree node, leaf_slots *slots);

/* A statement that counts a tally. */
tree carry_tally(uint32_t tally, location_t location);

/* `no_match` is the tally of the switch's missing default, or PP_NONE. */
void carry_case(tree label, uint32_t tally, uint32_t no_match);

/* Replaces the carriers in a lowered body that has no flow graph yet. */
void lower_carriers(function *lowered);

/* Replaces each run of markers in a flow graph by one. */
void join_markers(function *lowered);

} // namespace pp

#endif
