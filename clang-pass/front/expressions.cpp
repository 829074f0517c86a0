/* Expressions: the way to the decisions inside them, written calls, marks and allocated types. */
#include "clang-pass/front/names.h"
#include "clang-pass/front/walker.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/Builtins.h>

namespace pp::front
{
namespace
{

bool isNamed(const FunctionDecl *function, StringRef name)
{
    return function && function->getIdentifier() && function->getName() == name;
}

bool isAllocator(const FunctionDecl *function)
{
    static const StringRef names[] = {"malloc",        "calloc",   "realloc", "reallocarray",
                                      "aligned_alloc", "memalign", "valloc"};
    OverloadedOperatorKind kind = function ? function->getOverloadedOperator() : OO_None;
    return kind == OO_New || kind == OO_Array_New ||
           llvm::any_of(names, [&](StringRef name) { return isNamed(function, name); });
}

bool isUnevaluated(const ASTContext &context, const Expr *expression)
{
    if (const auto *query = dyn_cast<CXXTypeidExpr>(expression))
        return query->isInstantiationDependent() || !query->isPotentiallyEvaluated();
    if (const auto *call = dyn_cast<CallExpr>(expression))
        return call->isUnevaluatedBuiltinCall(context) ||
               call->getBuiltinCallee() == Builtin::BI__builtin_assume;
    return isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, ConstantExpr, PseudoObjectExpr>(expression);
}

/* Whether a call of it can be a centre. */
bool isOrdinaryCallee(const ASTContext &context, const FunctionDecl *function)
{
    unsigned builtin = function->getBuiltinID();
    return !(builtin && !context.BuiltinInfo.isPredefinedLibFunction(builtin)) && !function->isTrivial() &&
           !calleeName(function).empty() && !isNamed(function, resumeMark);
}

} // namespace

void Walker::expression(Slot slot)
{
    auto *node = dyn_cast_or_null<Expr>(*slot);
    if (!node || isUnevaluated(context, node))
        return;

    auto *binary = dyn_cast<BinaryOperator>(node);
    auto *choice = dyn_cast<AbstractConditionalOperator>(node);
    if (binary && binary->isLogicalOp() && !binary->getType()->isVectorType()) {
        decide(analyse(slot, binary->getOperatorLoc()));
    } else if (choice && !choice->getCond()->getType()->isVectorType()) {
        conditional(slot, choice);
    } else if (auto *written = dyn_cast<CallExpr>(node)) {
        call(written, slot);
    } else if (auto *conversion = dyn_cast<CastExpr>(node);
               conversion && conversion->getType()->isPointerType()) {
        auto *inner = dyn_cast<CallExpr>(conversion->getSubExpr()->IgnoreParens());
        if (inner && isAllocator(inner->getDirectCallee()))
            call(inner, slot, conversion->getType()->getPointeeType());
        else
            operands(node);
    } else if (auto *creation = dyn_cast<CXXNewExpr>(node)) {
        allocation(creation, slot);
    } else if (auto *rewritten = dyn_cast<CXXRewrittenBinaryOperator>(node)) {
        /* Clang takes this node apart by its shape, and only the inner operator is written. */
        auto *inner = const_cast<Expr *>(rewritten->getDecomposedForm().InnerBinOp);
        if (auto *overload = dyn_cast<CallExpr>(inner))
            call(overload, slot);
        else
            operands(inner);
    } else if (auto *block = dyn_cast<StmtExpr>(node)) {
        part(block, block->getSubStmt());
    } else if (auto *lambda = dyn_cast<LambdaExpr>(node)) {
        for (Expr *capture : lambda->capture_inits())
            if (capture)
                expression(slotOf(lambda, capture));
    } else if (auto *generic = dyn_cast<GenericSelectionExpr>(node)) {
        if (!generic->isResultDependent())
            expression(slotOf(generic, generic->getResultExpr()));
    } else if (auto *chosen = dyn_cast<ChooseExpr>(node)) {
        if (!chosen->isConditionDependent())
            expression(slotOf(chosen, chosen->getChosenSubExpr()));
    } else if (auto *use = dyn_cast<CXXDefaultInitExpr>(node)) {
        memberDefaults.push_back(use);
    } else if (auto *list = dyn_cast<InitListExpr>(node); list && list->hasArrayFiller()) {
        operands(list);
        operands(list->getArrayFiller());
    } else if (auto *wait = dyn_cast<CoroutineSuspendExpr>(node)) {
        suspension(wait, wait->getCommonExpr(), wait->getKeywordLoc());
    } else {
        operands(node);
    }
}

void Walker::operands(Stmt *parent)
{
    const Stmt *previous = nullptr;
    for (Stmt *&child : parent->children()) {
        /* The elements of `[0 ... 9] = x` are one node. */
        if (child != previous)
            expression(&child);
        previous = child;
    }
}

void Walker::call(CallExpr *call, Slot anchor, QualType allocated)
{
    if (!(facts.traits & PP_IS_PATTERN)) {
        const FunctionDecl *callee = call->getDirectCallee();
        const auto *method = dyn_cast_or_null<CXXMethodDecl>(callee);
        Site site;
        site.kind = Site::Call;
        site.centre = callCentre(call);
        if (!allocated.isNull() && !allocated->isVoidType() && source.has(PP_ANY_POLICY))
            site.type = pp_unit_type(source.unit, typeName(context, allocated).c_str());
        if (site.centre || site.type) {
            site.callee = callee ? calleeName(callee) : "";
            site.maybeIndirect = !callee || (method && method->isVirtual()) || callee->isMultiVersion() ||
                                 callee->getMostRecentDecl()->hasAttr<IFuncAttr>();
            edits.before(anchor, std::move(site));
        }
    }
    operands(call);
}

uint64_t Walker::callCentre(const CallExpr *call) const
{
    const FunctionDecl *callee = call->getDirectCallee();
    if (isNamed(callee, labelMark) && call->getNumArgs() == 1) {
        const auto *label = dyn_cast<StringLiteral>(call->getArg(0)->IgnoreParenImpCasts());
        pp_position position = source.position(call->getBeginLoc());
        return label ? pp_centre_label(source.unit, label->getBytes().str().c_str(), &position) : 0;
    }
    if (!source.has(PP_AUTO_CALLS) || isa<CXXPseudoDestructorExpr>(call->getCallee()->IgnoreParens()) ||
        (callee && !isOrdinaryCallee(context, callee)))
        return 0;

    /* Clang keeps only the closing bracket, so the opening one is found after what is called. */
    const auto *overload = dyn_cast<CXXOperatorCallExpr>(call);
    SourceLocation at = overload ? overload->getOperatorLoc() : call->getRParenLoc();
    SourceLocation name = overload ? at : call->getCallee()->getEndLoc();
    if (name.isInvalid() || name == coroutineKeyword)
        return 0;
    if (isa<UserDefinedLiteral>(call))
        at = call->getBeginLoc();
    else if (at.isFileID() && !overload)
        at = source.after(name);
    else if (at.isFileID() && (overload->getOperator() == OO_Call || overload->getOperator() == OO_Subscript))
        at = source.after(overload->getArg(0)->getEndLoc());
    pp_position position = source.position(at);
    return pp_centre_call(source.unit, &facts, callee ? qualifiedName(callee).c_str() : nullptr, &position);
}

void Walker::allocation(CXXNewExpr *creation, Slot slot)
{
    const FunctionDecl *allocator = creation->getOperatorNew();
    if (allocator && !allocator->isReservedGlobalPlacementOperator() && source.has(PP_ANY_POLICY) &&
        !(facts.traits & PP_IS_PATTERN)) {
        Site site;
        site.kind = Site::Call;
        site.type = pp_unit_type(source.unit, typeName(context, creation->getAllocatedType()).c_str());
        site.callee = calleeName(allocator);
        edits.before(slot, std::move(site));
    }
    operands(creation);
}

/* The node's other children repeat the operand, or are the compiler's. */
void Walker::suspension(Stmt *parent, const Expr *operand, SourceLocation keyword)
{
    if (!operand)
        return;
    Slot last = nullptr;
    for (Stmt *&child : parent->children())
        last = child == operand ? &child : last;
    SourceLocation outer = std::exchange(coroutineKeyword, keyword);
    expression(last);
    coroutineKeyword = outer;
}

} // namespace pp::front
