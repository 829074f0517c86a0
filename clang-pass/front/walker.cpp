/* The start and the end of a walk, and what all its rules use. */
#include "clang-pass/front/walker.h"

namespace pp::front
{
namespace
{

bool isCalled(const LambdaExpr *lambda)
{
    const FunctionTemplateDecl *generic = lambda->getDependentCallOperator();
    return lambda->getCallOperator()->isReferenced() || (generic && !generic->specializations().empty());
}

CXXCtorInitializer *withExpression(ASTContext &context, const CXXCtorInitializer *old, Expr *value)
{
    SourceLocation open = old->getLParenLoc(), close = old->getRParenLoc();
    if (old->isBaseInitializer())
        return new (context) CXXCtorInitializer(context, old->getTypeSourceInfo(), old->isBaseVirtual(), open,
                                                value, close, {});
    if (old->isDelegatingInitializer())
        return new (context) CXXCtorInitializer(context, old->getTypeSourceInfo(), open, value, close);
    if (old->isIndirectMemberInitializer())
        return new (context) CXXCtorInitializer(context, old->getIndirectMember(), old->getMemberLocation(),
                                                open, value, close);
    return new (context)
        CXXCtorInitializer(context, old->getMember(), old->getMemberLocation(), open, value, close);
}

} // namespace

SmallVector<const FunctionDecl *, 1> Survey::keepLambdas(const Expr *constant)
{
    SmallVector<const FunctionDecl *, 1> kept;
    llvm::SmallPtrSet<const Stmt *, 8> inCall;
    forEachWrittenNode(constant, [&](const Stmt *node) {
        if (isa<CallExpr>(node) || inCall.contains(node))
            forEachWrittenChild(node, [&](const Stmt *child) { inCall.insert(child); });
        const auto *lambda = dyn_cast<LambdaExpr>(node);
        if (lambda && !(inCall.contains(lambda) && isCalled(lambda))) {
            kept.push_back(lambda->getCallOperator());
            evaluatedLambdas.insert(kept.back()->getLocation());
        }
    });
    return kept;
}

Walker::Walker(Survey &survey, const pp_function_facts &facts)
    : survey(survey), source(survey.source), context(source.context), edits(survey.edits), facts(facts),
      body(pp_body_begin(source.unit, &facts))
{
    edits.startBody(facts.traits & PP_IS_PATTERN);
    survey.unknowns.startBody(facts);
}

Walker::~Walker()
{
    if (body)
        pp_body_end(body);
}

void Walker::function(FunctionDecl *function, uint64_t centre)
{
    Insertion entry = tallying(body ? pp_body_entry(body) : PP_NONE);
    entry.kind = Insertion::Entry;
    entry.centre = centre;
    uint32_t entered = centre || body ? edits.atEntry(function, std::move(entry)) : PP_NONE;

    if (auto *constructor = dyn_cast<CXXConstructorDecl>(function))
        memberInitialisers(constructor);

    Stmt *code = function->getBody();
    if (auto *coroutine = dyn_cast<CoroutineBodyStmt>(code))
        code = coroutine->getBody();
    forEachWrittenNode(code, [&](const Stmt *node) {
        if (const auto *direct = dyn_cast<GotoStmt>(node))
            labelUses[direct->getLabel()]++;
        else if (const auto *address = dyn_cast<AddrLabelExpr>(node))
            labelUses[address->getLabel()]++;
    });
    witness = entered;
    container(code, nullptr);
    account(code);
}

void Walker::initialiser(Link link, SourceLocation name)
{
    count(link, name);
    defaultArgument(link);
}

/* Its calls belong to the statement that uses it. */
void Walker::defaultArgument(Link link)
{
    accounts.claim(*link);
    expression(link);
    account(*link);
}

void Walker::giveUp(const Stmt *code, const Twine &reason)
{
    survey.unknowns.add(code->getBeginLoc(), reason);
    account(code);
}

void Walker::memberInitialisers(CXXConstructorDecl *constructor)
{
    llvm::SmallDenseSet<SourceLocation, 8> counted;
    for (CXXCtorInitializer *&written : constructor->inits()) {
        if (!written->isWritten())
            continue;
        Link link = edits.standIn(written->getInit(), [&written, &arena = context](Stmt *edited) {
            int order = written->getSourceOrder();
            written = withExpression(arena, written, cast<Expr>(edited));
            written->setSourceOrder(order);
        });
        SourceLocation at = written->isAnyMemberInitializer()
                                ? written->getMemberLocation()
                                : written->getTypeSourceInfo()->getTypeLoc().getBeginLoc();
        /* The constructor that runs as a base's leaves out the virtual bases. */
        witness = PP_NONE;
        if (counted.insert(at).second) /* a pack of bases counts once */
            count(link, at);
        defaultArgument(link);
    }
}

void Walker::account(const Stmt *root)
{
    if (body)
        accounts.check(context, root,
                       [&](SourceLocation at, const Twine &reason) { survey.unknowns.add(at, reason); });
}

/* A lambda's call operator, or a local declaration that may hold methods. */
void Walker::nested(const Decl *declaration)
{
    if (const auto *local = dyn_cast<CXXRecordDecl>(declaration)) {
        for (const Decl *member : local->decls())
            nested(member);
    } else if (const auto *method = dyn_cast_or_null<CXXMethodDecl>(declaration->getAsFunction());
               method && body && !method->isImplicit()) {
        pp_position position = source.position(method->getLocation());
        pp_body_nested(body, &position);
    }
}

/* It gets no markers, since Clang folds it. */
void Walker::constant(const Expr *value)
{
    accounts.excuse(value);
    for (const FunctionDecl *lambda : survey.keepLambdas(value))
        nested(lambda);
}

uint32_t Walker::statementTally(SourceLocation at)
{
    if (!body)
        return PP_NONE;
    pp_position position = source.position(at);
    return pp_body_statement(body, &position);
}

void Walker::count(Link anchor, SourceLocation at)
{
    mark(anchor, statementTally(at), at);
}

/* The new placeholder is the witness of what follows. */
void Walker::mark(Link anchor, uint32_t tally, SourceLocation at)
{
    uint32_t insertion = tally == PP_NONE ? PP_NONE : edits.before(anchor, tallying(tally));
    survey.unknowns.expect(insertion, witness, at);
    witness = insertion;
}

} // namespace pp::front
