/* Which conditions are constants. That must not depend on how much the front end has folded. */
#ifndef PP_GCC_CONSTANTS_H
#define PP_GCC_CONSTANTS_H

#include "gcc-plugin/sites/walk/source.h"

namespace pp
{

/* The value of an integer or a condition as an INTEGER_CST, or NULL if the compiler cannot work it out. */
tree constant_value(tree expression, bool is_pattern);

/* PP_UNSETTLED if it looks like a constant in each instantiation of the pattern. */
pp_truth truth_of(tree condition, bool is_pattern);

/* Tells the names of what only exists at run time: locals by those that it was given, and others by a
 * look-up. */
class run_time_names
{
public:
    void declare(tree variable);

    /* Whether an expression names any of them where it is evaluated. */
    bool occur_in(const source &text, range expression) const;

    /* Whether a leaf that the C parser has folded is a condition all the same, as `u >= 0` for an unsigned u.
     */
    bool are_tested_by(const source &text, range leaf) const;

private:
    bool holds(const token_list &tokens, int at) const;

    std::unordered_map<std::string, tree> locals;
};

} // namespace pp

#endif
