/* From sampled addresses to source lines and library symbols. */
#ifndef PP_SAMPLES_H
#define PP_SAMPLES_H

#include "report/data/raw_profile.h"

/* Turns the table of samples into places, so that a merged file needs no binaries. A sample in instrumented
 * code is dropped if its binary is gone, has been rebuilt or has no debug information. */
void pp_resolve_samples(struct pp_raw_profile *raw);

/* Writes 2 * size digits and a NUL, and returns `text`. */
const char *pp_hex(char *text, const uint8_t *bytes, size_t size);

#endif
