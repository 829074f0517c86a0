#include "core/unit/sources.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

/* From `real_line` to the next renaming, lines are numbered from `named_line` in the file `name`. */
struct renaming {
    uint32_t real_line;
    uint32_t named_line;
    const char *name; /* interned; NULL for the file's own */
};

static void free_source(void *data)
{
    struct pp_source *source = data;

    free(source->path);
    g_free(source->written);
    g_free(source->text);
    free(source->decoded);
    g_clear_pointer(&source->line_starts, g_array_unref);
    g_clear_pointer(&source->renamings, g_array_unref);
    g_free(source);
}

void pp_sources_init(struct pp_sources *sources, const struct pp_options *options)
{
    *sources = (struct pp_sources){.options = options};
    sources->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    sources->by_path = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_source);
    sources->listed = g_ptr_array_new();
    sources->sought = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

void pp_sources_clear(struct pp_sources *sources)
{
    g_hash_table_unref(sources->by_name);
    g_hash_table_unref(sources->by_path);
    g_ptr_array_unref(sources->listed);
    g_hash_table_unref(sources->sought);
}

bool pp_globs_match(char *const *globs, const char *text)
{
    for (; globs && *globs; globs++)
        if (fnmatch(*globs, text, 0) == 0)
            return true;
    return false;
}

/* The name as the compiler had it is tried too, so that `exclude=tests/a.c` does what it seems to. */
static bool globs_name(char *const *globs, const struct pp_source *source, const char *name)
{
    return pp_globs_match(globs, source->path) || pp_globs_match(globs, source->written) ||
           pp_globs_match(globs, name);
}

struct pp_source *pp_sources_get(struct pp_sources *sources, const char *name)
{
    struct pp_source *source = g_hash_table_lookup(sources->by_name, name);
    if (source)
        return source;

    char *real = realpath(name, NULL);
    g_autofree char *written = g_canonicalize_filename(name, NULL);
    source = g_hash_table_lookup(sources->by_path, real ? real : written);
    if (source) {
        free(real);
    } else {
        source = g_new0(struct pp_source, 1);
        source->path = real ? real : g_strdup(written);
        source->written = g_steal_pointer(&written);
        source->exists = g_file_test(source->path, G_FILE_TEST_IS_REGULAR);
        source->index = PP_NONE;
        source->decode = sources->decode;
        source->in_include = globs_name(sources->options->include, source, name);
        source->in_exclude = globs_name(sources->options->exclude, source, name);
        g_hash_table_insert(sources->by_path, source->path, source);
    }
    g_hash_table_insert(sources->by_name, g_strdup(name), source);
    return source;
}

uint32_t pp_sources_list(struct pp_sources *sources, struct pp_source *source)
{
    if (source->index == PP_NONE) {
        source->index = sources->listed->len;
        g_ptr_array_add(sources->listed, source);
    }
    return source->index;
}

bool pp_source_load(struct pp_source *source)
{
    if (!source->loaded && source->exists)
        g_file_get_contents(source->path, &source->text, &source->size, NULL);
    source->loaded = true;
    return source->text;
}

static GArray *line_starts(struct pp_source *source)
{
    if (source->line_starts)
        return source->line_starts;

    source->line_starts = g_array_new(FALSE, FALSE, sizeof(const char *));
    if (!pp_source_load(source))
        return source->line_starts;

    source->decoded = source->decode ? source->decode(source->path) : NULL;

    const char *text = source->decoded ? source->decoded : source->text;
    const char *end = text + (source->decoded ? strlen(text) : source->size);
    for (const char *at = text + (g_str_has_prefix(text, "\xEF\xBB\xBF") ? 3 : 0); at < end;) {
        g_array_append_val(source->line_starts, at);
        while (at < end && *at != '\n' && *at != '\r')
            at++;
        at += at[0] == '\r' && at[1] == '\n' ? 2 : 1;
    }
    return source->line_starts;
}

const char *pp_source_from_line(struct pp_source *source, uint32_t line)
{
    GArray *starts = line_starts(source);

    return line && line <= starts->len ? g_array_index(starts, const char *, line - 1) : NULL;
}

