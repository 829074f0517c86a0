/* Jansson, for users' text and for documents too large to build at once. */
#ifndef PP_UTIL_JSON_H
#define PP_UTIL_JSON_H

#include <jansson.h>
#include <stdint.h>
#include <stdio.h>

/* Takes any bytes. */
json_t *pp_json_text(const char *text);

/* Stops at the greatest integer that Jansson holds. */
json_t *pp_json_count(uint64_t count);

/* null for what is not finite. */
json_t *pp_json_real(double number);

/* Each writes compactly and takes the reference. The second leaves out the outermost brackets. */
void pp_json_write(json_t *value, FILE *out);
void pp_json_write_members(json_t *container, FILE *out);

#endif
