/* Carries out a plan of core/plan/graph.h. */
#include "clang-pass/passes/portable.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace pp::ir
{
namespace
{

/* Finds, before any code is added, the instruction that each action goes in front of. */
class Anchors
{
public:
    explicit Anchors(Function &function)
    {
        for (BasicBlock &block : function)
            if (auto *invoke = dyn_cast<InvokeInst>(block.getTerminator()))
                returnsTo[invoke] = invoke->getNormalDest();
    }

    Instruction *find(const pp_action &action)
    {
        auto *block = static_cast<BasicBlock *>(action.handle);
        auto *event = static_cast<Instruction *>(action.handle);
        switch (action.anchor) {
        case PP_AT_START:
            return startOf(*block);
        case PP_BEFORE_EVENT:
            return event;
        case PP_AFTER_EVENT:
            if (auto *invoke = dyn_cast<InvokeInst>(event))
                return onEdge({invoke->getParent(), returnsTo.lookup(invoke)});
            return event->getNextNode();
        case PP_ON_EDGE:
            return onEdge(*static_cast<Edge *>(action.handle));
        }
        llvm_unreachable("no such anchor");
    }

    /* Among actions in front of one instruction, the lower rank goes first. */
    static int rank(const pp_action &action)
    {
        return action.anchor == PP_AT_START       ? 0
               : action.anchor == PP_AFTER_EVENT  ? 1
               : action.anchor == PP_BEFORE_EVENT ? 2
                                                  : 3;
    }

private:
    Instruction *onEdge(Edge edge)
    {
        BasicBlock *&middle = split[edge];
        if (middle)
            return middle->getTerminator();
        auto [from, to] = edge;
        middle = blockLeadingTo(to, from->getTerminator()->getDebugLoc());
        from->getTerminator()->replaceSuccessorWith(to, middle);
        for (PHINode &phi : to->phis()) {
            /* A switch has an entry for each of its cases. */
            phi.setIncomingBlock(phi.getBasicBlockIndex(from), middle);
            while (phi.getBasicBlockIndex(from) >= 0)
                phi.removeIncomingValue(from);
        }
        if (MDNode *hints = from->getTerminator()->getMetadata(LLVMContext::MD_loop))
            middle->getTerminator()->setMetadata(LLVMContext::MD_loop, hints);
        return middle->getTerminator();
    }

    DenseMap<Edge, BasicBlock *> split;
    DenseMap<const InvokeInst *, BasicBlock *> returnsTo;
};

/* LLVM copies each operand of a probe, and joins the copies of one value in time that grows with the square
 * of their number. So a variable with thousands of uses is loaded for each. Returns whether this is one. */
bool keepInMemory(AllocaInst *variable)
{
    constexpr unsigned manyUses = 3000;
    if (!variable->hasNUsesOrMore(manyUses))
        return false;
    for (User *user : variable->users())
        if (auto *load = dyn_cast<LoadInst>(user))
            load->setVolatile(true);
    return true;
}

class ActionWriter
{
public:
    ActionWriter(Function &function, State &state, const pp_plan &plan)
        : function(function), state(state), plan(plan), builder(&function.getEntryBlock().front())
    {
        for (uint8_t size : variableSizes())
            variables.push_back(builder.CreateAlloca(builder.getIntNTy(8 * size)));
        builder.SetInsertPoint(startOf(function.getEntryBlock()));
        builder.SetCurrentDebugLocation({});
        for (uint32_t i = 0; i < plan.variables; i++)
            set(i, Constant::getNullValue(variables[i]->getAllocatedType()));
    }

    void write(const pp_action &action, Instruction *before)
    {
        /* A marker's location is of no use to a debugger. */
        const Instruction *neighbour = before;
        while (markerKind(*neighbour) != Marker::None)
            neighbour = neighbour->getNextNode();
        builder.SetInsertPoint(before);
        builder.SetCurrentDebugLocation(neighbour->getDebugLoc());

        if (!pp_has_assembly(&state.notes.target))
            return steps.write(action);
        switch (action.operation) {
        case PP_CLEAR:
            return set(action.a, builder.getInt64(0));
        case PP_INCREMENT:
            return set(action.a, builder.CreateAdd(get(action.a), builder.getInt64(1)));
        case PP_ACCUMULATE:
            return set(action.a, builder.CreateAdd(get(action.a), get(action.b)));
        default:
            return probe(action);
        }
    }

    void finish()
    {
        steps.branch();
        if (variables.empty() || function.hasOptNone())
            return;
        erase_if(variables, keepInMemory);
        DominatorTree dominators(function);
        PromoteMemToReg(variables, dominators);
    }

private:
    std::vector<uint8_t> variableSizes() const
    {
        uint32_t count = plan.variables;
        if (pp_has_assembly(&state.notes.target))
            return std::vector<uint8_t>(count, sizeof(uint64_t)); // NOLINT(modernize-return-braced-init-list)
        std::unique_ptr<uint8_t, decltype(&free)> sizes(
            pp_portable_variables(&state.notes.target, &plan, &count), free);
        return {sizes.get(), sizes.get() + count};
    }

    Value *get(uint32_t variable)
    {
        if (variable == PP_OPERAND_STATE || variable == PP_OPERAND_STATE_ADDRESS)
            return unitState(*function.getParent(), state);
        return builder.CreateLoad(builder.getInt64Ty(), variables[variable]);
    }

    void set(uint32_t variable, Value *value)
    {
        builder.CreateStore(value, variables[variable]);
    }

    void probe(const pp_action &action)
    {
        pp_probe probe = pp_probe_for(state.notes.target.machine, PP_LLVM_ASM, &plan, &action);
        std::unique_ptr<char, decltype(&free)> text(probe.text, free);
        std::string constraints;
        SmallVector<Value *, PP_PROBE_MAX_OPERANDS> inputs;
        SmallVector<Type *, PP_PROBE_MAX_OPERANDS> inputTypes,
            outputTypes(probe.output_count, builder.getInt64Ty());
        for (unsigned i = 0; i < probe.output_count; i++)
            constraints += "=&r,";
        for (unsigned i = 0; i < probe.input_count; i++) {
            constraints += probe.inputs[i] == PP_OPERAND_STATE ? "*m," : "r,";
            inputTypes.push_back(inputs.emplace_back(get(probe.inputs[i]))->getType());
        }
        for (const char *const *name = probe.clobbers; *name; name++)
            constraints += std::string("~{") + *name + "},";
        constraints += state.notes.target.machine == PP_X86_64 ? "~{flags}" : "~{cc}";

        Type *result = outputTypes.empty()       ? builder.getVoidTy()
                       : outputTypes.size() == 1 ? outputTypes.front()
                                                 : StructType::get(function.getContext(), outputTypes);
        auto *type = FunctionType::get(result, inputTypes, false);
        CallInst *call =
            builder.CreateCall(type, InlineAsm::get(type, text.get(), constraints, true), inputs);
        for (unsigned i = 0; i < probe.input_count; i++)
            if (probe.inputs[i] == PP_OPERAND_STATE)
                call->addParamAttr(i, Attribute::get(function.getContext(), Attribute::ElementType,
                                                     state.unitState->getValueType()));
        call->setOnlyAccessesInaccessibleMemory();
        call->setDoesNotThrow();
        call->addFnAttr(Attribute::WillReturn);
        for (unsigned i = 0; i < probe.output_count; i++)
            if (probe.outputs[i] != PP_OPERAND_SCRATCH)
                set(probe.outputs[i], result->isStructTy() ? builder.CreateExtractValue(call, i) : call);
    }

    Function &function;
    State &state;
    const pp_plan &plan;
    IRBuilder<> builder;
    std::vector<AllocaInst *> variables;
    StepWriter steps{builder, state, plan, variables};
};

} // namespace

void carryOut(Function &function, State &state, const pp_plan &plan)
{
    if (!plan.count)
        return;
    Anchors anchors(function);
    std::vector<std::pair<const pp_action *, Instruction *>> steps;
    steps.reserve(plan.count);
    for (const pp_action &action : make_range(plan.actions, plan.actions + plan.count))
        steps.emplace_back(&action, anchors.find(action));
    stable_sort(steps, [](const auto &one, const auto &other) {
        return Anchors::rank(*one.first) < Anchors::rank(*other.first);
    });

    ActionWriter writer(function, state, plan);
    for (const auto &[action, before] : steps)
        writer.write(*action, before);
    writer.finish();
}

} // namespace pp::ir
