/* The compilers under test, and builds with the plugin. */
#include "configuration.h"
#include "tests/support/support.h"

static const char *last_build = "";

/* A GCC serves one target, which ends its back end's name unless it is the host. */
static bool serves_target(const struct ppt_compiler *compiler)
{
    const char *suffix = strchr(compiler->name + strlen("gcc-"), '-'), *wanted = g_getenv("PPT_TARGET");
    return compiler->family == PPT_CLANG || g_strcmp0(suffix ? suffix + 1 : NULL, wanted) == 0;
}

static bool is_wanted(const struct ppt_compiler *compiler)
{
    const char *only = g_getenv("PPT_ONLY");
    g_auto(GStrv) parts = g_strsplit(only ? only : "", ",", -1);
    for (char **part = parts; *part; part++)
        if (strstr(compiler->name, *part))
            return true;
    return !*parts;
}

const struct ppt_compiler *ppt_compilers(void)
{
    static const struct ppt_compiler built[] = {PPT_COMPILERS{0}};
    static struct ppt_compiler chosen[G_N_ELEMENTS(built)];
    size_t count = 0;
    for (const struct ppt_compiler *compiler = built; compiler->name; compiler++)
        if (serves_target(compiler) && is_wanted(compiler))
            chosen[count++] = *compiler;
    chosen[count] = (struct ppt_compiler){0};
    return chosen;
}

const struct ppt_compiler *ppt_any_compiler(void)
{
    if (!ppt_compilers()->name)
        PPT_SKIP("this build has no back end");
    return ppt_compilers();
}

static const struct ppt_compiler *first_of(enum ppt_family family)
{
    const struct ppt_compiler *compiler = ppt_compilers();
    while (compiler->name && compiler->family != family)
        compiler++;
    if (!compiler->name)
        PPT_SKIP("this build has no back end for %s", family == PPT_GCC ? "GCC" : "Clang");
    return compiler;
}

const struct ppt_compiler *ppt_gcc(void)
{
    return first_of(PPT_GCC);
}

const struct ppt_compiler *ppt_clang(void)
{
    return first_of(PPT_CLANG);
}

const char *ppt_driver(const struct ppt_compiler *compiler, const char *arguments)
{
    const char *driver = compiler->cc;
    if (g_regex_match_simple("\\.(cpp|cc|cxx|hpp)\\b", arguments, 0, 0))
        driver = compiler->cxx;
    else if (g_regex_match_simple("\\.(f|f90|f95|f03|f08)\\b", arguments, G_REGEX_CASELESS, 0))
        driver = compiler->fortran;
    cr_assert_not_null(driver, "%s has no driver installed for %s", compiler->name, arguments);
    return driver;
}

const char *ppt_target_flags(const struct ppt_compiler *compiler)
{
    const char *flags = g_getenv(compiler->family == PPT_GCC ? "PPT_GCC_FLAGS" : "PPT_CLANG_FLAGS");
    return flags ? flags : "";
}

char *ppt_plugin_flags(const char *keys)
{
    const char *prefix = g_shell_quote(ppt_prefix());
    GString *flags = g_string_new(NULL);
    g_string_printf(flags, "-fplugin=%s/lib/profplug.so -I%s/include", prefix, prefix);
    g_auto(GStrv) words = g_strsplit(keys, " ", -1);
    for (char **key = words; *key; key++)
        if (**key)
            g_string_append_printf(flags, " -fplugin-arg-profplug-%s", g_shell_quote(*key));
    return g_string_free(flags, FALSE);
}

char *ppt_link_flags(void)
{
    const char *prefix = g_shell_quote(g_getenv("PPT_RUNTIME") ? g_getenv("PPT_RUNTIME") : ppt_prefix());
    return ppt_format("-L%s/lib -Wl,-rpath,%s/lib -lprofplug", prefix, prefix);
}

static char *build_command(const struct ppt_compiler *compiler, const char *level, const char *keys,
                           const char *arguments)
{
    last_build = ppt_format("[%s %s %s] ", compiler->name, level, keys);
    bool links = !g_regex_match_simple("(^| )-(c|S|E|fsyntax-only)( |$)", arguments, 0, 0);
    return ppt_format("%s %s %s %s %s", g_shell_quote(ppt_driver(compiler, arguments)), level,
                      ppt_plugin_flags(keys), arguments, links ? ppt_link_flags() : "");
}

struct ppt_result ppt_try_build(const struct ppt_compiler *compiler, const char *level, const char *keys,
                                const char *arguments)
{
    return ppt_run("%s", build_command(compiler, level, keys, arguments));
}

void ppt_build(const struct ppt_compiler *compiler, const char *level, const char *keys,
               const char *arguments)
{
    ppt_ok("%s", build_command(compiler, level, keys, arguments));
}

const char *ppt_last_build(void)
{
    return last_build;
}

json_t *ppt_measure(const struct ppt_compiler *compiler, const char *level, const char *keys,
                    const char *arguments)
{
    ppt_build(compiler, level, keys, ppt_format("%s -o app", arguments));
    ppt_ok("rm -rf profplug-data && ./app");
    return ppt_report("profplug-data");
}
