/* Portable probes as GIMPLE. See Note [Portable probes]. */
#ifndef PP_GCC_PORTABLE_H
#define PP_GCC_PORTABLE_H

#include "gcc-plugin/passes/passes.h"

/* What GCC is compiling for. Only from the start of the unit on. */
pp_target pp_gcc_target();

/* An operand of inline assembly. */
inline tree pp_gcc_operand(const char *constraint, tree value)
{
    return build_tree_list(
        build_tree_list(NULL_TREE, build_string(static_cast<int>(strlen(constraint)) + 1, constraint)),
        value);
}

/* A variable of unknown size that assembly text or the runtime defines. */
tree pp_gcc_external_bytes(const char *name, symbol_visibility visibility);

/* Writes the probes of the current function. */
class pp_gcc_portable
{
public:
    explicit pp_gcc_portable(const pp_plan *plan);

    /* What must run before any of them. */
    gimple_seq prologue();

    /* One straight sequence, whose conditions have no effect yet. */
    gimple_seq build(const pp_action &action);

    /* Gives the conditions their branches, once every sequence is in a block. */
    void branch();

private:
    void add(gimple *statement);
    tree compute(tree type, tree_code code, tree a, tree b = NULL_TREE);
    tree value(pp_value of, tree type);
    tree shape();
    tree place(const pp_step &step, tree type);
    tree call(tree function, tree first, tree second = NULL_TREE, tree third = NULL_TREE);
    tree result_of(const pp_step &step);

    const pp_plan *plan;
    const pp_target target = pp_gcc_target();
    std::vector<tree> variables;
    std::vector<pp_gcc_rare_code> conditions;
    tree shape_variable = NULL_TREE;
    gimple_seq sequence = nullptr;
};

/* Has each file with portable probes get a constructor, which registers its module. */
void pp_gcc_register_constructor();

#endif
