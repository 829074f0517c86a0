/* Questions about Clang's tree. None changes it. */
#ifndef PP_CLANG_TREE_H
#define PP_CLANG_TREE_H

#include "clang-pass/front/source.h"

#include <clang/AST/StmtOpenMP.h>

namespace pp::front
{

/* Where a parent holds a child. */
using Link = Stmt **;

Link linkTo(Stmt *parent, const Stmt *child);

/* The children that are written in the source and can be evaluated: not those that the compiler derives from
 * them, nor the body of a lambda. */
void forEachWrittenChild(const Stmt *parent, llvm::function_ref<void(const Stmt *)> visit);

/* The root and all such descendants, each once. */
void forEachWrittenNode(const Stmt *root, llvm::function_ref<void(const Stmt *)> visit);

/* As written, though Clang moves some into variables of its own. */
SmallVector<const Expr *, 4> clauseExpressions(const OMPExecutableDirective *directive);

/* Whether its operands are never evaluated, as those of decltype or sizeof. */
bool isUnevaluated(const Stmt *node);

/* Whether the compiler can work the expression out; in a template, whether each instantiation should. */
bool isConstant(const ASTContext &context, const Expr *expression);

/* &&, || or ?: that short-circuits, which those of vectors do not, or a fold over && or ||. */
bool isDecision(const Stmt *node);

bool isInitialisedAtRunTime(const VarDecl *variable);

/* Whether a jump from outside may lead into the statement. */
bool holdsLabel(const Stmt *statement, bool casesToo);

/* Whether it is a call of __builtin_unreachable() or std::unreachable(). */
bool isUnreachable(const Expr *expression);

/* Whether such a call is the first thing that it does. False for null. */
bool startsUnreachable(const Stmt *statement);

/* Whether it is a throw, or a call of a function that does not return. */
bool neverCompletes(const Expr *expression);

/* Whether a constant before its ? or || selects such an operand, or a comma expression that starts with one.
 */
bool stopsByConstant(const ASTContext &context, const Expr *expression);

} // namespace pp::front

#endif
