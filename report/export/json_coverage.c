/* The value of "coverage" in --json. Lines are written one by one, since there may be millions. */
#include "report/export/json.h"

#include "report/model/coverage/misses.h"
#include "report/util/json.h"

static json_t *ratio_json(struct pp_ratio ratio)
{
    return json_pack("{so so so}", "hit", pp_json_count(ratio.hit), "total", pp_json_count(ratio.total),
                     "excluded", pp_json_count(ratio.excluded));
}

static json_t *totals_json(const struct pp_ratio *totals, bool has_mcdc)
{
    json_t *object = json_object();
    for (int metric = 0; metric < PP_COVER_METRICS; metric++)
        json_object_set_new(object, pp_coverage_metric_key(metric),
                            metric != PP_COVER_MCDC || has_mcdc
                                ? ratio_json(totals[metric])
                                : json_pack("{sn sn sn}", "hit", "total", "excluded"));
    return object;
}

static json_t *texts_json(const char *const *texts, uint32_t count)
{
    json_t *array = json_array();
    for (uint32_t i = 0; i < count; i++)
        json_array_append_new(array, pp_json_text(texts[i]));
    return array;
}

static json_t *numbers_json(const uint32_t *numbers, uint32_t count)
{
    json_t *array = json_array();
    for (uint32_t i = 0; i < count; i++)
        json_array_append_new(array, json_integer(numbers[i]));
    return array;
}

/* NULL if the condition is met. */
static json_t *needs_json(const struct pp_mcdc_condition *condition)
{
    json_t *tests = pp_mcdc_met(condition) ? NULL : json_array();
    for (int value = true; value >= 0; value--) {
        g_autoptr(GArray) values = condition->decided[value] ? NULL : pp_needed_values(condition, value);
        if (!values || !values->len)
            continue;
        json_t *test = json_array();
        for (guint i = 0; i < values->len; i++) {
            const struct pp_needed_value *needed = &g_array_index(values, struct pp_needed_value, i);
            json_array_append_new(
                test, json_pack("{so sb}", "text", pp_json_text(needed->text), "value", needed->value));
        }
        json_array_append_new(tests, test);
    }
    return tests;
}

static json_t *line_json(const struct pp_line *line)
{
    json_t *branches = json_array();
    for (uint32_t i = 0; i < line->branch_count; i++) {
        const struct pp_branch *branch = &line->branches[i];
        json_array_append_new(branches, json_pack("{so so so}", "text", pp_json_text(branch->text), "outcome",
                                                  pp_json_text(branch->outcome), "count",
                                                  pp_json_count(branch->count)));
    }
    json_t *conditions = line->condition_count ? json_array() : NULL;
    for (uint32_t i = 0; i < line->condition_count; i++) {
        const struct pp_mcdc_condition *condition = &line->conditions[i];
        json_array_append_new(
            conditions,
            json_pack("{so sb so so so*}", "text", pp_json_text(condition->text), "met",
                      pp_mcdc_met(condition), "true", pp_json_count(condition->decided[true]), "false",
                      pp_json_count(condition->decided[false]), "needs", needs_json(condition)));
    }
    return json_pack(
        "{so so so* so* so so* so* so* so*}", "line", json_integer(line->number), "count",
        pp_json_count(line->count), "unknown", line->unknown ? json_true() : NULL, "reason",
        line->unknown ? pp_json_text(line->unknown) : NULL, "branches", branches, "mcdc", conditions, "tests",
        line->test_count ? numbers_json(line->tests, line->test_count) : NULL, "changed",
        line->changed ? json_true() : NULL, "change_missed", line->change_missed ? json_true() : NULL);
}

