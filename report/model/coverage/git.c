#include "report/model/coverage/git.h"

#include "report/util/error.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

struct query {
    const char *root;
    const char *const *pathspecs;
    struct pp_git_changes *changes;
};

static void write_to(void *descriptor)
{
    dup2(*(int *)descriptor, STDOUT_FILENO);
}

/* Its output, which may hold NULs. `more` may be NULL. The error repeats all that git said. */
static GString *git(const char *folder, const char *const *words, const char *const *more, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, "git");
    g_strv_builder_add(builder, "--no-literal-pathspecs");
    for (const char *const *word = words; *word; word++)
        g_strv_builder_add(builder, *word);
    for (const char *const *word = more; word && *word; word++)
        g_strv_builder_add(builder, *word);
    g_auto(GStrv) command = g_strv_builder_end(builder);

    int out = memfd_create("git", MFD_CLOEXEC);
    g_autofree char *complaint = NULL;
    g_autoptr(GMappedFile) output = NULL;
    int status;
    if (!g_spawn_sync(folder, command, NULL, G_SPAWN_SEARCH_PATH, write_to, &out, NULL, &complaint, &status,
                      error))
        g_prefix_error(error, "it needs git; install that, or use --patch: ");
    else if (g_spawn_check_exit_status(status, NULL))
        output = g_mapped_file_new_from_fd(out, FALSE, error);
    else if (*g_strstrip(complaint))
        pp_fail(error, "git says \"%s\"", g_strdelimit(complaint, "\n\t", ' '));
    else
        pp_fail(error, "git %s finds no answer", words[0]);
    close(out);
    return output ? g_string_new_len(g_mapped_file_get_contents(output),
                                     (gssize)g_mapped_file_get_length(output))
                  : NULL;
}

static char **git_lines(const char *folder, const char *const *words, GError **error)
{
    g_autoptr(GString) output = git(folder, words, NULL, error);
    return output ? g_strsplit(g_strchomp(output->str), "\n", -1) : NULL;
}

/* After merges in both directions, two commits are where the history parted. What both sides then have is the
 * merge of those two. Where they conflict, or git is too old to tell, the first stands for them, as in git
 * diff. */
static char *find_base(const char *root, const char *reference, GError **error)
{
    g_auto(GStrv) bases = git_lines(root, WORDS("merge-base", "--all", reference, "HEAD"), error);
    if (!bases)
        return NULL;
    g_auto(GStrv) merged =
        g_strv_length(bases) > 1
            ? git_lines(root, WORDS("merge-tree", "--write-tree", bases[0], bases[1]), NULL)
            : NULL;
    return g_strdup(merged && merged[0] ? merged[0] : bases[0]);
}

static bool add_diff(const struct query *query, const char *folder, const char *prefix, const char *base,
                     GError **error)
{
    g_autofree char *old_prefix = g_strconcat("--src-prefix=a/", prefix, NULL);
    g_autofree char *new_prefix = g_strconcat("--dst-prefix=b/", prefix, NULL);
    /* Most of these override a setting or an attribute that would change the format. */
    g_autoptr(GString) diff = git(folder,
                                  WORDS("diff", "--relative", "--find-renames", "--unified=0", "--text",
                                        "--no-color", "--no-ext-diff", "--no-textconv", "--ignore-cr-at-eol",
                                        "--ignore-submodules", old_prefix, new_prefix, base, "--"),
                                  query->pathspecs, error);
    if (diff)
        g_string_append_len(query->changes->diff, diff->str, (gssize)diff->len);
    return diff;
}

static bool add_untracked(const struct query *query, const char *folder, const char *prefix, GError **error)
{
    g_autoptr(GString) names =
        git(folder, WORDS("ls-files", "-z", "--others", "--exclude-standard", "--"), query->pathspecs, error);
    for (size_t at = 0; names && at < names->len; at += strlen(names->str + at) + 1)
        g_ptr_array_add(query->changes->untracked, g_strconcat(prefix, names->str + at, NULL));
    return names;
}

