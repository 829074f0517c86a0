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

pp_token core_token(const token_list &tokens, int at)
{
    location_t location = tokens[at].location;
    pp_position position = position_of(tokens, at);

    return {position,
            from_macro_expansion_at(location) ? pp_gcc_position(pp_gcc_outermost_use(location)) : position,
            is_muted(tokens[at])};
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
