/* Finds the text of a range of tokens by following their locations back through macro expansions. */
#include "gcc-plugin/adapter.h"
#include "gcc-plugin/sites/tokens.h"

namespace pp
{
namespace
{

/* One end of a range, on its way out of the macros that brought it. */
class range_end
{
public:
    explicit range_end(location_t start) : location(start) {}

    const line_map_macro *macro() const
    {
        return from_macro_expansion_at(location) ? linemap_check_macro(linemap_lookup(line_table, location))
                                                 : nullptr;
    }

    /* Where the token stands in the macro's definition; for a token of an argument, that is the parameter. */
    location_t in_definition() const
    {
        return origins()[1];
    }

    bool is_argument() const
    {
        return origins()[0] != origins()[1];
    }

    void move_to_argument()
    {
        location = origins()[0];
    }

    void move_to_macro_name()
    {
        location = pp_gcc_expansion_point(macro());
        names_macro = true;
    }

    location_t location;
    bool names_macro = false;

private:
    const location_t *origins() const
    {
        const line_map_macro *map = macro();
        location_t pure =
            IS_ADHOC_LOC(location) ? get_location_from_adhoc_loc(line_table, location) : location;
        return map->macro_locations + 2 * static_cast<size_t>(pure - map->start_location);
    }
};

/* Moves both ends until they are plain locations in one stretch of text. */
void bring_together(range_end &first, range_end &last)
{
    while (first.macro() || last.macro()) {
        const line_map_macro *left = first.macro(), *right = last.macro();

        if (left != right) {
            /* Maps are handed out downwards, and a macro is expanded after the text that names it. An
             * argument is expanded before the macro that takes it, but its tokens pass through that map. */
            bool lift_first = left && (!right || left->start_location < right->start_location);
            (lift_first ? first : last).move_to_macro_name();
        } else if (first.is_argument() && first.in_definition() == last.in_definition()) {
            first.move_to_argument();
            last.move_to_argument();
        } else {
            first.location = first.in_definition();
            last.location = last.in_definition();
        }
    }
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
    range_end first(get_start(tokens[whole.begin].location));
    range_end last(spans ? get_finish(final_token.location) : final_token.location);
    bring_together(first, last);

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
