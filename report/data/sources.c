#include "report/data/sources.h"

#include "core/format/description_format.h"
#include "core/format/hash.h"
#include "report/util/error.h"

#include <fnmatch.h>
#include <fts.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LARGEST_SOURCE = 1 << 30 };

struct source {
    struct pp_source shown;
    gsize read; /* for g_once_init_enter() */
    struct pp_text text;
    char *contents; /* NULL if unreadable */
};

struct mapping {
    char *from;
    char *to;
};

struct pp_sources {
    char *root;
    GArray *mappings;
    const char *const *includes;
    const char *const *excludes;
    bool any_inside;
    GMutex lock;
    GHashTable *by_location;      /* owns the sources */
    GHashTable *by_recorded_path; /* what pp_sources_find() answered before */
    GHashTable *by_base_name;     /* of GPtrArray: the locations under the root; made on demand */
    GHashTable *links; /* from a place outside the root to the link in it that leads there; likewise */
};

/* Absolute, and with links resolved if it exists. */
static char *real_path(const char *path, const char *base)
{
    g_autofree char *joined =
        g_path_is_absolute(path) || !base ? g_strdup(path) : g_build_filename(base, path, NULL);
    char *real = realpath(joined, NULL);
    return real ? real : g_canonicalize_filename(joined, NULL);
}

/* What follows `folder` in `path`, or NULL. */
static const char *under(const char *path, const char *folder)
{
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    if (strncmp(path, folder, length) != 0 || (path[length] && path[length] != '/'))
        return NULL;
    return path + length + (path[length] == '/');
}

static void free_source(void *pointer)
{
    struct source *source = pointer;
    g_free((char *)source->shown.path);
    g_free((char *)source->shown.location);
    g_free(source->text.lines);
    g_free(source->contents);
    g_free(source);
}

static void clear_mapping(void *pointer)
{
    struct mapping *mapping = pointer;
    g_free(mapping->from);
    g_free(mapping->to);
}

static bool add_mapping(struct pp_sources *sources, const char *text, GError **error)
{
    const char *equals = strrchr(text, '=');
    if (!equals || equals == text)
        return pp_fail(error, "--map=%s lacks a folder: write --map=OLD=NEW", text);

    struct mapping spelled = {g_strndup(text, equals - text), real_path(equals[1] ? equals + 1 : ".", NULL)};
    for (size_t end = strlen(spelled.from); end > 1 && spelled.from[end - 1] == '/'; end--)
        spelled.from[end - 1] = '\0';
    /* Compilers record paths with links resolved, but for those that -ffile-prefix-map made up. */
    struct mapping resolved = {real_path(spelled.from, NULL), g_strdup(spelled.to)};
    g_array_append_val(sources->mappings, spelled);
    g_array_append_val(sources->mappings, resolved);
    return true;
}

struct pp_sources *pp_sources_new(const struct pp_cli *options, GError **error)
{
    const char *root = pp_cli_text(options, "root");
    struct pp_sources *sources = g_new0(struct pp_sources, 1);
    sources->root = real_path(root, NULL);
    sources->mappings = g_array_new(FALSE, FALSE, sizeof(struct mapping));
    g_array_set_clear_func(sources->mappings, clear_mapping);
    sources->includes = pp_cli_list(options, "include");
    sources->excludes = pp_cli_list(options, "exclude");
    g_mutex_init(&sources->lock);
    sources->by_location = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_source);
    sources->by_recorded_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (const char *const *text = pp_cli_list(options, "map"); *text; text++) {
        if (!add_mapping(sources, *text, error)) {
            pp_sources_free(sources);
            return NULL;
        }
    }
    return sources;
}

void pp_sources_free(struct pp_sources *sources)
{
    if (!sources)
        return;
    g_clear_pointer(&sources->by_base_name, g_hash_table_unref);
    g_clear_pointer(&sources->links, g_hash_table_unref);
    g_hash_table_unref(sources->by_recorded_path);
    g_hash_table_unref(sources->by_location);
    g_mutex_clear(&sources->lock);
    g_array_unref(sources->mappings);
    g_free(sources->root);
    g_free(sources);
}

bool pp_sources_check_root(const struct pp_sources *sources, GError **error)
{
    return sources->any_inside || g_file_test(sources->root, G_FILE_TEST_IS_DIR) ||
           pp_fail(error, "--root=%s is not a folder; name the one that holds the sources", sources->root);
}

const char *pp_sources_root(const struct pp_sources *sources)
{
    return sources->root;
}

