/* What the options ask of the profile. Each function reads one, for all the outputs that it governs. */
#ifndef PP_CHOICES_H
#define PP_CHOICES_H

#include "report/model/profile/heap.h"
#include "report/model/profile/ranking.h"
#include "report/model/report.h"

/* Before any profile is built: fails if a --heap-only is badly written. */
bool pp_check_heap_rules(const struct pp_report *report, GError **error);

/* Fails if an option cannot apply to this profile, or to none. */
bool pp_check_choices(const struct pp_report *report, GError **error);

/* --top, or else `fallback`. */
size_t pp_most_rows(const struct pp_report *report, size_t fallback);

/* The centres that ran, in the order of --sort, or else of `fallback`. */
pp_ranking pp_sorted_centres(const struct pp_report *report, enum pp_order fallback, size_t most);

/* --weight, or the default. Fails if that was not measured. */
bool pp_chosen_weight(const struct pp_report *report, enum pp_metric *weight, GError **error);

/* --by, which must be given, and --heap-by. */
enum pp_split pp_chosen_split(const struct pp_report *report);
enum pp_heap_split pp_chosen_heap_split(const struct pp_report *report);

#endif
