/* Walks one body in source order, and marks its sites: see Note [What is a site] in core/unit/sites.h. */
#ifndef PP_CLANG_WALKER_H
#define PP_CLANG_WALKER_H

#include "clang-pass/front/edits.h"

#include <clang/AST/StmtOpenMP.h>

namespace pp::front
{

/* Whether the compiler can work the expression out; in a template, whether each instantiation should. */
bool isConstant(const ASTContext &context, const Expr *expression);

bool isInitialisedAtRunTime(const VarDecl *variable);

/* Whether a jump from outside may lead into the statement. */
bool holdsLabel(const Stmt *statement, bool casesToo);

/* What is known of a condition before the program runs. */
enum class Truth {
    False,
    True,
    Varies,
    Unsettled, /* a constant, but one that depends on the instantiation or the optimiser */
};

class Walker
{
public:
    /* The strings of `facts` must outlive the walker. */
    Walker(const Source &source, Edits &edits, const pp_function_facts &facts);
    ~Walker();
    Walker(const Walker &) = delete;
    Walker &operator=(const Walker &) = delete;

    /* PP_NONE if the body gets no counters. */
    uint32_t entryTally() const;

    void function(FunctionDecl *function);
    void initialiser(Slot slot, SourceLocation name);

    /* Those that the walk came across. They are bodies of their own. */
    std::vector<CXXDefaultInitExpr *> memberDefaults;

private:
    /* A step of a condition in postfix order: an operator, or a leaf. */
    struct Term {
        pp_operator code; /* unless it is a leaf */
        Slot leaf;
        Truth truth;
        bool reported; /* a leaf that has outcomes */
    };

    struct Decision {
        SmallVector<Term, 4> terms;
        Truth truth;

        bool varies() const;
    };

    /* statements.cpp. A statement's marker goes before `anchor`, which is its slot or one around that. */
    void statement(Slot slot, Slot anchor = nullptr);
    void part(Stmt *parent, const Stmt *child, bool live = true);
    void attributed(Slot slot, AttributedStmt *attributed);
    void declarations(DeclStmt *statement);
    void memberInitialiser(CXXCtorInitializer *&initialiser);
    void conditionVariable(VarDecl *variable, Slot anchor);
    void ifStatement(IfStmt *choice, Slot anchor);
    Truth loopCondition(Stmt *loop, Expr *test, VarDecl *variable, const Stmt *start, Slot anchor);
    void rangeFor(CXXForRangeStmt *loop, Slot anchor);
    void directive(OMPExecutableDirective *directive, Slot anchor);
    uint32_t statementTally(SourceLocation at);
    void count(Slot anchor, SourceLocation at);

    /* switches.cpp */
    void switchStatement(SwitchStmt *choice, Slot anchor);
    void switchOutcomes(SwitchStmt *choice);
    void constantSwitch(SwitchStmt *choice);

    /* decisions.cpp */
    Decision analyse(Slot slot, SourceLocation owner);
    Truth addTerms(Decision &decision, Slot slot, bool silent, bool live);
    void decide(const Decision &decision);
    void markLeaf(Slot slot, pp_leaf_tallies tallies);
    void outcomes(Slot slot, SourceLocation at, SourceRange text);
    void conditional(Slot slot, AbstractConditionalOperator *choice);

    /* expressions.cpp */
    void expression(Slot slot);
    void operands(Stmt *parent);
    void call(CallExpr *call, Slot anchor, QualType allocated = {});
    void allocation(CXXNewExpr *creation, Slot slot);
    void suspension(Stmt *parent, const Expr *operand, SourceLocation keyword);
    uint64_t callCentre(const CallExpr *call) const;

    const Source &source;
    ASTContext &context;
    Edits &edits;
    pp_function_facts facts;
    pp_body *body;                   /* null if there are no counters */
    SourceLocation coroutineKeyword; /* calls that stand here are the compiler's */
};

} // namespace pp::front

#endif
