/* Puts sites into the tree.
 *
 * Note [Markers that constant evaluation cannot see]
 *
 * A marker is `__builtin_assume(__profplug_site(index))`. The evaluator skips the argument of an assumption,
 * while the code generator emits it as long as it has no side effects, so the function is declared const.
 * Whatever was a constant stays one. In return, a marker is lost wherever the code generator folds the
 * expression around it, so none is put inside a constant.
 *
 * Edits are collected first and applied together, because instantiations of a template share the parts of its
 * body that depend on no parameter: each must be read unedited, and edited once.
 */
#ifndef PP_CLANG_EDITS_H
#define PP_CLANG_EDITS_H

#include "clang-pass/front/source.h"

#include <deque>

namespace pp::front
{

/* Where a parent holds a child. */
using Slot = Stmt **;

Slot slotOf(Stmt *parent, const Stmt *child);

Site tallySite(uint32_t tally);

/* Of several edits to one slot, the first ends up outermost. */
class Edits
{
public:
    Edits(ASTContext &context, Notes &notes);

    /* What follows belongs to another body, which is only read if it is a template's `pattern`. */
    void startBody(bool pattern);

    void before(Slot slot, Site site);
    void beforeVariable(DeclStmt *statement, const VarDecl *variable, Site site);
    void atEntry(FunctionDecl *function, Site site);

    /* Between computing an integer and using it. */
    void afterValue(Slot slot, Site site);

    /* For an expression of which only the truth is used. Either tally may be PP_NONE. */
    void onOutcome(Slot slot, uint32_t ifFalse, uint32_t ifTrue);

    /* A slot for a child that its parent does not expose; `store` puts the edited child back. */
    Slot standIn(Stmt *child, std::function<void(Stmt *)> store);

    void apply();

private:
    bool claim(const void *place);
    uint32_t add(Site site);
    FunctionDecl *declare(StringRef name, QualType result, QualType parameter);
    Expr *call(FunctionDecl *function, Expr *argument, SourceLocation at);
    Expr *marker(uint32_t site, SourceLocation at);
    Expr *number(uint32_t value, SourceLocation at);
    Expr *truth(bool value, SourceLocation at);
    Expr *comma(Expr *first, Expr *second);

    ASTContext &context;
    Notes &notes;
    FunctionDecl *assume, *siteMarker;
    std::vector<std::function<void()>> pending;
    std::deque<Stmt *> standIns;
    llvm::DenseMap<const void *, unsigned> editors; /* which body edits a place */
    unsigned body = 0;
    bool readOnly = false;
};

} // namespace pp::front

#endif
