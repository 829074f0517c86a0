/* What --growth adds to --json. */
#include "report/export/json.h"
#include "report/model/growth.h"
#include "report/util/json.h"

#define NS_PER_SECOND 1e9

json_t *pp_json_powers(const struct pp_growth *growth, uint32_t centre)
{
    const struct pp_subject *subject = &g_array_index(growth->subjects, struct pp_subject, centre);
    json_t *powers = json_object();

    for (enum pp_growth_metric metric = 0; metric < PP_GROWTH_METRICS; metric++)
        json_object_set_new(powers, pp_growth_metric_name(metric),
                            pp_json_real(subject->trends[metric].power));
    return powers;
}

static json_t *values_json(const struct pp_report *report, const struct pp_growth_row *row)
{
    const bool sampled = row->metric == PP_GROW_TIME;
    const double unit = sampled && !report->profile->counts_events ? NS_PER_SECOND : 1;
    json_t *values = json_array();

    for (size_t i = 0; i < report->growth->n_sizes; i++) {
        const double value = row->trend->values[i];
        json_array_append_new(values, sampled && value == 0 ? json_null() : json_real(value / unit));
    }
    return values;
}

static json_t *trends_json(const struct pp_report *report, const GArray *subjects)
{
    g_autoptr(GArray) rows = pp_growth_rows(subjects);
    json_t *all = json_array();

    for (guint i = 0; i < rows->len; i++) {
        const struct pp_growth_row *row = &g_array_index(rows, struct pp_growth_row, i);
        const struct pp_trend *trend = row->trend;
        json_array_append_new(
            all, json_pack("{so so so ss so so so ss? so}", "name", pp_json_text(row->subject->name), "file",
                           pp_json_text(row->subject->file), "line", pp_json_count(row->subject->line),
                           "metric", pp_growth_metric_name(row->metric), "values", values_json(report, row),
                           "power", pp_json_real(trend->power), "fit", pp_json_real(trend->fit), "like",
                           trend->shape, "predicted_share", pp_json_real(trend->share)));
    }
    return all;
}

void pp_write_growth_json(const struct pp_report *report, FILE *out)
{
    const struct pp_growth *growth = report->growth;
    json_t *sizes = json_array();

    for (size_t i = 0; i < growth->n_sizes; i++)
        json_array_append_new(sizes, json_real(growth->sizes[i]));
    pp_json_write(json_pack("{so so so}", "sizes", sizes, "centres", trends_json(report, growth->subjects),
                            "lines", trends_json(report, growth->lines)),
                  out);
}