/* A work tree: the root's or a submodule's. */
struct tree {
    char *prefix; /* "", or the way from the root with a final slash */
    char *base;   /* NULL if the submodule is new */
};

/* Each record is ":OLD_MODE NEW_MODE OLD_ID NEW_ID STATUS", a NUL, the path and a NUL. */
static bool find_submodules(const char *folder, struct tree tree, GArray *trees, GError **error)
{
    static const char submodule[] = "160000";
    g_autoptr(GString) records = git(folder,
                                     WORDS("diff", "--raw", "-z", "--no-abbrev", "--no-renames", "--relative",
                                           "--ignore-submodules=none", tree.base, "--"),
                                     NULL, error);
    for (size_t at = 0; records && at < records->len;) {
        g_auto(GStrv) fields = g_strsplit(records->str + at + 1, " ", -1);
        at = MIN(at + strlen(records->str + at) + 1, records->len);
        const char *path = records->str + at;
        at += strlen(path) + 1;

        g_autofree char *checkout = g_build_filename(folder, path, ".git", NULL);
        if (g_strv_length(fields) < 3 || strcmp(fields[1], submodule) != 0 ||
            !g_file_test(checkout, G_FILE_TEST_EXISTS))
            continue;
        struct tree inner = {g_strconcat(tree.prefix, path, "/", NULL),
                             strcmp(fields[0], submodule) == 0 ? g_strdup(fields[2]) : NULL};
        g_array_append_val(trees, inner);
    }
    return records;
}

static bool add_tree(const struct query *query, GArray *trees, guint index, GError **error)
{
    struct tree tree = g_array_index(trees, struct tree, index);
    g_autofree char *folder = g_build_filename(query->root, tree.prefix, NULL);
    g_auto(GStrv) empty =
        tree.base ? NULL : git_lines(folder, WORDS("hash-object", "-t", "tree", "/dev/null"), error);
    tree.base = empty ? empty[0] : tree.base;
    if (tree.base && add_diff(query, folder, tree.prefix, tree.base, error) &&
        add_untracked(query, folder, tree.prefix, error) && find_submodules(folder, tree, trees, error))
        return true;
    if (*tree.prefix)
        g_prefix_error(error, "in the submodule %s, ", tree.prefix);
    return false;
}

static void clear_tree(void *tree)
{
    g_free(((struct tree *)tree)->prefix);
    g_free(((struct tree *)tree)->base);
}

bool pp_git_changes(const char *root, const char *reference, const char *const *pathspecs,
                    struct pp_git_changes *changes, GError **error)
{
    *changes = (struct pp_git_changes){g_string_new(NULL), g_ptr_array_new_with_free_func(g_free)};
    if (*reference == '-')
        return pp_fail(error, "--since takes a branch or a commit, not '%s'", reference);

    g_autoptr(GError) fault = NULL;
    g_autoptr(GArray) trees = g_array_new(FALSE, FALSE, sizeof(struct tree));
    struct tree top = {g_strdup(""), find_base(root, reference, &fault)};
    g_array_set_clear_func(trees, clear_tree);
    g_array_append_val(trees, top);
    for (guint i = 0; !fault && i < trees->len; i++)
        add_tree(&(struct query){root, pathspecs, changes}, trees, i, &fault);
    return !fault ||
           pp_fail(error, "--since=%s: %s%s", reference, fault->message,
                   fault->domain == PP_ERROR ? "; the root must be in a work tree that has that commit, and "
                                               "enough history to find where the two parted"
                                             : "");
}

char *pp_git_head(const char *root)
{
    g_auto(GStrv) lines = git_lines(root, WORDS("rev-parse", "--verify", "--quiet", "HEAD"), NULL);
    return lines ? g_strdup(lines[0]) : NULL;
}
