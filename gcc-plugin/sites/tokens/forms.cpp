#include "gcc-plugin/sites/tokens/forms.h"

namespace pp
{
namespace
{

/* What follows `(void)`, `void` or `static_cast<void>`; else the range itself. */
range without_void_cast(const token_list &tokens, range whole)
{
    int at = whole.begin;

    if (tokens.is(at, CPP_OPEN_PAREN) && tokens.is(at + 1, "void") && tokens.is(at + 2, CPP_CLOSE_PAREN))
        at += 3;
    else if (tokens.is(at, "static_cast") && tokens.is(at + 2, "void") && tokens.is(at + 3, CPP_GREATER))
        at += 4;
    else if (tokens.is(at, "void"))
        at += 1;
    return tokens.unwrapped({at, whole.end});
}

/* What is under the ! and parentheses. */
range without_negations(const token_list &tokens, range leaf, bool *negated)
{
    for (leaf = tokens.unwrapped(leaf); tokens.is(leaf.begin, CPP_NOT);
         leaf = tokens.unwrapped({leaf.begin + 1, leaf.end}))
        *negated = !*negated;
    return leaf;
}

/* The end of a class's body, given its first keyword; else the keyword itself. */
int end_of_class(const token_list &tokens, int keyword)
{
    for (int at = keyword; at < tokens.size(); at = tokens.after(at)) {
        if (tokens.is(at, CPP_OPEN_BRACE))
            return tokens.after(at);
        if (tokens.is(at, CPP_SEMICOLON) || tokens.is(at, CPP_EQ) || closes_bracket(tokens[at].type))
            break;
    }
    return keyword;
}

int end_of_unevaluated(const token_list &tokens, int at)
{
    if (tokens.is(at, CPP_OPEN_SQUARE) && tokens.is(at + 1, CPP_OPEN_SQUARE))
        return tokens.after(at);
    if (!tokens.is(at, CPP_NAME))
        return at;
    if (tokens.is_any(at, {"struct", "union", "enum"}) || (pp_gcc_is_cxx() && tokens.is(at, "class")))
        return end_of_class(tokens, at);
    if (pp_gcc_is_cxx() && tokens.is(at, "requires"))
        return tokens.is(tokens.after(at + 1), CPP_OPEN_BRACE) ? tokens.after(tokens.after(at + 1))
                                                               : tokens.after(at + 1);
    if (tokens.is_any(at, {"sizeof",
                           "alignof",
                           "_Alignof",
                           "__alignof__",
                           "__alignof",
                           "alignas",
                           "_Alignas",
                           "typeof",
                           "__typeof",
                           "__typeof__",
                           "decltype",
                           "noexcept",
                           "typeid",
                           "static_assert",
                           "_Static_assert",
                           "_Generic",
                           "__attribute",
                           "__attribute__",
                           "__builtin_choose_expr",
                           "__builtin_constant_p",
                           "__builtin_object_size",
                           "__builtin_dynamic_object_size",
                           "__builtin_types_compatible_p",
                           "__builtin_classify_type",
                           "__builtin_offsetof",
                           "__builtin_has_attribute"}))
        return tokens.after(at + 1);
    return at;
}

} // namespace

bool does_nothing(const token_list &tokens, range expression_statement)
{
    range whole = tokens.unwrapped(expression_statement), rest = without_void_cast(tokens, whole);

    if (rest.begin != whole.begin && rest.end - rest.begin == 1)
        return true;
    for (int at = rest.begin; at < rest.end; at++) {
        if (tokens.is_any(at, {"sizeof", "alignof", "_Alignof", "__alignof__", "noexcept"}))
            at = tokens.after(at + 1) - 1;
        else if (tokens[at].type >= CPP_TEMPLATE_ID || tokens[at].nested != UNKNOWN_LOCATION ||
                 (tokens.is(at, CPP_NAME) && !tokens.is_any(at, {"void", "true", "false", "nullptr"})))
            return false;
    }
    return true;
}

bool discards_value(const token_list &tokens, range expression)
{
    range whole = tokens.unwrapped(expression), rest = without_void_cast(tokens, whole);

    for (int at = rest.begin; at < rest.end && rest.begin != whole.begin; at++)
        if (tokens[at].type > CPP_LAST_PUNCTUATOR && tokens.is(at + 1, CPP_OPEN_PAREN))
            return false;
    return rest.begin != whole.begin;
}

bool is_unreachable(const token_list &tokens, range expression)
{
    range call = without_void_cast(tokens, tokens.unwrapped(expression));
    int name = call.begin + tokens.is(call.begin, CPP_NESTED_NAME_SPECIFIER);

    if (!tokens.is(name + 1, CPP_OPEN_PAREN) || (name + 3 != call.end && !tokens.is(name + 3, CPP_COMMA)))
        return false;
    return tokens.is(name, "__builtin_unreachable") ||
           (tokens.is(name, "unreachable") &&
            spelling(tokens, {call.begin, name + 1}).find("std::") != std::string::npos);
}

bool asks_if_constant(const token_list &tokens, range leaf)
{
    bool negated = false;
    range call = without_negations(tokens, leaf, &negated);

    return tokens.is(call.begin, "__builtin_constant_p") && tokens.after(call.begin + 1) == call.end;
}

pp_truth truth_at_run_time(const token_list &tokens, range leaf)
{
    bool negated = false;

    leaf = without_negations(tokens, leaf, &negated);
    leaf.begin += tokens.is(leaf.begin, CPP_NESTED_NAME_SPECIFIER);
    if (leaf.end - leaf.begin != 3 ||
        !tokens.is_any(leaf.begin, {"is_constant_evaluated", "__is_constant_evaluated",
                                    "__builtin_is_constant_evaluated"}))
        return PP_VARIES;
    return negated ? PP_ALWAYS : PP_NEVER;
}

int declared_name(const token_list &tokens, range condition)
{
    int name = std::min(tokens.seek(condition, CPP_EQ), tokens.seek(condition, CPP_OPEN_BRACE)) - 1;
    cpp_ttype before = tokens[name - 1].type;
    bool follows_type =
        (before == CPP_NAME && !tokens.is_any(name - 1, {"co_await", "new", "sizeof"})) ||
        before == CPP_TEMPLATE_ID || before == CPP_DECLTYPE ||
        ((before == CPP_MULT || before == CPP_AND || before == CPP_AND_AND) && tokens.is(name + 1, CPP_EQ));

    return pp_gcc_is_cxx() && name > condition.begin && name + 1 < condition.end &&
                   tokens.is(name, CPP_NAME) && follows_type &&
                   tokens[condition.begin].type > CPP_LAST_PUNCTUATOR
               ? name
               : none;
}

std::vector<bool> unevaluated_tokens(const token_list &tokens)
{
    std::vector<bool> unevaluated(tokens.size());

    for (int at = 0, end = 0; at < tokens.size(); at++) {
        if (at >= end)
            end = end_of_unevaluated(tokens, at);
        unevaluated[at] = at < end;
    }
    return unevaluated;
}

} // namespace pp
