/* The steps that turn a dataset's raw tables into a profile. Private to this folder. */
#ifndef PP_PROFILE_BUILDER_H
#define PP_PROFILE_BUILDER_H

#include "report/data/fold.h"
#include "report/model/profile/metrics.h"

/* What the filters made of a raw context. A hidden centre's is placed where its costs go. */
enum pp_fate { PP_KEPT, PP_HIDDEN_CENTRE, PP_DROPPED };

/* The profile, with what only its makers need. */
struct pp_profile_builder {
    struct pp_profile profile; /* first, so that a profile leads back here */
    const struct pp_raw_profile *raw;
    const struct pp_profile_options *options; /* valid only while building, like centre_of_id */
    uint64_t clock;                           /* the enum pp_clock being reported */

    struct pp_centre *centres;
    struct pp_node *nodes;
    struct pp_folded *folded;        /* all that the nodes point into */
    bool *ran;                       /* one per centre */
    struct pp_table centre_of_id;    /* of struct pp_centre_id */
    struct pp_placement *placements; /* one per raw context, in the profile's centres and nodes */
    uint8_t *fates;                  /* one enum pp_fate per raw context */
    const struct pp_raw_cost *costs; /* the raw rows, as the options leave them */
    uint32_t n_costs;
    bool *shown_holders;      /* one per raw holder, if there is a heap */
    struct pp_blocks *unused; /* likewise, if there is a biography */

    GStringChunk *strings;
    GPtrArray *arrays;
    GPtrArray *warnings, *notes, *cautions;
};

struct pp_centre_id {
    uint64_t id;
    uint64_t centre;
};

/* Hands an allocation over to the profile, and returns it. */
void *pp_builder_keep(struct pp_profile_builder *builder, void *array);
const char *pp_builder_show_path(struct pp_profile_builder *builder, const char *path);
void pp_builder_warn(struct pp_profile_builder *builder, const char *format, ...) G_GNUC_PRINTF(2, 3);
void pp_builder_note(struct pp_profile_builder *builder, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Empties a table in a copy of the raw profile, and returns room for so many rows. */
void *pp_builder_replace_table(struct pp_profile_builder *builder, struct pp_table *table, size_t room);

/* Demangled, if it is mangled. */
const char *pp_builder_show_symbol(struct pp_profile_builder *builder, const char *symbol);

/* The index of the centre with an id that the data holds. Needs pp_build_centres(). */
uint32_t pp_builder_centre(const struct pp_profile_builder *builder, uint64_t id);

/* A raw row's cost, less its time if that was measured by another clock. */
struct pp_cost pp_builder_cost(const struct pp_profile_builder *builder, const struct pp_raw_cost *row);

void pp_cost_subtract(struct pp_cost *sum, struct pp_cost less);

/* For sorting: the dearer first, by time and then by bytes. */
int pp_cost_order(const struct pp_cost *a, const struct pp_cost *b);

/* As the options' patterns match. */
bool pp_glob_matches(const char *glob, const char *text);
bool pp_glob_names_centre(const char *glob, const struct pp_centre *centre);

/* Before all else: lists the pools, and puts the one that is asked for in `raw` and `costs`. */
void pp_choose_pool(struct pp_profile_builder *builder);

/* For pp_build_tree(): applies the filters to the stacks, and to `placements`, `ran` and `costs`. */
void pp_narrow(struct pp_profile_builder *builder, struct pp_table *stacks);

/* Then: divides `costs`, if the profile is to hold means. */
void pp_divide_by_runs(struct pp_profile_builder *builder);

/* Likewise for a figure that is not among those. It rounds up, so that a leak never vanishes. */
uint64_t pp_builder_mean(const struct pp_profile_builder *builder, enum pp_metric metric, uint64_t sum);

/* In this order. */
void pp_build_centres(struct pp_profile_builder *builder);
void pp_build_tree(struct pp_profile_builder *builder);
void pp_build_calls(struct pp_profile_builder *builder);
void pp_split_by_phase(struct pp_profile_builder *builder);
void pp_choose_holders(struct pp_profile_builder *builder);
void pp_build_heap(struct pp_profile_builder *builder);
void pp_build_library_calls(struct pp_profile_builder *builder, GArray *lines); /* adds pp_line_time rows */
void pp_build_places(struct pp_profile_builder *builder, GArray *lines);        /* takes them */
void pp_build_measuring(struct pp_profile_builder *builder);
void pp_build_parts(struct pp_profile_builder *builder);

static inline const struct pp_profile_builder *pp_builder_of(const struct pp_profile *profile)
{
    return (const struct pp_profile_builder *)profile;
}

#endif
