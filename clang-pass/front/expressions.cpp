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

/* Whether a call of it can be a centre. */
bool isOrdinaryCallee(const ASTContext &context, const FunctionDecl *function)
{
    unsigned builtin = function->getBuiltinID();
    return !(builtin && !context.BuiltinInfo.isPredefinedLibFunction(builtin)) && !function->isTrivial() &&
           !calleeName(function).empty() && !isNamed(function, resumeMark);
}

} // namespace

void Walker::expression(Link link)
{
    auto *node = dyn_cast_or_null<Expr>(*link);
    if (!node || isUnevaluated(node))
        return;

    auto *load = dyn_cast<ImplicitCastExpr>(node);
    auto *choice = dyn_cast<AbstractConditionalOperator>(node);
    if (isa<ConstantExpr>(node)) {
        constant(node);
    } else if (const CXXFoldExpr *fold = foldAt(load && load->getCastKind() == CK_LValueToRValue
                                                    ? load->getSubExpr()->IgnoreParens()
                                                    : node)) {
        foldValue(link, fold);
    } else if (choice && isDecision(choice)) {
        conditional(link, choice);
    } else if (isDecision(node)) {
        logical(link);
    } else if (isa<PseudoObjectExpr>(node)) {
        return; /* Clang generates other nodes than the written ones, so a decision in it stays unknown. */
    } else if (auto *written = dyn_cast<CallExpr>(node)) {
        call(written, link);
    } else if (auto *conversion = dyn_cast<CastExpr>(node);
               conversion && conversion->getType()->isPointerType()) {
        auto *inner = dyn_cast<CallExpr>(conversion->getSubExpr()->IgnoreParens());
        if (inner && isAllocator(inner->getDirectCallee()))
            call(inner, link, conversion->getType()->getPointeeType());
        else
            operands(node);
    } else if (auto *creation = dyn_cast<CXXNewExpr>(node)) {
        allocation(creation, link);
    } else if (auto *rewritten = dyn_cast<CXXRewrittenBinaryOperator>(node)) {
        /* Clang takes this node apart by its shape, and only the inner operator is written. */
        auto *inner = const_cast<Expr *>(rewritten->getDecomposedForm().InnerBinOp);
        if (auto *overload = dyn_cast<CallExpr>(inner))
            call(overload, link);
        else
            operands(inner);
    } else if (auto *block = dyn_cast<StmtExpr>(node)) {
        uint32_t started = witness;
        child(block, block->getSubStmt());
        witness = started;
    } else if (auto *lambda = dyn_cast<LambdaExpr>(node)) {
        survey.evaluatedLambdas.insert(lambda->getCallOperator()->getLocation());
        nested(lambda->getCallOperator());
        for (Expr *&capture : lambda->capture_inits())
            expression(reinterpret_cast<Link>(&capture));
    } else if (auto *generic = dyn_cast<GenericSelectionExpr>(node)) {
        if (!generic->isResultDependent())
            expression(linkTo(generic, generic->getResultExpr()));
    } else if (auto *chosen = dyn_cast<ChooseExpr>(node)) {
        if (!chosen->isConditionDependent())
            expression(linkTo(chosen, chosen->getChosenSubExpr()));
    } else if (isa<CXXDefaultInitExpr, CXXDefaultArgExpr>(node)) {
        survey.defaultUses.push_back(node);
    } else if (auto *list = dyn_cast<InitListExpr>(node); list && list->hasArrayFiller()) {
        operands(list);
        operands(list->getArrayFiller());
    } else if (auto *copy = dyn_cast<ArrayInitLoopExpr>(node)) {
        /* The array that is copied cannot be replaced, but what is inside it can. */
        expression(edits.standIn(copy->getCommonExpr()->getSourceExpr(), [](Stmt *) {}));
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

void Walker::call(CallExpr *call, Link anchor, QualType allocated)
{
    if (!(facts.traits & PP_IS_PATTERN)) {
        const FunctionDecl *callee = call->getDirectCallee();
        const auto *method = dyn_cast_or_null<CXXMethodDecl>(callee);
        Insertion insertion;
        insertion.kind = Insertion::Call;
        insertion.centre = callCentre(call);
        if (!allocated.isNull() && !allocated->isVoidType() && source.has(PP_ANY_POLICY))
            insertion.type = pp_unit_type(source.unit, typeName(context, allocated).c_str());
        if (insertion.centre || insertion.type) {
            insertion.callee = callee ? calleeName(callee) : "";
            insertion.maybeIndirect = !callee || (method && method->isVirtual()) ||
                                      callee->isMultiVersion() ||
                                      callee->getMostRecentDecl()->hasAttr<IFuncAttr>();
            edits.before(anchor, std::move(insertion));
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
    else if (source.isWrittenInFile(at) && !overload)
        at = source.after(name);
    else if (source.isWrittenInFile(at) &&
             (overload->getOperator() == OO_Call || overload->getOperator() == OO_Subscript))
        at = source.after(overload->getArg(0)->getEndLoc());
    pp_position position = source.position(at);
    return pp_centre_call(source.unit, &facts, callee ? qualifiedName(callee).c_str() : nullptr, &position);
}

void Walker::allocation(CXXNewExpr *creation, Link link)
{
    const FunctionDecl *allocator = creation->getOperatorNew();
    if (allocator && !allocator->isReservedGlobalPlacementOperator() && source.has(PP_ANY_POLICY) &&
        !(facts.traits & PP_IS_PATTERN)) {
        Insertion insertion;
        insertion.kind = Insertion::Call;
        insertion.type = pp_unit_type(source.unit, typeName(context, creation->getAllocatedType()).c_str());
        insertion.callee = calleeName(allocator);
        edits.before(link, std::move(insertion));
    }
    operands(creation);
}

/* The node's other children repeat the operand, or are the compiler's. */
void Walker::suspension(Stmt *parent, const Expr *operand, SourceLocation keyword)
{
    if (!operand)
        return;
    Link last = nullptr;
    for (Stmt *&child : parent->children())
        last = child == operand ? &child : last;
    SourceLocation outer = std::exchange(coroutineKeyword, keyword);
    expression(last);
    coroutineKeyword = outer;
}

} // namespace pp::front
