/* The heap's history, cut down to what a chart has room for. */
#include "report/model/profile/heap.h"

struct pp_heap_slices pp_heap_slice(const struct pp_heap_series *series, uint32_t band)
{
    const double length = (double)series->time_ns[series->n_samples - 1];
    struct pp_heap_slices held = {0};

    for (uint32_t slice = 0, sample = 0; slice < PP_HEAP_SLICES; slice++) {
        const double end = length * (slice + 1) / PP_HEAP_SLICES;
        held.slices[slice] = held.last;
        for (; sample < series->n_samples && (double)series->time_ns[sample] <= end; sample++) {
            held.last = series->bytes[(size_t)sample * series->n_bands + band];
            held.slices[slice] = MAX(held.slices[slice], held.last);
        }
        held.most = MAX(held.most, held.slices[slice]);
    }
    return held;
}

static struct pp_heap_point stack_sample(const struct pp_heap_series *series, uint32_t bands, uint32_t sample)
{
    struct pp_heap_point point = {.time = series->time_ns[sample]};
    uint64_t sum = 0;
    for (uint32_t band = 0; band < series->n_bands; band++) {
        sum += series->bytes[(size_t)sample * series->n_bands + band];
        point.edges[MIN(band + 1, bands)] = sum;
    }
    return point;
}

/* Of samples that fall on one point, the greatest stands for all, so that no peak is lost. */
struct pp_heap_chart pp_heap_chart(const struct pp_heap_series *series, uint32_t most_points)
{
    struct pp_heap_chart chart = {MIN(series->n_bands, PP_CHART_BANDS), .duration = 1, .height = 1};
    for (uint32_t band = 0; band < chart.bands; band++)
        chart.names[band] =
            band + 1 == chart.bands && series->n_bands > chart.bands ? "(other)" : series->bands[band];
    chart.points = g_array_new(FALSE, FALSE, sizeof(struct pp_heap_point));
    uint32_t stride = (series->n_samples + most_points - 1) / most_points;
    for (uint32_t sample = 0; sample < series->n_samples; sample++) {
        struct pp_heap_point point = stack_sample(series, chart.bands, sample);
        if (sample % stride == 0)
            g_array_append_val(chart.points, point);
        struct pp_heap_point *last =
            &g_array_index(chart.points, struct pp_heap_point, chart.points->len - 1);
        if (point.edges[chart.bands] > last->edges[chart.bands])
            *last = point;
        chart.duration = MAX(chart.duration, (double)point.time);
        chart.height = MAX(chart.height, (double)point.edges[chart.bands]);
    }
    return chart;
}

uint64_t pp_band_thickness(const struct pp_heap_point *point, uint32_t band)
{
    return point->edges[band + 1] - point->edges[band];
}

const struct pp_heap_point *pp_thickest_point(const struct pp_heap_chart *chart, uint32_t band)
{
    const struct pp_heap_point *points = (const struct pp_heap_point *)chart->points->data;
    guint first = 0, last = 0;
    for (guint i = 1; i < chart->points->len; i++) {
        if (pp_band_thickness(&points[i], band) > pp_band_thickness(&points[first], band))
            first = last = i;
        else if (last + 1 == i &&
                 pp_band_thickness(&points[i], band) == pp_band_thickness(&points[first], band))
            last = i;
    }
    return &points[(first + last) / 2];
}
