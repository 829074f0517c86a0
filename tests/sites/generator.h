/* Writes programs of random control flow, in C or C++, with one site on each line. */
#ifndef PPT_GENERATOR_H
#define PPT_GENERATOR_H

#include <stdbool.h>
#include <stdint.h>

/* A seed gives two programs with the same lines. The plain one prints a checksum. The counting one also
 * counts its own statements and outcomes, and then prints "LINE COUNT OUTCOME..." for each line that holds a
 * site. The caller frees the text. */
char *ppt_random_program(uint32_t seed, bool cxx, bool counting);

#endif
