/* Walks one body in source order, and marks its sites: see Note [What is a site] in core/unit/sites.h. */
#ifndef PP_CLANG_WALKER_H
#define PP_CLANG_WALKER_H

#include "clang-pass/front/accounts.h"
#include "clang-pass/front/edits.h"
#include "clang-pass/front/folds.h"

#include <optional>

namespace pp::front
{

/* What the walks of a unit share. */
struct Survey {
    Survey(const Source &source, Notes &notes)
        : source(source), edits(source.context, notes), folds(source.context.getSourceManager()),
          unknowns(source)
    {
    }

    /* Notes the lambdas whose value a constant keeps, and returns them. The others are only called in it. */
    SmallVector<const FunctionDecl *, 1> keepLambdas(const Expr *constant);

    const Source &source;
    Edits edits;
    Folds folds;
    Unknowns unknowns;
    llvm::DenseSet<SourceLocation> evaluatedLambdas; /* by their call operators */
    std::vector<Expr *> defaultUses; /* of default arguments and member initialisers, which are bodies too */
};

class Walker
{
public:
    /* The strings of `facts` must outlive the walker. */
    Walker(Survey &survey, const pp_function_facts &facts);
    ~Walker();
    Walker(const Walker &) = delete;
    Walker &operator=(const Walker &) = delete;

    /* Each walks a whole body, and accounts for what is in it. `centre` is 0 if the function is none. */
    void function(FunctionDecl *function, uint64_t centre);
    void initialiser(Link link, SourceLocation name);
    void defaultArgument(Link link);

    /* For a body that cannot be walked: all of it is unknown. */
    void giveUp(const Stmt *code, const Twine &reason);

private:
    struct Leaf {
        Link link; /* null if it has no expression to mark */
        pp_truth value;
        const CXXFoldExpr *fold; /* whose truth it tests, if any */
        SourceLocation start;
    };

    struct Decision {
        Decision(const Source &source, SourceLocation owner);
        pp_truth value() const;
        bool varies() const;
        bool isSettled() const;

        std::unique_ptr<pp_decision, decltype(&pp_decision_free)> shared;
        SourceLocation owner;
        SmallVector<Leaf, 4> leaves;
    };

    /* walker.cpp. A marker goes before `anchor`, which is the link to a statement or to one around that. */
    void memberInitialisers(CXXConstructorDecl *constructor);
    void account(const Stmt *root);
    void nested(const Decl *declaration);
    void constant(const Expr *value);
    uint32_t statementTally(SourceLocation at);
    void count(Link anchor, SourceLocation at);
    void mark(Link anchor, uint32_t tally, SourceLocation at);

    /* statements.cpp */
    void statement(Link link, Link anchor = nullptr);
    void child(Stmt *parent, const Stmt *child);
    void initStatement(Stmt *parent, const Stmt *start);
    bool controlStatement(Stmt *node, Link anchor);
    bool container(Stmt *node, Link anchor);
    void expressionStatement(Link link, Link anchor);
    void block(CompoundStmt *block);
    void noteUnreachableAfter(const Stmt *statement);
    void tryStatement(CXXTryStmt *attempt);
    void attributed(Link link, AttributedStmt *attributed);
    void label(LabelStmt *label);
    void jump(Stmt *node, Link anchor);
    void declarations(DeclStmt *statement);
    void conditionVariable(VarDecl *variable, Link anchor);
    void ifStatement(IfStmt *choice, Link anchor);
    void arms(IfStmt *choice, pp_truth test);

    /* loops.cpp */
    void loop(Stmt *loop, Expr *test, VarDecl *variable, Stmt *start, Stmt *content, Expr *step, Link anchor);
    void doLoop(DoStmt *loop);
    void rangeFor(CXXForRangeStmt *loop, Link anchor);
    Decision rangeTest(CXXForRangeStmt *loop, Link test);
    void startLoop(const Stmt *content);
    void nextRound(const Stmt *loop);
    void endBreakable(const Stmt *statement);
    static const void *breakLabel(const Stmt *statement);
    static const void *continueLabel(const Stmt *loop);

    /* switches.cpp */
    void switchStatement(SwitchStmt *choice, Link anchor);
    void switchOutcomes(SwitchStmt *choice);
    void caseLabels(SwitchCase *label);

    /* openmp.cpp */
    void directive(OMPExecutableDirective *directive, Link anchor);
    void atomic(Stmt *update, Link anchor);
    void sharedLoops(OMPLoopBasedDirective *nest, Link anchor);
    void sharedLoop(Stmt *loop, Link anchor, bool alone);

    /* decisions.cpp */
    bool isSite(const Decision &decision) const;
    Decision analyse(Link link, SourceLocation owner);
    void addOperand(Decision &decision, Link link);
    void addLeaf(Decision &decision, Leaf leaf, SourceRange tokens);
    Expr *peel(Expr *expression, bool &negated) const;
    const CXXFoldExpr *foldAt(const Expr *node) const;
    SourceRange leafTokens(const Expr *leaf) const;
    void report(Decision &decision);
    void decide(Decision &decision);
    void markLeaf(const Decision &decision, uint32_t number);
    void insideLeaf(const Leaf &leaf);
    void logical(Link link);
    void conditional(Link link, AbstractConditionalOperator *choice);
    void foldValue(Link link, const CXXFoldExpr *fold);

    /* expressions.cpp */
    void expression(Link link);
    void operands(Stmt *parent);
    void call(CallExpr *call, Link anchor, QualType allocated = {});
    void allocation(CXXNewExpr *creation, Link link);
    void suspension(Stmt *parent, const Expr *operand, SourceLocation keyword);
    uint64_t callCentre(const CallExpr *call) const;

    Survey &survey;
    const Source &source;
    ASTContext &context;
    Edits &edits;
    pp_function_facts facts;
    pp_body *body; /* null if there are no counters */
    Accounts accounts;

    uint32_t witness = PP_NONE;      /* for the next placeholder: see Unknowns */
    SourceLocation coroutineKeyword; /* calls that stand here are the compiler's */
    llvm::DenseMap<const LabelDecl *, unsigned> labelUses;
    llvm::DenseSet<const Stmt *> beforeUnreachable; /* nothing but __builtin_unreachable() follows these */
    llvm::SmallPtrSet<const CXXFoldExpr *, 2> openFolds; /* the walk is inside them */

    /* The one label that the innermost switch can select, which may be none; unset if its test varies. */
    std::optional<const SwitchCase *> selectedLabel;
};

} // namespace pp::front

#endif
