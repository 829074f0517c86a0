/* The checks of Note [Account for everything] in core/unit/sites.h. Neither relies on the walk being
 * complete.
 */
#ifndef PP_CLANG_ACCOUNTS_H
#define PP_CLANG_ACCOUNTS_H

#include "clang-pass/front/tree.h"

#include <deque>

namespace pp::front
{

/* What one walk has dealt with. Whatever else the tree holds is unknown. */
class Accounts
{
public:
    using Report = llvm::function_ref<void(SourceLocation, const Twine &reason)>;

    /* A statement; or an expression, along with the calls and stores in it. */
    void claim(const Stmt *node)
    {
        claimed.insert(node);
    }

    /* An operator for which isDecision holds. */
    void claimDecision(const Stmt *node)
    {
        decided.insert(node);
    }

    /* Code that never runs, with all that is in it: it is a constant, or is ruled out. */
    void excuse(const Stmt *node)
    {
        excused.insert(node);
    }

    void check(const ASTContext &context, const Stmt *root, Report report) const;

private:
    void checkNode(const ASTContext &context, const Stmt *node, bool covered, Report report) const;

    llvm::DenseSet<const Stmt *> claimed, decided, excused;
};

/* The unknown code of a unit, some of which only shows once Clang has generated code.
 *
 * Clang drops a placeholder when it folds the expression around it, and the site would then seem never to
 * run. It also drops code that cannot be reached, for which that is the truth. So a placeholder only counts
 * as lost if its *witness* was generated: an earlier one, with no jump or constant between the two.
 */
class Unknowns
{
public:
    explicit Unknowns(const Source &source) : source(source) {}

    /* What follows belongs to this body. */
    void startBody(const pp_function_facts &facts);
    void add(SourceLocation at, const Twine &reason);

    /* Both are indexes of Notes::insertions. */
    void expect(uint32_t insertion, uint32_t witness, SourceLocation at);
    void addLost(const llvm::BitVector &generated);

private:
    struct Body {
        std::string name;
        pp_function_facts facts;
    };

    struct Expected {
        uint32_t insertion, witness;
        SourceLocation at;
        const Body *body;
    };

    void add(const Body &body, SourceLocation at, const Twine &reason);

    const Source &source;
    std::deque<Body> bodies;
    std::vector<Expected> expected;
};

} // namespace pp::front

#endif
