#include "report/model/coverage/changes.h"

#include "report/model/coverage/patch.h"
#include "report/util/error.h"

#include <string.h>

struct finder {
    struct pp_sources *sources;
    const struct pp_gathering *gathering;
    char *repository; /* the git work tree that holds the root, or NULL */
};

/* How well a file suits a name in the patch. */
enum fit { ABSENT, DIFFERENT, SAME, MEASURED };

/* Reading */

static char *diff_since(const char *root, const char *reference, gsize *size, GError **error)
{
    if (*reference == '-') {
        pp_fail(error, "--since takes a branch or a commit, not '%s'", reference);
        return NULL;
    }
    /* Each option overrides a setting that would change the format. */
    const char *command[] = {"git",
                             "diff",
                             "--merge-base",
                             "--relative",
                             "--find-renames",
                             "--unified=0",
                             "--no-color",
                             "--no-ext-diff",
                             "--no-textconv",
                             "--ignore-cr-at-eol",
                             "--submodule=diff",
                             "--src-prefix=a/",
                             "--dst-prefix=b/",
                             reference,
                             "--",
                             NULL};
    g_autofree char *out = NULL;
    g_autofree char *err = NULL;
    int status;
    if (!g_spawn_sync(root, (char **)command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &out, &err, &status,
                      error)) {
        g_prefix_error(error, "--since needs git; install it, or use --patch: ");
        return NULL;
    }
    if (!g_spawn_check_wait_status(status, NULL)) {
        pp_fail(error,
                "--since=%s: git says \"%.*s\"; the root must be in a work tree that has that commit, and "
                "enough history to find where the two parted",
                reference, (int)strcspn(err, "\n"), err);
        return NULL;
    }
    *size = strlen(out);
    return g_steal_pointer(&out);
}

/* "patch" or "since". One on the command line wins over the other in profplug.ini. NULL if neither does. */
static const char *chosen_option(const struct pp_cli *options)
{
    bool patch = pp_cli_given(options, "patch");
    if (patch && pp_cli_given(options, "since")) {
        patch = pp_cli_typed(options, "patch");
        if (patch == pp_cli_typed(options, "since"))
            return NULL;
    }
    return patch ? "patch" : "since";
}

static char *read_patch(const char *path, gsize *size, GError **error)
{
    char *text = NULL;
    if (!g_file_get_contents(strcmp(path, "-") == 0 ? "/dev/stdin" : path, &text, size, error))
        g_prefix_error(error, "--patch: ");
    else if (!*size)
        pp_warn("--patch=%s is empty, so nothing counts as changed", path);
    return text;
}

/* Finding the files */

/* Patches may ignore white space, and editors change it. */
static bool same_but_for_spaces(const char *a, const char *b)
{
    for (;; a++, b++) {
        while (g_ascii_isspace(*a))
            a++;
        while (g_ascii_isspace(*b))
            b++;
        if (*a != *b || !*a)
            return *a == *b;
    }
}

/* The first line that the patch adds and the text lacks, or 0. */
static uint32_t first_difference(const struct pp_patched_file *patched, const struct pp_text *text)
{
    static const char mark[] = "\xEF\xBB\xBF";
    for (guint i = 0; i < patched->edits->len; i++) {
        struct pp_edit edit = g_array_index(patched->edits, struct pp_edit, i);
        if (!edit.text)
            continue;
        g_autofree char *added =
            g_utf8_make_valid(edit.text + (g_str_has_prefix(edit.text, mark) ? strlen(mark) : 0), -1);
        if (!same_but_for_spaces(added, edit.line <= text->line_count ? text->lines[edit.line - 1] : ""))
            return edit.line;
    }
    return 0;
}

static enum fit fit_of(const struct finder *finder, const struct pp_patched_file *patched,
                       const struct pp_source *source)
{
    const struct pp_text *text = pp_source_text(source);
    if (text && first_difference(patched, text))
        return DIFFERENT;
    if (!source->outside && g_hash_table_contains(finder->gathering->by_source, source))
        return MEASURED;
    return text ? SAME : ABSENT;
}

static const struct pp_source *source_in(const struct finder *finder, const char *folder, const char *path)
{
    g_autofree char *joined = folder ? g_build_filename(folder, path, NULL) : g_strdup(path);
    return pp_sources_find(finder->sources, joined, 0, PP_FILE_UNREAD);
}

/* Git's paths start at the top of the work tree or, with --relative, at the root. Those of diff -u start
 * anywhere, so leading folders are dropped until the added lines are found. */