static json_t *exclusions_json(const struct pp_covered_file *file)
{
    json_t *array = json_array();
    for (uint32_t i = 0; i < file->exclusion_count; i++) {
        const struct pp_exclusion *exclusion = &file->exclusions[i];
        json_t *object =
            json_pack("{so so so so}", "line", json_integer(exclusion->lines.first), "end_line",
                      json_integer(exclusion->lines.last), "rule", pp_json_text(exclusion->rule), "reason",
                      exclusion->reason ? pp_json_text(exclusion->reason) : json_null());
        for (int metric = 0; metric < PP_COVER_METRICS; metric++)
            json_object_set_new(object, pp_coverage_metric_key(metric),
                                json_pack("{so so}", "hit", pp_json_count(exclusion->totals[metric].hit),
                                          "total", pp_json_count(exclusion->totals[metric].total)));
        json_array_append_new(array, object);
    }
    return array;
}

static void write_file(const struct pp_covered_file *file, FILE *out)
{
    json_t *functions = json_array();
    for (uint32_t i = 0; i < file->function_count; i++) {
        const struct pp_covered_function *function = &file->functions[i];
        json_array_append_new(functions, json_pack("{so so so so so*}", "name", pp_json_text(function->name),
                                                   "line", json_integer(function->line), "end_line",
                                                   json_integer(function->end_line), "count",
                                                   pp_json_count(function->count), "has_unknown",
                                                   function->has_unknown ? json_true() : NULL));
    }
    fputs("\n{", out);
    pp_json_write_members(json_pack("{so sb sb so so so so}", "path", pp_json_text(file->path), "missing",
                                    !file->text, "imported", file->imported, "totals",
                                    totals_json(file->totals, file->has_mcdc), "excluded_lines",
                                    numbers_json(file->excluded_lines, file->excluded_line_count),
                                    "exclusions", exclusions_json(file), "functions", functions),
                          out);
    fputs(",\"lines\":[", out);
    for (uint32_t i = 0; i < file->line_count; i++) {
        fputs(i ? "," : "", out);
        pp_json_write(line_json(&file->lines[i]), out);
    }
    fputs("]}", out);
}

static json_t *stale_json(const struct pp_coverage *coverage)
{
    json_t *array = json_array();
    for (uint32_t i = 0; i < coverage->stale_count; i++)
        json_array_append_new(array, json_pack("{so sb}", "path", pp_json_text(coverage->stale[i].path),
                                               "has_current_data", coverage->stale[i].has_current_data));
    return array;
}

static json_t *unmeasured_json(const struct pp_coverage *coverage)
{
    json_t *array = json_array();
    for (uint32_t i = 0; i < coverage->unmeasured_count; i++)
        json_array_append_new(array, pp_json_text(coverage->unmeasured[i]->path));
    return array;
}

static json_t *patch_json(const struct pp_patch_coverage *patch)
{
    if (!patch)
        return json_null();
    return json_pack("{s{so so} so so}", "lines", "hit", pp_json_count(patch->lines.hit), "total",
                     pp_json_count(patch->lines.total), "uncompiled",
                     texts_json(patch->uncompiled, patch->uncompiled_count), "tests",
                     numbers_json(patch->tests, patch->test_count));
}

void pp_write_coverage_json(const struct pp_coverage *coverage, FILE *out)
{
    if (!coverage) {
        pp_json_write(json_null(), out);
        return;
    }
    json_t *head = totals_json(coverage->totals, coverage->has_mcdc);
    json_object_update_new(
        head, json_pack("{sb so so so so so so}", "lower_bounds", coverage->lower_bounds, "unknown_lines",
                        pp_json_count(coverage->totals[PP_COVER_LINES].unknown), "files_outside_root",
                        json_integer(coverage->outside_count), "stale", stale_json(coverage), "uncompiled",
                        unmeasured_json(coverage), "tests", texts_json(coverage->tests, coverage->test_count),
                        "patch", patch_json(coverage->patch)));
    fputc('{', out);
    pp_json_write_members(head, out);
    fputs(",\"files\":[", out);
    for (uint32_t i = 0; i < coverage->file_count; i++) {
        fputs(i ? "," : "", out);
        write_file(&coverage->files[i], out);
    }
    fputs("]}", out);
}
