/* The plugin's entry: takes the arguments, and wraps whatever Clang was asked to do.
 *
 * It replaces the main action because no other kind of plugin runs early enough to define a macro under -E or
 * to change the code generator's options.
 *
 * Note [Compiling in two steps]
 *
 * Under -save-temps one process writes unoptimised bitcode and another optimises it, but the passes need the
 * front end's notes. So the first process runs the passes after all, and says so in the module; the second
 * sees that, and only generates machine code.
 */
#include "clang-pass/base/compat.h"
#include "clang-pass/front/consumer.h"
#include "clang-pass/passes/pipeline.h"

#include <clang/Basic/TargetInfo.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/FrontendTool/Utils.h>
#include <clang/Lex/PreprocessorOptions.h>

namespace pp::front
{
namespace
{

bool refuse(CompilerInstance &compiler, const llvm::Twine &message)
{
    DiagnosticsEngine &diagnostics = compiler.getDiagnostics();
    diagnostics.Report(diagnostics.getCustomDiagID(DiagnosticsEngine::Error, "profplug: %0"))
        << message.str();
    return false;
}

/* Clang has overwritten it by now, so the command line is read again. */
frontend::ActionKind requestedAction(const CompilerInstance &compiler)
{
    std::vector<const char *> arguments;
    for (const std::string &argument : compiler.getCodeGenOpts().CommandLineArgs)
        arguments.push_back(argument.c_str());
    return compat::parseQuietly(arguments)->getFrontendOpts().ProgramAction;
}

bool generatesCode(frontend::ActionKind action)
{
    return action == frontend::EmitObj || action == frontend::EmitAssembly || action == frontend::EmitBC ||
           action == frontend::EmitLLVM || action == frontend::EmitLLVMOnly ||
           action == frontend::EmitCodeGenOnly;
}

pp_machine machineOf(const llvm::Triple &target)
{
    if (target.getArch() == llvm::Triple::x86_64 && !target.isX32())
        return PP_X86_64;
    bool arm = target.getArch() == llvm::Triple::aarch64 && target.getEnvironment() != llvm::Triple::GNUILP32;
    return arm ? PP_AARCH64 : PP_PORTABLE;
}

/* These depend on flags such as -mcpu, which Clang has not weighed yet when it reads a plugin's arguments. */
void measure(const ASTContext &context, pp_target &target)
{
    target.pointer_size = context.getTypeSize(context.VoidPtrTy) / context.getCharWidth();
    target.atomic_size = context.getTargetInfo().getMaxAtomicInlineWidth() / context.getCharWidth();
    target.is_big_endian = context.getTargetInfo().isBigEndian();
}

/* The only way to reach another action's protected steps. */
struct RequestedAction : WrapperFrontendAction {
    using WrapperFrontendAction::BeginInvocation;
    using WrapperFrontendAction::BeginSourceFileAction;
    using WrapperFrontendAction::CreateASTConsumer;
    using WrapperFrontendAction::EndSourceFile;
    using WrapperFrontendAction::ExecuteAction;
    using WrapperFrontendAction::PrepareToExecuteAction;
    using WrapperFrontendAction::WrappedAction;
    using WrapperFrontendAction::WrapperFrontendAction;
};

class Plugin : public PluginASTAction
{
public:
    ~Plugin() override
    {
        if (notes.unit)
            pp_unit_free(notes.unit);
        pp_options_clear(&options);
    }

    ActionType getActionType() override
    {
        return ReplaceAction;
    }

    bool ParseArgs(const CompilerInstance &instance, const std::vector<std::string> &arguments) override
    {
        auto &compiler = const_cast<CompilerInstance &>(instance);
        for (const std::string &argument : arguments) {
            std::unique_ptr<char, decltype(&free)> error(pp_options_add(&options, argument.c_str()), free);
            if (error)
                return refuse(compiler, error.get());
        }
        if (llvm::Triple(compiler.getTargetOpts().Triple).getOS() == llvm::Triple::UnknownOS)
            options.flags |= PP_FREESTANDING;
        if (const char *error = pp_options_finish(&options))
            return refuse(compiler, error);

        FrontendOptions &request = compiler.getFrontendOpts();
        if (request.Inputs.size() != 1)
            return refuse(compiler, "give clang -cc1 one file at a time");
        const FrontendInputFile &input = request.Inputs.front();
        bool wanted = !input.isFile() || !pp_is_configure_check(&options, input.getFile().str().c_str());
        if (wanted)
            compiler.getPreprocessorOpts().addMacroDef("__PROFPLUG__");
        if (wanted && options.flags & PP_FREESTANDING)
            compiler.getPreprocessorOpts().addMacroDef("__PROFPLUG_FREESTANDING__");
        request.ProgramAction = requestedAction(compiler);
        if (wanted && generatesCode(request.ProgramAction) && !prepareCodeGeneration(compiler, input))
            return false;
        std::unique_ptr<FrontendAction> action = CreateFrontendAction(compiler);
        if (!action)
            return false;
        requested = std::make_unique<RequestedAction>(std::move(action));
        return true;
    }

