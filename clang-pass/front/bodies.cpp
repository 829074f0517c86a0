#include "clang-pass/front/bodies.h"

#include "clang-pass/front/finder.h"
#include "clang-pass/front/names.h"
#include "clang-pass/front/walker.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/Attr.h>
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

/* Where its name stands in the source; for a default argument, whose name may be missing, its first token. */
SourceLocation placeOf(Decl *declaration)
{
    if (const auto *function = dyn_cast<FunctionDecl>(declaration))
        return asWritten(function)->getLocation();
    if (isa<ParmVarDecl>(declaration))
        return codeOf(declaration)->getBeginLoc();
    const auto *variable = dyn_cast<VarDecl>(declaration);
    const VarDecl *pattern = variable ? variable->getTemplateInstantiationPattern() : nullptr;
    return (pattern ? pattern : declaration)->getLocation();
}

/* That of a default argument, or of a block, is its function's. */
std::string nameOf(const Decl *declaration)
{
    for (; declaration; declaration = cast_or_null<Decl>(declaration->getDeclContext()))
        if (const auto *named = dyn_cast<NamedDecl>(declaration); named && !isa<ParmVarDecl>(named))
            return qualifiedName(named);
    return "{unnamed}";
}

SourceLocation braceOf(const Stmt *body)
{
    /* A coroutine and a function-try-block have it as their first child. */
    while (!isa<CompoundStmt>(body))
        body = *body->child_begin();
    return body->getBeginLoc();
}

bool declaresBodies(const FunctionDecl *function)
{
    return llvm::any_of(function->decls(), [](const Decl *inner) { return isa<DeclContext>(inner); });
}

bool holdsDecision(const Stmt *code, const Folds &folds)
{
    bool holds = false;
    forEachWrittenNode(code, [&](const Stmt *node) {
        holds = holds || isDecision(node) || (isa<Expr>(node) && folds.logicalAt(cast<Expr>(node)));
    });
    return holds;
}

class Bodies
{
public:
    Bodies(const CompilerInstance &compiler, Notes &notes)
        : source(compiler, notes.unit), survey(source, notes), mangler(source.context.createMangleContext())
    {
    }

    void markAll()
    {
        std::vector<Decl *> all = findBodies(source);
        /* Templates come last, since only then is it known which were instantiated. */
        auto patterns =
            std::stable_partition(all.begin(), all.end(), [](Decl *each) { return !each->isTemplated(); });
        for (Decl *pattern : llvm::make_range(patterns, all.end()))
            learnFolds(pattern);
        for (Decl *each : all)
            mark(each);
        /* Walking one may find more inside it. */
        for (size_t i = 0; i < survey.defaultUses.size(); i++)
            defaultUse(survey.defaultUses[i]);
        for (Decl *each : all)
            noteIfUnevaluated(each);
        survey.edits.apply();
    }

    void checkGenerated(const llvm::BitVector &insertions, ArrayRef<StringRef> symbols,
                        CodeGenerator &generator)
    {
        survey.unknowns.addLost(insertions);
        for (StringRef symbol : symbols) {
            const auto *declared = dyn_cast_or_null<FunctionDecl>(generator.GetDeclForMangledName(symbol));
            auto *function = const_cast<FunctionDecl *>(declared ? declared->getDefinition() : nullptr);
            if (function && !met.contains(function) && function->getBody() && isWrittenBody(function))
                giveUp(function, "a function that was not found in the compiler's tree");
        }
    }

private:
    void learnFolds(Decl *pattern)
    {
        survey.folds.learn(codeOf(pattern));
        if (const auto *constructor = dyn_cast<CXXConstructorDecl>(pattern))
            for (const CXXCtorInitializer *initialiser : constructor->inits())
                survey.folds.learn(initialiser->getInit());
    }

    void mark(Decl *declaration)
    {
        met.insert(declaration);
        if (!declaration->isTemplated())
            instantiated.insert(placeOf(declaration));

        if (auto *function = dyn_cast<FunctionDecl>(declaration))
            definition(function);
        else if (auto *parameter = dyn_cast<ParmVarDecl>(declaration))
            defaultArgument(parameter, parameter->getInitAddress());
        else if (auto *variable = dyn_cast<VarDecl>(declaration))
            global(variable);
        else if (auto *field = dyn_cast<FieldDecl>(declaration))
            memberDefault(field, nullptr);
        else
            giveUp(declaration, Twine("a body that has no counters: ") + declaration->getDeclKindName());
    }

    void definition(FunctionDecl *function)
    {
        /* The compiler's own constructors run these too. */
        if (const auto *constructor = dyn_cast<CXXConstructorDecl>(function))
            for (const CXXCtorInitializer *initialiser : constructor->inits())
                if (auto *use = dyn_cast<CXXDefaultInitExpr>(initialiser->getInit()->IgnoreImplicit()))
                    survey.defaultUses.push_back(use);
        /* Only the template has a lambda that every instantiation discards, and core must hear of that. */
        if (!isWrittenBody(function) || !source.includes(placeOf(function)) ||
            (isSuperseded(function) && !declaresBodies(function)))
            return;

        std::string name = nameOf(function), symbol;
        std::deque<std::string> marks;
        pp_function_facts facts = factsOf(name, function, traitsOf(function));
        facts.brace = source.position(braceOf(function->getBody()));
        takeMarks(function, facts, marks);
        if (!(facts.traits & PP_IS_TEMPLATE) && source.context.getLangOpts().CPlusPlus &&
            mangler->shouldMangleCXXName(function)) {
            symbol = symbolOf(function);
            facts.symbol = symbol.c_str();
        }
        uint64_t centre = facts.traits & PP_IS_PATTERN ? 0 : pp_centre_function(source.unit, &facts);
        Walker(survey, facts).function(function, centre);
    }

