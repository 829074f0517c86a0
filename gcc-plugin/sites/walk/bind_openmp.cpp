/* Ties the constructs of OpenMP and OpenACC to the source. Their clauses, loop headers and atomic statements
 * have fixed forms that take no carrier, so they are counted from around the construct and from its body. */
#include "gcc-plugin/sites/walk/binder.h"

namespace pp
{
namespace
{

bool is_loop_construct(tree node)
{
    return TREE_CODE(node) >= OMP_FOR && TREE_CODE(node) <= OACC_LOOP;
}

bool holds_atomic(tree statement)
{
    auto find = [](tree *node, int *, void *) { return is_atomic_construct(*node) ? *node : NULL_TREE; };

    return walk_tree_without_duplicates(&statement, find, nullptr);
}

/* As in num_threads(count()). */
bool has_call_in_clause(const token_list &tokens, range directive)
{
    for (int open = directive.begin + 1; open < directive.end; open = tokens.after(open))
        for (int at = open + 1; at < tokens.partner(open); at++)
            if (tokens.is(at, CPP_NAME) && tokens.is(at + 1, CPP_OPEN_PAREN) &&
                !tokens.is_any(at, {"sizeof", "iterator"}))
                return true;
    return false;
}

} // namespace

/* One directive may make several constructs, each inside the last. The outermost is where it starts. */
void binder::visit_parallel(tree *at)
{
    tree node = *at;
    int index = statements.around(token_of(node));

    if (index != none && statements[index].kind == statement_kind::pragma &&
        !bound.statements[index].is_found) {
        bound.statements[index].is_found = true;
        bound.statements[index].start = anchor_at(at);
        if (has_call_in_clause(tokens, statements[index].content))
            bound.variables.push_back({statements[index].first, anchor_at(at)});
    }
    if (is_loop_construct(node) && OMP_FOR_INIT(node) && index != none)
        claim_parallel_loops(at, index);
    visit_statement(&OMP_BODY(node));
}

/* The construct stands at its directive, or somewhere in the header of its first loop. */
void binder::claim_parallel_loops(tree *at, int index)
{
    auto is_loop = [&](int loop) {
        return loop < statements.size() && (statements[loop].kind == statement_kind::for_ ||
                                            statements[loop].kind == statement_kind::range_for);
    };
    index += statements[index].kind == statement_kind::pragma;
    while (index > 0 && index < statements.size() && statements[index].kind == statement_kind::simple)
        index--;
    if (!is_loop(index))
        return;

    bool follows_directive = index > 0 && statements[index - 1].kind == statement_kind::pragma &&
                             bound.statements[index - 1].is_found;
    anchor start = follows_directive ? bound.statements[index - 1].start : anchor_at(at);
    anchor end = start, round = anchor_at(&OMP_BODY(*at));
    int depth = TREE_VEC_LENGTH(OMP_FOR_INIT(*at));

    end.how = placing::after_statement;
    for (int left = depth; left > 0 && is_loop(index); left--) {
        const statement &loop = statements[index];
        bound_statement &own = bound.statements[index];
        own.is_found = true;
        own.parallel_depth = depth;
        own.start = start;
        own.test = round;
        own.end = end;
        for (auto [clause, counted_at] : {std::pair(loop.start, start), std::pair(loop.step, round)})
            if (clause != none) {
                bound.statements[clause].is_found = true;
                bound.statements[clause].start = counted_at;
            }
        index = loop.branches[0].empty() ? statements.size() : loop.branches[0][0];
    }
}

/* An atomic construct stands at its directive, and takes the statement or the block after that. */
void binder::claim_atomic(tree *at)
{
    int index = statements.around(token_within(*at));
    if (index == none)
        return;
    if (statements[index].kind != statement_kind::pragma)
        return claim_plain(index, at, placing::before_statement);
    if (!holds_atomic(*at))
        return;

    int first = tokens.after(statements[index].first);
    int end = tokens.is(first, CPP_OPEN_BRACE) ? tokens.partner(first) : first + 1;
    for (index++; index < statements.size() && statements[index].first < end; index++)
        claim_plain(index, at, placing::before_statement);
}

} // namespace pp
