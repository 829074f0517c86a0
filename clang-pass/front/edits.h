/* Puts placeholders into the tree.
 *
 * Note [Markers that constant evaluation cannot see]
 *
 * A marker is `__builtin_assume(__profplug_placeholder(index))`. The evaluator skips the argument of an
 * assumption, while the code generator emits it as long as it has no side effects, so the function is
 * declared const. Whatever was a constant stays one. In return, a marker is lost wherever the code generator
 * folds the expression around it, so none is put inside a constant.
 *
 * Edits are collected first and applied together, because instantiations of a template share the parts of its
 * body that depend on no parameter: each must be read unedited, and edited once.
 */
#ifndef PP_CLANG_EDITS_H
#define PP_CLANG_EDITS_H

#include "clang-pass/front/tree.h"

#include <deque>

namespace pp::front
{

Insertion tallying(uint32_t tally);

/* Of several edits to one link, the first ends up outermost. */
class Edits
{
public:
    Edits(ASTContext &context, Notes &notes);

    /* What follows belongs to another body, which is only read if it is a template's `pattern`. */
    void startBody(bool pattern);

    /* Those that return a number give the index in Notes::insertions, or PP_NONE if another body makes the
     * edit. */
    uint32_t before(Link link, Insertion insertion);
    uint32_t beforeVariable(DeclStmt *statement, const VarDecl *variable, Insertion insertion);
    uint32_t atEntry(FunctionDecl *function, Insertion insertion);

    /* After a statement that is no expression. */
    void after(Link link, Insertion insertion);

    /* Between computing an integer and using it. */
    uint32_t afterValue(Link link, Insertion insertion);

    /* For an expression of which only the truth is used. Either tally may be PP_NONE. */
    void onOutcome(Link link, uint32_t ifFalse, uint32_t ifTrue);

    /* Likewise, but the scalar keeps its value. False for one that cannot be read twice, such as a volatile.
     */
    bool onValue(Link link, uint32_t ifFalse, uint32_t ifTrue);

    /* A link for a child that its parent does not expose; `store` puts the edited child back. */
    Link standIn(Stmt *child, std::function<void(Stmt *)> store);

    void apply();

private:
    bool claim(const void *place);
    uint32_t plan(const void *place, Insertion insertion, std::function<void(uint32_t index)> edit);
    uint32_t add(Insertion insertion);
    FunctionDecl *declare(StringRef name, QualType result, QualType parameter);
    Expr *call(FunctionDecl *function, Expr *argument, SourceLocation at);
    Expr *marker(uint32_t insertion, SourceLocation at);
    Expr *number(uint32_t value, SourceLocation at);
    Expr *truth(bool value, SourceLocation at);
    Expr *comma(Expr *first, Expr *second);

    ASTContext &context;
    Notes &notes;
    FunctionDecl *assume, *placeholder;
    std::vector<std::function<void()>> pending;
    std::deque<Stmt *> standIns;
    llvm::DenseMap<const void *, unsigned> editors; /* which body edits a place */
    unsigned body = 0;
    bool readOnly = false;
};

} // namespace pp::front

#endif
