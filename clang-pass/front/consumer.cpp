/* Holds every declaration back from the code generator until the file is parsed. The tree is edited in
 * between, so no diagnostic, instantiation or constant expression ever depends on a marker. */
#include "clang-pass/front/consumer.h"

#include "clang-pass/front/bodies.h"
#include "clang-pass/front/names.h"

#include <clang/Frontend/MultiplexConsumer.h>

namespace pp::front
{
namespace
{

using Consumers = std::vector<std::unique_ptr<ASTConsumer>>;

Consumers consumers(std::unique_ptr<ASTConsumer> first, std::unique_ptr<ASTConsumer> second = nullptr)
{
    Consumers list;
    list.push_back(std::move(first));
    if (second)
        list.push_back(std::move(second));
    return list;
}

class DelayingConsumer : public MultiplexConsumer
{
public:
    DelayingConsumer(std::unique_ptr<ASTConsumer> next, std::function<void()> edit)
        : MultiplexConsumer(consumers(std::move(next))), edit(std::move(edit))
    {
    }

    void HandleTranslationUnit(ASTContext &context) override
    {
        if (!context.getDiagnostics().hasErrorOccurred()) {
            edit();
            released = true;
            for (const std::function<void()> &call : held)
                call();
        }
        MultiplexConsumer::HandleTranslationUnit(context);
    }

    bool HandleTopLevelDecl(DeclGroupRef group) override
    {
        hold([this, group] { MultiplexConsumer::HandleTopLevelDecl(group); });
        return true;
    }

#define PP_HOLD(Method, Argument)                                                                            \
    void Method(Argument argument) override                                                                  \
    {                                                                                                        \
        hold([this, argument] { MultiplexConsumer::Method(argument); });                                     \
    }
    PP_HOLD(CompleteExternalDeclaration, compat::ExternalDeclaration *)
    PP_HOLD(CompleteTentativeDefinition, VarDecl *)
    PP_HOLD(HandleCXXImplicitFunctionInstantiation, FunctionDecl *)
    PP_HOLD(HandleCXXStaticMemberVarInstantiation, VarDecl *)
    PP_HOLD(HandleImplicitImportDecl, ImportDecl *)
    PP_HOLD(HandleInlineFunctionDefinition, FunctionDecl *)
    PP_HOLD(HandleInterestingDecl, DeclGroupRef)
    PP_HOLD(HandleTagDeclDefinition, TagDecl *)
    PP_HOLD(HandleTagDeclRequiredDefinition, const TagDecl *)
    PP_HOLD(HandleVTable, CXXRecordDecl *)
#undef PP_HOLD

private:
    /* Generating code may load more declarations from a precompiled header. */
    void hold(std::function<void()> call)
    {
        if (released)
            call();
        else
            held.push_back(std::move(call));
    }

    std::function<void()> edit;
    std::vector<std::function<void()>> held;
    bool released = false;
};

} // namespace

std::unique_ptr<ASTConsumer> instrumentingConsumer(CompilerInstance &compiler, Notes &notes,
                                                   CodeGenerator &generator,
                                                   std::unique_ptr<ASTConsumer> writer,
                                                   std::unique_ptr<ASTConsumer> backEnd)
{
    notes.calleeName = [&generator](StringRef symbol) {
        const auto *function = dyn_cast_or_null<FunctionDecl>(generator.GetDeclForMangledName(symbol));
        return function ? calleeName(function) : std::string();
    };
    auto delaying = std::make_unique<DelayingConsumer>(
        std::move(backEnd), [&compiler, &notes, &generator] { markBodies(compiler, notes, generator); });
    if (!writer)
        return delaying;
    return std::make_unique<MultiplexConsumer>(consumers(std::move(writer), std::move(delaying)));
}

} // namespace pp::front
