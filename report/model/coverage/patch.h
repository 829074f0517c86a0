/* Unified diffs, from git and from diff -u. */
#ifndef PP_COVERAGE_PATCH_H
#define PP_COVERAGE_PATCH_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* An added line, or a place where lines were removed. */
struct pp_edit {
    uint32_t line;    /* in the new text; for a removal, the line after it */
    const char *text; /* NULL for a removal */
};

struct pp_patched_file {
    char *path;    /* of the new text, unquoted, with whatever prefix the tool gave it */
    GArray *edits; /* of struct pp_edit */
    bool from_git;
    bool whole; /* the patch names it without showing its lines */
};

/* The files that exist after the patch and have edits, as struct pp_patched_file. `text` holds `size` bytes
 * and then a NUL; it is split in place, and must outlive the result. Errors start with a line's number. */
GPtrArray *pp_patch_parse(char *text, size_t size, GError **error);

#endif
