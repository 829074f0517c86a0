#include "gcc-plugin/sites/walk/walk.h"

#include "gcc-plugin/base/adapter.h"

namespace pp
{

bool is_measured(tree declaration)
{
    pp_position position = pp_gcc_position(DECL_SOURCE_LOCATION(declaration));

    return !seen_error() && position.file && pp_unit_includes(pp_gcc_unit(), &position);
}

static pp_position brace_of(tree function, const source *text)
{
    if (!pp_gcc_is_cxx())
        return pp_gcc_position(DECL_STRUCT_FUNCTION(function)->function_start_locus);
    return text ? position_of(text->tokens, text->tokens.partner(text->tokens.size() - 1)) : pp_position{};
}

pp_body *begin_body(tree function, const source *text, bool is_pattern)
{
    pp_gcc_function described(function);

    described.facts.traits |= is_pattern ? PP_IS_TEMPLATE | PP_IS_PATTERN : 0;
    described.facts.brace = brace_of(function, text);
    if (text && text->name != UNKNOWN_LOCATION)
        described.facts.position = pp_gcc_position(text->name);
    if (text && pp_gcc_is_cxx())
        described.facts.end_line = position_of(text->tokens, text->tokens.size() - 1).named_line;
    return described.written() ? pp_body_begin(pp_gcc_unit(), &described.facts) : nullptr;
}

walked_function walk_function(tree function, tree *trees, const source *text, bool is_pattern,
                              bool counts_entry)
{
    walked_function walked;
    pp_body *body = begin_body(function, text, is_pattern);
    if (!body)
        return walked;

    if (flag_tm) {
        pp_position name = pp_gcc_position(DECL_SOURCE_LOCATION(function));
        pp_body_unknown(body, &name, transactional_code);
        report_unread(&DECL_SAVED_TREE(function), body, transactional_code);
    } else if (trees && text) {
        walk subject = {*text, function, is_pattern};
        walked.bound = bind_body(subject, trees);
        report_body(subject, walked.bound, body);
    } else if (trees) {
        report_unread(trees, body, "GCC did not show the plugin this source");
    }
    if (counts_entry && !flag_tm) {
        add_cargo(walked.entry = new_cargo(), pp_body_entry(body));
        count_entry(function, carry(walked.entry, DECL_SOURCE_LOCATION(function)));
    }
    pp_body_end(body);
    return walked;
}

} // namespace pp
