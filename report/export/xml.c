/* --xml: the annotated source. profplug.xsd, beside this file, is its schema. */
#include "report/util/xml.h"
#include "report/export/coverage.h"
#include "report/model/listing.h"
#include "report/model/profile/metrics.h"

enum { XML_VERSION = 1, NANOSECOND_PLACES = 9 };

static void write_flag(xmlTextWriter *xml, const char *name, bool value)
{
    if (value)
        pp_xml_text(xml, name, "true");
}

static void write_totals(xmlTextWriter *xml, const struct pp_ratio *totals, bool has_mcdc)
{
    for (unsigned metric = 0; metric < pp_metrics_with(has_mcdc); metric++) {
        pp_xml_open(xml, "coverage");
        pp_xml_text(xml, "of", pp_coverage_metric_key(metric));
        pp_xml_count(xml, "hit", totals[metric].hit);
        pp_xml_count(xml, "total", totals[metric].total);
        pp_xml_count(xml, "excluded", totals[metric].excluded);
        pp_xml_close(xml);
    }
}

/* What was not measured has no attribute. */
static void write_cost(xmlTextWriter *xml, const struct pp_profile *profile, const struct pp_cost *cost)
{
    for (enum pp_metric metric = 0; metric < PP_COSTS; metric++) {
        const struct pp_metric_row *row = pp_metric(profile, metric);
        if (!pp_measured(profile, metric))
            continue;
        if (row->measure == PP_IN_NANOSECONDS)
            pp_xml_decimal(xml, row->key, (double)pp_read_cost(cost, metric) / 1e9, NANOSECOND_PLACES);
        else
            pp_xml_count(xml, row->key, pp_read_cost(cost, metric));
    }
}

static void write_call(xmlTextWriter *xml, const struct pp_profile *profile, const struct pp_call *call,
                       bool caller)
{
    uint32_t other = caller ? call->caller : call->callee;
    pp_xml_open(xml, caller ? "caller" : "callee");
    pp_xml_count(xml, "centre", other);
    pp_xml_text(xml, "name", profile->centres[other].name);
    pp_xml_count(xml, "count", call->count);
    write_cost(xml, profile, &call->inherited);
    pp_xml_close(xml);
}

static void write_centre(xmlTextWriter *xml, const struct pp_profile *profile, uint32_t index)
{
    const struct pp_centre *centre = &profile->centres[index];
    pp_xml_open(xml, "centre");
    pp_xml_count(xml, "id", index);
    pp_xml_text(xml, "name", centre->name);
    pp_xml_text(xml, "signature", centre->signature);
    if (centre->line)
        pp_xml_count(xml, "line", centre->line);
    pp_xml_count(xml, "entries", centre->entries);

    pp_xml_open(xml, "self");
    write_cost(xml, profile, &centre->self);
    pp_xml_close(xml);
    pp_xml_open(xml, "inherited");
    write_cost(xml, profile, &centre->inherited);
    pp_xml_close(xml);

    for (uint32_t i = 0; i < centre->n_callers; i++)
        write_call(xml, profile, &profile->calls[centre->callers[i]], true);
    for (uint32_t i = 0; i < centre->n_callees; i++)
        write_call(xml, profile, &profile->calls[centre->callees[i]], false);
    pp_xml_close(xml);
}

static void write_sites(xmlTextWriter *xml, const struct pp_coverage *coverage, const struct pp_line *line)
{
    for (uint32_t i = 0; i < line->branch_count; i++) {
        pp_xml_open(xml, "branch");
        pp_xml_text(xml, "text", line->branches[i].text);
        pp_xml_text(xml, "outcome", line->branches[i].outcome);
        pp_xml_count(xml, "count", line->branches[i].count);
        pp_xml_close(xml);
    }
    for (uint32_t i = 0; i < line->condition_count; i++) {
        pp_xml_open(xml, "mcdc");
        pp_xml_text(xml, "text", line->conditions[i].text);
        pp_xml_count(xml, "true", line->conditions[i].decided[true]);
        pp_xml_count(xml, "false", line->conditions[i].decided[false]);
        pp_xml_close(xml);
    }
    for (uint32_t i = 0; coverage && i < line->test_count; i++) {
        pp_xml_open(xml, "test");
        pp_xml_text(xml, "name", coverage->tests[line->tests[i]]);
        pp_xml_close(xml);
    }
}

static void write_line(xmlTextWriter *xml, const struct pp_coverage *coverage,
                       const struct pp_listed_line *listed)
{
    pp_xml_open(xml, "line");
    pp_xml_count(xml, "number", listed->number);
    if (listed->line)
        pp_xml_count(xml, "count", listed->line->count);
    if (listed->line && listed->line->unknown) {
        write_flag(xml, "unknown", true);
        pp_xml_text(xml, "reason", listed->line->unknown);
    }
    write_flag(xml, "excluded", listed->excluded);
    write_flag(xml, "changed", listed->line && listed->line->changed);
    if (listed->text)
        pp_xml_element(xml, "text", listed->text);
    if (listed->line)
        write_sites(xml, coverage, listed->line);
    pp_xml_close(xml);
}

static void write_file(xmlTextWriter *xml, const struct pp_report *report, const struct pp_listing *listing)
{
    const struct pp_covered_file *file = listing->coverage;
    pp_xml_open(xml, "file");
    pp_xml_text(xml, "path", listing->source->path);
    if (file)
        write_totals(xml, file->totals, file->has_mcdc);
    for (uint32_t i = 0; file && i < file->function_count; i++) {
        pp_xml_open(xml, "function");
        pp_xml_text(xml, "name", file->functions[i].name);
        pp_xml_count(xml, "line", file->functions[i].line);
        pp_xml_count(xml, "end-line", file->functions[i].end_line);
        pp_xml_count(xml, "count", file->functions[i].count);
        write_flag(xml, "has-unknown", file->functions[i].has_unknown);
        pp_xml_close(xml);
    }
    for (guint i = 0; report->profile && i < listing->centres->len; i++)
        write_centre(xml, report->profile, g_array_index(listing->centres, uint32_t, i));
    for (struct pp_listed_line listed = {0}; pp_listing_next(listing, &listed);)
        write_line(xml, report->coverage, &listed);
    pp_xml_close(xml);
}

bool pp_write_xml(const struct pp_report *report, FILE *out, GError **error)
{
    (void)error;
    const struct pp_coverage *coverage = report->coverage;
    xmlTextWriter *xml = pp_xml_begin(out);

    pp_xml_open(xml, "profplug");
    pp_xml_count(xml, "version", XML_VERSION);
    pp_xml_count(xml, "runs", report->dataset->n_runs);
    pp_xml_count(xml, "abnormal-runs", report->dataset->n_abnormal_runs);
    write_flag(xml, "incomplete", report->dataset->incomplete);
    write_flag(xml, "lower-bounds", coverage && coverage->lower_bounds);
    if (coverage)
        write_totals(xml, coverage->totals, coverage->has_mcdc);
    for (uint32_t i = 0; coverage && i < coverage->stale_count; i++) {
        pp_xml_open(xml, "stale");
        pp_xml_text(xml, "path", coverage->stale[i].path);
        pp_xml_close(xml);
    }
    for (uint32_t i = 0; report->profile && i < report->profile->n_centres; i++)
        if (!*report->profile->centres[i].path)
            write_centre(xml, report->profile, i);

    g_autoptr(GPtrArray) listings = pp_listings_new(report);
    for (guint i = 0; i < listings->len; i++)
        write_file(xml, report, listings->pdata[i]);
    pp_xml_finish(xml);
    return true;
}
