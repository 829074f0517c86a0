/* How one figure grows with the size of the problem. */
#ifndef PP_TREND_H
#define PP_TREND_H

#include <stdbool.h>
#include <stddef.h>

#define PP_LEAST_SIZES 3

/* Predictions are for this many times the largest size. */
#define PP_SIZE_FACTOR 10

/* What cannot be told is NAN. */
struct pp_trend {
    const double *values; /* one for each size; NULL if the figure was not measured */
    double power;         /* of the size: the slope of the best line through the logarithms */
    double fit;           /* that line's R², from 0 to 1 */
    const char *shape;    /* such as "n log n", if one fits closely; else NULL */
    double predicted;     /* the last value, carried on at that power */
    double share;         /* of all that is predicted; its owner sets it */
};

/* `sizes` rise. Values of 0 have no logarithm and are left out, and a power needs `least` others. The trend
 * borrows `values`, which may be NULL. */
struct pp_trend pp_fit_trend(const double *sizes, const double *values, size_t count, size_t least);

/* Whether it grows faster than the size to that power, by more than lesser terms could explain. */
bool pp_outgrows(const struct pp_trend *trend, const double *sizes, size_t count, double power);

#endif
