/* Takes patches back from today's text, to learn the text before them. Lines here end at LF alone, as diff's
 * do. */
#ifndef PP_COVERAGE_UNDO_H
#define PP_COVERAGE_UNDO_H

#include "report/model/coverage/patch.h"

struct pp_old_line {
    const char *text;
    uint32_t length; /* without the LF */
    uint32_t today;  /* its index among today's lines, or PP_NONE if a patch removed it */
};

/* The lines of today's text, as struct pp_old_line, which point into it. */
GArray *pp_undo_begin(const char *bytes, size_t size);

/* The first line that the patch shows and the text lacks, or 0. */
uint32_t pp_undo_first_difference(const GArray *lines, const struct pp_patched_file *patch);

/* Replaces the lines with those before a patch that has no such difference, which they then point into. */
void pp_undo(GArray **lines, const struct pp_patched_file *patch);

#endif
