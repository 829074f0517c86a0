/* Everything that differs between the versions of Clang and LLVM. */
#ifndef PP_CLANG_COMPAT_H
#define PP_CLANG_COMPAT_H

#include <clang/AST/ASTContext.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Frontend/CompilerInstance.h>
#include <llvm/CodeGen/AsmPrinter.h>
#include <llvm/CodeGen/AsmPrinterHandler.h>
#include <llvm/CodeGen/DebugHandlerBase.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/Instructions.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/Passes/PassBuilder.h>

#if LLVM_VERSION_MAJOR < 18
#include <dlfcn.h>
#include <llvm/Passes/PassPlugin.h>
#else
#include <clang/Serialization/ASTWriter.h>
#endif

namespace pp::compat
{

#if LLVM_VERSION_MAJOR < 19
using ExternalDeclaration = clang::VarDecl;
#else
using ExternalDeclaration = clang::DeclaratorDecl;
#endif

/* Reads the arguments of clang -cc1, whose faults were already reported. */
inline std::unique_ptr<clang::CompilerInvocation> parseQuietly(llvm::ArrayRef<const char *> arguments)
{
#if LLVM_VERSION_MAJOR < 21
    auto *options = new clang::DiagnosticOptions;
#else
    clang::DiagnosticOptions options;
#endif
    clang::DiagnosticsEngine quiet(new clang::DiagnosticIDs, options, new clang::IgnoringDiagConsumer);
    auto invocation = std::make_unique<clang::CompilerInvocation>();
    clang::CompilerInvocation::CreateFromArgs(*invocation, arguments, quiet);
    return invocation;
}

inline clang::CompoundStmt *compound(clang::ASTContext &context, llvm::ArrayRef<clang::Stmt *> body,
                                     clang::SourceRange braces,
                                     [[maybe_unused]] const clang::CompoundStmt *original = nullptr)
{
#if LLVM_VERSION_MAJOR < 15
    return clang::CompoundStmt::Create(context, body, braces.getBegin(), braces.getEnd());
#else
    clang::FPOptionsOverride pragmas;
    if (original && original->hasStoredFPFeatures())
        pragmas = original->getStoredFPFeatures();
    return clang::CompoundStmt::Create(context, body, pragmas, braces.getBegin(), braces.getEnd());
#endif
}

inline clang::QualType variableArray(clang::ASTContext &context, clang::Expr *length)
{
#if LLVM_VERSION_MAJOR < 18
    return context.getVariableArrayType(context.CharTy, length, clang::ArrayType::Normal, 0, {});
#elif LLVM_VERSION_MAJOR < 21
    return context.getVariableArrayType(context.CharTy, length, clang::ArraySizeModifier::Normal, 0, {});
#else
    return context.getVariableArrayType(context.CharTy, length, clang::ArraySizeModifier::Normal, 0);
#endif
}

/* Has Clang give instructions their lines, as it does for remarks, but emit no debug information. False if
 * the user has asked for that or more. */
inline bool trackLines(clang::CodeGenOptions &generation)
{
    using Kind = decltype(generation.getDebugInfo());
    if (generation.getDebugInfo() != Kind::NoDebugInfo)
        return false;
    generation.setDebugInfo(Kind::LocTrackingOnly);
    return true;
}

inline bool runsOnlyAtCompileTime(const clang::FunctionDecl *function)
{
#if LLVM_VERSION_MAJOR < 17
    return function->isConsteval();
#else
    return function->isImmediateFunction();
#endif
}

/* Whether `break label;` is allowed, as in C2y. */
inline bool hasNamedLoops([[maybe_unused]] const clang::LangOptions &language)
{
#if LLVM_VERSION_MAJOR < 22
    return false;
#else
    return language.NamedLoops;
#endif
}

/* The loop or switch that a break or continue names; else null. */
inline const clang::Stmt *namedTarget([[maybe_unused]] const clang::Stmt *statement)
{
#if LLVM_VERSION_MAJOR < 22
    return nullptr;
#else
    const auto *jump = llvm::dyn_cast<clang::LoopControlStmt>(statement);
    return jump && jump->hasLabelTarget() ? jump->getNamedLoopOrSwitch() : nullptr;
#endif
}

/* Where a use of a default member initialiser or argument holds the expression, or null if it reads the
 * declaration's own. */
template <class Use> clang::Stmt **ownInitialiser([[maybe_unused]] Use *use)
{
#if LLVM_VERSION_MAJOR < 16
    return nullptr;
#else
    return use->hasRewrittenInit() ? reinterpret_cast<clang::Stmt **>(use + 1) : nullptr;
#endif
}

/* Takes the writing of a C++ module's interface away from the code generator, which would write it after the
 * tree was edited. Null if no interface is wanted. */
inline std::unique_ptr<clang::ASTConsumer>
takeInterfaceWriter([[maybe_unused]] clang::CompilerInstance &compiler)
{
#if LLVM_VERSION_MAJOR < 19
    return nullptr;
#else
    clang::FrontendOptions &options = compiler.getFrontendOpts();
    if (!options.GenReducedBMI || options.ModuleOutputPath.empty())
        return nullptr;
    options.GenReducedBMI = false;
    return std::make_unique<clang::ReducedBMIGenerator>(compiler.getPreprocessor(), compiler.getModuleCache(),
                                                        options.ModuleOutputPath
#if LLVM_VERSION_MAJOR >= 22
                                                        ,
                                                        compiler.getCodeGenOpts()
#endif
    );
#endif
}

inline llvm::PointerType *pointerTo(llvm::Type *type)
{
#if LLVM_VERSION_MAJOR < 17
    return type->getPointerTo();
#else
    return llvm::PointerType::getUnqual(type->getContext());
#endif
}

inline llvm::PointerType *bytePointer(llvm::LLVMContext &context)
{
    return pointerTo(llvm::Type::getInt8Ty(context));
}

/* Takes back what `const` or `pure` promised, from a function or a call. */
template <class FunctionOrCall> void allowSideEffects(FunctionOrCall &code)
{
#if LLVM_VERSION_MAJOR < 16
    code.removeFnAttr(llvm::Attribute::ReadNone);
    code.removeFnAttr(llvm::Attribute::ReadOnly);
    code.removeFnAttr(llvm::Attribute::ArgMemOnly);
#else
    code.removeFnAttr(llvm::Attribute::Memory);
#endif
}

inline bool usesLegacyPasses([[maybe_unused]] const clang::CodeGenOptions &options)
{
#if LLVM_VERSION_MAJOR < 15
    return options.LegacyPassManager;
#else
    return false;
#endif
}

inline std::function<void(llvm::PassBuilder &)> &passRegistrar()
{
    static std::function<void(llvm::PassBuilder &)> registrar;
    return registrar;
}

/* Has Clang call `registrar` as it builds its pipeline. */
inline void addPasses(clang::CodeGenOptions &options, std::function<void(llvm::PassBuilder &)> registrar)
{
    passRegistrar() = std::move(registrar);
#if LLVM_VERSION_MAJOR < 18
    Dl_info self;
    dladdr(reinterpret_cast<void *>(&passRegistrar), &self);
    options.PassPlugins.emplace_back(self.dli_fname);
#else
    options.PassBuilderCallbacks.push_back(passRegistrar());
#endif
}

struct PrinterHandler : llvm::AsmPrinterHandler {
#if LLVM_VERSION_MAJOR < 19
    void setSymbolSize(const llvm::MCSymbol *, uint64_t) override {}
#elif LLVM_VERSION_MAJOR == 19
    virtual void beginInstruction(const llvm::MachineInstr *) = 0;
    virtual void endInstruction() = 0;
#endif
};

#if LLVM_VERSION_MAJOR == 19
/* LLVM 19 shows instructions only to the handlers of debug information. Without its printer, this one does
 * none of their other work. */
class InstructionRelay : public llvm::DebugHandlerBase
{
public:
    InstructionRelay(llvm::AsmPrinter &printer, PrinterHandler &handler)
        : DebugHandlerBase(&printer), handler(handler)
    {
        Asm = nullptr;
    }

