/* Bytes and strings. See Note [No libc on the slow paths]. SPDX-License-Identifier: MIT */
#ifndef PP_TEXT_H
#define PP_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* These keep libc's names, since compilers emit calls to them. They are local to the runtime. */
#include <string.h>

bool pp_equal(const char *a, const char *b);

/* What follows the prefix, or NULL if the text does not start with it. */
const char *pp_after(const char *text, const char *prefix);

/* Never below 256. */
uint64_t pp_hash_text(const char *text);

/* Reads digits and moves past them. False if there are none, or too many. */
bool pp_scan_number(const char **text, unsigned base, uint64_t *number);

/* snprintf() for %s, %u (a uint64_t), %x (the same, in 16 digits) and %m (thousandths, as 1.234). Returns
 * false if the text was cut. */
bool pp_format(char *text, size_t size, const char *format, ...);

/* Prints one line on standard error, formatted likewise. Call it with the lock held and no file open: a file
 * may have been given descriptor 2. */
void pp_say(const char *format, ...);

/* In words, for an error number negated. */
const char *pp_error_text(long error);

#endif
