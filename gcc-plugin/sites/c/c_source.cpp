/* Reads a C body ahead of the parser, and guards its decisions.
 *
 * Note [Guards]
 *
 * The C parser folds each expression before any plugin sees it: `a > b ? a : b` is a MAX_EXPR, `c ? 1 : 0` is
 * c, and when optimising `c >= '0' && c <= '9'` is one test. So when a function starts, its tokens are taken
 * from the preprocessor and handed back with a guard around each leaf of &&, || and ?:.
 *
 *     a > b ? a : b     becomes     __profplug_leaf(a > b, 7) ? a : b
 *
 * A guard is an overloaded built-in, which the parser asks us to resolve. For a constant it yields its
 * argument, so constant expressions are what they were. For anything else it yields a carrier. An arm on a
 * line of its own has a guard too, which yields a carrier if constants alone select that arm.
 */
#include "gcc-plugin/sites/c/c_source.h"

#include "gcc-plugin/internals/parser_internals.h"
#include "gcc-plugin/sites/walk/constants.h"

namespace pp
{
namespace
{

const char guard_name[] = "__profplug_leaf";

struct guard {
    int decision;
    int formula; /* of a leaf; none for an arm */
    range extent;
    std::string number; /* its index, as the text of a token */
};

/* Of the outermost function being parsed. */
std::shared_ptr<source> current;
std::deque<guard> guards;
std::vector<cpp_token> replayed;

/* Reading */

decltype(cpp_callbacks::diagnostic) report_diagnostic;

bool report_errors_only(cpp_reader *reader, cpp_diagnostic_level level, cpp_warning_reason reason,
                        rich_location *location, const char *message, va_list *arguments)
{
    return level >= CPP_DL_ERROR && level != CPP_DL_NOTE &&
           report_diagnostic(reader, level, reason, location, message, arguments);
}

/* The preprocessor moves input_location at each new line. Padding makes it do so again in the replay. */
cpp_token line_start(location_t location)
{
    cpp_token padding = {};

    padding.type = CPP_PADDING;
    padding.flags = BOL;
    padding.src_loc = location;
    return padding;
}

/* Up to the closing brace. The parser has the opening one, unless old-style parameters come first. */
std::vector<cpp_token> read_ahead()
{
    std::vector<cpp_token> read;
    cpp_callbacks *callbacks = cpp_get_callbacks(parse_in);
    location_t start = input_location, line = start;
    bool in_body = c_parser_next_type() == CPP_OPEN_BRACE;
    cpp_ttype previous = CPP_EOF;

    report_diagnostic = callbacks->diagnostic;
    for (int depth = in_body; !in_body || depth > 0;) {
        location_t location = UNKNOWN_LOCATION;
        cpp_token next = *cpp_get_token_with_location(parse_in, &location);
        if (input_location != line)
            read.push_back(line_start(line = input_location));
        if (next.type == CPP_PADDING)
            continue;

        next.src_loc = location;
        next.flags = (next.flags & ~BOL) | (next.type == CPP_NAME ? NO_EXPAND : 0);
        read.push_back(next);
        if (next.type == CPP_EOF)
            break;

        /* The pragma may switch off a warning of the preprocessor, but the parser has yet to see it. */
        if (next.type == CPP_PRAGMA)
            callbacks->diagnostic = report_errors_only;
        in_body |= next.type == CPP_OPEN_BRACE && depth == 0 && previous == CPP_SEMICOLON;
        depth += (next.type == CPP_OPEN_BRACE) - (next.type == CPP_CLOSE_BRACE);
        previous = next.type;
    }
    callbacks->diagnostic = report_diagnostic;
    input_location = start;
    return read;
}

std::vector<token> without_padding(const std::vector<cpp_token> &read)
{
    std::vector<token> tokens;

    for (const cpp_token &next : read) {
        const unsigned char *text = next.type == CPP_NAME ? NODE_NAME(next.val.node.node)
                                    : next.type >= CPP_NUMBER && next.type <= CPP_UTF8STRING
                                        ? next.val.str.text
                                        : nullptr;
        if (next.type != CPP_PADDING)
            tokens.push_back({next.type, next.src_loc, reinterpret_cast<const char *>(text)});
    }
    return tokens;
}

/* Guarding */

/* The end of what starts at a token and must reach the compiler as it is; else the token itself. That is
 * what is not evaluated, what GCC must fold to accept it, and the fixed forms of `omp atomic compare`. */
int end_of_untouchable(const source &text, int at)
{
    const token_list &tokens = text.tokens;
    int holder = text.statements.around(at);

    if (tokens.is_any(at, {"sizeof", "typeof", "__typeof", "__typeof__", "__attribute", "__attribute__",
                           "__builtin_constant_p", "__builtin_object_size", "__builtin_dynamic_object_size"}))
        return tokens.after(at + 1);
    if (tokens.is(at, CPP_OPEN_SQUARE) && tokens.is(at + 1, CPP_OPEN_SQUARE))
        return tokens.after(at);
    if (holder != none && tokens.is_any(at, {"case", "static", "_Static_assert", "static_assert"}))
        return text.statements[holder].content.end;
    if (!tokens.is(at, CPP_PRAGMA) || !tokens.mentions({at, tokens.after(at)}, "compare"))
        return at;

    int next = tokens.after(at);
    return tokens.is(next, CPP_OPEN_BRACE) ? tokens.after(next)
                                           : tokens.seek({next, tokens.size()}, CPP_SEMICOLON);
}

void add_guard(int decision, int formula, range extent)
{
    if (!extent.empty())
        guards.push_back({decision, formula, extent, std::to_string(guards.size())});
}

void guard_leaves(int decision, int index)
{
    const formula &own = current->decisions.formula_at(index);

    if (own.left != none)
        guard_leaves(decision, own.left);
    if (own.right != none)
        guard_leaves(decision, own.right);
    if (own.kind == formula_kind::leaf && !asks_if_constant(current->tokens, own.whole))
        add_guard(decision, index, own.whole);
}

/* A guard's argument can be no comma expression, and a chain of ?: needs none around each of its tails. */
void guard_arms(int decision)
{
    for (range arm : current->decisions[decision].arms)
        if (current->tokens.seek(arm, CPP_QUERY) == arm.end &&
            current->tokens.seek(arm, CPP_COMMA) == arm.end)
            add_guard(decision, none, arm);
}

void choose_guards()
{
    std::vector<bool> untouchable(current->tokens.size());

    for (int at = 0, end = 0; at < current->tokens.size(); at++) {
        end = std::max(end, end_of_untouchable(*current, at));
        untouchable[at] = at < end;
    }
    for (int index = 0; index < current->decisions.size(); index++) {
        const decision &found = current->decisions[index];
        bool is_plain_test =
            current->decisions.formula_at(found.root).kind == formula_kind::leaf && !found.selects_arm();
        if (is_plain_test || untouchable[found.owner] || is_muted(current->tokens[found.owner]))
            continue;
        guard_leaves(index, found.root);
        if (found.selects_arm() && has_arm_below(*current, index))
            guard_arms(index);
    }
}

cpp_token &add_token(cpp_ttype type, location_t location)
{
    replayed.emplace_back();
    replayed.back().type = type;
    replayed.back().src_loc = location;
    return replayed.back();
}

void open_guard(location_t location)
{
    cpp_token &name = add_token(CPP_NAME, location);

    name.val.node.node = name.val.node.spelling =
        cpp_lookup(parse_in, reinterpret_cast<const unsigned char *>(guard_name), strlen(guard_name));
    add_token(CPP_OPEN_PAREN, location);
}

void close_guard(const guard &closed, location_t location)
{
    add_token(CPP_COMMA, location);
    add_token(CPP_NUMBER, location).val.str = {
        static_cast<unsigned>(closed.number.size()),
        reinterpret_cast<const unsigned char *>(closed.number.c_str())};
    add_token(CPP_CLOSE_PAREN, location);
}

void insert_guards(const std::vector<cpp_token> &read)
{
    std::vector<const guard *> waiting, open;

    for (const guard &chosen : guards)
        waiting.push_back(&chosen);
    std::sort(waiting.begin(), waiting.end(), [](const guard *a, const guard *b) {
        return std::make_pair(a->extent.begin, -a->extent.end) >
               std::make_pair(b->extent.begin, -b->extent.end);
    });

    int at = 0;
    replayed.clear();
    for (const cpp_token &next : read) {
        if (next.type == CPP_PADDING) {
            replayed.push_back(next);
            continue;
        }
        for (; !waiting.empty() && waiting.back()->extent.begin == at; waiting.pop_back()) {
            open.push_back(waiting.back());
            open_guard(next.src_loc);
        }
        replayed.push_back(next);
        for (at++; !open.empty() && open.back()->extent.end <= at; open.pop_back())
            close_guard(*open.back(), next.src_loc);
    }
}

/* Resolving */

tree is_nonzero(tree value, location_t location)
{
    return fold_build2_loc(location, NE_EXPR, integer_type_node, value, build_zero_cst(TREE_TYPE(value)));
}

/* Of a decision whose leaves the parser has met: PP_VARIES unless constants alone settle it. */
pp_truth truth_so_far(int decision)
{
    const pp_token nowhere = {};
    std::unique_ptr<pp_decision, decltype(&pp_decision_free)> shared(pp_decision_new(&nowhere),
                                                                     pp_decision_free);

    describe_formula(*current, shared.get(), current->decisions[decision].root,
                     [](int index) -> std::optional<pp_truth> {
                         auto met = current->guarded_leaves.find(index);
                         if (current->decisions.formula_at(index).kind != formula_kind::leaf)
                             return std::nullopt;
                         return met == current->guarded_leaves.end() ? PP_UNSETTLED : met->second.value;
                     });
    return pp_decision_varies(shared.get()) ? PP_VARIES : pp_decision_value(shared.get());
}

tree resolve_arm(location_t location, tree argument, const guard &resolved)
{
    bool is_true_arm = resolved.extent.begin == current->decisions[resolved.decision].arms[true].begin;
    if (argument == error_mark_node ||
        truth_so_far(resolved.decision) != (is_true_arm ? PP_ALWAYS : PP_NEVER))
        return argument;

    tree value = c_fully_fold(argument, false, nullptr);
    if (TREE_CONSTANT(value) || constant_value(value, false))
        return argument;

    cargo_id cargo = current->guarded_arms[resolved.decision] = new_cargo();
    return build2_loc(location, COMPOUND_EXPR, TREE_TYPE(value), carry(cargo, location), value);
}

tree resolve_guard(location_t location, tree argument, const guard &resolved)
{
    if (resolved.formula == none)
        return resolve_arm(location, argument, resolved);

    tree type = TREE_TYPE(argument);
    if (argument == error_mark_node || !(INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type) ||
                                         SCALAR_FLOAT_TYPE_P(type) || TREE_CODE(type) == COMPLEX_TYPE))
        return argument;

