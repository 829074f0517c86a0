/* Tokens in core's terms. */
#include "gcc-plugin/base/adapter.h"
#include "gcc-plugin/sites/tokens/tokens.h"

namespace pp
{

/* Far out on a long line, neighbours have one location. */
pp_position position_of(const token_list &tokens, int at)
{
    location_t location = tokens[at].location;
    pp_position position = pp_gcc_position(location);

    if (location == tokens[at - 1].location || location == tokens[at + 1].location)
        position.origin = PP_FROM_MACRO;
    return position;
}

/* A macro that only passes the token on, as its argument, is none of them. */
static const char *macros_of(location_t location)
{
    const char *names = nullptr;

    while (const line_map_macro *macro = pp_gcc_macro_of(location)) {
        auto [came_from, in_definition] = pp_gcc_origins_of(location);
        bool is_argument = came_from != in_definition && came_from > BUILTINS_LOCATION;
        if (!is_argument)
            names = pp_add_macro(names, linemap_map_get_macro_name(macro),
                                 strlen(linemap_map_get_macro_name(macro)));
        location = is_argument ? came_from : pp_gcc_expansion_point(macro);
    }
    return names;
}

pp_token core_token(const token_list &tokens, int at)
{
    location_t location = tokens[at].location;
    pp_position position = position_of(tokens, at);

    return {position,
            from_macro_expansion_at(location) ? pp_gcc_position(pp_gcc_outermost_use(location)) : position,
            is_muted(tokens[at]), macros_of(location)};
}

/* Preprocessed text flags what came from a system header's macro, and has forgotten all else. */
bool is_muted(const token &written)
{
    if (cpp_get_options(parse_in)->preprocessed)
        return in_system_header_at(written.location) && !pp_gcc_position(written.location).system;
    if (!from_macro_expansion_at(written.location) ||
        pp_gcc_position(written.location).origin != PP_FROM_MACRO)
        return false;

    pp_position definition = pp_gcc_position(
        linemap_resolve_location(line_table, written.location, LRK_SPELLING_LOCATION, nullptr));
    return pp_unit_mutes_macro(pp_gcc_unit(), &definition);
}

} // namespace pp
