#include "report/model/profile/signature.h"

#include "report/util/demangle.h"

#include <string.h>

/* Erases each `start`, which leaves one bracket open, up to where that closes. A template argument goes only
 * if it is the last of its list. */
static void erase_bracketed(GString *text, const char *start, char open, char close)
{
    const size_t length = strlen(start);

    for (char *found = strstr(text->str, start); found; found = strstr(found, start)) {
        const char *end = found + length;
        for (int depth = 1; *end && depth; end++)
            depth += (*end == open) - (*end == close);
        if (open == '<' && *end != '>')
            found += length;
        else
            g_string_erase(text, found - text->str, end - found);
    }
}

char *pp_demangle(const char *symbol)
{
    static const char *const noise[][2] = {
        {"std::__cxx11::", "std::"}, {"std::__1::", "std::"}, {"(anonymous namespace)::", ""}, {" >", ">"}};
    /* From the last argument to the first, as only a last argument can be left out. */
    static const char *const defaults[] = {", std::allocator<", ", std::char_traits<",
                                           ", std::less<",      ", std::equal_to<",
                                           ", std::hash<",      ", std::default_delete<"};
    static const char *const aliases[][2] = {{"std::basic_string<char>", "std::string"},
                                             {"std::basic_string<wchar_t>", "std::wstring"},
                                             {"std::basic_string_view<char>", "std::string_view"},
                                             {"std::basic_ostream<char>", "std::ostream"},
                                             {"std::basic_istream<char>", "std::istream"},
                                             {"std::basic_iostream<char>", "std::iostream"},
                                             {"std::basic_stringstream<char>", "std::stringstream"},
                                             {"std::basic_ostringstream<char>", "std::ostringstream"},
                                             {"std::basic_istringstream<char>", "std::istringstream"}};
    g_autoptr(GString) text = pp_spell_symbol(symbol);

    if (!text)
        return NULL;
    erase_bracketed(text, "[abi:", '[', ']');
    for (size_t i = 0; i < G_N_ELEMENTS(noise); i++)
        g_string_replace(text, noise[i][0], noise[i][1], 0);
    for (size_t i = 0; i < G_N_ELEMENTS(defaults); i++)
        erase_bracketed(text, defaults[i], '<', '>');
    for (size_t i = 0; i < G_N_ELEMENTS(aliases); i++)
        g_string_replace(text, aliases[i][0], aliases[i][1], 0);
    return g_strdup(text->str);
}