    tree value = c_fully_fold(argument, false, nullptr);
    guarded_leaf &leaf = current->guarded_leaves[resolved.formula];
    leaf.value = truth_of(is_nonzero(value, location), false);
    if (leaf.value != PP_VARIES && !run_time_names().are_tested_by(*current, resolved.extent))
        return argument;

    leaf = {PP_VARIES, new_cargo()};

    const decision &whole = current->decisions[resolved.decision];
    bool is_also_arm = whole.selects_arm() && whole.arms[true].empty() && whole.root == resolved.formula;
    if (is_also_arm)
        value = save_expr(value);
    tree carried = carry_leaf(is_nonzero(value, location), leaf.cargo, location);
    return is_also_arm ? build2_loc(location, COMPOUND_EXPR, TREE_TYPE(value), carried, value) : carried;
}

decltype(targetm.resolve_overloaded_builtin) resolve_for_target;

/* The hook's last parameters depend on the version. */
template <typename... Rest> tree resolve_builtin(location_t location, tree callee, void *list, Rest... rest)
{
    if (!id_equal(DECL_NAME(callee), guard_name))
        return resolve_for_target ? resolve_for_target(location, callee, list, rest...) : NULL_TREE;

    auto *arguments = static_cast<vec<tree, va_gc> *>(list);
    bool is_ours = vec_safe_length(arguments) == 2 && tree_fits_uhwi_p((*arguments)[1]) &&
                   tree_to_uhwi((*arguments)[1]) < guards.size();
    return is_ours ? resolve_guard(location, (*arguments)[0], guards[tree_to_uhwi((*arguments)[1])])
                   : NULL_TREE;
}

} // namespace

void c_prepare_guards()
{
    add_builtin_function(guard_name, build_function_type(integer_type_node, NULL_TREE), 0, BUILT_IN_MD,
                         nullptr, NULL_TREE);
    resolve_for_target = targetm.resolve_overloaded_builtin;
    targetm.resolve_overloaded_builtin = resolve_builtin;
}

void c_read_body(bool wanted)
{
    if (current_function_decl)
        return;
    current.reset();
    /* The preprocessor cannot be asked for more once it has given the end of the file. */
    if (!wanted || flag_gimple || flag_tm || c_parser_next_type() == CPP_EOF)
        return;

    std::vector<cpp_token> read = read_ahead();
    current = std::make_shared<source>(without_padding(read));
    guards.clear();
    if (current->tokens.is_balanced())
        choose_guards();
    insert_guards(read);
    c_put_back(replayed);
}

std::shared_ptr<const source> c_current_source()
{
    return current;
}

} // namespace pp
