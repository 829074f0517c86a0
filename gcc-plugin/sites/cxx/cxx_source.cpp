/* Copies the tokens of what the C++ parser has just read. */
#include "gcc-plugin/sites/cxx/cxx_source.h"

#include "gcc-plugin/base/adapter.h"
#include "gcc-plugin/internals/parser_internals.h"

namespace pp
{
namespace
{

/* By the location of the function's name, which its instantiations share. */
std::unordered_map<location_t, std::shared_ptr<const source>> templates;

/* What a body leaves out, from some token on, of a lambda or a local method inside it. */
struct omission {
    const cxx_token
        *end; /* NULL at a lambda's '[', which only matters if the parser has made one token of it all */
    location_t name; /* unknown if it is never evaluated */
};

std::unordered_map<const cxx_token *, omission> omissions;

bool is_name_of(const cxx_token *at, tree declaration)
{
    return !at->purged &&
           get_pure_location(at->location) == get_pure_location(DECL_SOURCE_LOCATION(declaration));
}

/* A member may be declared below the constructor that is being parsed. */
const cxx_token *nearest_name(cxx_tokens file, tree declaration)
{
    for (const cxx_token *up = file.next, *down = file.next; up > file.begin || down < file.end;) {
        if (up > file.begin && is_name_of(--up, declaration))
            return up;
        if (down < file.end && is_name_of(down++, declaration))
            return down - 1;
    }
    return nullptr;
}

/* Steps backwards through the tokens that are not purged, and stops at the first. */
class cursor
{
public:
    explicit cursor(cxx_tokens file) : at(file.next), begin(file.begin) {}

    bool step()
    {
        while (at > begin)
            if (!(--at)->purged)
                return true;
        return false;
    }

    /* Steps to a token, or over a whole bracket to its opening one. */
    bool leap()
    {
        int depth = 0;

        while (step()) {
            depth += closes_bracket(type()) - opens_bracket(type());
            if (depth <= 0)
                return depth == 0;
        }
        return false;
    }

    cpp_ttype type() const
    {
        return static_cast<cpp_ttype>(at->type);
    }

