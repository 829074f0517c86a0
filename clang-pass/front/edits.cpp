#include "clang-pass/front/edits.h"

#include <clang/AST/Attr.h>
#include <clang/Basic/Builtins.h>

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
                                                   VK_PRValue, OK_Ordinary);
}

} // namespace

Slot slotOf(Stmt *parent, const Stmt *child)
{
    for (Stmt *&candidate : parent->children())
        if (candidate == child)
            return &candidate;
    llvm_unreachable("not a child");
}

Site tallySite(uint32_t tally)
{
    Site site;
    site.tally = tally;
    return site;
}

Edits::Edits(ASTContext &context, Notes &notes)
    : context(context), notes(notes), assume(declare("__builtin_assume", context.VoidTy, context.BoolTy)),
      siteMarker(declare(siteFunction, context.BoolTy, context.UnsignedIntTy))
{
    assume->addAttr(BuiltinAttr::CreateImplicit(context, Builtin::BI__builtin_assume));
    siteMarker->addAttr(ConstAttr::CreateImplicit(context));
    siteMarker->addAttr(NoDebugAttr::CreateImplicit(context));
}

void Edits::startBody(bool pattern)
{
    body++;
    readOnly = pattern;
}

void Edits::before(Slot slot, Site site)
{
    if (!claim(slot))
        return;
    pending.emplace_back([this, slot, index = add(std::move(site))] {
        Stmt *old = *slot;
        Expr *mark = marker(index, old->getBeginLoc());
        auto *expression = dyn_cast<Expr>(old);
        /* Clang can generate a ?: of bit-fields only as a statement of its own. */
        if (expression && expression->getObjectKind() == OK_BitField &&
            isa<ConditionalOperator>(expression->IgnoreParens())) {
            Slot test = slotOf(expression->IgnoreParens(),
                               cast<ConditionalOperator>(expression->IgnoreParens())->getCond());
            *test = comma(mark, cast<Expr>(*test));
        } else if (expression) {
            *slot = comma(mark, expression);
        } else {
            *slot = compat::compound(context, {mark, old}, old->getSourceRange());
        }
    });
}

/* Braces would end the variable's life, and its initialiser may be folded. But a declaration can hold one
 * more declarator, and `typedef char t[(marker, 1)]` runs code and takes no storage. */
void Edits::beforeVariable(DeclStmt *statement, const VarDecl *variable, Site site)
{
    if (!claim(variable))
        return;
    pending.emplace_back([this, statement, variable, index = add(std::move(site))] {
        SourceLocation at = variable->getLocation();
        QualType array = compat::variableArray(context, comma(marker(index, at), number(1, at)));
        auto *owner = const_cast<DeclContext *>(variable->getDeclContext());
        Decl *carrier = TypedefDecl::Create(context, owner, at, at, &context.Idents.get(siteFunction),
                                            context.getTrivialTypeSourceInfo(array, at));
        carrier->setImplicit();
        carrier->addAttr(NoDebugAttr::CreateImplicit(context));
        SmallVector<Decl *, 4> group(statement->decls());
        group.insert(llvm::find(group, variable), carrier);
        statement->setDeclGroup(DeclGroupRef::Create(context, group.data(), group.size()));
    });
}

void Edits::atEntry(FunctionDecl *function, Site site)
{
    auto *block = dyn_cast<CompoundStmt>(function->getBody());
    if (!block) /* a coroutine or a function-try-block */
        return before(&*function->getBody()->child_begin(), std::move(site));
    if (!claim(function))
        return;
    /* More braces would put the function's variables in a block of their own in the debug information. */
    pending.emplace_back([this, function, block, index = add(std::move(site))] {
        SmallVector<Stmt *, 16> statements{marker(index, block->getBeginLoc())};
        llvm::append_range(statements, block->body());
        function->setBody(compat::compound(context, statements, block->getSourceRange(), block));
    });
}

void Edits::afterValue(Slot slot, Site site)
{
    if (!claim(slot))
        return;
    pending.emplace_back([this, slot, index = add(std::move(site))] {
        auto *value = cast<Expr>(*slot);
        SourceLocation at = value->getExprLoc();
        auto *name = new (context) OpaqueValueExpr(at, value->getType(), VK_PRValue);
        *slot = withValue(context, value, name, truth(true, at), comma(marker(index, at), name), name);
    });
}

void Edits::onOutcome(Slot slot, uint32_t ifFalse, uint32_t ifTrue)
{
    if (!claim(slot))
        return;
    pending.emplace_back([this, slot, no = add(tallySite(ifFalse)), yes = add(tallySite(ifTrue))] {
        Expr *value = asBoolean(context, cast<Expr>(*slot));
        SourceLocation at = value->getExprLoc();
        auto *name = new (context) OpaqueValueExpr(at, context.BoolTy, VK_PRValue);
        /* Clang runs both arms and selects if both look constant; mentioning the value prevents that. */
        *slot = withValue(context, value, name, name, comma(marker(yes, at), truth(true, at)),
                          comma(comma(marker(no, at), name), truth(false, at)));
    });
}

Slot Edits::standIn(Stmt *child, std::function<void(Stmt *)> store)
{
    Slot slot = &standIns.emplace_back(child);
    pending.emplace_back([slot, child, store = std::move(store)] {
        if (*slot != child)
            store(*slot);
    });
    return slot;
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

uint32_t Edits::add(Site site)
{
    notes.sites.push_back(std::move(site));
    return notes.sites.size() - 1;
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

Expr *Edits::marker(uint32_t site, SourceLocation at)
{
    return call(assume, call(siteMarker, number(site, at), at), at);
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
