#include "report/model/trend.h"

#include <glib.h>
#include <math.h>

/* The R² from which a shape is named. At doubling sizes n^1.5 stays below it, and so gets no name. */
#define CLOSE_FIT 0.9995

/* A figure that stays within this share of its greatest is constant. */
#define STEADY 0.01

/* n(n - 1)/2 has a power just over 2 at any size, so powers are judged to one decimal. */
#define MARGIN 0.05

/* A line of least squares, by Welford's updates. */
struct regression {
    double count, mean_x, mean_y, xx, xy, yy;
};

static void add_point(struct regression *sums, double x, double y)
{
    const double dx = x - sums->mean_x;
    const double dy = y - sums->mean_y;

    sums->count++;
    sums->mean_x += dx / sums->count;
    sums->mean_y += dy / sums->count;
    sums->xx += dx * (x - sums->mean_x);
    sums->xy += dx * (y - sums->mean_y);
    sums->yy += dy * (y - sums->mean_y);
}

static double r_squared(const struct regression *sums)
{
    return sums->yy > 0 ? fmin(1, sums->xy * sums->xy / (sums->xx * sums->yy)) : 1;
}

/* The best of the forms a f(n) + b. The constant keeps a fixed cost from hiding the shape. */
static const char *shape_of(const double *sizes, const double *values, size_t count)
{
    static const struct {
        const char *name;
        double power, logs;
    } shapes[] = {{"log n", 0, 1}, {"n", 1, 0}, {"n log n", 1, 1}, {"n^2", 2, 0}, {"n^3", 3, 0}};
    const char *best = NULL;
    double best_fit = CLOSE_FIT;
    double least = INFINITY;
    double most = 0;

    for (size_t i = 0; i < count; i++) {
        least = fmin(least, values[i]);
        most = fmax(most, values[i]);
    }
    if (most - least <= STEADY * most)
        return "1";
    for (size_t s = 0; s < G_N_ELEMENTS(shapes); s++) {
        struct regression sums = {0};
        for (size_t i = 0; i < count; i++)
            add_point(&sums, pow(sizes[i], shapes[s].power) * pow(log(sizes[i]), shapes[s].logs), values[i]);
        if (sums.xy > 0 && r_squared(&sums) > best_fit) {
            best_fit = r_squared(&sums);
            best = shapes[s].name;
        }
    }
    return best;
}

struct pp_trend pp_fit_trend(const double *sizes, const double *values, size_t count, size_t least)
{
    struct pp_trend trend = {values, NAN, NAN, NULL, values ? values[count - 1] : NAN, NAN};
    struct regression sums = {0};

    for (size_t i = 0; values && i < count; i++)
        if (values[i] > 0)
            add_point(&sums, log(sizes[i]), log(values[i]));
    if (!values || sums.count < (double)least || !(sums.xx > 0))
        return trend;
    trend.power = sums.xy / sums.xx;
    trend.predicted *= pow(PP_SIZE_FACTOR, trend.power);
    if (sums.count >= PP_LEAST_SIZES)
        trend.fit = r_squared(&sums);
    if (sums.count == (double)count)
        trend.shape = shape_of(sizes, values, count);
    return trend;
}

/* From one size to a later one: the cost of each step of size to the power. */
static double slope(const double *sizes, const double *values, size_t from, size_t to, double power)
{
    return (values[to] - values[from]) / (pow(sizes[to], power) - pow(sizes[from], power));
}

/* n - 10 has a power well over 1 at small sizes. It is told from what is faster than linear by its steps,
 * which do not get steeper. */
bool pp_outgrows(const struct pp_trend *trend, const double *sizes, size_t count, double power)
{
    const double rounding = 1e-9;
    const size_t middle = count / 2;

    if (!(trend->power > power + MARGIN))
        return false;
    return power == 0 || slope(sizes, trend->values, middle, count - 1, power) >
                             (1 + rounding) * slope(sizes, trend->values, 0, middle, power);
}
