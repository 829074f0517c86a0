/* Finds the text of a range of tokens by following their locations back through macro expansions. */
#include "gcc-plugin/base/adapter.h"
#include "gcc-plugin/sites/tokens/tokens.h"

namespace pp
{
namespace
{

const line_map_macro *macro_of(location_t location)
{
    return from_macro_expansion_at(location) ? linemap_check_macro(linemap_lookup(line_table, location))
                                             : nullptr;
}

/* Of a token from a macro: where it came from, and where it stands in the definition. They differ for a token
 * of an argument, which stands at the parameter. */
std::pair<location_t, location_t> origins_of(location_t location)
{
    const line_map_macro *map = macro_of(location);
    location_t pure = IS_ADHOC_LOC(location) ? get_location_from_adhoc_loc(line_table, location) : location;
    const location_t *pair = map->macro_locations + 2 * static_cast<size_t>(pure - map->start_location);

    return {pair[0], pair[1]};
}

bool in_same_argument(location_t a, location_t b)
{
    return macro_of(a) && macro_of(a) == macro_of(b) && origins_of(a).first != origins_of(a).second &&
           origins_of(a).second == origins_of(b).second;
}

location_t in_file(location_t location)
{
    return linemap_resolve_location(line_table, location, LRK_MACRO_EXPANSION_POINT, nullptr);
}

/* One end of a range, on its way out of the macros that brought it. */
struct range_end {
    location_t location;
    location_t neighbour; /* the token beyond it */
    bool names_macro = false;

    bool ends_in_file() const
    {
        return !macro_of(location) || in_file(location) != in_file(neighbour);
    }

    void move_to_argument()
    {
        if (in_same_argument(location, neighbour))
            neighbour = origins_of(neighbour).first;
        location = origins_of(location).first;
    }

    void move_to_macro_name()
    {
        location = pp_gcc_expansion_point(macro_of(location));
        names_macro = true;
    }
};

/* Moves both ends into the file, if the range is whole tokens and uses of macros there. */
bool move_to_file(range_end &first, range_end &last)
{
    while (!first.ends_in_file() || !last.ends_in_file()) {
        if (!in_same_argument(first.location, last.location))
            return false;
        first.move_to_argument();
        last.move_to_argument();
    }
    for (range_end *end : {&first, &last})
        while (macro_of(end->location))
            end->move_to_macro_name();
    return true;
}

/* Moves both ends into the definition of the innermost macro that holds them, or else into the file. Maps are
 * handed out downwards, so the lower one is that of the inner macro. */
void move_to_definition(range_end &first, range_end &last)
{
    for (;;) {
        const line_map_macro *left = macro_of(first.location), *right = macro_of(last.location);
        if (left == right)
            break;
        (left && (!right || left->start_location < right->start_location) ? first : last)
            .move_to_macro_name();
    }
    for (range_end *end : {&first, &last})
        if (macro_of(end->location))
            end->location = origins_of(end->location).second;
}

/* The file's text from a location on, or NULL. */
const char *text_at(location_t location)
{
    pp_position position = pp_gcc_position(location);
    if (!position.file || !position.column)
        return nullptr;

    /* The columns of preprocessed input are its own, and not those of the files that it names. */
    if (cpp_get_options(parse_in)->preprocessed)
        position.file = in_fnames[0];
    const char *line =
        pp_unit_text_from(pp_gcc_unit(), position.file, pp_unit_real_line(pp_gcc_unit(), &position));
    return line && position.column <= strcspn(line, "\n") ? line + position.column - 1 : nullptr;
}

/* The end of the argument list that follows a macro's name, if one does. */
const char *after_arguments(const char *name_end)
{
    const char *at = name_end + strspn(name_end, " \t\r\n\\");
    if (*at != '(')
        return name_end;

    char quote = 0;
    for (int depth = 0; *at; at++) {
        if (quote && *at == '\\' && at[1])
            at++;
        else if (quote)
            quote = *at == quote || *at == '\n' ? 0 : quote;
        else if (*at == '"' || (*at == '\'' && !ISXDIGIT(at[-1])))
            quote = *at;
        else if ((depth += (*at == '(') - (*at == ')')) == 0)
            return at + 1;
    }
    return name_end;
}

std::string joined_tokens(const token_list &tokens, range whole)
{
    std::string text;

    for (int at = whole.begin; at < whole.end; at++) {
        const token &next = tokens[at];
        text += next.text                          ? next.text
                : next.type <= CPP_LAST_PUNCTUATOR ? cpp_type2name(next.type, 0)
                                                   : "...";
        text += ' ';
    }
    return text;
}

} // namespace

std::string spelling(const token_list &tokens, range whole)
{
    if (whole.empty())
        return "";

    /* A template's name and arguments are one token by now, whose location spans them. */
    const token &final_token = tokens[whole.end - 1];
    bool spans = final_token.type >= CPP_TEMPLATE_ID;
    range_end first = {get_start(tokens[whole.begin].location), tokens[whole.begin - 1].location};
    range_end last = {spans ? get_finish(final_token.location) : final_token.location,
                      tokens[whole.end].location};
    if (!move_to_file(first, last))
        move_to_definition(first, last);

    const char *from = text_at(get_start(first.location)), *to = text_at(get_finish(last.location));
    bool is_one_file = LOCATION_FILE(first.location) == LOCATION_FILE(last.location);
    if (!from || !to || !is_one_file || to < from)
        return joined_tokens(tokens, whole);
    return {from, last.names_macro ? after_arguments(to + 1) : to + 1};
}

bool is_from_system_macro(const token &written)
{
    if (!in_system_header_at(written.location))
        return false;

    pp_position position = pp_gcc_position(
        linemap_resolve_location(line_table, written.location, LRK_SPELLING_LOCATION, nullptr));
    position.system = true;
    return !pp_unit_includes(pp_gcc_unit(), &position);
}

} // namespace pp
