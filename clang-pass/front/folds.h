/* Recognises fold expressions in instantiations.
 *
 * Clang leaves no node for a fold there. `(... && v)` becomes a chain of operators that all stand at the
 * ellipsis, or for a pack of one just `v`. So each fold is noted in its template, and found again by where
 * its tokens stand.
 */
#ifndef PP_CLANG_FOLDS_H
#define PP_CLANG_FOLDS_H

#include "clang-pass/front/tree.h"

namespace pp::front
{

class Folds
{
public:
    explicit Folds(const SourceManager &files) : files(files) {}

    /* Notes those in a template's code. */
    void learn(const Stmt *pattern);

    /* The fold over && or || that the node is, or is what remains of; else null. An operand or an inner
     * operator of a longer pack's chain gives the same answer as the whole. */
    const CXXFoldExpr *logicalAt(const Expr *node) const;

    /* With the parentheses that an instantiation has dropped from a fold at either end. */
    SourceRange restore(SourceRange tokens) const;

    /* What stands inside its parentheses. */
    static SourceRange inside(const CXXFoldExpr *fold);

private:
    const SourceManager &files;

    /* By the ellipsis, and by the first and the last token of each operand, with and without parentheses. */
    llvm::DenseMap<SourceLocation, const CXXFoldExpr *> byToken;
};

} // namespace pp::front

#endif
