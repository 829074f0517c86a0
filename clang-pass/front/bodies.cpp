#include "clang-pass/front/bodies.h"

#include "clang-pass/front/names.h"
#include "clang-pass/front/walker.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclFriend.h>
#include <clang/AST/Mangle.h>

namespace pp::front
{
namespace
{

bool isWrittenBody(const FunctionDecl *function)
{
    return !function->isImplicit() && !function->isDefaulted() && !function->hasAttr<NakedAttr>();
}

/* An instantiation of a member may stand where its class declares it, far from its body. */
const FunctionDecl *asWritten(const FunctionDecl *function)
{
    const FunctionDecl *pattern = function->getTemplateInstantiationPattern();
    return pattern ? pattern : function;
}

unsigned traitsOf(const FunctionDecl *function)
{
    unsigned traits = 0;
    if (asWritten(function)->isInlined() || asWritten(function)->getLexicalDeclContext()->isRecord())
        traits |= PP_IS_INLINE;
    if (isLambdaCallOperator(function) || function->getParentFunctionOrMethod())
        traits |= PP_IS_NESTED;
    if (function->isExternallyVisible() && function->getVisibility() != HiddenVisibility)
        traits |= PP_IS_EXPORTED;
    if (function->isDependentContext())
        traits |= PP_IS_TEMPLATE | PP_IS_PATTERN;
    for (const DeclContext *outer = function; outer; outer = outer->getParent())
        if (const auto *host = dyn_cast<FunctionDecl>(outer); host && host->isTemplateInstantiation())
            traits |= PP_IS_TEMPLATE;
    return traits;
}

/* Reads the marks of profplug.h, and drops them: an annotation would keep its function from being deleted. */
void takeMarks(FunctionDecl *function, pp_function_facts &facts, std::deque<std::string> &texts)
{
    if (!function->hasAttrs())
        return;
    llvm::erase_if(function->getAttrs(), [&](const Attr *attribute) {
        const auto *annotation = dyn_cast<AnnotateAttr>(attribute);
        StringRef mark = annotation ? annotation->getAnnotation() : "";
        if (!mark.consume_front("profplug:"))
            return false;
        pp_function_mark(&facts, texts.emplace_back(mark).c_str());
        return true;
    });
}

class BodyFinder
{
public:
    BodyFinder(const Source &source, Notes &notes)
        : source(source), edits(source.context, notes), mangler(source.context.createMangleContext())
    {
    }

    void run()
    {
        members(source.context.getTranslationUnitDecl());
        /* Last, since only now is it known which were instantiated. Walking one may find more inside it. */
        for (size_t i = 0; i < patterns.size(); i++)
            if (walked.insert(patterns[i]->getBody()->getBeginLoc()).second)
                definition(patterns[i]);
        for (size_t i = 0; i < memberDefaults.size(); i++)
            if (Slot own = compat::ownInitialiser(memberDefaults[i]))
                memberDefault(memberDefaults[i]->getField(), own);
        edits.apply();
    }

private:
    /* Skipping these early spares loading most of a precompiled header. */
    bool isLeftOut(const Decl *declaration) const
    {
        return !pp_unit_options(source.unit)->include && !isa<LinkageSpecDecl>(declaration) &&
               source.context.getSourceManager().isInSystemHeader(declaration->getLocation());
    }

    void members(const DeclContext *context)
    {
        for (Decl *member : context->decls())
            visit(member);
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
        if (auto *function = dyn_cast<FunctionDecl>(declaration))
            return visitFunction(function);

        if (auto *befriended = dyn_cast<FriendDecl>(declaration))
            visit(befriended->getFriendDecl());
        else if (auto *functions = dyn_cast<FunctionTemplateDecl>(declaration))
            specialisations(functions);
        else if (auto *classes = dyn_cast<ClassTemplateDecl>(declaration))
            specialisations(classes);
        else if (auto *variables = dyn_cast<VarTemplateDecl>(declaration))
            specialisations(variables);
        else if (auto *partial = dyn_cast<ClassTemplatePartialSpecializationDecl>(declaration))
            specialisations(partial->getSpecializedTemplate()); /* which may be std::hash */
        else if (auto *variable = dyn_cast<VarDecl>(declaration))
            global(variable);
        else if (auto *field = dyn_cast<FieldDecl>(declaration))
            memberDefault(field);

        if (auto *generic = dyn_cast<RedeclarableTemplateDecl>(declaration))
            visit(generic->getTemplatedDecl());
        else if (const auto *context = dyn_cast<DeclContext>(declaration))
            members(context);
    }

