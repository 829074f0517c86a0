#include "report/model/coverage/undo.h"

#include "core/format/description_format.h"

#include <string.h>

GArray *pp_undo_begin(const char *bytes, size_t size)
{
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(struct pp_old_line));
    for (size_t at = 0; at < size;) {
        const char *end = memchr(bytes + at, '\n', size - at);
        struct pp_old_line line = {bytes + at, (end ? end : bytes + size) - (bytes + at), lines->len};
        g_array_append_val(lines, line);
        at += line.length + 1;
    }
    return lines;
}

static size_t next_graphic(const char *text, size_t at, size_t length)
{
    while (at < length && !g_ascii_isgraph(text[at]))
        at++;
    return at;
}

/* Patches may ignore white space, editors change it, and git may recode a file for its diff. */
static bool same_graphic_ascii(struct pp_old_line line, const char *shown)
{
    size_t length = strlen(shown);
    for (size_t i = 0, j = 0;; i++, j++) {
        i = next_graphic(line.text, i, line.length);
        j = next_graphic(shown, j, length);
        if (i == line.length || j == length || line.text[i] != shown[j])
            return i == line.length && j == length;
    }
}

uint32_t pp_undo_first_difference(const GArray *lines, const struct pp_patched_file *patch)
{
    for (guint i = 0; i < patch->edits->len; i++) {
        struct pp_edit edit = g_array_index(patch->edits, struct pp_edit, i);
        if (edit.kind == PP_EDIT_REMOVED)
            continue;
        struct pp_old_line line = edit.line <= lines->len
                                      ? g_array_index(lines, struct pp_old_line, edit.line - 1)
                                      : (struct pp_old_line){0};
        if (!same_graphic_ascii(line, edit.text))
            return edit.line;
    }
    return 0;
}

void pp_undo(GArray **lines, const struct pp_patched_file *patch)
{
    g_autoptr(GArray) after = *lines;
    guint next = patch->whole ? after->len : 0;
    *lines = g_array_new(FALSE, FALSE, sizeof(struct pp_old_line));

    for (guint i = 0; i < patch->edits->len; i++) {
        struct pp_edit edit = g_array_index(patch->edits, struct pp_edit, i);
        for (; next < MIN(edit.line - 1, after->len); next++)
            g_array_append_val(*lines, g_array_index(after, struct pp_old_line, next));
        struct pp_old_line removed = {edit.text, strlen(edit.text), PP_NONE};
        if (edit.kind == PP_EDIT_REMOVED)
            g_array_append_val(*lines, removed);
        next += edit.kind == PP_EDIT_ADDED;
    }
    for (; next < after->len; next++)
        g_array_append_val(*lines, g_array_index(after, struct pp_old_line, next));
}
