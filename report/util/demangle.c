#include "report/util/demangle.h"

#include <setjmp.h>
#include <stdbool.h>
#include <string.h>

/* Substitutions let a short symbol stand for a text of exponential length. */
#define MAX_DEMANGLED 16384

/* GCC's demangler, from libsupc++. Unlike __cxa_demangle it allocates nothing, so longjmp can stop it. */
int __gcclibcxx_demangle_callback(const char *symbol, void (*take)(const char *, size_t, void *),
                                  void *opaque);

struct sink {
    GString *text;
    jmp_buf too_long;
};

static void collect(const char *piece, size_t length, void *opaque)
{
    struct sink *sink = opaque;

    if (sink->text->len + length > MAX_DEMANGLED)
        longjmp(sink->too_long, 1);
    g_string_append_len(sink->text, piece, (gssize)length);
}

static bool demangle_into(struct sink *sink, const char *symbol)
{
    if (setjmp(sink->too_long))
        return false;
    return __gcclibcxx_demangle_callback(symbol, collect, sink) == 0;
}

/* It has no option to drop the return type, but does so for the function around a local name. So it is
 * asked for a function `x` inside this one. A suffix such as ".cold" stays at the end. */
GString *pp_spell_symbol(const char *symbol)
{
    static const char inner[] = "::x()";

    if (!g_str_has_prefix(symbol, "_Z"))
        return NULL;

    const int length = (int)strcspn(symbol + 2, ".");
    g_autofree char *local = g_strdup_printf("_ZZ%.*sE1xv%s", length, symbol + 2, symbol + 2 + length);
    g_autoptr(GString) text = g_string_new(NULL);
    const char *added =
        demangle_into(&(struct sink){.text = text}, local) ? g_strrstr(text->str, inner) : NULL;

    if (!added)
        return NULL;
    g_string_erase(text, added - text->str, sizeof inner - 1);
    return g_steal_pointer(&text);
}
