/* The passes, and what they share. */
#ifndef PP_CLANG_PASSES_H
#define PP_CLANG_PASSES_H

#include "clang-pass/passes/code_map.h"
#include "clang-pass/passes/markers.h"
#include "clang-pass/passes/scopes.h"

namespace pp::ir
{

/* Attributes that live from one pass to another. None reaches the output. */
constexpr StringLiteral reentersAttribute = "profplug-reenters"; /* Note [Self calls that become loops] */
constexpr StringLiteral loweredAttribute = "profplug-lowered";   /* of a function */
constexpr StringLiteral typeAttribute = "profplug-type";         /* of a call: the id of what it allocates */
constexpr StringLiteral noMergeAttribute = "profplug-nomerge"; /* of a call whose nomerge is not the user's */

constexpr StringLiteral resumeFunction = "__profplug_resume";
constexpr StringLiteral captureFunction = "profplug_capture";

struct State {
    explicit State(const Notes &notes)
        : notes(notes), profiled(pp_unit_options(notes.unit)->flags & PP_ANY_POLICY)
    {
    }

    const Notes &notes;
    const bool profiled; /* there may be scopes */
    const bool mapsCode = profiled && notes.generatesCode;
    Scopes scopes;
    LoweredFunctions lowered;
    pp_purity *purity = pp_purity_new(); /* until finishModule() */
    GlobalVariable *unitState = nullptr;
};

/* mark.cpp: turns the front end's insertions into markers and scopes. */
void markModule(Module &module, State &state);

/* Each insertion, by the assumption that holds its place: see Note [Markers that constant evaluation cannot
 * see].
 */
using Placeholders = DenseMap<const Instruction *, const Insertion *>;

/* mark_tallies.cpp. Joining leaves one marker for each stretch that no call interrupts. */
void writeTallies(Function &function, pp_unit *unit, ArrayRef<Instruction *> placeholders,
                  const Placeholders &insertions);
void joinTallies(Function &function, pp_unit *unit);

/* mark_scopes.cpp. `centre` is 0 if the function is none. */
void writeScopes(Function &function, State &state, const Placeholders &insertions, uint64_t centre,
                 bool reenters);

/* tail_calls.cpp */
bool eliminateSelfCalls(Function &function, State &state, FunctionAnalysisManager &analyses);

/* calls.cpp: the `call` of a pp_event. */
uint32_t describeCall(const CallBase &call, const State &state);

/* See Note [Types that wrappers allocate]. */
void announceType(Instruction &call, uint32_t type);

/* lower.cpp: replaces the markers with probes, unless that was done already. */
bool lowerFunction(Function &function, State &state, FunctionAnalysisManager &analyses, bool optimise);

/* actions.cpp. The handles of blocks and events are the blocks and instructions themselves. */
using Edge = std::pair<BasicBlock *, BasicBlock *>;
void carryOut(Function &function, State &state, const pp_plan &plan);

/* heap_use.cpp, once every function is lowered. */
void watchHeap(Module &module);

/* module.cpp */
CallInst *callRuntime(IRBuilder<> &builder, StringRef name, Type *result, ArrayRef<Value *> arguments);
void resumeInParallelRegions(Module &module);
GlobalVariable *unitState(Module &module, State &state);
void finishModule(Module &module, State &state);

} // namespace pp::ir

#endif
