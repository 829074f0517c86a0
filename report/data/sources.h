/* From the paths that compilers recorded to today's files: --root, --map, --include and --exclude. */
#ifndef PP_DATA_SOURCES_H
#define PP_DATA_SOURCES_H

#include "core/cli/cli.h"

#include <stdbool.h>
#include <stdint.h>

/* A file's text. Lines are valid UTF-8 without their ends, and may hold tabs and other control characters. */
struct pp_text {
    uint64_t hash; /* pp_hash_source() of the file */
    uint32_t line_count;
    const char **lines; /* line n is lines[n - 1] */
};

/* One per file, however its path was spelled. Paths are bytes, and need not be UTF-8. */
struct pp_source {
    const char *path;     /* to show: relative to the root, or else as recorded */
    const char *location; /* to open */
    bool outside;         /* not under the root, nor behind a link in it */
    bool filtered;        /* left out by --include or --exclude */
};

struct pp_sources;

struct pp_sources *pp_sources_new(const struct pp_cli *options, GError **error);
void pp_sources_free(struct pp_sources *sources);

/* Once the data's files are found: the root must exist, unless they were compiled under it. */
bool pp_sources_check_root(const struct pp_sources *sources, GError **error);

/* Absolute, with links resolved. */
const char *pp_sources_root(const struct pp_sources *sources);

/* The file behind a pp_file_entry's path, hash and flags. A relative path starts at the root; for a bare
 * path, pass 0 and PP_FILE_UNREAD. Never NULL; `sources` owns the result. Thread-safe. */
const struct pp_source *pp_sources_find(struct pp_sources *sources, const char *path, uint64_t hash,
                                        uint32_t flags);

/* Every regular file under the root, as struct pp_source, in no order. The caller frees the array. */
GPtrArray *pp_sources_in_root(struct pp_sources *sources);

/* Whether a glob of the kind that --include takes names the file or a folder above it. */
bool pp_source_matches(const struct pp_source *source, const char *glob);

/* Reads the file once. NULL if it cannot be read. Thread-safe. */
const struct pp_text *pp_source_text(const struct pp_source *source);

/* Reads the file again as it is, and ends it with a NUL. NULL if it cannot be read. The caller frees it. */
char *pp_source_bytes(const struct pp_source *source, size_t *size);

#endif
