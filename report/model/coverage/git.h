/* What git says has changed in a work tree. */
#ifndef PP_COVERAGE_GIT_H
#define PP_COVERAGE_GIT_H

#include <glib.h>
#include <stdbool.h>

struct pp_git_changes {
    GString *diff;        /* unified, with paths from the root after a/ and b/ */
    GPtrArray *untracked; /* paths from the root; ignored files are not among them */
};

/* From where the history left `reference` to the work tree, with its submodules. `pathspecs` ends with NULL,
 * and chooses the files. The caller frees both members, also on failure. */
bool pp_git_changes(const char *root, const char *reference, const char *const *pathspecs,
                    struct pp_git_changes *changes, GError **error);

/* The commit that is checked out, or NULL if git cannot tell. The caller frees it. */
char *pp_git_head(const char *root);

#endif
