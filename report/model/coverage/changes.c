#include "report/model/coverage/changes.h"

#include "report/model/coverage/git.h"
#include "report/model/coverage/undo.h"
#include "report/util/error.h"

#include <string.h>

struct changed_file {
    char *bytes; /* NULL if it cannot be read */
    size_t size;
    GArray *old_lines;
    const struct pp_patched_file *patched; /* the latest patch of it */
    enum pp_syntax syntax;
};

struct pp_changes {
    GString *text; /* what `patched` points into */
    GPtrArray *patched;
    GHashTable *files; /* from struct pp_source to struct changed_file */
};

struct finder {
    struct pp_sources *sources;
    const struct pp_gathering *gathering;
    char *repository; /* the git work tree that holds the root, or NULL */
    GHashTable *files;
};

/* How well a file suits a name in the patch. */
enum fit { ABSENT, DIFFERENT, SAME, MEASURED };

/* Reading */

/* Git is made to show every file as text, so it is asked only for sources. */
static char **source_pathspecs(const struct pp_gathering *gathering)
{
    g_autoptr(GHashTable) endings = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GStrvBuilder) pathspecs = g_strv_builder_new();
    g_auto(GStrv) suffixes = pp_source_suffixes();
    for (char **suffix = suffixes; *suffix; suffix++)
        g_hash_table_add(endings, *suffix);
    for (guint i = 0; i < gathering->files->len; i++) {
        const struct pp_gathered_file *file = gathering->files->pdata[i];
        const char *path = file->source->path;
        const char *ending = path + strlen(path);
        while (ending > path && !strchr("/*?[\\", ending[-1]) && *ending != '.')
            ending--;
        if (file->has_code && pp_source_is_reported(file->source))
            g_hash_table_add(endings, (void *)ending);
    }
    g_autofree const char **listed = (const char **)g_hash_table_get_keys_as_array(endings, NULL);
    for (const char **ending = listed; *ending; ending++) {
        g_autofree char *pathspec = g_strconcat(":(icase)*", *ending, NULL);
        g_strv_builder_add(pathspecs, pathspec);
    }
    return g_strv_builder_end(pathspecs);
}

