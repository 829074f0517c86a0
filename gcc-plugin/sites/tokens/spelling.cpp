/* Finds the text of a range of tokens by following their locations back through macro expansions. */
#include "gcc-plugin/base/adapter.h"
#include "gcc-plugin/sites/tokens/tokens.h"

namespace pp
{
namespace
{

bool in_same_argument(location_t a, location_t b)
{
    return pp_gcc_macro_of(a) && pp_gcc_macro_of(a) == pp_gcc_macro_of(b) &&
           pp_gcc_origins_of(a).first != pp_gcc_origins_of(a).second &&
           pp_gcc_origins_of(a).second == pp_gcc_origins_of(b).second;
}

/* One end of a range, on its way out of the macros that brought it. */
struct range_end {
    location_t location;
    location_t neighbour; /* the token beyond it */
    bool names_macro = false;

    bool ends_in_file() const
    {
        return !pp_gcc_macro_of(location) ||
               pp_gcc_outermost_use(location) != pp_gcc_outermost_use(neighbour);
    }

    void move_to_argument()
    {
        if (in_same_argument(location, neighbour))
            neighbour = pp_gcc_origins_of(neighbour).first;
        location = pp_gcc_origins_of(location).first;
    }

    void move_to_macro_name()
    {
        location = pp_gcc_expansion_point(pp_gcc_macro_of(location));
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
        while (pp_gcc_macro_of(end->location))
            end->move_to_macro_name();
    return true;
}

/* Moves both ends into the innermost macro that holds them, or else into the file. Maps are handed out
 * downwards, so the lower one is that of the inner macro. */
void move_to_common_macro(range_end &first, range_end &last)
{
    for (;;) {
        const line_map_macro *left = pp_gcc_macro_of(first.location), *right = pp_gcc_macro_of(last.location);
        if (left == right)
            break;
        (left && (!right || left->start_location < right->start_location) ? first : last)
            .move_to_macro_name();
    }
}

/* Where a token stands in the file, or in the definition of the macro that it last came through. */
location_t in_text(location_t location)
{
    return pp_gcc_macro_of(location) ? pp_gcc_origins_of(location).second : location;
}

/* The file's text from a location on, or NULL. `file` gets the start of all of it. */
const char *text_at(location_t location, const char **file)
{
    pp_position position = pp_gcc_position(location);
    if (!position.file || !position.column)
        return nullptr;

    /* The columns of preprocessed input are its own, and not those of the files that it names. */
    if (cpp_get_options(parse_in)->preprocessed)
        position.file = in_fnames[0];
    const char *line =
        pp_unit_text_from(pp_gcc_unit(), position.file, pp_unit_real_line(pp_gcc_unit(), &position));
    *file = pp_unit_text_from(pp_gcc_unit(), position.file, 1);
    return line && position.column <= strcspn(line, "\r\n") ? line + position.column - 1 : nullptr;
}

std::string use_of(const line_map_macro *macro);

/* Both ends are in the file or in one macro, whose arguments then take the place of its parameters. Empty if
 * the text cannot be found. */
std::string text_between(location_t first, location_t last, bool with_arguments)
{
    const char *file = nullptr, *other_file = nullptr;
    const char *from = text_at(get_start(in_text(first)), &file);
    const char *to = text_at(get_finish(in_text(last)), &other_file);
    if (!from || !to || file != other_file || to < from)
        return "";

    size_t length = (with_arguments ? pp_after_arguments(to + 1) : to + 1) - from;
    if (!pp_gcc_macro_of(first))
        return {from, length};

    std::unique_ptr<char, decltype(&free)> text(
        pp_substitute_arguments(file, from, length, use_of(pp_gcc_macro_of(first)).c_str()), free);
    return text.get();
}

/* A macro's name may be an argument, with its own arguments beside it or beside the parameter. */
std::string use_of(const line_map_macro *macro)
{
    location_t name = pp_gcc_expansion_point(macro);

    while (pp_gcc_macro_of(name) && pp_gcc_origins_of(name).first != in_text(name)) {
        const char *file = nullptr, *end = text_at(get_finish(in_text(name)), &file);
        const char *own_end = text_at(get_finish(in_text(pp_gcc_origins_of(name).first)), &file);
        if (end && pp_after_arguments(end + 1) != end + 1 &&
            !(own_end && pp_after_arguments(own_end + 1) != own_end + 1))
            break;
        name = pp_gcc_origins_of(name).first;
    }
    return text_between(name, name, true);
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

/* A template's name and arguments are one token by now, whose location spans them. */
std::pair<range_end, range_end> ends_of(const token_list &tokens, range whole)
{
    const token &last = tokens[whole.end - 1];

    return {{get_start(tokens[whole.begin].location), tokens[whole.begin - 1].location},
            {last.type >= CPP_TEMPLATE_ID ? get_finish(last.location) : last.location,
             tokens[whole.end].location}};
}

} // namespace

std::string spelling(const token_list &tokens, range whole)
{
    if (whole.empty())
        return "";

    auto [first, last] = ends_of(tokens, whole);
    if (!move_to_file(first, last))
        move_to_common_macro(first, last);

    std::string text = text_between(first.location, last.location, last.names_macro);
    return text.empty() ? joined_tokens(tokens, whole) : text;
}

std::string spelling(const token_list &tokens, range inner, range whole)
{
    for (range tried = inner; tried.begin >= whole.begin && !tried.empty();
         tried = {tried.begin - 1, tried.end + 1}) {
        auto [first, last] = ends_of(tokens, tried);
        if (move_to_file(first, last))
            return spelling(tokens, tried);
        if (tokens.partner(tried.begin - 1) != tried.end)
            break;
    }
    return spelling(tokens, inner);
}

} // namespace pp