    void visitFunction(FunctionDecl *function)
    {
        if (!function->doesThisDeclarationHaveABody() || !function->getBody() ||
            compat::runsOnlyAtCompileTime(function))
            return;
        if (function->isDependentContext()) {
            patterns.push_back(function);
            return;
        }
        /* The compiler's own constructors run these too. */
        if (const auto *constructor = dyn_cast<CXXConstructorDecl>(function))
            for (const CXXCtorInitializer *initialiser : constructor->inits())
                if (auto *use = dyn_cast<CXXDefaultInitExpr>(initialiser->getInit()->IgnoreImplicit()))
                    memberDefaults.push_back(use);
        walked.insert(function->getBody()->getBeginLoc());
        definition(function);
    }

    void definition(FunctionDecl *function)
    {
        if (isWrittenBody(function) && source.includes(asWritten(function)->getLocation()))
            mark(function);
        members(function); /* lambdas and local classes */
    }

    void mark(FunctionDecl *function)
    {
        std::string name = qualifiedName(function), symbol;
        std::deque<std::string> marks;
        pp_function_facts facts =
            factsOf(name, asWritten(function)->getLocation(), function->getBody(), traitsOf(function));
        takeMarks(function, facts, marks);
        bool pattern = facts.traits & PP_IS_PATTERN;
        if (!(facts.traits & PP_IS_TEMPLATE) && source.context.getLangOpts().CPlusPlus &&
            mangler->shouldMangleCXXName(function)) {
            symbol = symbolOf(function);
            facts.symbol = symbol.c_str();
        }

        Walker walker(source, edits, facts);
        Site entry = tallySite(walker.entryTally());
        entry.kind = Site::Entry;
        entry.centre = pattern ? 0 : pp_centre_function(source.unit, &facts);
        if (entry.centre || entry.tally != PP_NONE)
            edits.atEntry(function, std::move(entry));
        walker.function(function);
        llvm::append_range(memberDefaults, walker.memberDefaults);
    }

    void global(VarDecl *variable)
    {
        if (!variable->isFileVarDecl() || variable->isTemplated() ||
            !source.includes(variable->getLocation()) || !isInitialisedAtRunTime(variable))
            return;
        std::string name = qualifiedName(variable);
        pp_function_facts facts =
            factsOf(name, variable->getLocation(), variable->getInit(), PP_IS_INITIALISER);
        Walker walker(source, edits, facts);
        Site centre;
        centre.kind = Site::Initialiser;
        centre.centre = pp_centre_initialiser(source.unit, source.mainFile(), name.c_str(), &facts.position);
        if (centre.centre)
            edits.before(variable->getInitAddress(), std::move(centre));
        walker.initialiser(variable->getInitAddress(), variable->getLocation());
        llvm::append_range(memberDefaults, walker.memberDefaults);
    }

    /* A constant is left out, since objects may get it at compile time. `slot` is that of one use. */
    void memberDefault(FieldDecl *field, Slot slot = nullptr)
    {
        Expr *value = field->getInClassInitializer();
        if (!value || field->isTemplated() || !source.includes(field->getLocation()) ||
            isConstant(source.context, value))
            return;
        std::string name = qualifiedName(field);
        Walker walker(source, edits, factsOf(name, field->getLocation(), value, PP_IS_INITIALISER));
        if (!slot)
            slot = edits.standIn(value,
                                 [field](Stmt *edited) { field->setInClassInitializer(cast<Expr>(edited)); });
        walker.initialiser(slot, field->getLocation());
        llvm::append_range(memberDefaults, walker.memberDefaults);
    }

    pp_function_facts factsOf(const std::string &name, SourceLocation at, const Stmt *body,
                              unsigned traits) const
    {
        pp_function_facts facts = {};
        facts.name = name.c_str();
        facts.position = source.position(at);
        facts.end_line = std::max(source.position(body->getEndLoc()).named_line, facts.position.named_line);
        facts.traits = traits;
        return facts;
    }

    std::string symbolOf(const FunctionDecl *function) const
    {
        GlobalDecl variant;
        if (const auto *constructor = dyn_cast<CXXConstructorDecl>(function))
            variant = GlobalDecl(constructor, Ctor_Complete);
        else if (const auto *destructor = dyn_cast<CXXDestructorDecl>(function))
            variant = GlobalDecl(destructor, Dtor_Complete);
        else
            variant = GlobalDecl(function);
        std::string symbol;
        llvm::raw_string_ostream out(symbol);
        mangler->mangleCXXName(variant, out);
        return out.str();
    }

    const Source &source;
    Edits edits;
    std::unique_ptr<MangleContext> mangler;
    llvm::DenseSet<const Decl *> seen, expanded;
    llvm::DenseSet<SourceLocation> walked; /* bodies, by their opening brace */
    std::vector<FunctionDecl *> patterns;
    std::vector<CXXDefaultInitExpr *> memberDefaults; /* their uses */
};

} // namespace

void markBodies(const Source &source, Notes &notes)
{
    BodyFinder(source, notes).run();
}

} // namespace pp::front
