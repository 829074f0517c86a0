/* Goes through the source of a body, reports its sites and puts their carriers in. See Note [Bind, then
 * report]. */
#ifndef PP_GCC_REPORTER_H
#define PP_GCC_REPORTER_H

#include "gcc-plugin/sites/walk/bindings.h"

namespace pp
{

class reporter
{
public:
    reporter(const walk &walked, bindings &found, pp_body *counted);

    /* `doomed` says that what comes after it starts with __builtin_unreachable(). */
    void report_sequence(const sequence &written, bool doomed);

    /* The variables, decisions, lambdas and statement expressions among some tokens. */
    void report_expression(range whole);

private:
    using shared_decision = std::unique_ptr<pp_decision, decltype(&pp_decision_free)>;

    /* reporter.cpp */
    void report_token(int at);
    void report_unknown(int token, const char *reason);
    cargo_id place(anchor &spot, int token);
    void count(anchor &spot, int token, uint32_t tally);
    void count_statement(anchor &spot, int token);

    /* report_statements.cpp */
    std::vector<bool> doom_of(const sequence &written, bool doomed) const;
    bool has_way_in(const sequence &written, bool cases_too) const;
    unsigned uses_of_label(int name);
    void report_statement(int index, bool doomed);
    void report_simple(int index);
    void report_if(int index, bool doomed);
    void report_loop(int index, bool doomed);
    pp_truth report_loop_test(int index, bool doomed);
    void report_parallel_test(int index);
    void report_switch(int index, bool doomed);
    uint32_t report_cases(int index, bool doomed);
    void report_case(int index);
    void report_try(int index, bool doomed);

    /* report_decisions.cpp */
    std::pair<bound_decision *, bound_decision *> bindings_of(int decision);
    shared_decision describe(const bound_decision &found);
    void report_described(pp_decision *shared, bound_decision &found);
    void count_leaf(anchor &test, int token, pp_leaf_tallies tallies, bool inverted);
    pp_truth report_test(int index, bool doomed_if_false, bool doomed_if_true);
    void report_value(int decision);
    void rule_out(range dead);

    const walk subject;
    const token_list &tokens;
    const outline &statements;
    const decision_list &decisions;
    bindings &bound;
    pp_body *body;
    const bool is_template;

    std::multimap<int, int>
        values; /* the decisions that no statement tests, by their first token; outer ones first */
    std::multimap<int, bound_variable *> variables;
    std::vector<int>
        dead_until; /* by token: the end of the operand or arm from here that a constant rules out */
    std::unordered_map<const char *, unsigned> mentions; /* of each name, but as a label */
    std::vector<std::pair<int, uint32_t>> switches;      /* the open ones, and their first tallies */
    unsigned sites = 0;
};

} // namespace pp

#endif
