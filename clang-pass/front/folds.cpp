#include "clang-pass/front/folds.h"

namespace pp::front
{

void Folds::learn(const Stmt *pattern)
{
    forEachWrittenNode(pattern, [&](const Stmt *node) {
        const auto *fold = dyn_cast<CXXFoldExpr>(node);
        if (!fold)
            return;
        byToken[fold->getEllipsisLoc()] = fold;
        for (const Expr *operand : {fold->getLHS(), fold->getRHS()})
            if (operand)
                for (SourceRange range :
                     {operand->getSourceRange(), operand->IgnoreParens()->getSourceRange()})
                    byToken[range.getBegin()] = byToken[range.getEnd()] = fold;
    });
}

const CXXFoldExpr *Folds::logicalAt(const Expr *node) const
{
    if (const auto *pattern = dyn_cast<CXXFoldExpr>(node))
        return isDecision(pattern) ? byToken.lookup(pattern->getEllipsisLoc()) : nullptr;
    if (byToken.empty())
        return nullptr;

    const CXXFoldExpr *fold =
        isa<BinaryOperator, CXXOperatorCallExpr>(node) ? byToken.lookup(node->getExprLoc()) : nullptr;
    if (fold && fold->getEllipsisLoc() == node->getExprLoc())
        return isDecision(fold) ? fold : nullptr;

    fold = byToken.lookup(node->getEndLoc());
    if (fold && isDecision(fold))
        for (const Expr *operand : {fold->getLHS(), fold->getRHS()})
            if (operand && operand->IgnoreParens()->getSourceRange() == node->getSourceRange())
                return fold;
    return nullptr;
}

SourceRange Folds::restore(SourceRange tokens) const
{
    const CXXFoldExpr *first = byToken.lookup(tokens.getBegin()), *last = byToken.lookup(tokens.getEnd());
    if (first && files.isBeforeInTranslationUnit(first->getEndLoc(), tokens.getEnd()))
        tokens.setBegin(first->getBeginLoc());
    if (last && files.isBeforeInTranslationUnit(tokens.getBegin(), last->getBeginLoc()))
        tokens.setEnd(last->getEndLoc());
    return tokens;
}

SourceRange Folds::inside(const CXXFoldExpr *fold)
{
    return {fold->getLHS() ? fold->getLHS()->getBeginLoc() : fold->getEllipsisLoc(),
            fold->getRHS() ? fold->getRHS()->getEndLoc() : fold->getEllipsisLoc()};
}

} // namespace pp::front