    void global(VarDecl *variable)
    {
        walkInitialiser(
            variable, isInitialisedAtRunTime(variable), [&](Walker &walker, const pp_function_facts &facts) {
                Insertion centre;
                centre.kind = Insertion::Initialiser;
                if (!variable->isTemplated())
                    centre.centre =
                        pp_centre_initialiser(source.unit, source.mainFile(), facts.name, &facts.position);
                if (centre.centre)
                    survey.edits.before(variable->getInitAddress(), std::move(centre));
                walker.initialiser(variable->getInitAddress(), placeOf(variable));
            });
    }

    /* A constant is left out, since objects may get it at compile time. `link` is that of one use, or null.
     */
    void memberDefault(FieldDecl *field, Link link)
    {
        Expr *value = field->getInClassInitializer();
        walkInitialiser(
            field, !isConstant(source.context, value), [&](Walker &walker, const pp_function_facts &) {
                auto store = [field](Stmt *edited) { field->setInClassInitializer(cast<Expr>(edited)); };
                walker.initialiser(link ? link : survey.edits.standIn(value, store), field->getLocation());
            });
    }

    void defaultArgument(ParmVarDecl *parameter, Link link)
    {
        const auto *value = cast<Expr>(*link);
        bool decides = holdsDecision(value, survey.folds) && !isConstant(source.context, value);
        if (!decides) /* its caller runs it, whether or not it is a constant */
            forEachWrittenNode(value, [&](const Stmt *node) {
                if (const auto *lambda = dyn_cast<LambdaExpr>(node))
                    survey.evaluatedLambdas.insert(lambda->getCallOperator()->getLocation());
            });
        walkInitialiser(parameter, decides,
                        [&](Walker &walker, const pp_function_facts &) { walker.defaultArgument(link); });
    }

    /* Clang gives some uses a copy of the expression. */
    void defaultUse(Expr *use)
    {
        if (auto *member = dyn_cast<CXXDefaultInitExpr>(use)) {
            if (Link own = compat::ownInitialiser(member); own && codeOf(member->getField()))
                memberDefault(member->getField(), own);
        } else if (auto *argument = cast<CXXDefaultArgExpr>(use);
                   Link own = compat::ownInitialiser(argument)) {
            if (codeOf(argument->getParam()))
                defaultArgument(argument->getParam(), own);
        }
    }

    void walkInitialiser(Decl *declaration, bool runs,
                         llvm::function_ref<void(Walker &, const pp_function_facts &)> walk)
    {
        if (!runs)
            survey.keepLambdas(cast<Expr>(codeOf(declaration)));
        if (!runs || !source.includes(placeOf(declaration)))
            return;
        std::string name = nameOf(declaration);
        pp_function_facts facts = factsOf(name, declaration, PP_IS_INITIALISER);
        if (isSuperseded(declaration)) {
            /* Its instantiations may all be constants. An empty body says so, to other units too. */
            Walker empty(survey, facts);
            survey.keepLambdas(cast<Expr>(codeOf(declaration)));
            return;
        }
        if (declaration->isTemplated())
            facts.traits |= PP_IS_PATTERN;
        Walker walker(survey, facts);
        walk(walker, facts);
    }

    /* It is listed as an initialiser, since a function would have a count of entries. */
    void giveUp(Decl *declaration, const Twine &reason)
    {
        if (!source.includes(placeOf(declaration)) || isSuperseded(declaration))
            return;
        std::string name = nameOf(declaration);
        Walker(survey, factsOf(name, declaration, PP_IS_INITIALISER)).giveUp(codeOf(declaration), reason);
    }

    /* A lambda that no code holds stands in a type, a constraint or an assertion. */
    void noteIfUnevaluated(const Decl *declaration) const
    {
        const auto *method = dyn_cast<CXXMethodDecl>(declaration);
        if (method && isLambdaCallOperator(method) &&
            !survey.evaluatedLambdas.contains(method->getLocation())) {
            pp_position position = source.position(method->getLocation());
            pp_unit_unevaluated(source.unit, &position);
        }
    }

    bool isSuperseded(Decl *declaration) const
    {
        return declaration->isTemplated() && instantiated.contains(placeOf(declaration));
    }

    pp_function_facts factsOf(const std::string &name, Decl *declaration, unsigned traits) const
    {
        pp_function_facts facts = {};
        facts.name = name.c_str();
        facts.position = source.position(placeOf(declaration));
        facts.end_line =
            std::max(source.position(codeOf(declaration)->getEndLoc()).named_line, facts.position.named_line);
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

    Source source;
    Survey survey;
    std::unique_ptr<MangleContext> mangler;
    llvm::DenseSet<const Decl *> met;
    llvm::DenseSet<SourceLocation> instantiated; /* the places of the bodies that are no templates */
};

} // namespace

void markBodies(const CompilerInstance &compiler, Notes &notes, CodeGenerator &generator)
{
    auto bodies = std::make_shared<Bodies>(compiler, notes);
    bodies->markAll();
    notes.reportGenerated = [bodies, &generator](const llvm::BitVector &insertions,
                                                 ArrayRef<StringRef> symbols) {
        bodies->checkGenerated(insertions, symbols, generator);
    };
}

} // namespace pp::front
