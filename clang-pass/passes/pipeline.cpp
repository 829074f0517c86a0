#include "clang-pass/passes/pipeline.h"

#include "clang-pass/passes/passes.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Support/MemoryBuffer.h>

namespace pp::ir
{
namespace
{

constexpr StringLiteral passesRan = "profplug.passes-ran";

/* A pass that runs a function, which says whether it changed anything. It runs on optnone functions too. */
template <class Unit> struct Step : PassInfoMixin<Step<Unit>> {
    explicit Step(std::function<bool(Unit &, AnalysisManager<Unit> &)> work) : work(std::move(work)) {}

    PreservedAnalyses run(Unit &unit, AnalysisManager<Unit> &analyses)
    {
        return work(unit, analyses) ? PreservedAnalyses::none() : PreservedAnalyses::all();
    }

    static bool isRequired()
    {
        return true;
    }

    std::function<bool(Unit &, AnalysisManager<Unit> &)> work;
};

} // namespace

void addPasses(PassBuilder &builder, const Notes &notes)
{
    auto state = std::make_shared<State>(notes);

    builder.registerPipelineStartEPCallback([state](ModulePassManager &passes, OptimizationLevel) {
        passes.addPass(Step<Module>([state](Module &module, ModuleAnalysisManager &) {
            markModule(module, *state);
            return true;
        }));
    });

    /* One of these points comes just before LLVM's own elimination of tail recursion. */
    builder.registerPeepholeEPCallback([state](FunctionPassManager &passes, OptimizationLevel) {
        passes.addPass(Step<Function>([state](Function &function, FunctionAnalysisManager &analyses) {
            return eliminateSelfCalls(function, *state, analyses);
        }));
    });

    /* Inlining is over, and a counter that has left its loop no longer stops the vectoriser. At -O0 this
     * point comes before coroutines are split. */
    builder.registerVectorizerStartEPCallback([state](FunctionPassManager &passes, OptimizationLevel level) {
        if (level != OptimizationLevel::O0)
            passes.addPass(Step<Function>([state](Function &function, FunctionAnalysisManager &analyses) {
                return lowerFunction(function, *state, analyses, true);
            }));
    });

    /* Every pipeline passes here, ThinLTO's first half included, so no marker reaches the linker. */
    builder.registerOptimizerLastEPCallback(
        [state](ModulePassManager &passes, OptimizationLevel level, auto...) {
            passes.addPass(Step<Module>([state, level](Module &module, ModuleAnalysisManager &analyses) {
                auto &inner = analyses.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager();
                for (Function &function : module)
                    lowerFunction(function, *state, inner, level != OptimizationLevel::O0);
                if (pp_unit_options(state->notes.unit)->flags & PP_HEAP_USE)
                    watchHeap(module);
                finishModule(module, *state);
                if (state->notes.firstOfTwoSteps)
                    module.getOrInsertNamedMetadata(passesRan);
                return true;
            }));
        });
}

bool passesAlreadyRan(StringRef path)
{
    auto bytes = MemoryBuffer::getFile(path);
    if (!bytes)
        return false;
    LLVMContext context;
    auto module = getLazyBitcodeModule(**bytes, context);
    if (module)
        return (*module)->getNamedMetadata(passesRan) != nullptr;
    consumeError(module.takeError());
    return false;
}

} // namespace pp::ir