static GString *diff_since(const struct finder *finder, const char *reference, GPtrArray *warnings,
                           GError **error)
{
    g_auto(GStrv) pathspecs = source_pathspecs(finder->gathering);
    struct pp_git_changes git;
    bool ok = pp_git_changes(pp_sources_root(finder->sources), reference, (const char *const *)pathspecs,
                             &git, error);
    g_autoptr(GString) diff = git.diff;
    g_autoptr(GPtrArray) untracked = git.untracked;

    for (guint i = 0; ok && i < untracked->len; i++) {
        const struct pp_source *source =
            pp_sources_find(finder->sources, untracked->pdata[i], 0, PP_FILE_UNREAD);
        const struct pp_gathered_file *file = g_hash_table_lookup(finder->gathering->by_source, source);
        if (file && file->has_code && pp_source_is_reported(source))
            g_ptr_array_add(warnings,
                            g_strdup_printf("%s is compiled but untracked, so --since does not see it; "
                                            "use git add, or have git ignore it",
                                            source->path));
    }
    return ok ? g_steal_pointer(&diff) : NULL;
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

static GString *read_patch(const char *path, GError **error)
{
    g_autofree char *text = NULL;
    gsize size;
    if (!g_file_get_contents(strcmp(path, "-") == 0 ? "/dev/stdin" : path, &text, &size, error)) {
        g_prefix_error(error, "--patch: ");
        return NULL;
    }
    if (!size)
        pp_warn("--patch=%s is empty, so nothing counts as changed", path);
    return g_string_new_len(text, (gssize)size);
}

/* Finding the files */

static void free_file(void *pointer)
{
    struct changed_file *file = pointer;
    g_clear_pointer(&file->old_lines, g_array_unref);
    g_free(file->bytes);
    g_free(file);
}

/* With the patches that were taken back so far. */
static struct changed_file *file_of(const struct finder *finder, const struct pp_source *source)
{
    struct changed_file *file = g_hash_table_lookup(finder->files, source);
    if (!file) {
        file = g_new0(struct changed_file, 1);
        file->bytes = pp_source_bytes(source, &file->size);
        file->old_lines = file->bytes ? pp_undo_begin(file->bytes, file->size) : NULL;
        g_hash_table_insert(finder->files, (void *)source, file);
    }
    return file;
}

static enum fit fit_of(const struct finder *finder, const struct pp_patched_file *patched,
                       const struct pp_source *source)
{
    const GArray *lines = file_of(finder, source)->old_lines;
    if (lines && pp_undo_first_difference(lines, patched))
        return DIFFERENT;
    if (!source->outside && g_hash_table_contains(finder->gathering->by_source, source))
        return MEASURED;
    return lines ? SAME : ABSENT;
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

/* Collecting */

static bool take_back(const struct finder *finder, const struct pp_patched_file *patched, GError **error)
{
    const struct pp_source *source = find_file(finder, patched);
    const struct pp_gathered_file *listed = g_hash_table_lookup(finder->gathering->by_source, source);
    if (!pp_source_is_reported(source) || !(pp_syntax_of(source->path) || (listed && listed->has_code)))
        return true;

    struct changed_file *file = file_of(finder, source);
    uint32_t line = file->old_lines ? pp_undo_first_difference(file->old_lines, patched) : 0;
    if (line)
        return pp_fail(error,
                       "the patch does not lead to the present %s, which differs at line %u; make one "
                       "diff from the old text to the text that was tested",
                       source->path, line);
    if (file->old_lines)
        pp_undo(&file->old_lines, patched);
    file->patched = file->patched ? file->patched : patched;
    file->syntax = listed ? pp_gathered_syntax(listed) : pp_syntax_of(source->path);
    return true;
}

static gboolean is_unpatched(void *source, void *file, void *data)
{
    (void)source;
    (void)data;
    return !((struct changed_file *)file)->patched;
}

static bool load(struct pp_changes *changes, const struct pp_cli *options, struct finder *finder,
                 GPtrArray *warnings, GError **error)
{
    const char *option = chosen_option(options);
    if (!option)
        return pp_fail(error, "--patch and --since both give the change; drop one");
    bool from_file = strcmp(option, "patch") == 0;
    const char *value = pp_cli_text(options, option);
    changes->text = from_file ? read_patch(value, error) : diff_since(finder, value, warnings, error);
    if (!changes->text)
        return false;
    changes->patched = pp_patch_parse(changes->text->str, changes->text->len, error);
    if (!changes->patched) {
        g_prefix_error(error, "%s:", from_file ? value : "git diff");
        return false;
    }
    const char *root = pp_sources_root(finder->sources);
    g_autofree char *repository = from_file ? find_repository(root) : g_strdup(root);
    finder->repository = repository;
    /* A series of commits is taken back from its last. */
    for (guint i = changes->patched->len; i-- > 0;)
        if (!take_back(finder, changes->patched->pdata[i], error))
            return false;
    g_hash_table_foreach_remove(changes->files, is_unpatched, NULL);
    return true;
}

struct pp_changes *pp_changes_load(const struct pp_cli *options, struct pp_sources *sources,
                                   const struct pp_gathering *gathering, GPtrArray *warnings, GError **error)
{
    struct pp_changes *changes = g_new0(struct pp_changes, 1);
    changes->files = g_hash_table_new_full(NULL, NULL, NULL, free_file);
    if (!load(changes, options, &(struct finder){sources, gathering, NULL, changes->files}, warnings, error))
        g_clear_pointer(&changes, pp_changes_free);
    return changes;
}

void pp_changes_free(struct pp_changes *changes)
{
    g_hash_table_unref(changes->files);
    g_clear_pointer(&changes->patched, g_ptr_array_unref);
    if (changes->text)
        g_string_free(changes->text, TRUE);
    g_free(changes);
}

GList *pp_changed_sources(const struct pp_changes *changes)
{
    return g_hash_table_get_keys(changes->files);
}

bool pp_changes_in(const struct pp_changes *changes, const struct pp_source *source,
                   struct pp_token_changes *tokens)
{
    const struct changed_file *file = g_hash_table_lookup(changes->files, source);
    if (!file)
        return false;
    /* Another language is judged by its lines. */
    if (file->bytes && file->syntax) {
        *tokens = pp_token_changes_find(file->bytes, file->size, file->old_lines, file->syntax);
        return true;
    }
    *tokens = (struct pp_token_changes){.added_lines = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                                        .removed_before = g_array_new(FALSE, FALSE, sizeof(uint32_t))};
    for (guint i = 0; i < file->patched->edits->len; i++) {
        struct pp_edit edit = g_array_index(file->patched->edits, struct pp_edit, i);
        if (edit.kind != PP_EDIT_KEPT)
            g_array_append_val(edit.kind == PP_EDIT_ADDED ? tokens->added_lines : tokens->removed_before,
                               edit.line);
    }
    tokens->any = tokens->added_lines->len;
    return true;
}
