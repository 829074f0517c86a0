/* The manual must stay true. Each page's `sh` blocks are run; in other blocks, the options must exist. */
#include "tests/support/support.h"

/* The first group of each match. */
static GPtrArray *find_all(const char *pattern, const char *text)
{
    GPtrArray *found = g_ptr_array_new();
    GMatchInfo *match;
    for (g_regex_match(g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL), text, 0, &match);
         g_match_info_matches(match); g_match_info_next(match, NULL))
        g_ptr_array_add(found, g_match_info_fetch(match, 1));
    return found;
}

static char *blocks(const char *text, const char *language)
{
    GPtrArray *found = find_all(ppt_format("(?s)^ *```%s\\n(.*?)^ *```$", language), text);
    g_ptr_array_add(found, NULL);
    return g_strjoinv("", (char **)found->pdata);
}

/* In a git repository with the examples, and with the search paths of an installation in /usr. */
static void run_commands(const char *text)
{
    const char *commands = blocks(text, "sh");
    if (!*commands)
        return;
    ppt_gcc();
    ppt_write("commands", commands);
    ppt_ok("mkdir work && cd work && cp -r \"$SOURCE/examples\" . && cp examples/demo/anagrams.c app.c && "
           "git init -qb main && git config user.name reader && git config user.email reader@example.org && "
           "git add -A && " PPT_COMMIT " && "
           "LD_LIBRARY_PATH=\"$PREFIX/lib\" LIBRARY_PATH=\"$PREFIX/lib\" CPATH=\"$PREFIX/include\" "
           "PKG_CONFIG_PATH=\"$PREFIX/lib/pkgconfig\" bash -ex ../commands");
}

static void check_options(const char *page, const char *text)
{
    const char *help = ppt_ok("profreport --help");
    GPtrArray *commands = find_all("\\bprofreport ((?:\\\\\\n|[^\\n|;&#`])*)", text);
    for (unsigned i = 0; i < commands->len; i++) {
        GPtrArray *options = find_all("(?:^| )(--[a-z-]*[a-z])", commands->pdata[i]);
        for (unsigned j = 0; j < options->len; j++)
            cr_expect(g_regex_match_simple(ppt_format("%s(?![a-z-])", (char *)options->pdata[j]), help, 0, 0),
                      "%s: profreport has no option %s", page, (char *)options->pdata[j]);
    }
}

static void check_links(const char *page, const char *text)
{
    GPtrArray *links = find_all("\\]\\((?![a-z]+:)([^)#\\s]+)[^)\\s]*\\)", text);
    for (unsigned i = 0; i < links->len; i++)
        cr_expect(ppt_exists(g_build_filename(ppt_source(), g_path_get_dirname(page), links->pdata[i], NULL)),
                  "%s links to %s, which is missing", page, (char *)links->pdata[i]);
}

static void check_page(const char *page)
{
    const char *text = ppt_read(g_build_filename(ppt_source(), page, NULL));
    if (g_str_has_prefix(page, "docs/"))
        cr_expect(
            strstr(ppt_read(g_build_filename(ppt_source(), "README.md", NULL)), ppt_format("](%s)", page)),
            "the README's table of pages lacks %s", page);
    check_links(page, text);
    check_options(page, text);
    run_commands(text);
}

#define PAGE(name, path)                                                                                     \
    Test(page, name)                                                                                         \
    {                                                                                                        \
        check_page(path);                                                                                    \
    }
#include "pages.inc"
