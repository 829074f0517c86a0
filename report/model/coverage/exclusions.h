/* What to leave out of each file: markers, --exclude-lines, --exclude-function and --exclude-macro. */
#ifndef PP_COVERAGE_EXCLUSIONS_H
#define PP_COVERAGE_EXCLUSIONS_H

#include "report/model/coverage/draft.h"

typedef struct pp_exclusion_rules pp_exclusion_rules;

/* NULL if a regular expression is wrong. Borrows from the options. */
pp_exclusion_rules *pp_exclusion_rules_new(const struct pp_cli *options, GError **error);
void pp_exclusion_rules_free(pp_exclusion_rules *rules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(pp_exclusion_rules, pp_exclusion_rules_free)

/* Takes code out of the draft, and counts it in the file's totals and exclusions. Thread-safe. */
void pp_apply_exclusions(const pp_exclusion_rules *rules, struct pp_draft *draft);

/* Adds strings: of options that took nothing, and of excluded lines that ran. */
void pp_warn_of_exclusions(const pp_exclusion_rules *rules, const struct pp_coverage *coverage,
                           GPtrArray *warnings);

#endif
