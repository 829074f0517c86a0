/* Layouts that compilers produce too rarely to ask them for. */
#include "report/model/coverage/align.h"
#include "tests/support/support.h"

#include <stdlib.h>

/* Each layout is a compiler's name and then sites as text@column. The result lists each match's sites. */
static char *aligned(const char *const *layouts)
{
    GArray *sites = g_array_new(FALSE, FALSE, sizeof(struct pp_site));
    struct pp_gathered_unit *units = g_new0(struct pp_gathered_unit, g_strv_length((char **)layouts));
    for (size_t i = 0; layouts[i]; i++) {
        char **words = g_strsplit(layouts[i], " ", -1);
        units[i].compiler = words[0];
        for (size_t j = 1; words[j]; j++) {
            char **parts = g_strsplit(words[j], "@", 2);
            struct pp_site site = {
                .unit = &units[i], .text = parts[0], .column = strtoul(parts[1], NULL, 10)};
            g_array_append_val(sites, site);
        }
    }
    struct pp_site *all = (void *)sites->data;
    pp_align(all, sites->len);

    GString *result = g_string_new(NULL);
    for (guint i = 0; i < sites->len; i++)
        g_string_append_printf(result, "%s%s@%u", i && all[i].match == all[i - 1].match ? "=" : " ",
                               all[i].text, all[i].column);
    return result->str + 1;
}

#define ALIGNED(...) aligned((const char *const[]){__VA_ARGS__, NULL})

Test(align, equal_sites_pair_in_order)
{
    PPT_EXPECT_TEXT(ALIGNED("gcc a@5 a@5", "gcc a@5 a@5", "gcc a@5 a@5"), "a@5=a@5=a@5 a@5=a@5=a@5");
}

Test(align, a_site_that_one_build_lacks_stays_alone)
{
    PPT_EXPECT_TEXT(ALIGNED("gcc p@5 n@20", "gcc n@20"), "p@5 n@20=n@20");
    PPT_EXPECT_TEXT(ALIGNED("gcc n@20", "gcc p@5 n@20"), "n@20=n@20 p@5");
}

Test(align, text_counts_before_column)
{
    PPT_EXPECT_TEXT(ALIGNED("gcc a@5 b@9", "clang b@5"), "a@5 b@9=b@5");
}

Test(align, another_spelling_pairs_by_column)
{
    PPT_EXPECT_TEXT(ALIGNED("gcc p@5 n>0@20", "clang (n)>0@20"), "p@5 n>0@20=(n)>0@20");
}

Test(align, only_different_compilers_pair_by_order)
{
    PPT_EXPECT_TEXT(ALIGNED("gcc a@5", "clang (a)@4"), "a@5=(a)@4");
    PPT_EXPECT_TEXT(ALIGNED("gcc a@5", "gcc b@20"), "a@5 b@20");
}

Test(align, unknown_columns_are_not_equal)
{
    PPT_EXPECT_TEXT(ALIGNED("gcc A@0 B@0", "gcc C@0 B@0"), "A@0 B@0=B@0 C@0");
}