static const struct pp_source *find_file(const struct finder *finder, const struct pp_patched_file *patched)
{
    const char *path = patched->path;
    bool prefixed = patched->from_git && path[0] && path[1] == '/';
    bool anchored = patched->from_git && finder->repository;
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();

    for (const char *rest = path; rest; rest = strchr(rest, '/') ? strchr(rest, '/') + 1 : NULL) {
        /* The likeliest reading goes first, and wins a tie. */
        int position = prefixed && rest == path + 2 ? 0 : -1;
        g_ptr_array_insert(candidates, position, (void *)source_in(finder, NULL, rest));
        if (anchored)
            g_ptr_array_insert(candidates, position, (void *)source_in(finder, finder->repository, rest));
        if (anchored && rest != path)
            break;
    }
    const struct pp_source *best = candidates->pdata[0];
    enum fit best_fit = ABSENT;
    for (guint i = 0; i < candidates->len; i++) {
        const struct pp_source *candidate = candidates->pdata[i];
        enum fit fit = fit_of(finder, patched, candidate);
        /* What git names exists under that name, measured or not. */
        if (anchored && fit == SAME)
            return candidate;
        if (fit > best_fit || (fit == best_fit && fit != ABSENT && best->outside && !candidate->outside)) {
            best = candidate;
            best_fit = fit;
        }
    }
    return best;
}

static char *find_repository(const char *root)
{
    for (g_autofree char *folder = g_strdup(root);;) {
        g_autofree char *marker = g_build_filename(folder, ".git", NULL);
        if (g_file_test(marker, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&folder);
        if (strcmp(folder, "/") == 0)
            return NULL;
        g_autofree char *child = folder;
        folder = g_path_get_dirname(child);
    }
}

static bool has_source_suffix(const char *path)
{
    static const char *const suffixes[] = {"c",   "cc",  "cp",  "cpp", "cxx", "c++", "h",   "hh",
                                           "hpp", "hxx", "h++", "inl", "ipp", "tcc", "tpp", "f",
                                           "for", "ftn", "fpp", "f90", "f95", "f03", "f08", NULL};
    const char *dot = strrchr(path, '.');
    g_autofree char *suffix = g_ascii_strdown(dot ? dot + 1 : "", -1);
    return g_strv_contains(suffixes, suffix);
}

/* Collecting */

static void free_changes(void *pointer)
{
    struct pp_file_changes *changes = pointer;
    g_array_unref(changes->added);
    g_array_unref(changes->removed_before);
    g_free(changes);
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

static void keep_changes(GHashTable *all, const struct pp_source *source,
                         const struct pp_patched_file *patched)
{
    struct pp_file_changes *changes = g_hash_table_lookup(all, source);
    if (!changes) {
        changes = g_new(struct pp_file_changes, 1);
        changes->added = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        changes->removed_before = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        g_hash_table_insert(all, (void *)source, changes);
    }
    for (guint i = 0; i < patched->edits->len; i++) {
        struct pp_edit edit = g_array_index(patched->edits, struct pp_edit, i);
        g_array_append_val(edit.text ? changes->added : changes->removed_before, edit.line);
    }
    const struct pp_text *text = pp_source_text(source);
    for (uint32_t line = 1; patched->whole && text && line <= text->line_count; line++)
        g_array_append_val(changes->added, line);
    g_array_sort(changes->added, compare_numbers);
    g_array_sort(changes->removed_before, compare_numbers);
}

static bool add_file(GHashTable *all, const struct finder *finder, const struct pp_patched_file *patched,
                     GError **error)
{
    const struct pp_source *source = find_file(finder, patched);
    const struct pp_gathered_file *listed = g_hash_table_lookup(finder->gathering->by_source, source);
    if (!pp_source_is_reported(source) || !(has_source_suffix(source->path) || (listed && listed->has_code)))
        return true;

    const struct pp_text *text = pp_source_text(source);
    uint32_t line = text ? first_difference(patched, text) : 0;
    if (line)
        return pp_fail(error,
                       "the patch does not lead to the present %s, which differs at line %u; make one "
                       "diff from the old text to the text that was tested",
                       source->path, line);
    keep_changes(all, source, patched);
    return true;
}

GHashTable *pp_changes_load(const struct pp_cli *options, struct pp_sources *sources,
                            const struct pp_gathering *gathering, GError **error)
{
    const char *option = chosen_option(options);
    if (!option) {
        pp_fail(error, "--patch and --since both give the change; drop one");
        return NULL;
    }
    bool from_file = strcmp(option, "patch") == 0;
    const char *value = pp_cli_text(options, option);
    const char *root = pp_sources_root(sources);
    gsize size = 0;
    g_autofree char *text =
        from_file ? read_patch(value, &size, error) : diff_since(root, value, &size, error);
    if (!text)
        return NULL;
    g_autoptr(GPtrArray) files = pp_patch_parse(text, size, error);
    if (!files) {
        g_prefix_error(error, "%s:", from_file ? value : "git diff");
        return NULL;
    }
    g_autofree char *repository = from_file ? find_repository(root) : g_strdup(root);
    struct finder finder = {sources, gathering, repository};
    g_autoptr(GHashTable) all = g_hash_table_new_full(NULL, NULL, NULL, free_changes);
    for (guint i = 0; i < files->len; i++)
        if (!add_file(all, &finder, files->pdata[i], error))
            return NULL;
    return g_steal_pointer(&all);
}
