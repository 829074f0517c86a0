/* Unified diffs, from git and from diff -u. */
#ifndef PP_COVERAGE_PATCH_H
#define PP_COVERAGE_PATCH_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Lines that are kept are listed only for a hunk that adds none, where nothing else shows that it fits. */
enum pp_edit_kind { PP_EDIT_ADDED, PP_EDIT_REMOVED, PP_EDIT_KEPT };

struct pp_edit {
    uint32_t line; /* in the new text, from 1; for a removal, the line after it */
    enum pp_edit_kind kind;
    const char *text;
};

struct pp_patched_file {
    char *path;    /* of the new text, unquoted, with whatever prefix the tool gave it */
    GArray *edits; /* of struct pp_edit, ascending */
    bool from_git;
    bool whole; /* the patch names it without showing its lines */
};

/* The files that exist after the patch and have edits, as struct pp_patched_file, in its order. `text` holds
 * `size` bytes and then a NUL; it is split in place, and must outlive the result. Errors start with a line's
 * number. */
GPtrArray *pp_patch_parse(char *text, size_t size, GError **error);

#endif
