/* The programs that the tests of the HTML report and of the exports measure. */
#ifndef PPT_HTML_SAMPLE_H
#define PPT_HTML_SAMPLE_H

#include "tests/support/support.h"

/* Copies programs/src to the test's folder, and builds ./app from it. */
void ppt_build_sample(const char *keys);

/* Text that would break out of each format, if it were not kept as text. It has a byte that is not UTF-8. */
#define PPT_HOSTILE "</script><img src=x onerror=alert(1)>\"'\\]]>&amp;;\x1b[31m\xff) 7"

/* Builds and runs ./app, with PPT_HOSTILE or as much of it as can be in a file's name, a source line, a
 * condition, a centre's label, the program's name and the test's label. */
void ppt_run_hostile_sample(void);

/* Runs a Node.js script of tests/html, after installing the packages that it needs. Returns its output. */
char *ppt_node(const char *script, const char *arguments);

#endif
