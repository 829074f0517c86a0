#include "clang-pass/front/edits.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/Builtins.h>

// NOLINTBEGIN(clang-analyzer-cplusplus.NewDeleteLeaks): the ASTContext owns what `new (context)` makes
namespace pp::front
{
namespace
{

Expr *asBoolean(ASTContext &context, Expr *value)
{
    QualType type = value->getType();
    if (type->isBooleanType())
        return value;
    CastKind kind = type->isAnyComplexType()
                        ? (type->isComplexType() ? CK_FloatingComplexToBoolean : CK_IntegralComplexToBoolean)
                    : type->isRealFloatingType()          ? CK_FloatingToBoolean
                    : type->isMemberPointerType()         ? CK_MemberPointerToBoolean
                    : type->isFixedPointType()            ? CK_FixedPointToBoolean
                    : type->isIntegralOrEnumerationType() ? CK_IntegralToBoolean
                                                          : CK_PointerToBoolean;
    return ImplicitCastExpr::Create(context, context.BoolTy, kind, value, nullptr, VK_PRValue, {});
}

/* The GNU `value ?: other`, which is the one node that names a value for its operands to share. */
Expr *withValue(ASTContext &context, Expr *value, OpaqueValueExpr *name, Expr *test, Expr *yes, Expr *no)
{
    SourceLocation at = name->getLocation();
    return new (context) BinaryConditionalOperator(value, name, test, yes, no, at, at, value->getType(),
                                                   value->getValueKind(), OK_Ordinary);
}

} // namespace

Insertion tallying(uint32_t tally)
{
    Insertion insertion;
    insertion.tally = tally;
    return insertion;
}

Edits::Edits(ASTContext &context, Notes &notes)
    : context(context), notes(notes), assume(declare("__builtin_assume", context.VoidTy, context.BoolTy)),
      placeholder(declare(placeholderFunction, context.BoolTy, context.UnsignedIntTy))
{
    assume->addAttr(BuiltinAttr::CreateImplicit(context, Builtin::BI__builtin_assume));
    placeholder->addAttr(ConstAttr::CreateImplicit(context));
    placeholder->addAttr(NoDebugAttr::CreateImplicit(context));
}

void Edits::startBody(bool pattern)
{
    body++;
    readOnly = pattern;
}

uint32_t Edits::before(Link link, Insertion insertion)
{
    return plan(link, std::move(insertion), [this, link](uint32_t index) {
        Stmt *old = *link;
        Expr *mark = marker(index, old->getBeginLoc());
        auto *expression = dyn_cast<Expr>(old);
        /* Clang can generate a ?: of bit-fields only as a statement of its own. */
        if (expression && expression->getObjectKind() == OK_BitField &&
            isa<ConditionalOperator>(expression->IgnoreParens())) {
            Link test = linkTo(expression->IgnoreParens(),
                               cast<ConditionalOperator>(expression->IgnoreParens())->getCond());
            *test = comma(mark, cast<Expr>(*test));
        } else if (expression) {
            *link = comma(mark, expression);
        } else {
            *link = compat::compound(context, {mark, old}, old->getSourceRange());
        }
    });
}

/* Braces would end the variable's life, and its initialiser may be folded. But a declaration can hold one
 * more declarator, and `typedef char t[(marker, 1)]` runs code and takes no storage. */
uint32_t Edits::beforeVariable(DeclStmt *statement, const VarDecl *variable, Insertion insertion)
{
    return plan(variable, std::move(insertion), [this, statement, variable](uint32_t index) {
        SourceLocation at = variable->getLocation();
        QualType array = compat::variableArray(context, comma(marker(index, at), number(1, at)));
        auto *owner = const_cast<DeclContext *>(variable->getDeclContext());
        Decl *carrier = TypedefDecl::Create(context, owner, at, at, &context.Idents.get(placeholderFunction),
                                            context.getTrivialTypeSourceInfo(array, at));
        carrier->setImplicit();
        carrier->addAttr(NoDebugAttr::CreateImplicit(context));
        SmallVector<Decl *, 4> group(statement->decls());
        group.insert(llvm::find(group, variable), carrier);
        statement->setDeclGroup(DeclGroupRef::Create(context, group.data(), group.size()));
    });
}

uint32_t Edits::atEntry(FunctionDecl *function, Insertion insertion)
{
    auto *block = dyn_cast<CompoundStmt>(function->getBody());
    if (!block) /* a coroutine or a function-try-block */
        return before(&*function->getBody()->child_begin(), std::move(insertion));
    /* More braces would put the function's variables in a block of their own in the debug information. */
    return plan(function, std::move(insertion), [this, function, block](uint32_t index) {
        SmallVector<Stmt *, 16> statements{marker(index, block->getBeginLoc())};
        llvm::append_range(statements, block->body());
        function->setBody(compat::compound(context, statements, block->getSourceRange(), block));
    });
}

void Edits::after(Link link, Insertion insertion)
{
    plan(link, std::move(insertion), [this, link](uint32_t index) {
        Stmt *old = *link;
        *link = compat::compound(context, {old, marker(index, old->getEndLoc())}, old->getSourceRange());
    });
}

uint32_t Edits::afterValue(Link link, Insertion insertion)
{
    return plan(link, std::move(insertion), [this, link](uint32_t index) {
        auto *value = cast<Expr>(*link);
        SourceLocation at = value->getExprLoc();
        auto *name = new (context) OpaqueValueExpr(at, value->getType(), VK_PRValue);
        *link = withValue(context, value, name, truth(true, at), comma(marker(index, at), name), name);
    });
}

void Edits::onOutcome(Link link, uint32_t ifFalse, uint32_t ifTrue)
{
    if (!claim(link))
        return;
    pending.emplace_back([this, link, no = add(tallying(ifFalse)), yes = add(tallying(ifTrue))] {
        Expr *value = asBoolean(context, cast<Expr>(*link));
        SourceLocation at = value->getExprLoc();
        auto *name = new (context) OpaqueValueExpr(at, context.BoolTy, VK_PRValue);
        /* Clang runs both arms and selects if both look constant; mentioning the value prevents that. */
        *link = withValue(context, value, name, name, comma(marker(yes, at), truth(true, at)),
                          comma(comma(marker(no, at), name), truth(false, at)));
    });
}

bool Edits::onValue(Link link, uint32_t ifFalse, uint32_t ifTrue)
{
    const auto *written = cast<Expr>(*link);
    if (!written->isOrdinaryOrBitFieldObject() || written->refersToBitField() ||
        (written->isGLValue() && written->getType().isVolatileQualified()))
        return false;
    if (!claim(link))
        return true;
    pending.emplace_back([this, link, no = add(tallying(ifFalse)), yes = add(tallying(ifTrue))] {
        auto *value = cast<Expr>(*link);
        SourceLocation at = value->getExprLoc();
        auto *name = new (context) OpaqueValueExpr(at, value->getType(), value->getValueKind());
        Expr *read = name;
        if (name->isGLValue())
            read = ImplicitCastExpr::Create(context, name->getType().getUnqualifiedType(), CK_LValueToRValue,
                                            name, nullptr, VK_PRValue, {});
        *link = withValue(context, value, name, asBoolean(context, read), comma(marker(yes, at), name),
                          comma(marker(no, at), name));
    });
    return true;
}

Link Edits::standIn(Stmt *child, std::function<void(Stmt *)> store)
{
    Link link = &standIns.emplace_back(child);
    pending.emplace_back([link, child, store = std::move(store)] {
        if (*link != child)
            store(*link);
    });
    return link;
}

void Edits::apply()
{
    for (const std::function<void()> &edit : llvm::reverse(pending))
        edit();
    pending.clear();
}

bool Edits::claim(const void *place)
{
    return !readOnly && editors.try_emplace(place, body).first->second == body;
}

uint32_t Edits::plan(const void *place, Insertion insertion, std::function<void(uint32_t index)> edit)
{
    if (!claim(place))
        return PP_NONE;
    uint32_t index = add(std::move(insertion));
    pending.emplace_back([index, edit = std::move(edit)] { edit(index); });
    return index;
}

uint32_t Edits::add(Insertion insertion)
{
    notes.insertions.push_back(std::move(insertion));
    return notes.insertions.size() - 1;
}

FunctionDecl *Edits::declare(StringRef name, QualType result, QualType parameter)
{
    QualType type = context.getFunctionType(result, {parameter}, {});
    FunctionDecl *function = FunctionDecl::Create(context, context.getTranslationUnitDecl(), {}, {},
                                                  &context.Idents.get(name), type, nullptr, SC_Extern);
    function->setParams(
        ParmVarDecl::Create(context, function, {}, {}, nullptr, parameter, nullptr, SC_None, nullptr));
    function->setImplicit();
    function->addAttr(NoThrowAttr::CreateImplicit(context));
    return function;
}

Expr *Edits::call(FunctionDecl *function, Expr *argument, SourceLocation at)
{
    QualType type = function->getType();
    auto *name = new (context) DeclRefExpr(context, function, false, type, VK_LValue, at);
    Expr *callee = ImplicitCastExpr::Create(context, context.getPointerType(type), CK_FunctionToPointerDecay,
                                            name, nullptr, VK_PRValue, {});
    return CallExpr::Create(context, callee, {argument}, function->getReturnType(), VK_PRValue, at, {});
}

Expr *Edits::marker(uint32_t insertion, SourceLocation at)
{
    return call(assume, call(placeholder, number(insertion, at), at), at);
}

Expr *Edits::number(uint32_t value, SourceLocation at)
{
    return IntegerLiteral::Create(context, llvm::APInt(32, value), context.UnsignedIntTy, at);
}

Expr *Edits::truth(bool value, SourceLocation at)
{
    return new (context) CXXBoolLiteralExpr(value, context.BoolTy, at);
}

Expr *Edits::comma(Expr *first, Expr *second)
{
    return BinaryOperator::Create(context, first, second, BO_Comma, second->getType(), second->getValueKind(),
                                  second->getObjectKind(), second->getExprLoc(), {});
}

} // namespace pp::front
// NOLINTEND(clang-analyzer-cplusplus.NewDeleteLeaks)
