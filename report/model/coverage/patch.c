#include "report/model/coverage/patch.h"

#include "report/util/error.h"

#include <string.h>

struct parser {
    char *next;
    char *end;
    char line_end;
    unsigned number; /* of the last line read */
    GPtrArray *files;
    struct pp_patched_file *file; /* NULL before the first header */
    const char *git_names;        /* what follows the latest "diff --git ", or NULL */
    bool ends_with_line;
    bool is_diff;
};

static void free_file(void *pointer)
{
    struct pp_patched_file *file = pointer;
    g_free(file->path);
    g_array_unref(file->edits);
    g_free(file);
}

static char *read_line(struct parser *parser)
{
    if (parser->next >= parser->end)
        return NULL;
    char *line = parser->next;
    char *end = memchr(line, parser->line_end, parser->end - line);
    end = end ? end : parser->end;
    parser->next = end < parser->end ? end + 1 : end;
    parser->number++;
    while (end > line && end[-1] == '\r')
        end--;
    *end = '\0';
    return line;
}

/* A name is quoted as in C, or else runs up to the tab before its date. Copying turns that tab into spaces.
 */
static char *read_path(const char *text)
{
    if (*text != '"') {
        g_auto(GStrv) fields =
            g_regex_split_simple("\\t| \\d{4}-\\d\\d-\\d\\d \\d\\d:", text, G_REGEX_RAW, 0);
        return g_strchomp(g_strdup(fields[0] ? fields[0] : ""));
    }
    const char *end = text + 1;
    while (*end && *end != '"' && (*end != '\\' || end[1]))
        end += *end == '\\' ? 2 : 1;
    g_autofree char *quoted = g_strndup(text + 1, end - text - 1);
    return g_strcompress(quoted);
}

static void start_file(struct parser *parser, char *path)
{
    parser->file = g_new0(struct pp_patched_file, 1);
    parser->file->path = path;
    parser->file->edits = g_array_new(FALSE, FALSE, sizeof(struct pp_edit));
    parser->file->from_git = parser->git_names;
    parser->is_diff = true;
    g_ptr_array_add(parser->files, parser->file);
}

static bool read_number(const char **text, uint32_t *number)
{
    char *end;
    if (!g_ascii_isdigit(**text))
        return false;
    guint64 value = g_ascii_strtoull(*text, &end, 10);
    *text = end;
    *number = (uint32_t)value;
    return value <= INT32_MAX;
}

/* Such as " -12,3", where a count of 1 may be left out. */
static bool read_range(const char **text, const char *sign, uint32_t *start, uint32_t *count)
{
    if (!g_str_has_prefix(*text, sign))
        return false;
    *text += strlen(sign);
    *count = 1;
    if (!read_number(text, start))
        return false;
    if (**text != ',')
        return true;
    ++*text;
    return read_number(text, count);
}

static void drop_kept_lines(GArray *edits, guint first)
{
    guint kept = first;
    for (guint i = first; i < edits->len; i++)
        if (g_array_index(edits, struct pp_edit, i).kind != PP_EDIT_KEPT)
            g_array_index(edits, struct pp_edit, kept++) = g_array_index(edits, struct pp_edit, i);
    g_array_set_size(edits, kept);
}

/* The header's counts say where a hunk ends, since its lines may look like headers themselves. */
static bool read_hunk(struct parser *parser, const char *header, GError **error)
{
    uint32_t old_start;
    uint32_t old_left;
    uint32_t number;
    uint32_t new_left;
    if (!parser->file || !read_range(&header, "@@ -", &old_start, &old_left) ||
        !read_range(&header, " +", &number, &new_left) || (new_left && !number))
        return pp_fail(error, "this hunk has no valid header; make the patch again with git diff or diff -u");

    GArray *edits = parser->file->edits;
    const guint first = edits->len;
    number += !new_left;
    if (first && number < g_array_index(edits, struct pp_edit, first - 1).line)
        return pp_fail(error, "this hunk lies before the one above it; make the patch again");

    bool adds = false;
    while (old_left || new_left) {
        const char *line = read_line(parser);
        if (line && *line == '\\')
            continue;
        /* Editors and mailers strip the space from an empty line of context. */
        bool context = line && (*line == ' ' || !*line);
        bool added = line && *line == '+';
        bool removed = line && *line == '-';
        if (!(context || added || removed) || (!added && !old_left) || (!removed && !new_left))
            return pp_fail(error, "a hunk is not as long as its header says, so the patch is cut off or was "
                                  "edited; make it again");

        struct pp_edit edit = {number,
                               context ? PP_EDIT_KEPT
                               : added ? PP_EDIT_ADDED
                                       : PP_EDIT_REMOVED,
                               line + (*line != '\0')};
        g_array_append_val(edits, edit);
        adds |= added;
        old_left -= !added;
        new_left -= !removed;
        number += !removed;
    }
    if (adds)
        drop_kept_lines(edits, first);
    return true;
}

