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
 * argument, so constant expressions are what they were. For anything else it yields a carrier.
 */
#include "gcc-plugin/internals/parser_internals.h"
#include "gcc-plugin/sites/walk/source.h"

namespace pp
{
namespace
{

const char guard_name[] = "__profplug_leaf";

struct guard {
    int decision;
    int term;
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
    bool in_body = c_parser_is_at_brace();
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

/* The rest of a macro's expansion would come before tokens that are merely put back. */
void replay()
{
    const cpp_options *options = cpp_get_options(parse_in);
    bool may_be_in_macro = from_macro_expansion_at(replayed.back().src_loc) ||
                           (!options->track_macro_expansion && !options->preprocessed);

    if (may_be_in_macro) {
        _cpp_push_token_context(parse_in, nullptr, replayed.data(), replayed.size());
        return;
    }
    for (const cpp_token &next : replayed)
        *_cpp_temp_token(parse_in) = next;
    _cpp_backup_tokens(parse_in, replayed.size());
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

void guard_leaves(int decision, int index)
{
    const term &part = current->decisions.term_at(index);

    if (part.left != none)
        guard_leaves(decision, part.left);
    if (part.right != none)
        guard_leaves(decision, part.right);
    if (part.kind == term_kind::leaf && !part.whole.empty() &&
        !current->tokens.mentions(part.whole, "__builtin_constant_p"))
        guards.push_back({decision, index, std::to_string(guards.size())});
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
            current->decisions.term_at(found.root).kind == term_kind::leaf && !found.selects_arm();
        if (!is_plain_test && !untouchable[found.owner])
            guard_leaves(index, found.root);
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

range extent_of(const guard *chosen)
{
    return current->decisions.term_at(chosen->term).whole;
}

void insert_guards(const std::vector<cpp_token> &read)
{
    std::vector<const guard *> waiting, open;

    for (const guard &chosen : guards)
        waiting.push_back(&chosen);
    std::sort(waiting.begin(), waiting.end(), [](const guard *a, const guard *b) {
        return std::make_pair(extent_of(a).begin, -extent_of(a).end) >
               std::make_pair(extent_of(b).begin, -extent_of(b).end);
    });

    int at = 0;
    replayed.clear();
    for (const cpp_token &next : read) {
        if (next.type == CPP_PADDING) {
            replayed.push_back(next);
            continue;
        }
        for (; !waiting.empty() && extent_of(waiting.back()).begin == at; waiting.pop_back()) {
            open.push_back(waiting.back());
            open_guard(next.src_loc);
        }
        replayed.push_back(next);
        for (at++; !open.empty() && extent_of(open.back()).end <= at; open.pop_back())
            close_guard(*open.back(), next.src_loc);
    }
}

/* Resolving */

tree is_nonzero(tree value, location_t location)
{
    return fold_build2_loc(location, NE_EXPR, integer_type_node, value, build_zero_cst(TREE_TYPE(value)));
}

tree resolve_guard(location_t location, tree argument, const guard &resolved)
{
    tree type = TREE_TYPE(argument);
    if (argument == error_mark_node || !(INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type) ||
                                         SCALAR_FLOAT_TYPE_P(type) || TREE_CODE(type) == COMPLEX_TYPE))
        return argument;

    tree value = c_fully_fold(argument, false, nullptr);
    guarded_leaf &leaf = current->guarded_leaves[resolved.term];
    leaf.value = c_constant_truth(is_nonzero(value, location));
    if (leaf.value != truth::varies)
        return argument;

    leaf.slots = new_leaf_slots();
    current->guarded_decisions[leaf.slots.start] = resolved.decision;

    const decision &whole = current->decisions[resolved.decision];
    bool is_also_arm = whole.selects_arm() && whole.arms[1] == none && whole.root == resolved.term;
    if (is_also_arm)
        value = save_expr(value);
    tree carried = carry_leaf(is_nonzero(value, location), leaf.slots, location);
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

tree find_constant_variable(tree *node, int *, void *)
{
    return VAR_P(*node) && TREE_READONLY(*node) && DECL_INITIAL(*node) ? *node : NULL_TREE;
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
    if (!wanted || flag_gimple)
        return;

    std::vector<cpp_token> read = read_ahead();
    current = std::make_shared<source>(without_padding(read));
    guards.clear();
    if (current->tokens.is_balanced())
        choose_guards();
    insert_guards(read);
    replay();
}

std::shared_ptr<const source> c_current_source()
{
    return current;
}

/* The folder only reads const variables when optimising, and the sites must not depend on that. */
truth c_constant_truth(tree condition)
{
    if (!TREE_SIDE_EFFECTS(condition) &&
        walk_tree_without_duplicates(&condition, find_constant_variable, nullptr)) {
        int level = std::exchange(optimize, 1);
        c_inhibit_evaluation_warnings++;
        condition = c_fully_fold(condition, false, nullptr);
        c_inhibit_evaluation_warnings--;
        optimize = level;
    }
    STRIP_NOPS(condition);
    if (TREE_CODE(condition) != INTEGER_CST)
        return truth::varies;
    return integer_zerop(condition) ? truth::never : truth::always;
}

} // namespace pp