/* A relative glob never sees the folders above the root, whose names are an accident of the machine. */
bool pp_source_matches(const struct pp_source *source, const char *glob)
{
    g_autofree char *pattern = g_str_has_suffix(glob, "/") ? g_strconcat(glob, "*", NULL) : g_strdup(glob);
    g_autofree char *dotted = g_strconcat("./", source->path, NULL);
    if (g_path_is_absolute(pattern))
        return fnmatch(pattern, source->location, FNM_LEADING_DIR) == 0;
    return strcmp(glob, source->path) == 0 || fnmatch(pattern, source->path, FNM_LEADING_DIR) == 0 ||
           fnmatch(pattern, dotted, FNM_LEADING_DIR) == 0;
}

static bool matches_any(const struct pp_source *source, const char *const *globs)
{
    while (*globs && !pp_source_matches(source, *globs))
        globs++;
    return *globs;
}

static int compare_entries(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static void index_file(struct pp_sources *sources, const FTSENT *entry)
{
    GPtrArray *namesakes = g_hash_table_lookup(sources->by_base_name, entry->fts_name);
    if (!namesakes) {
        namesakes = g_ptr_array_new_with_free_func(g_free);
        g_hash_table_insert(sources->by_base_name, g_strdup(entry->fts_name), namesakes);
    }
    g_ptr_array_add(namesakes, g_strdup(entry->fts_path));
}

/* A link to a folder above the root would bring in all its neighbours, and Bazel's would bring in every
 * dependency. Of several links to one place, the shortest names it. */
static void index_link(struct pp_sources *sources, const FTSENT *entry)
{
    g_autofree char *target = real_path(entry->fts_path, NULL);
    const char *name = under(entry->fts_path, sources->root);
    const char *rival = g_hash_table_lookup(sources->links, target);
    if (name && !under(target, sources->root) && !under(sources->root, target) &&
        !g_str_has_prefix(entry->fts_name, "bazel-") && (!rival || strlen(name) < strlen(rival)))
        g_hash_table_insert(sources->links, g_steal_pointer(&target), g_strdup(name));
}

static void index_root(struct pp_sources *sources)
{
    if (sources->by_base_name)
        return;
    sources->by_base_name =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    sources->links = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    FTS *walk = fts_open((char *[]){sources->root, NULL}, FTS_PHYSICAL | FTS_NOCHDIR, compare_entries);

    for (FTSENT *entry; walk && (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_D && strcmp(entry->fts_name, ".git") == 0)
            fts_set(walk, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_F)
            index_file(sources, entry);
        else if (entry->fts_info == FTS_SL)
            index_link(sources, entry);
    }
    if (walk)
        fts_close(walk);
}

/* From the root to a place outside it, or NULL. */
static char *path_through_link(struct pp_sources *sources, const char *location)
{
    index_root(sources);
    g_autofree char *target = g_strdup(location);
    for (char *slash; (slash = strrchr(target, '/')); *slash = '\0') {
        const char *link = g_hash_table_lookup(sources->links, target);
        if (link)
            return g_strconcat(link, location + strlen(target), NULL);
    }
    return NULL;
}

static const struct pp_source *source_at(struct pp_sources *sources, const char *path)
{
    g_autofree char *location = real_path(path, sources->root);
    struct source *source = g_hash_table_lookup(sources->by_location, location);
    if (source)
        return &source->shown;

    const char *inner = under(location, sources->root);
    char *relative = inner ? g_strdup(inner) : path_through_link(sources, location);
    sources->any_inside |= relative != NULL;
    source = g_new0(struct source, 1);
    source->shown = (struct pp_source){relative ? relative : g_strdup(location), location, !relative, false};
    source->shown.filtered = (*sources->includes && !matches_any(&source->shown, sources->includes)) ||
                             matches_any(&source->shown, sources->excludes);
    g_hash_table_insert(sources->by_location, g_steal_pointer(&location), source);
    return &source->shown;
}

GPtrArray *pp_sources_in_root(struct pp_sources *sources)
{
    GPtrArray *all = g_ptr_array_new();
    GHashTableIter each;
    GPtrArray *namesakes;

    g_mutex_lock(&sources->lock);
    index_root(sources);
    g_hash_table_iter_init(&each, sources->by_base_name);
    while (g_hash_table_iter_next(&each, NULL, (void **)&namesakes))
        for (guint i = 0; i < namesakes->len; i++)
            g_ptr_array_add(all, (void *)source_at(sources, namesakes->pdata[i]));
    g_mutex_unlock(&sources->lock);
    return all;
}

/* By the longest --map that applies, or NULL. */
static char *mapped_path(const struct pp_sources *sources, const char *path)
{
    const struct mapping *best = NULL;
    for (guint i = 0; i < sources->mappings->len; i++) {
        const struct mapping *mapping = &g_array_index(sources->mappings, struct mapping, i);
        if (under(path, mapping->from) && (!best || strlen(mapping->from) >= strlen(best->from)))
            best = mapping;
    }
    return best ? g_build_filename(best->to, under(path, best->from), NULL) : NULL;
}

/* How many components two paths share at their ends. `whole` says that they are all of one of them. */
static unsigned shared_ending(const char *a, const char *b, bool *whole)
{
    g_auto(GStrv) left = g_strsplit(a, "/", -1);
    g_auto(GStrv) right = g_strsplit(b, "/", -1);
    guint i = g_strv_length(left);
    guint j = g_strv_length(right);
    unsigned shared = 0;

    for (; i && j && strcmp(left[i - 1], right[j - 1]) == 0; i--, j--)
        shared++;
    *whole = !i || !j || strcmp(left[i - 1], ".") == 0 || strcmp(left[i - 1], "..") == 0;
    return shared;
}

static bool has_hash(const struct pp_source *source, uint64_t hash)
{
    const struct pp_text *text = pp_source_text(source);
    return text && text->hash == hash;
}

/* Finds a file whose path -ffile-prefix-map made up, or that was a copy in a sandbox. The same text counts
 * most, then the longest shared ending. An edited file must still be found, or stale data would pass for data
 * from outside the root. */
static const struct pp_source *search_root(struct pp_sources *sources, const char *path, uint64_t hash)
{
    const struct pp_source *literal = source_at(sources, path);
    if (!literal->outside && has_hash(literal, hash))
        return literal;
    index_root(sources);

    g_autofree char *name = g_path_get_basename(path);
    const GPtrArray *namesakes = g_hash_table_lookup(sources->by_base_name, name);
    const struct pp_source *best = literal;
    uint64_t best_score = has_hash(literal, hash) ? UINT32_MAX : 0;
    for (guint i = 0; namesakes && i < namesakes->len; i++) {
        const struct pp_source *candidate = source_at(sources, namesakes->pdata[i]);
        bool whole;
        uint64_t score = shared_ending(path, candidate->path, &whole);
        if (has_hash(candidate, hash))
            score += UINT32_MAX;
        else if (!whole)
            continue;
        if (score > best_score || (score == best_score && strlen(candidate->path) < strlen(best->path))) {
            best = candidate;
            best_score = score;
        }
    }
    return best;
}

const struct pp_source *pp_sources_find(struct pp_sources *sources, const char *path, uint64_t hash,
                                        uint32_t flags)
{
    /* Different files may have been given the same made-up path. */
    bool made_up = flags & PP_FILE_MAPPED;
    g_autofree char *key = made_up ? g_strdup_printf("%s\n%" G_GINT64_MODIFIER "x", path, hash) : NULL;

    g_mutex_lock(&sources->lock);
    const struct pp_source *source = g_hash_table_lookup(sources->by_recorded_path, key ? key : path);
    if (!source) {
        g_autofree char *mapped = mapped_path(sources, path);
        source = source_at(sources, mapped ? mapped : path);
        bool gone = source->outside && !(flags & PP_FILE_UNREAD) &&
                    !g_file_test(source->location, G_FILE_TEST_EXISTS);
        if (!mapped && (made_up || gone))
            source = search_root(sources, path, hash);
        if (key)
            g_hash_table_insert(sources->by_recorded_path, g_steal_pointer(&key), (void *)source);
        g_hash_table_insert(sources->by_recorded_path, g_strdup(path), (void *)source);
    }
    g_mutex_unlock(&sources->lock);
    return source;
}

/* Compilers end a line at LF, CR LF or a lone CR. */
static void split_lines(struct source *source)
{
    static const char mark[] = "\xEF\xBB\xBF";
    GPtrArray *lines = g_ptr_array_new();

    for (char *at = source->contents + (g_str_has_prefix(source->contents, mark) ? strlen(mark) : 0); *at;) {
        char *end = at + strcspn(at, "\r\n");
        g_ptr_array_add(lines, at);
        at = end + (end[0] != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
    }
    source->text.line_count = lines->len;
    source->text.lines = (const char **)g_ptr_array_free(lines, FALSE);
}

/* Paths come from data, so they may name a pipe or a device, which would never end. */
char *pp_source_bytes(const struct pp_source *source, size_t *size)
{
    char *bytes = NULL;
    struct stat status;
    if (stat(source->location, &status) == 0 && S_ISREG(status.st_mode) && status.st_size <= LARGEST_SOURCE)
        g_file_get_contents(source->location, &bytes, size, NULL);
    return bytes;
}

static void read_text(struct source *source)
{
    size_t size;
    g_autofree char *bytes = pp_source_bytes(&source->shown, &size);
    if (!bytes)
        return;

    source->text.hash = pp_hash_source(bytes, size);
    source->contents = g_utf8_make_valid(bytes, (gssize)size);
    split_lines(source);
}

const struct pp_text *pp_source_text(const struct pp_source *source)
{
    struct source *own = (struct source *)source;
    if (g_once_init_enter(&own->read)) {
        read_text(own);
        g_once_init_leave(&own->read, 1);
    }
    return own->contents ? &own->text : NULL;
}