/* Without -N, diff -r says only this of a new file. */
static void read_lone_file(struct parser *parser, char *place)
{
    char *colon = g_strrstr(place, ": ");
    if (!colon)
        return;
    *colon = '\0';
    start_file(parser, g_build_filename(place, g_strchomp(colon + 2), NULL));
    parser->file->whole = true;
}

/* An attribute can make git call a source binary. All of it counts then, since none of it is shown. */
static void read_binary_file(struct parser *parser, char *names)
{
    char *end = g_strrstr(names, " differ");
    char *second = end ? g_strrstr_len(names, end - names, " and ") : NULL;
    if (!second)
        return;
    *end = '\0';
    start_file(parser, read_path(second + strlen(" and ")));
    parser->file->whole = true;
}

/* git diff --binary names the file only in its first line. */
static void read_binary_patch(struct parser *parser)
{
    const char *names = parser->git_names;
    bool quoted = g_str_has_suffix(names, "\"");
    const char *second = g_strrstr(names, quoted ? " \"" : " b/");
    second = second ? second : strrchr(names, ' ');
    start_file(parser, read_path(second ? second + 1 : names));
    parser->file->whole = true;
}

/* Whether a line outside a hunk promises more. The ids are those of an empty file, which has no hunk. */
static bool leads_on(const struct parser *parser, const char *line, bool after_old_name)
{
    static const char *const starts[] = {"diff ", "--- ", "+++ ", "@@ "};
    static const char *const git_starts[] = {"diff --git ", "new file mode ", "old mode ",
                                             "similarity index ", "rename from "};
    bool unfinished = parser->next == parser->end && !parser->ends_with_line;
    for (size_t i = 0; i < G_N_ELEMENTS(starts); i++)
        if (unfinished && *line && (g_str_has_prefix(starts[i], line) || g_str_has_prefix(line, starts[i])))
            return true;
    for (size_t i = 0; i < G_N_ELEMENTS(git_starts); i++)
        if (g_str_has_prefix(line, git_starts[i]))
            return true;
    if (parser->git_names && !parser->file && unfinished)
        return true;
    if (parser->git_names && g_str_has_prefix(line, "index "))
        return !strstr(line, "e69de29") && !strstr(line, "473a0f4");
    return g_str_has_prefix(line, after_old_name ? "+++ " : "--- ") || g_str_has_prefix(line, "diff -");
}

static bool read_line_outside_hunks(struct parser *parser, char *line, bool after_old_name, GError **error)
{
    if (g_str_has_prefix(line, "diff --git ")) {
        parser->git_names = line + strlen("diff --git ");
        parser->is_diff = true;
        parser->file = NULL;
    } else if (after_old_name && g_str_has_prefix(line, "+++ ")) {
        start_file(parser, read_path(line + strlen("+++ ")));
    } else if (g_str_has_prefix(line, "Only in ") && !parser->git_names) {
        read_lone_file(parser, line + strlen("Only in "));
    } else if (g_str_has_prefix(line, "Binary files ")) {
        read_binary_file(parser, line);
    } else if (parser->git_names && g_str_has_prefix(line, "GIT binary patch")) {
        read_binary_patch(parser);
    } else if (g_str_has_prefix(line, "@@@")) {
        return pp_fail(error, "this is a combined diff of a merge; compare with one parent instead");
    } else if (g_str_has_prefix(line, "@@")) {
        return read_hunk(parser, line, error);
    }
    return true;
}

static bool read_lines(struct parser *parser, GError **error)
{
    bool after_old_name = false;
    bool blank = true;
    bool cut_off = false;
    for (char *line; (line = read_line(parser)); after_old_name = g_str_has_prefix(line, "--- ")) {
        if (!line[strspn(line, " \t")])
            continue;
        blank = false;
        cut_off = leads_on(parser, line, after_old_name);
        if (!read_line_outside_hunks(parser, line, after_old_name, error))
            return false;
    }
    if (cut_off)
        return pp_fail(error, "the patch is cut off after this line; make it again");
    if (parser->is_diff || blank)
        return true;
    parser->number = 1;
    return pp_fail(
        error,
        "this is not a unified diff; make it with git diff --no-color or diff -u, and save it as UTF-8");
}

GPtrArray *pp_patch_parse(char *text, size_t size, GError **error)
{
    static const char mark[] = "\xEF\xBB\xBF";
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(free_file);
    struct parser parser = {.next = text + (g_str_has_prefix(text, mark) ? strlen(mark) : 0),
                            .end = text + size,
                            .line_end = memchr(text, '\n', size) ? '\n' : '\r',
                            .files = files};
    parser.ends_with_line = size && text[size - 1] == parser.line_end;
    /* To compilers a NUL is white space. */
    for (char *at = text; (at = memchr(at, '\0', parser.end - at));)
        *at = ' ';

    if (!read_lines(&parser, error)) {
        g_prefix_error(error, "%u: ", parser.number);
        return NULL;
    }
    for (guint i = files->len; i-- > 0;) {
        const struct pp_patched_file *file = files->pdata[i];
        if (!(file->edits->len || file->whole) || strcmp(file->path, "/dev/null") == 0)
            g_ptr_array_remove_index(files, i);
    }
    return g_steal_pointer(&files);
}