    const cxx_token *at;

private:
    const cxx_token *begin;
};

std::shared_ptr<source> copy(const cxx_token *begin, const cxx_token *end)
{
    std::vector<token> tokens;

    for (const cxx_token *at = begin; at < end; at++) {
        auto type = static_cast<cpp_ttype>(at->type);
        auto omitted = omissions.find(at);
        if (at->purged)
            continue;
        if (omitted != omissions.end() && omitted->second.end && at != begin) {
            tokens.push_back({CPP_OPEN_BRACE, at->location, nullptr, omitted->second.name});
            at = omitted->second.end - 1;
            tokens.push_back({CPP_CLOSE_BRACE, at->location, nullptr});
        } else if (omitted != omissions.end() && type == CPP_PREPARSED_EXPR)
            tokens.push_back({CPP_NUMBER, at->location, nullptr, omitted->second.name});
        else if (type > CPP_NAME && type < CPP_KEYWORD && type != CPP_PRAGMA && at->value &&
                 TREE_CODE(at->value) == USERDEF_LITERAL)
            tokens.push_back({CPP_NAME, at->location, "operator\"\""}); /* it is a call */
        else if (type == CPP_NAME || type == CPP_KEYWORD)
            tokens.push_back({CPP_NAME, at->location, at->value ? IDENTIFIER_POINTER(at->value) : ""});
        else
            tokens.push_back({type, at->location, nullptr});
    }
    return std::make_shared<source>(std::move(tokens));
}

/* From the brace of a function's last handler, goes to that of its body. */
void leap_over_handlers(cursor &position)
{
    for (cursor probe = position; probe.leap() && probe.type() == CPP_OPEN_PAREN && probe.step() &&
                                  probe.at->keyword == RID_CATCH && probe.leap();)
        position = probe;
}

/* From the brace of a constructor's body, goes to the colon before its initialisers, if any. */
void leap_over_initialisers(cursor &position, tree constructor)
{
    for (cursor probe = position; probe.leap() && !is_name_of(probe.at, constructor);) {
        if (probe.type() == CPP_COLON)
            position = probe;
        if (probe.type() == CPP_COLON || probe.type() == CPP_SEMICOLON)
            return;
    }
}

/* Whether the lambda at this '[' stands in an unevaluated operand, or is called at once in a constant
 * expression. */
bool is_never_evaluated(cursor position, bool is_called)
{
    enum { FARTHEST = 200 };

    for (int steps = 0; steps < FARTHEST; steps++) {
        bool is_outside = !position.leap();
        if (is_outside && position.type() == CPP_OPEN_BRACE) {
            cursor before = position;
            if (!before.leap() || (before.type() == CPP_OPEN_PAREN && !before.step()) ||
                before.at->keyword != RID_REQUIRES)
                return false;
        }
        if (position.type() == CPP_SEMICOLON || (!is_outside && position.type() == CPP_OPEN_BRACE))
            return false;

        cursor word = position;
        if (is_outside && !word.step())
            return false;
        auto keyword = word.type() == CPP_KEYWORD ? static_cast<rid>(word.at->keyword) : RID_MAX;
        if (keyword == RID_REQUIRES || keyword == RID_CONCEPT ||
            (is_outside && (keyword == RID_DECLTYPE || keyword == RID_SIZEOF || keyword == RID_NOEXCEPT ||
                            keyword == RID_STATIC_ASSERT)) ||
            (is_called && (keyword == RID_CONSTEXPR || keyword == RID_CONSTINIT)))
            return true;
    }
    return false;
}

/* As in `void Parser::` with `run()` on the next line. An importer of a module would not know of it. */
location_t name_below_scope(tree function, cursor body)
{
    const cxx_token *name = body.at;

    while (!flag_modules && body.leap() && body.type() != CPP_SEMICOLON && body.type() != CPP_OPEN_BRACE) {
        if (is_name_of(body.at, function))
            return body.type() == CPP_NESTED_NAME_SPECIFIER &&
                           LOCATION_LINE(name->location) != LOCATION_LINE(body.at->location)
                       ? name->location
                       : UNKNOWN_LOCATION;
        name = body.at;
    }
    return UNKNOWN_LOCATION;
}

bool is_in_immediate_function(tree function)
{
    tree outer = decl_function_context(function);

    return outer && (DECL_IMMEDIATE_FUNCTION_P(outer) || is_in_immediate_function(outer));
}

/* `body` is at the first token of a lambda's or a local method's body, which ends before `end`. */
void omit(tree function, cursor body, const cxx_token *end)
{
    location_t name = DECL_SOURCE_LOCATION(function);
    cursor start = body;
    if (!LAMBDA_FUNCTION_P(function)) {
        omissions[body.at] = {end, name};
        return;
    }

    const cxx_token *after_captures = body.at;
    while (start.leap() && start.type() != CPP_SEMICOLON &&
           !(start.type() == CPP_OPEN_SQUARE && is_name_of(start.at, function)))
        after_captures = start.at;
    if (start.type() != CPP_OPEN_SQUARE)
        after_captures = body.at;

    if (is_in_immediate_function(function) || is_never_evaluated(start, end->type == CPP_OPEN_PAREN)) {
        pp_position position = pp_gcc_position(std::exchange(name, UNKNOWN_LOCATION));
        pp_unit_unevaluated(pp_gcc_unit(), &position);
    }
    omissions[start.at] = {nullptr, name};
    omissions[after_captures] = {end, name};
}

} // namespace

std::shared_ptr<const source> cxx_body_source(tree function, bool is_pattern)
{
    location_t name = get_pure_location(DECL_SOURCE_LOCATION(function));
    if (current_instantiation()) {
        auto found = templates.find(name);
        return found == templates.end() ? nullptr : found->second;
    }

    cxx_tokens file = cxx_file_tokens();
    cursor position(file);
    if (!position.leap() || position.type() != CPP_OPEN_BRACE)
        return nullptr;
    leap_over_handlers(position);
    if (DECL_CONSTRUCTOR_P(function))
        leap_over_initialisers(position, function);

    std::shared_ptr<source> body = copy(position.at, file.next);
    body->name = name_below_scope(function, position);
    if (is_pattern)
        templates[name] = body;
    if (LAMBDA_FUNCTION_P(function) || decl_function_context(function))
        omit(function, position, file.next);
    return body;
}

std::shared_ptr<const source> cxx_declarator_source(tree variable_or_field)
{
    cxx_tokens file = cxx_file_tokens();
    const cxx_token *name =
        current_instantiation() && VAR_P(variable_or_field) ? nullptr : nearest_name(file, variable_or_field);
    if (!name)
        return nullptr;

    const cxx_token *end = name;
    for (int depth = 0; end < file.end; end++) {
        auto type = static_cast<cpp_ttype>(end->type);
        if (end->purged)
            continue;
        if (depth <= 0 && (type == CPP_SEMICOLON || type == CPP_COMMA))
            break;
        depth = std::max(0, depth + opens_bracket(type) - closes_bracket(type));
    }
    return copy(name, end);
}

} // namespace pp
