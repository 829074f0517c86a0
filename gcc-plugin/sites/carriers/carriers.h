/* What carries sites from the front end's trees to the markers of the flow graph.
 *
 * Note [Carriers]
 *
 * A carrier is a call IFN_LAUNDER(value, cargo), where GCC's own have one argument. The constant evaluator
 * takes it for its value, so constant expressions stay valid; the folder cannot see through it; and it adds
 * no control flow that a warning could stumble on. Its *cargo* is a list of tallies, which may be filled
 * after the carrier was built, or never. A *point* carrier counts its cargo. A *fork* carrier counts its
 * cargo if the value is false, and the next cargo if it is true. A case label has its cargo in an attribute,
 * since a statement behind it would count what falls through as well.
 */
#ifndef PP_GCC_CARRIERS_H
#define PP_GCC_CARRIERS_H

#include "gcc-plugin/base/compat.h"

namespace pp
{

/* Never 0. A module's differ from those of the files that import it, and their carriers with it. */
using cargo_id = uint64_t;

/* It also stands for those of a leaf's outcomes. */
cargo_id new_cargo();

inline cargo_id outcome_cargo(cargo_id leaf, bool value)
{
    return leaf + 1 + value;
}

/* Does nothing with the cargo 0, or the tally PP_NONE. */
void add_cargo(cargo_id cargo, uint32_t tally);
const std::vector<uint32_t> &tallies_of(cargo_id cargo);

/* `truth` is 0 or 1. The result has the same value and type. */
tree carry_leaf(tree truth, cargo_id leaf, location_t location);

/* The cargo that a tree was given by carry_leaf, or 0. */
cargo_id carried_leaf(tree node);

/* A statement that counts a cargo, or one tally. */
tree carry(cargo_id cargo, location_t location);
tree carry_tally(uint32_t tally, location_t location);

/* `no_match` is the cargo of the switch's missing default. */
void carry_case(tree label, cargo_id cargo, cargo_id no_match);

/* Whether a label was given to carry_case, and if so with what. */
bool carries_case(tree label, cargo_id *cargo, cargo_id *no_match);

/* A loop's pragma must stay outermost, so a carrier goes inside it. */
tree *inside_annotations(tree *condition);

void put_before(tree *statement, tree carrier);
void put_after(tree *statement, tree carrier);

/* The start of a function's body. */
tree *entry_of(tree function);
void count_entry(tree function, tree carrier);

/* An OpenMP or OpenACC construct. Only its body may take carriers: its clauses and loops have fixed forms. */
bool is_parallel_construct(tree node);

/* The cargo of a GIMPLE statement that is a carrier, which for a fork is the first of two; else 0. */
cargo_id cargo_of(const gimple *statement);
bool is_fork(cargo_id cargo);

} // namespace pp

#endif