    std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler, StringRef file) override
    {
        if (!notes.unit)
            return synchronised().CreateASTConsumer(compiler, file);
        measure(compiler.getASTContext(), notes.target);
        std::unique_ptr<ASTConsumer> writer = compat::takeInterfaceWriter(compiler);
        std::unique_ptr<ASTConsumer> generator = synchronised().CreateASTConsumer(compiler, file);
        if (!generator)
            return nullptr;
        auto &action = static_cast<CodeGenAction &>(*requested->WrappedAction);
        return instrumentingConsumer(compiler, notes, *action.getCodeGenerator(), std::move(writer),
                                     std::move(generator));
    }

    bool PrepareToExecuteAction(CompilerInstance &compiler) override
    {
        return requested->PrepareToExecuteAction(compiler);
    }
    bool BeginInvocation(CompilerInstance &compiler) override
    {
        return synchronised().BeginInvocation(compiler);
    }
    bool BeginSourceFileAction(CompilerInstance &compiler) override
    {
        return synchronised().BeginSourceFileAction(compiler);
    }
    void ExecuteAction() override
    {
        requested->ExecuteAction();
    }
    void EndSourceFile() override
    {
        requested->EndSourceFile();
    }
    bool usesPreprocessorOnly() const override
    {
        return requested->usesPreprocessorOnly();
    }
    TranslationUnitKind getTranslationUnitKind() override
    {
        return requested->getTranslationUnitKind();
    }
    bool hasPCHSupport() const override
    {
        return requested->hasPCHSupport();
    }
    bool hasASTFileSupport() const override
    {
        return requested->hasASTFileSupport();
    }
    bool hasIRSupport() const override
    {
        return requested->hasIRSupport();
    }
    bool hasCodeCompletionSupport() const override
    {
        return requested->hasCodeCompletionSupport();
    }

private:
    RequestedAction &synchronised()
    {
        requested->setCurrentInput(getCurrentInput());
        return *requested;
    }

    bool prepareCodeGeneration(CompilerInstance &compiler, const FrontendInputFile &input)
    {
        CodeGenOptions &generation = compiler.getCodeGenOpts();
        if (input.getKind().getLanguage() == Language::LLVM_IR) {
            if (input.isFile() && ir::passesAlreadyRan(input.getFile()))
                generation.DisableLLVMPasses = true;
            return true;
        }

        llvm::Triple target(compiler.getTargetOpts().Triple);
        if (!target.isOSBinFormatELF() || (!target.isOSLinux() && !(options.flags & PP_FREESTANDING)))
            return refuse(
                compiler,
                "there is no runtime for " + target.str() +
                    "; build for Linux or for an ELF target with no system, or leave out the plugin");
        if (compat::usesLegacyPasses(generation))
            return refuse(compiler, "the legacy pass manager cannot run the plugin; "
                                    "leave out -flegacy-pass-manager");
        if (generation.EnableSegmentedStacks)
            return refuse(compiler, "probes need more stack than -fsplit-stack leaves them; leave it out");

        notes.target.machine = options.flags & PP_FREESTANDING ? PP_STATIC : machineOf(target);
        notes.unit = pp_unit_new(&options, "clang " LLVM_VERSION_STRING);
        for (const auto &[from, to] : generation.CoveragePrefixMap)
            pp_unit_map_prefix(notes.unit, from.c_str(), to.c_str());
        notes.tracksLines = (options.flags & PP_ANY_POLICY) && compat::trackLines(generation);
        notes.firstOfTwoSteps = generation.DisableLLVMPasses;
        auto action = compiler.getFrontendOpts().ProgramAction;
        notes.generatesCode =
            pp_has_assembly(&notes.target) &&
            (action == clang::frontend::EmitObj || action == clang::frontend::EmitAssembly) &&
            !generation.PrepareForLTO && !generation.PrepareForThinLTO && !generation.DisableIntegratedAS;
        generation.DisableLLVMPasses = false;
        generation.ClearASTBeforeBackend = false; /* Notes::calleeName reads it */
        compat::addPasses(generation, [this](llvm::PassBuilder &builder) { ir::addPasses(builder, notes); });
        return true;
    }

    pp_options options = {};
    Notes notes;
    std::unique_ptr<RequestedAction> requested;
};

const FrontendPluginRegistry::Add<Plugin> registration("profplug", "exact profiles and coverage");

} // namespace
} // namespace pp::front