    void beginInstruction(const llvm::MachineInstr *instruction) override
    {
        handler.beginInstruction(instruction);
    }

    void endInstruction() override {}
    void endModule() override {}

private:
    void beginFunctionImpl(const llvm::MachineFunction *) override {}
    void endFunctionImpl(const llvm::MachineFunction *) override {}

    PrinterHandler &handler;
};
#endif

inline void addHandler(llvm::AsmPrinter &printer, std::unique_ptr<PrinterHandler> handler)
{
#if LLVM_VERSION_MAJOR < 19
    printer.addAsmPrinterHandler({std::move(handler), "profplug", "Code maps", "profplug", "profplug"});
#else
#if LLVM_VERSION_MAJOR == 19
    printer.addDebugHandler(std::make_unique<InstructionRelay>(printer, *handler));
#endif
    printer.addAsmPrinterHandler(std::move(handler));
#endif
}

inline void inSection(llvm::MCStreamer &out, llvm::MCSection *section, llvm::function_ref<void()> write)
{
#if LLVM_VERSION_MAJOR < 15
    out.PushSection();
    out.SwitchSection(section);
    write();
    out.PopSection();
#else
    out.pushSection();
    out.switchSection(section);
    write();
    out.popSection();
#endif
}

} // namespace pp::compat

#if LLVM_VERSION_MAJOR < 18
extern "C" __attribute__((visibility("default"), used)) inline llvm::PassPluginLibraryInfo
llvmGetPassPluginInfo()
{
    return {LLVM_PLUGIN_API_VERSION, "profplug", PP_VERSION,
            [](llvm::PassBuilder &builder) { pp::compat::passRegistrar()(builder); }};
}
#endif

#endif
