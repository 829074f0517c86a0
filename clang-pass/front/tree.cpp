#include "clang-pass/front/tree.h"

#include <clang/AST/DeclOpenMP.h>
#include <clang/Basic/Builtins.h>

namespace pp::front
{
namespace
{

/* A guess, for a template that cannot be evaluated. */
bool readsRunTimeValue(const Stmt *node)
{
    if (!node || isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(node))
        return false;
    if (const auto *name = dyn_cast<DeclRefExpr>(node)) {
        const auto *variable = dyn_cast<VarDecl>(name->getDecl());
        if (!variable)
            return isa<BindingDecl>(name->getDecl());
        bool fixed = variable->getType().isConstQualified() && !isa<ParmVarDecl>(variable) &&
                     variable->getInit() && !variable->hasLocalStorage();
        return !variable->isConstexpr() && !fixed;
    }
    if (const auto *member = dyn_cast<CXXDependentScopeMemberExpr>(node))
        return !member->isImplicitAccess() || !member->getQualifier();
    return isa<CallExpr, CXXThisExpr, CXXNewExpr, CXXThrowExpr, StmtExpr, CoroutineSuspendExpr,
               DependentCoawaitExpr>(node) ||
           llvm::any_of(node->children(), readsRunTimeValue);
}

bool leavesUninitialised(const Expr *initialiser)
{
    const auto *construction = dyn_cast<CXXConstructExpr>(initialiser);
    return construction && construction->getConstructor()->isTrivial() && construction->getNumArgs() == 0 &&
           construction->getParenOrBraceRange().isInvalid();
}

/* Without parentheses, a cast to void, or the cleaning up of temporaries. */
const Expr *bare(const Expr *expression)
{
    return expression->IgnoreImplicit()->IgnoreParenCasts()->IgnoreImplicit();
}

/* What a statement starts with, where that is another statement; else null. */
const Stmt *firstInside(const Stmt *statement)
{
    if (const auto *block = dyn_cast<CompoundStmt>(statement)) {
        const auto *first =
            llvm::find_if(block->body(), [](const Stmt *each) { return !isa<NullStmt>(each); });
        return first == block->body_end() ? nullptr : *first;
    }
    if (const auto *label = dyn_cast<SwitchCase>(statement))
        return label->getSubStmt();
    if (isa<LabelStmt, AttributedStmt, DoStmt>(statement))
        return *statement->child_begin();
    const auto *value = dyn_cast<Expr>(statement);
    if (const auto *pair = value ? dyn_cast<BinaryOperator>(bare(value)) : nullptr)
        return pair->isCommaOp() ? pair->getLHS() : nullptr;
    const auto *block = value ? dyn_cast<StmtExpr>(bare(value)) : nullptr;
    return block ? block->getSubStmt() : nullptr;
}

SmallVector<const Stmt *, 4> writtenChildren(const Stmt *parent)
{
    if (const auto *lambda = dyn_cast<LambdaExpr>(parent))
        return {lambda->capture_init_begin(), lambda->capture_init_end()};
    if (const auto *loop = dyn_cast<CXXForRangeStmt>(parent))
        return {loop->getInit(), loop->getRangeStmt(), loop->getBody()};
    if (const auto *coroutine = dyn_cast<CoroutineBodyStmt>(parent))
        return {coroutine->getBody()};
    if (const auto *wait = dyn_cast<CoroutineSuspendExpr>(parent))
        return {wait->getCommonExpr()};
    if (const auto *end = dyn_cast<CoreturnStmt>(parent))
        return {end->getOperand()};
    if (const auto *generic = dyn_cast<GenericSelectionExpr>(parent))
        return {generic->isResultDependent() ? nullptr : generic->getResultExpr()};
    if (const auto *chosen = dyn_cast<ChooseExpr>(parent))
        return {chosen->isConditionDependent() ? nullptr : chosen->getChosenSubExpr()};
    if (const auto *name = dyn_cast<OpaqueValueExpr>(parent))
        return {name->getSourceExpr()};
    if (const auto *region = dyn_cast<CapturedStmt>(parent))
        return {region->getCapturedStmt()};

    SmallVector<const Stmt *, 4> children;
    if (const auto *directive = dyn_cast<OMPExecutableDirective>(parent)) {
        llvm::append_range(children, clauseExpressions(directive));
        if (directive->isStandaloneDirective())
            return children;
    }
    if (!isUnevaluated(parent))
        for (const Stmt *child : parent->children())
            children.push_back(child);
    return children;
}

} // namespace

Link linkTo(Stmt *parent, const Stmt *child)
{
    for (Stmt *&candidate : parent->children())
        if (candidate == child)
            return &candidate;
    llvm_unreachable("not a child");
}

void forEachWrittenChild(const Stmt *parent, llvm::function_ref<void(const Stmt *)> visit)
{
    for (const Stmt *child : writtenChildren(parent))
        if (child)
            visit(child);
}

void forEachWrittenNode(const Stmt *root, llvm::function_ref<void(const Stmt *)> visit)
{
    llvm::SmallPtrSet<const Stmt *, 32> met{root};
    SmallVector<const Stmt *, 32> waiting{root};
    while (!waiting.empty()) {
        const Stmt *node = waiting.pop_back_val();
        visit(node);
        forEachWrittenChild(node, [&](const Stmt *child) {
            if (met.insert(child).second)
                waiting.push_back(child);
        });
    }
}

SmallVector<const Expr *, 4> clauseExpressions(const OMPExecutableDirective *directive)
{
    SmallVector<const Expr *, 4> written;
    for (const OMPClause *clause : directive->clauses()) {
        if (!clause || clause->isImplicit())
            continue;
        for (const Stmt *child : clause->children()) {
            const auto *value = dyn_cast_or_null<Expr>(child);
            const auto *name = value ? dyn_cast<DeclRefExpr>(value->IgnoreParenImpCasts()) : nullptr;
            if (const auto *moved = name ? dyn_cast<OMPCapturedExprDecl>(name->getDecl()) : nullptr)
                value = moved->getInit();
            if (value)
                written.push_back(value);
        }
    }
    return written;
}

bool isUnevaluated(const Stmt *node)
{
    if (const auto *query = dyn_cast<CXXTypeidExpr>(node))
        return query->isInstantiationDependent() || !query->isPotentiallyEvaluated();
    if (const auto *query = dyn_cast<UnaryExprOrTypeTraitExpr>(node))
        return query->getKind() != UETT_SizeOf || !query->getTypeOfArgument()->isVariableArrayType();
    if (const auto *call = dyn_cast<CallExpr>(node)) {
        unsigned builtin = call->getBuiltinCallee();
        return builtin && (builtin == Builtin::BI__builtin_assume ||
                           call->isUnevaluatedBuiltinCall(call->getDirectCallee()->getASTContext()));
    }
    return isa<CXXNoexceptExpr>(node);
}

bool isConstant(const ASTContext &context, const Expr *expression)
{
    if (expression->isInstantiationDependent() || expression->getType().isNull())
        return !readsRunTimeValue(expression);
    /* As the code generator asks, for which std::is_constant_evaluated() is false. */
    Expr::EvalResult result;
    return expression->EvaluateAsRValue(result, context) && !result.HasSideEffects &&
           !result.HasUndefinedBehavior;
}

bool isDecision(const Stmt *node)
{
    if (const auto *binary = dyn_cast<BinaryOperator>(node))
        return binary->isLogicalOp() && !binary->getType()->isVectorType();
    if (const auto *choice = dyn_cast<AbstractConditionalOperator>(node))
        return !choice->getCond()->getType()->isVectorType();
    const auto *fold = dyn_cast<CXXFoldExpr>(node);
    return fold && BinaryOperator::isLogicalOp(fold->getOperator());
}

bool isInitialisedAtRunTime(const VarDecl *variable)
{
    const Expr *value = variable->getInit();
    if (!value || variable->isConstexpr() || leavesUninitialised(value))
        return false;
    if (variable->hasLocalStorage())
        return true;
    ASTContext &context = variable->getASTContext();
    if (!context.getLangOpts().CPlusPlus)
        return false;
    if (variable->isStaticDataMember() && !variable->isInline() && !variable->isOutOfLine())
        return false; /* its class may only give it a constant */
    if (variable->isTemplated())
        return !isConstant(context, value);
    if (variable->hasConstantInitialization() || variable->evaluateValue())
        return false;
    /* The second test is C's. It overlooks an array's omitted elements, and braces around an empty class. */
    return value->HasSideEffects(context) ||
           !value->isConstantInitializer(context, variable->getType()->isReferenceType());
}

bool holdsLabel(const Stmt *statement, bool casesToo)
{
    if (!statement || isa<Expr>(statement))
        return false;
    if (isa<LabelStmt>(statement) || (casesToo && isa<SwitchCase>(statement)))
        return true;
    return llvm::any_of(statement->children(), [&](const Stmt *child) {
        return holdsLabel(child, casesToo && !isa<SwitchStmt>(statement));
    });
}

bool isUnreachable(const Expr *expression)
{
    const auto *call = dyn_cast<CallExpr>(bare(expression));
    const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
    return callee &&
           (callee->getBuiltinID() == Builtin::BI__builtin_unreachable ||
            (callee->isInStdNamespace() && callee->getIdentifier() && callee->getName() == "unreachable"));
}

bool startsUnreachable(const Stmt *statement)
{
    for (; statement; statement = firstInside(statement))
        if (const auto *value = dyn_cast<Expr>(statement); value && isUnreachable(value))
            return true;
    return false;
}

bool neverCompletes(const Expr *expression)
{
    const auto *call = dyn_cast<CallExpr>(bare(expression));
    const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
    const auto *method = dyn_cast_or_null<CXXMethodDecl>(callee);
    /* An override may return. */
    return isa<CXXThrowExpr>(bare(expression)) ||
           (callee && callee->isNoReturn() && !(method && method->isVirtual()));
}

bool stopsByConstant(const ASTContext &context, const Expr *expression)
{
    const auto *choice = dyn_cast<ConditionalOperator>(bare(expression));
    const auto *either = dyn_cast<BinaryOperator>(bare(expression));
    const Expr *test = choice                                    ? choice->getCond()
                       : either && either->getOpcode() == BO_LOr ? either->getLHS()
                                                                 : nullptr;
    bool holds = false;
    if (!test || test->isInstantiationDependent() || test->HasSideEffects(context) ||
        !test->EvaluateAsBooleanCondition(holds, context) || (holds && !choice))
        return false;

    const Expr *selected = !choice ? either->getRHS()
                           : holds ? choice->getTrueExpr()
                                   : choice->getFalseExpr();
    const auto *comma = dyn_cast<BinaryOperator>(bare(selected));
    return neverCompletes(comma && comma->isCommaOp() ? comma->getLHS() : selected);
}

} // namespace pp::front
