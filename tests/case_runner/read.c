/* Finds a case's files and directives. */
#include "tests/case_runner/case.h"

static GArray *read_directives(const char *path)
{
    GArray *directives = g_array_new(FALSE, FALSE, sizeof(struct ppt_directive));
    GRegex *pattern =
        g_regex_new("^(?://|!) ([A-Z][A-Z-]+): (.*)$", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    GMatchInfo *match;
    for (g_regex_match(pattern, ppt_read(path), 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        struct ppt_directive directive = {g_match_info_fetch(match, 1), g_match_info_fetch(match, 2)};
        g_strstrip(directive.value);
        g_array_append_val(directives, directive);
    }
    return directives;
}

struct ppt_case ppt_case_read(const char *path)
{
    struct ppt_case sample = {.files = g_ptr_array_new(), .is_folder = g_file_test(path, G_FILE_TEST_IS_DIR)};
    if (!sample.is_folder) {
        sample.folder = g_path_get_dirname(path);
        g_ptr_array_add(sample.files, g_path_get_basename(path));
        sample.directives = read_directives(path);
        return sample;
    }

    sample.folder = g_strdup(path);
    for (char **name = g_strsplit(g_strchomp(ppt_ok("ls %s", g_shell_quote(path))), "\n", -1); *name;
         name++) {
        g_ptr_array_add(sample.files, *name);
        if (g_str_has_prefix(*name, "main."))
            sample.directives = read_directives(g_build_filename(path, *name, NULL));
    }
    cr_assert_not_null(sample.directives, "%s has no main.*", path);
    return sample;
}

const char *ppt_case_setting(const struct ppt_case *sample, const char *key, const char *fallback)
{
    const char *values = NULL;
    for (unsigned i = 0; i < sample->directives->len; i++) {
        struct ppt_directive directive = g_array_index(sample->directives, struct ppt_directive, i);
        if (g_str_equal(directive.key, key))
            values = values ? ppt_format("%s %s", values, directive.value) : directive.value;
    }
    return values ? values : fallback;
}