/* Reads `#line 12 "name"`, `#line 12` or `# 12 "name"`. Without a name, the one before stays. */
static bool read_renaming(const char *at, struct renaming *renaming)
{
    at += strspn(at, " \t");
    if (*at++ != '#')
        return false;
    at += strspn(at, " \t");
    if (strncmp(at, "line", 4) == 0)
        at += 4 + strspn(at + 4, " \t");
    if (!g_ascii_isdigit(*at))
        return false;

    char *end;
    renaming->named_line = strtoul(at, &end, 10);
    at = end + strspn(end, " \t");
    if (*at == '"') {
        g_autofree char *quoted = g_strndup(at + 1, strcspn(at + 1, "\"\n"));
        g_autofree char *name = g_strcompress(quoted);
        renaming->name = g_intern_string(name);
    }
    return true;
}

static GArray *renamings(struct pp_source *source)
{
    if (source->renamings)
        return source->renamings;

    struct renaming renaming = {1, 1, NULL};
    source->renamings = g_array_new(FALSE, FALSE, sizeof renaming);
    g_array_append_val(source->renamings, renaming);
    for (uint32_t line = 1; line <= line_starts(source)->len; line++)
        if (read_renaming(pp_source_from_line(source, line), &renaming)) {
            renaming.real_line = line + 1;
            g_array_append_val(source->renamings, renaming);
        }
    return source->renamings;
}

/* Where several stretches of the file claim the line, as a parser generator's do, the one that starts
 * nearest to it is the likeliest. */
uint32_t pp_source_real_line(struct pp_source *source, const struct pp_position *position)
{
    if (position->line)
        return position->line;

    GArray *all = renamings(source);
    const char *wanted = g_intern_string(position->named_file);
    bool own_name = strcmp(position->file, position->named_file) == 0;
    uint32_t best = position->named_line, best_distance = UINT32_MAX;

    for (guint i = 0; i < all->len; i++) {
        const struct renaming *renaming = &g_array_index(all, struct renaming, i);
        if (!(renaming->name ? renaming->name == wanted : own_name) ||
            position->named_line < renaming->named_line)
            continue;
        uint32_t distance = position->named_line - renaming->named_line;
        uint32_t end = i + 1 < all->len ? renaming[1].real_line - 1 : UINT32_MAX;
        if (renaming->real_line + distance < end && distance < best_distance) {
            best = renaming->real_line + distance;
            best_distance = distance;
        }
    }
    return best;
}

/* Seeks a relative name in a folder, or else in each one above it. */
static struct pp_source *seek_from(struct pp_sources *sources, const char *folder, const char *name,
                                   bool above)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(folder);

    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return pp_sources_get(sources, path);
    return above && strcmp(parent, folder) != 0 ? seek_from(sources, parent, name, true) : NULL;
}

/* The file that a #line names, which may not exist. A generator often ran in another folder than the
 * compiler. */
static struct pp_source *named_source(struct pp_sources *sources, const struct pp_source *compiled,
                                      const char *name)
{
    struct pp_source *named = pp_sources_get(sources, name);
    if (named->exists || g_path_is_absolute(name))
        return named;

    g_autofree char *beside = g_path_get_dirname(compiled->written);
    g_autofree char *key = g_strconcat(beside, "\n", name, NULL);
    struct pp_source *found = g_hash_table_lookup(sources->sought, key);
    if (found)
        return found;

    g_autofree char *current = g_get_current_dir();
    found = seek_from(sources, beside, name, false);
    found = found ? found : seek_from(sources, current, name, true);
    found = found ? found : seek_from(sources, beside, name, true);
    g_hash_table_insert(sources->sought, g_steal_pointer(&key), found ? found : named);
    return found ? found : named;
}

/* A system header that names itself is taken at its word, which spares reading it. */
static bool has_line(struct pp_source *named, const struct pp_source *compiled,
                     const struct pp_position *position)
{
    return named->exists && ((named == compiled && position->system) || !pp_source_load(named) ||
                             pp_source_from_line(named, position->named_line));
}

struct pp_source *pp_sources_locate(struct pp_sources *sources, const struct pp_position *position,
                                    uint32_t *line)
{
    struct pp_source *compiled = pp_sources_get(sources, position->file);
    struct pp_source *named = named_source(sources, compiled, position->named_file);

    if (compiled->exists && !has_line(named, compiled, position)) {
        *line = pp_source_real_line(compiled, position);
        return compiled;
    }
    *line = position->named_line;
    return named;
}
