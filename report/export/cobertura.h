/* What --cobertura and --gitlab share. */
#ifndef PP_EXPORT_COBERTURA_H
#define PP_EXPORT_COBERTURA_H

#include "report/model/coverage/coverage.h"
#include "report/model/report.h"

/* GitLab ignores a larger file without a word. */
#define PP_GITLAB_LIMIT (10 << 20)

/* A document of these files alone. */
void pp_write_cobertura_of(const struct pp_report *report, const struct pp_covered_file *files, size_t count,
                           FILE *out);

#endif
