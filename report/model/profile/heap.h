/* The live heap over time, of the run with the greatest peak. */
#ifndef PP_HEAP_H
#define PP_HEAP_H

#include "report/model/profile/profile.h"

enum pp_heap_split {
    PP_HEAP_BY_CENTRE,
    PP_HEAP_BY_FILE,
    PP_HEAP_BY_TYPE,
    PP_HEAP_BY_BIOGRAPHY,
    PP_HEAP_BY_LIFETIME,
    PP_HEAP_SPLITS
};
#define PP_HEAP_SPLIT_NAMES "centre|file|type|biography|lifetime"

/* One of those. */
const char *pp_heap_split_name(enum pp_heap_split split);

/* The field of a FIELD:GLOB, by which blocks can be chosen; PP_HEAP_SPLITS if it has none such. */
enum pp_heap_split pp_heap_field(const char *rule);

struct pp_heap_series {
    const struct pp_run *run;
    uint32_t n_bands, n_samples;
    char **bands;      /* names: the greatest first, or the shortest lifetime. The 64th may be "(other)" */
    uint64_t *time_ns; /* of each sample, since the run's start; never decreasing */
    uint64_t *bytes;   /* bytes[sample * n_bands + band] */
};

/* NULL unless has_heap. Lifetimes are not kept by stack, so they have no bands if the profile drops blocks.
 * Nor has a biography that was not recorded.
 */
struct pp_heap_series *pp_heap_series_new(const struct pp_profile *profile, enum pp_heap_split split);
void pp_heap_series_free(struct pp_heap_series *series);

/* ---- Cut down to fit a chart. The series must have a sample. ---- */

#define PP_HEAP_SLICES 24

/* One band. Each slice has what it held at most during one equal span of the run. */
struct pp_heap_slices {
    uint64_t slices[PP_HEAP_SLICES];
    uint64_t most, last;
};

struct pp_heap_slices pp_heap_slice(const struct pp_heap_series *series, uint32_t band);

#define PP_CHART_BANDS 10

struct pp_heap_point {
    uint64_t time;
    uint64_t edges[PP_CHART_BANDS + 1]; /* band b lies between edges b and b + 1 */
};

/* The bands on top of each other. The last stands for all that did not fit. It borrows from the series. */
struct pp_heap_chart {
    uint32_t bands;
    const char *names[PP_CHART_BANDS];
    GArray *points;          /* of struct pp_heap_point; the caller frees them */
    double duration, height; /* the greatest time and edge, and at least 1 */
};

struct pp_heap_chart pp_heap_chart(const struct pp_heap_series *series, uint32_t most_points);

uint64_t pp_band_thickness(const struct pp_heap_point *point, uint32_t band);

/* The middle one of the points where the band is thickest. */
const struct pp_heap_point *pp_thickest_point(const struct pp_heap_chart *chart, uint32_t band);

#endif
