/* Files that are written whole or not at all. Different outputs may be used by different threads. */
#ifndef PP_OUTPUT_H
#define PP_OUTPUT_H

#include <glib.h>
#include <stdbool.h>
#include <stdio.h>

struct pp_output {
    FILE *stream;
    char *path;
    char *temporary; /* NULL if the stream is written in place */
};

/* Makes missing folders. "-" is standard output; devices and pipes are written in place, and
 * $GITHUB_STEP_SUMMARY is appended to. A symbolic link to a regular file is replaced, never followed. */
bool pp_output_open(struct pp_output *output, const char *path, GError **error);

/* Each ends the output. The first checks every write and puts the file in place; the second drops it. */
bool pp_output_commit(struct pp_output *output, GError **error);
void pp_output_discard(struct pp_output *output);

/* Whether the stream writes to $GITHUB_STEP_SUMMARY, and if so how many bytes that holds. */
bool pp_output_is_step_summary(FILE *stream, size_t *size);

/* All three steps, for bytes that are ready. */
bool pp_output_bytes(const char *path, const void *bytes, size_t size, GError **error);

#endif
