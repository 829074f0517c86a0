/* Turns coverage sites into markers. */
#include "clang-pass/passes/passes.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace pp::ir
{
namespace
{

/* Expands the tallies of one function, with the steps of MC/DC. */
class TallyWriter
{
public:
    TallyWriter(Function &function, pp_unit *unit) : function(function), unit(unit) {}

    void write(Instruction *before, uint32_t tally)
    {
        if (tally == PP_NONE)
            return;
        addMarker(before, Marker::Tally, tally);
        if (const pp_mcdc_step *step = pp_unit_mcdc_step(unit, tally))
            advance(before, *step);
    }

    /* On the edges, so that falling into a case takes no outcome. */
    void writeCases(SwitchInst &jump, const Insertion &insertion)
    {
        /* Clang lists each value of a short range, and tests a long one on its way from the default. */
        DenseMap<const ConstantInt *, uint32_t> listed;
        std::vector<const CaseRange *> tested;
        for (const CaseRange &range : insertion.cases) {
            if (range.high < range.low)
                continue;
            if (range.low != range.high &&
                jump.findCaseValue(caseValue(jump, range.low)) == jump.case_default()) {
                tested.push_back(&range);
                continue;
            }
            for (APSInt value = range.low; value != range.high; ++value)
                listed[caseValue(jump, value)] = range.tally;
            listed[caseValue(jump, range.high)] = range.tally;
        }

        DenseMap<std::pair<BasicBlock *, uint32_t>, BasicBlock *> edges;
        auto edge = [&](BasicBlock *to, uint32_t tally) {
            BasicBlock *&block = edges[{to, tally}];
            if (!block) {
                block = blockLeadingTo(to, jump.getDebugLoc());
                write(block->getTerminator(), tally);
            }
            return block;
        };
        for (auto &label : jump.cases())
            label.setSuccessor(edge(label.getCaseSuccessor(), listed.lookup(label.getCaseValue())));

        BasicBlock *fallback = jump.getDefaultDest();
        BasicBlock *rest = edge(fallback, insertion.tally);
        for (const CaseRange *range : tested) {
            IRBuilder<> builder(BasicBlock::Create(jump.getContext(), "", &function, rest));
            Value *low = caseValue(jump, range->low);
            Value *span = builder.CreateSub(caseValue(jump, range->high), low);
            builder.CreateCondBr(builder.CreateICmpULE(builder.CreateSub(jump.getCondition(), low), span),
                                 edge(fallback, range->tally), rest);
            rest = builder.GetInsertBlock();
        }
        jump.setDefaultDest(rest);
    }

    void joinStretches(BasicBlock &block) const
    {
        SmallVector<Instruction *, 8> stretch;
        for (Instruction &instruction : block) {
            if (markerKind(instruction) == Marker::Tally)
                stretch.push_back(&instruction);
            else if (endsStretch(instruction))
                join(stretch);
        }
    }

private:
    static ConstantInt *caseValue(const SwitchInst &jump, const APSInt &value)
    {
        return ConstantInt::get(jump.getContext(),
                                value.extOrTrunc(jump.getCondition()->getType()->getIntegerBitWidth()));
    }

    /* As in core/plan/graph.c, a volatile access may be a planned fault. */
    static bool endsStretch(const Instruction &instruction)
    {
        if (const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction))
            return !intrinsic->willReturn() ||
                   !(intrinsic->isAssumeLikeIntrinsic() || intrinsic->doesNotAccessMemory());
        return instruction.isTerminator() || isa<CallBase>(instruction) || instruction.isVolatile() ||
               instruction.isAtomic();
    }

    void join(SmallVectorImpl<Instruction *> &stretch) const
    {
        if (stretch.size() > 1) {
            SmallVector<uint32_t, 8> tallies;
            for (const Instruction *marker : stretch)
                tallies.push_back(markedTally(*marker));
            uint32_t joined = pp_unit_join_tallies(unit, tallies.data(), tallies.size());
            stretch.front()->setOperand(0,
                                        ConstantInt::get(stretch.front()->getOperand(0)->getType(), joined));
            for (Instruction *marker : drop_begin(stretch))
                marker->eraseFromParent();
        }
        stretch.clear();
    }

    void advance(Instruction *before, const pp_mcdc_step &step)
    {
        IRBuilder<> builder(before);
        AllocaInst *&variable = decisions[step.decision];
        if (!variable)
            variable = IRBuilder<>(&function.getEntryBlock().front()).CreateAlloca(builder.getInt64Ty());
        Value *state = builder.getInt64(step.set);
        if (step.keep)
            state = builder.CreateOr(
                builder.CreateAnd(builder.CreateLoad(builder.getInt64Ty(), variable), step.keep), state);
        builder.CreateStore(state, variable);
        for (uint32_t bit = 0; bit < 64; bit++) {
            uint64_t mask = uint64_t{1} << bit;
            if (step.report & mask & step.set) {
                addMarker(before, Marker::Tally, step.first_tally + bit);
            } else if (step.report & mask & step.keep) {
                builder.SetInsertPoint(before);
                Value *decided = builder.CreateIsNotNull(builder.CreateAnd(state, mask));
                addMarker(SplitBlockAndInsertIfThen(decided, before, false), Marker::Tally,
                          step.first_tally + bit);
            }
        }
    }

    Function &function;
    pp_unit *unit;
    DenseMap<uint32_t, AllocaInst *> decisions;
};

} // namespace

void writeTallies(Function &function, pp_unit *unit, ArrayRef<Instruction *> placeholders,
                  const Placeholders &insertions)
{
    TallyWriter writer(function, unit);
    for (Instruction *placeholder : placeholders) {
        const Insertion &insertion = *insertions.lookup(placeholder);
        auto *jump = dyn_cast<SwitchInst>(placeholder->getParent()->getTerminator());
        if (insertion.kind == Insertion::Tally)
            writer.write(placeholder, insertion.tally);
        else if (insertion.kind == Insertion::Switch && jump)
            writer.writeCases(*jump, insertion);
        else if (insertion.kind == Insertion::Entry)
            writer.write(startOf(function.getEntryBlock()), insertion.tally);
    }
}

void joinTallies(Function &function, pp_unit *unit)
{
    TallyWriter writer(function, unit);
    for (BasicBlock &block : function)
        writer.joinStretches(block);
}

} // namespace pp::ir
