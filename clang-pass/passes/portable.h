/* Portable probes as LLVM IR, and what their module needs. See Note [Portable probes]. */
#ifndef PP_CLANG_PORTABLE_H
#define PP_CLANG_PORTABLE_H

#include "clang-pass/passes/passes.h"

namespace pp::ir
{

/* Writes the probes of one function, where the builder stands. `variables` are as pp_portable_variables()
 * lists them. */
class StepWriter
{
public:
    StepWriter(IRBuilder<> &builder, State &state, const pp_plan &plan,
               const std::vector<AllocaInst *> &variables)
        : builder(builder), state(state), plan(plan), variables(variables)
    {
    }

    void write(const pp_action &action);

    /* Gives the conditions their branches, once every probe is written. */
    void branch();

private:
    struct Condition {
        Instruction *test, *last; /* of what depends on it */
    };

    Constant *symbol(pp_value_kind kind);
    Value *value(pp_value of, Type *type);
    Value *place(const pp_step &step);
    Value *resultOf(const pp_step &step, Type *type);

    IRBuilder<> &builder;
    State &state;
    const pp_plan &plan;
    const std::vector<AllocaInst *> &variables;
    std::vector<Condition> conditions;
    GlobalVariable *shape = nullptr;
};

void addPortableConstructor(Module &module);

/* The counts of freestanding code, their entry in the index, and the description. */
void addStaticUnit(Module &module, State &state);

} // namespace pp::ir

#endif
