#include "clang-pass/front/finder.h"

#include <clang/AST/DeclFriend.h>
#include <clang/AST/DeclOpenMP.h>

namespace pp::front
{
namespace
{

class Finder
{
public:
    explicit Finder(const Source &source) : source(source) {}

    void members(const DeclContext *context)
    {
        for (Decl *member : context->decls())
            visit(member);
    }

    std::vector<Decl *> found;

private:
    /* Skipping these early spares loading most of a precompiled header. */
    bool isLeftOut(const Decl *declaration) const
    {
        return !pp_unit_options(source.unit)->include && !isa<LinkageSpecDecl, ExportDecl>(declaration) &&
               source.context.getSourceManager().isInSystemHeader(declaration->getLocation()) &&
               !source.includes(declaration->getLocation());
    }

    template <class Template> void specialisations(Template *declaration)
    {
        if (!expanded.insert(declaration->getCanonicalDecl()).second)
            return;
        /* Visiting may load more of them. */
        SmallVector<Decl *, 16> all;
        for (auto *specialisation : declaration->specializations())
            llvm::append_range(all, specialisation->redecls());
        for (Decl *specialisation : all)
            visit(specialisation);
    }

    void visit(Decl *declaration)
    {
        if (!declaration || declaration->isInvalidDecl() || isLeftOut(declaration) ||
            !seen.insert(declaration).second)
            return;
        auto *function = dyn_cast<FunctionDecl>(declaration);
        if (function && compat::runsOnlyAtCompileTime(function))
            return;
        if (codeOf(declaration))
            found.push_back(declaration);

        if (function)
            llvm::for_each(function->parameters(), [this](Decl *parameter) { visit(parameter); });
        else if (auto *befriended = dyn_cast<FriendDecl>(declaration))
            visit(befriended->getFriendDecl());
        else if (auto *functions = dyn_cast<FunctionTemplateDecl>(declaration))
            specialisations(functions);
        else if (auto *classes = dyn_cast<ClassTemplateDecl>(declaration))
            specialisations(classes);
        else if (auto *variables = dyn_cast<VarTemplateDecl>(declaration))
            specialisations(variables);
        else if (auto *partial = dyn_cast<ClassTemplatePartialSpecializationDecl>(declaration))
            specialisations(partial->getSpecializedTemplate()); /* which may be std::hash */

        if (auto *generic = dyn_cast<RedeclarableTemplateDecl>(declaration))
            visit(generic->getTemplatedDecl());
        else if (const auto *context = dyn_cast<DeclContext>(declaration))
            members(context);
    }

    const Source &source;
    llvm::DenseSet<const Decl *> seen, expanded;
};

} // namespace

std::vector<Decl *> findBodies(const Source &source)
{
    Finder finder(source);
    finder.members(source.context.getTranslationUnitDecl());
    return std::move(finder.found);
}

Stmt *codeOf(Decl *declaration)
{
    if (auto *function = dyn_cast<FunctionDecl>(declaration))
        return function->doesThisDeclarationHaveABody() ? function->getBody() : nullptr;
    if (auto *parameter = dyn_cast<ParmVarDecl>(declaration))
        return parameter->hasInheritedDefaultArg() ? nullptr : parameter->getInit();
    if (auto *variable = dyn_cast<VarDecl>(declaration))
        return variable->isFileVarDecl() ? variable->getInit() : nullptr;
    if (auto *field = dyn_cast<FieldDecl>(declaration))
        return field->getInClassInitializer();
    if (auto *reduction = dyn_cast<OMPDeclareReductionDecl>(declaration))
        return reduction->getCombiner();
    /* The statement of a region is walked with the function around it. */
    return isa<CapturedDecl>(declaration) ? nullptr : declaration->getBody();
}

} // namespace pp::front
