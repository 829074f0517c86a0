#include "report/export/json.h"

#include "report/data/dataset.h"
#include "report/util/json.h"

enum { JSON_VERSION = 1 };

static json_t *place_json(struct pp_blame blame)
{
    if (!blame.path || !*blame.path)
        return json_null();
    return json_pack("{so so}", "file", pp_json_text(blame.path), "line",
                     blame.line ? pp_json_count(blame.line) : json_null());
}

static json_t *gates_json(const GPtrArray *gates)
{
    json_t *all = json_array();
    for (guint i = 0; i < gates->len; i++) {
        const struct pp_gate *gate = gates->pdata[i];
        json_t *details = json_array(), *places = json_array();
        for (guint j = 0; j < gate->faults->len; j++) {
            const struct pp_fault *fault = &g_array_index(gate->faults, struct pp_fault, j);
            json_array_append_new(details, pp_json_text(fault->text));
            json_array_append_new(places, place_json(fault->blame));
        }
        json_array_append_new(all, json_pack("{ss sb sb so so so so so}", "option", gate->option, "passed",
                                             gate->passed, "refused", gate->refused, "figure",
                                             pp_json_real(gate->figure), "limit", pp_json_real(gate->limit),
                                             "message", pp_json_text(gate->message), "details", details,
                                             "places", places));
    }
    return all;
}

bool pp_write_json(const struct pp_report *report, FILE *out, GError **error)
{
    (void)error;
    const struct pp_dataset *dataset = report->dataset;
    json_t *runs =
        json_pack("{so so so}", "count", pp_json_count(dataset->n_runs), "abnormal",
                  pp_json_count(dataset->n_abnormal_runs), "running", pp_json_count(dataset->n_live_runs));

    fputc('{', out);
    pp_json_write_members(json_pack("{si so sb so}", "version", JSON_VERSION, "runs", runs, "incomplete",
                                    dataset->incomplete, "gates", gates_json(report->gates)),
                          out);
    pp_write_profile_json(report, out);
    if (report->growth) {
        fputs(",\n\"growth\":", out);
        pp_write_growth_json(report, out);
    }
    fputs(",\n\"coverage\":", out);
    pp_write_coverage_json(report->coverage, out);
    fputs("}\n", out);
    return true;
}
