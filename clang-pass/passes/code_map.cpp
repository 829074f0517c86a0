#include "clang-pass/passes/code_map.h"

#include <llvm/BinaryFormat/ELF.h>
#include <llvm/CodeGen/GCMetadataPrinter.h>
#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/TargetInstrInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/GCStrategy.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCSectionELF.h>
#include <llvm/MC/MCSymbolELF.h>

namespace pp::ir
{
namespace
{

constexpr const char *collectorName = "profplug";

struct ExpectedCode {
    Scopes scopes;
    LoweredFunctions functions;
} expectedCode;

/* The code generator calls by bare name what was an intrinsic, such as llvm.sin. */
bool isMovableCall(const MachineInstr &instruction)
{
    return instruction.isCall() && any_of(instruction.operands(), [](const MachineOperand &operand) {
               const auto *callee = operand.isGlobal() ? dyn_cast<Function>(operand.getGlobal()) : nullptr;
               return callee ? callee->onlyReadsMemory() || callee->hasFnAttribute(libraryAttribute)
                             : operand.isSymbol();
           });
}

bool isDivision(const MachineInstr &instruction)
{
    StringRef name = instruction.getMF()->getSubtarget().getInstrInfo()->getName(instruction.getOpcode());
    return name.contains("DIV") || name.contains("SQRT");
}

class MapWriter : public compat::PrinterHandler
{
public:
    MapWriter(AsmPrinter &printer, ExpectedCode code) : printer(printer), code(std::move(code)) {}

    void beginFunction(const MachineFunction *machine) override
    {
        auto found = code.functions.find(machine->getName());
        function = found == code.functions.end() || machine->hasBBSections() ? nullptr : &found->second;
        if (!function)
            return;
        ownPath = function->paths[nest(0, code.scopes.bodyOf(machine->getFunction()))];
        walk = {ownPath, false, false, false};
        block = nullptr;
        ranges.clear();
        located.clear();
    }

    void beginInstruction(const MachineInstr *instruction) override
    {
        if (!function || instruction->isMetaInstruction())
            return;
        if (block != instruction->getParent()) {
            const MachineBasicBlock *before = std::exchange(block, instruction->getParent());
            walk.at_target = block->pred_size() != 1 || *block->pred_begin() != before;
        }
        const char *assembly =
            instruction->isInlineAsm() ? instruction->getOperand(0).getSymbolName() : nullptr;
        if (pp_code_step(&walk, pathOf(*instruction), assembly, isMovableCall(*instruction)))
            ranges.emplace_back(label(), walk.role);
        walk.after_division = isDivision(*instruction);
    }

    void markFunctionEnd() override
    {
        end = function ? label() : nullptr;
    }

    void endFunction(const MachineFunction *machine) override
    {
        if (!function || ranges.empty())
            return;
        MCStreamer &out = *printer.OutStreamer;
        MCSymbol *start = ranges.front().first;
        const auto *group = static_cast<const MCSectionELF *>(machine->getSection())->getGroup();
        MCSection *section = printer.OutContext.getELFSection(
            PP_CODE_MAP_SECTION, ELF::SHT_PROGBITS,
            group ? ELF::SHF_LINK_ORDER | ELF::SHF_GROUP : +ELF::SHF_LINK_ORDER, 0, group,
            machine->getFunction().hasComdat(), sections++, static_cast<MCSymbolELF *>(start));

        compat::inSection(out, section, [&] {
            out.emitSymbolValue(start, sizeof(uint64_t));
            printer.emitLabelDifference(end, start, sizeof(uint32_t));
            out.emitInt32(ranges.size());
            for (uint64_t word : function->shape)
                out.emitInt64(word);
            for (auto [from, role] : ranges) {
                printer.emitLabelDifference(from, start, sizeof(uint32_t));
                out.emitInt32(role);
            }
        });
    }

    void endInstruction() override {}
    void endModule() override {}

private:
    MCSymbol *label()
    {
        MCSymbol *symbol = printer.OutContext.createTempSymbol("profplug");
        printer.OutStreamer->emitLabel(symbol);
        return symbol;
    }

    /* A scope that lowering did not meet counts as the one around it. */
    uint32_t nest(uint32_t outer, uint32_t own) const
    {
        if (!own)
            return outer;
        uint32_t parent = nest(outer, code.scopes[own].parent);
        uint32_t scope = function->nested.lookup({parent, own});
        return scope ? scope : parent;
    }

    uint32_t scopeAt(const DILocation *location)
    {
        if (!location)
            return 0;
        if (auto known = located.find(location); known != located.end())
            return known->second;
        uint32_t scope = nest(scopeAt(location->getInlinedAt()), code.scopes.scopeOf(location));
        return located[location] = scope;
    }

    uint32_t pathOf(const MachineInstr &instruction)
    {
        if (instruction.getFlag(MachineInstr::FrameSetup) || instruction.getFlag(MachineInstr::FrameDestroy))
            return ownPath;
        return instruction.getDebugLoc() ? function->paths[scopeAt(instruction.getDebugLoc())] : PP_NONE;
    }

    AsmPrinter &printer;
    ExpectedCode code;
    const LoweredFunction *function = nullptr;
    const MachineBasicBlock *block = nullptr;
    uint32_t ownPath = 0;
    unsigned sections = 0; /* labels have no names to keep them apart */
    pp_code_walk walk = {};
    std::vector<std::pair<MCSymbol *, uint32_t>> ranges;
    MCSymbol *end = nullptr;
    DenseMap<const DILocation *, uint32_t> located;
};

struct Collector : GCStrategy {
    Collector()
    {
        UsesMetadata = true;
    }
};

struct CollectorPrinter : GCMetadataPrinter {
    void beginAssembly(Module &, GCModuleInfo &, AsmPrinter &printer) override
    {
        compat::addHandler(printer, std::make_unique<MapWriter>(printer, std::move(expectedCode)));
    }
};

} // namespace

LoweredFunction loweredAs(const pp_plan &plan, DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> nested)
{
    static const pp_shape none = {};
    const pp_shape *shape = plan.shape ? plan.shape : &none;
    const auto *words = reinterpret_cast<const uint64_t *>(shape);
    std::vector<uint32_t> paths(nested.size() + 1);

    if (plan.shape)
        std::copy_n(plan.paths, paths.size(), paths.begin());
    return {{words, words + pp_code_shape_words(shape)}, std::move(paths), std::move(nested)};
}

void expectCode(Function &constructor, Scopes scopes, LoweredFunctions functions)
{
    static GCRegistry::Add<Collector> collector(collectorName, "");
    static GCMetadataPrinterRegistry::Add<CollectorPrinter> printer(collectorName, "");

    expectedCode = {std::move(scopes), std::move(functions)};
    constructor.setGC(collectorName);
}

} // namespace pp::ir
