/* The start and the end of binding: what no tree claimed is either excused, as a kind that has no code, or
 * left for the reporter to call unknown. */
#include "gcc-plugin/sites/walk/binder.h"

#include "gcc-plugin/base/adapter.h"

namespace pp
{
namespace
{

bool is_call(tree node)
{
    return (TREE_CODE(node) == CALL_EXPR && CALL_EXPR_FN(node)) || TREE_CODE(node) == AGGR_INIT_EXPR;
}

bool is_store(tree node)
{
    tree_code code = TREE_CODE(node);

    return code == MODIFY_EXPR || code == PREINCREMENT_EXPR || code == PREDECREMENT_EXPR ||
           code == POSTINCREMENT_EXPR || code == POSTDECREMENT_EXPR;
}

bool is_storing(cpp_ttype type)
{
    return type == CPP_EQ || (type >= CPP_PLUS_EQ && type <= CPP_LSHIFT_EQ) || type == CPP_PLUS_PLUS ||
           type == CPP_MINUS_MINUS;
}

/* By GCC's own traversal, which knows every kind of tree. */
void for_each_tree(tree *trees, std::function<void(tree)> visit)
{
    auto call = [](tree *node, int *descend, void *data) {
        *descend = !TYPE_P(*node) && !is_unevaluated(*node);
        (*static_cast<std::function<void(tree)> *>(data))(*node);
        return NULL_TREE;
    };

    walk_tree_without_duplicates_1(trees, call, &visit, pp_gcc_is_cxx() ? cp_walk_subtrees : nullptr);
}

bool starts_declaration(const token_list &tokens, int at)
{
    at += tokens.is(at, "__extension__");
    if (tokens.is_any(at, {"typedef", "struct", "union", "enum", "extern", "static", "const", "volatile",
                           "register", "auto", "inline", "_Static_assert", "static_assert", "__label__",
                           "_Noreturn", "__typeof__", "__typeof", "typeof"}))
        return true;
    if (tokens.is_any(at, {"void", "char", "short", "int", "long", "float", "double", "signed", "unsigned",
                           "_Bool", "_Complex"}) ||
        (pp_gcc_is_cxx() && tokens.is_any(at, {"using", "namespace", "class", "constexpr", "bool"})))
        return true;

    at += tokens.is(at, CPP_SCOPE);
    if (tokens.is(at, CPP_NESTED_NAME_SPECIFIER) || tokens.is(at, CPP_TEMPLATE_ID))
        return tokens.is(at + 1 + tokens.is(at, CPP_NESTED_NAME_SPECIFIER), CPP_NAME);

    tree named = tokens.is(at, CPP_NAME) ? lookup_name(get_identifier(tokens[at].text)) : NULL_TREE;
    return named && TREE_CODE(named) == TYPE_DECL && !(pp_gcc_is_cxx() && opens_bracket(tokens[at + 1].type));
}

/* GCC drops a break or continue that the statement before it cannot run into. */
bool is_behind_jump(const token_list &tokens, int first)
{
    return tokens.is_any(first, {"break", "continue"}) &&
           (tokens.is(first - 1, CPP_SEMICOLON) || tokens.is(first - 1, CPP_CLOSE_BRACE));
}

/* Names, literals and operators that only compute. C++ may overload the operators. */
bool only_reads(const token_list &tokens, range expression)
{
    expression = tokens.unwrapped(expression);
    for (int at = expression.begin; at < expression.end; at++) {
        cpp_ttype type = tokens[at].type;
        bool acts = is_storing(type) ||
                    (type == CPP_OPEN_PAREN && at > expression.begin && tokens.is(at - 1, CPP_NAME));
        if (acts || (pp_gcc_is_cxx() && expression.end - expression.begin > 1) ||
            tokens.is_any(
                at, {"return", "break", "continue", "goto", "throw", "co_return", "asm", "__asm__", "__asm"}))
            return false;
    }
    return true;
}

} // namespace

binder::binder(const walk &walked)
    : subject(walked), tokens(walked.text.tokens), statements(walked.text.statements),
      decisions(walked.text.decisions), claimed_decisions(decisions.size()),
      is_coroutine(walked.function && pp_gcc_is_cxx() && !walked.is_pattern &&
                   DECL_COROUTINE_P(walked.function))
{
    bound.statements.resize(statements.size());
    for (tree parameter = walked.function ? DECL_ARGUMENTS(walked.function) : NULL_TREE; parameter;
         parameter = DECL_CHAIN(parameter))
        names.declare(parameter);
}

/* What the compiler adds stands where the parser was: at a brace, which belongs to no statement, or at the
 * end of a constructor's last initialiser. */
int binder::token_of(tree node) const
{
    int token = EXPR_P(node) ? tokens.at_location(EXPR_LOCATION(node)) : none;
    int index = statements.around(token);
    bool ends_initialiser = index != none && statements[index].kind == statement_kind::initialiser &&
                            token == statements[index].content.end - 1;

    return index == none || ends_initialiser ? none : token;
}

/* The token of a tree, or else of the first operand that has one. */
int binder::token_within(tree node) const
{
    int token = node ? token_of(node) : none;

    if (node && EXPR_P(node))
        for (int i = 0; token == none && i < TREE_OPERAND_LENGTH(node); i++)
            token = token_within(TREE_OPERAND(node, i));
    return token;
}

anchor binder::anchor_at(tree *at, placing how) const
{
    return {subject.is_pattern ? nullptr : at, how, holder};
}

/* Makes a tree the holder of the anchors to come, and returns the one before. */
int binder::hold(tree node)
{
    bound.holders.push_back({node, holder});
    return std::exchange(holder, static_cast<int>(bound.holders.size()) - 1);
}

/* A call stands at its parenthesis and a store at its operator, unless it is the compiler's: a cleanup, a
 * guard or the registration of a destructor stands at a variable's name, or wherever the parser was. */
void binder::note_work(tree *trees)
{
    for_each_tree(trees, [&](tree node) {
        int token = is_call(node) || is_store(node) ? token_of(node) : none;
        if (is_call(node) ? !tokens.is(token, CPP_OPEN_PAREN) : !is_storing(tokens[token].type))
            return;
        bound.statements[statements.around(token)].work = token;
        working_tokens.insert(token);
    });
}

void binder::excuse_statement(int index)
{
    const statement &written = statements[index];
    bound_statement &own = bound.statements[index];

    if (written.parent != none && subject.text.unevaluated[written.first - 1]) {
        own.is_found = own.has_no_site = true;
    } else if (written.kind == statement_kind::simple) {
        own.has_no_site = starts_declaration(tokens, written.first) ||
                          is_behind_jump(tokens, written.first) || only_reads(tokens, written.content);
        own.is_found = own.has_no_site || does_nothing(tokens, written.content) || subject.is_pattern;
        if (auto stray = strays.find(index); !own.is_found && stray != strays.end()) {
            own.is_found = true;
            own.start = stray->second;
        }
    }
}

/* A constant may have been folded, and the && of `T &&name` is no operator. */
void binder::excuse_decision(int index)
{
    const decision &written = decisions[index];
    bool declares = written.is_plain_value && tokens.is(written.owner, CPP_AND_AND) &&
                    (declared_tokens.count(written.owner + 1) || tokens.is(written.owner - 1, "auto"));
    auto work = working_tokens.lower_bound(written.extent.begin);
    bool is_constant = (written.is_plain_value || written.selects_arm()) &&
                       !names.occur_in(subject.text, written.extent) &&
                       (work == working_tokens.end() || *work >= written.extent.end);

    if (declares || is_constant || subject.text.unevaluated[written.owner] || is_muted(tokens[written.owner]))
        bound.decisions.push_back({index, 0, 0, {}});
}

bindings binder::finish(tree *trees)
{
    claim_expansions();
    claim_initialisers();
    if (!subject.is_pattern)
        note_work(trees);
    for (int index = 0; index < statements.size(); index++)
        if (!bound.statements[index].is_found)
            excuse_statement(index);
    for (int index = 0; index < decisions.size(); index++) {
        if (!pp_gcc_is_cxx() && !claimed_decisions[index])
            bind_guarded_decision(index);
        if (!claimed_decisions[index])
            excuse_decision(index);
    }
    return std::move(bound);
}

bindings bind_body(const walk &subject, tree *body)
{
    binder walker(subject);

    walker.visit_statement(body);
    return walker.finish(body);
}

bindings bind_initialiser(const walk &subject, tree *expression)
{
    binder walker(subject);

    walker.visit_expression(expression);
    return walker.finish(expression);
}

void report_unread(tree *trees, pp_body *body, const char *reason)
{
    for_each_tree(trees, [&](tree node) {
        tree_code code = TREE_CODE(node);
        if (EXPR_HAS_LOCATION(node) &&
            (is_call(node) || is_store(node) || code == COND_EXPR || code == IF_STMT || code == RETURN_EXPR ||
             code == TRUTH_ANDIF_EXPR || code == TRUTH_ORIF_EXPR)) {
            pp_position position = pp_gcc_position(EXPR_LOCATION(node));
            pp_body_unknown(body, &position, reason);
        }
    });
}

} // namespace pp
