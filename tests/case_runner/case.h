/* Programs that carry their right values. tests/cases/README.md gives the format. */
#ifndef PPT_CASE_H
#define PPT_CASE_H

#include "tests/support/support.h"

struct ppt_directive {
    char *key;
    char *value;
};

struct ppt_case {
    char *folder;
    GPtrArray *files; /* names in the folder */
    GArray *directives;
    bool is_folder;
};

struct ppt_case ppt_case_read(const char *path);

/* The values of all directives with that key, between spaces; `fallback` if there is none. */
const char *ppt_case_setting(const struct ppt_case *sample, const char *key, const char *fallback);

/* Each adds a line to `faults` for each way in which the report is wrong. */
void ppt_case_check_coverage(const struct ppt_case *sample, json_t *report, GString *faults);
void ppt_case_check_figures(const struct ppt_case *sample, json_t *report, GString *faults);

/* Such as "a.c:3 a.c:4 ". */
char *ppt_case_coverable_lines(json_t *report);

/* Builds and runs the case under each compiler and level. Returns the faults, or "". */
char *ppt_case_faults(const char *path);

struct ppt_script_verdict {
    const char *faults;         /* "" if there are none */
    const char *reason_to_skip; /* NULL if it ran */
};

struct ppt_script_verdict ppt_script_run(const char *path);

#endif
