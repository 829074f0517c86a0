/* --cobertura, by the DTD coverage-04, within what GitLab, Jenkins, Azure, Codecov and diff-cover accept: one
 * absolute source, relative file names, a class for each file and a package for each folder. */
#include "report/coverage/outputs.h"

#include "report/util/xml.h"

#include <string.h>

enum { RATE_PLACES = 6 };

/* With nothing to cover, nothing was missed. */
static double rate(struct pp_ratio ratio)
{
    return ratio.total ? (double)ratio.hit / (double)ratio.total : 1;
}

static void write_rates(xmlTextWriter *xml, const struct pp_ratio *totals)
{
    pp_xml_decimal(xml, "line-rate", rate(totals[PP_COVER_LINES]), RATE_PLACES);
    pp_xml_decimal(xml, "branch-rate", rate(totals[PP_COVER_BRANCHES]), RATE_PLACES);
    pp_xml_count(xml, "complexity", 0);
}

static void write_line(xmlTextWriter *xml, const struct pp_line *line)
{
    pp_xml_open(xml, "line");
    pp_xml_count(xml, "number", line->number);
    /* Jenkins reads a greater number as 0. */
    pp_xml_count(xml, "hits", MIN(line->count, INT32_MAX));
    if (line->branch_count) {
        uint32_t taken = pp_line_branches_taken(line);
        g_autofree char *text = g_strdup_printf(
            "%u%% (%u/%u)", (unsigned)(100ULL * taken / line->branch_count), taken, line->branch_count);
        pp_xml_text(xml, "branch", "true");
        pp_xml_text(xml, "condition-coverage", text);
    }
    pp_xml_close(xml);
}

/* A function's own lines: that of its name, and those that no function inside it takes. */
static GPtrArray *own_lines(const struct pp_covered_file *file, const struct pp_covered_function *function)
{
    GPtrArray *lines = g_ptr_array_new();
    const struct pp_line *line = pp_covered_line(file, function->line);
    const struct pp_covered_function *inner = function + 1;
    uint32_t taken_until = 0;

    g_ptr_array_add(lines, (void *)line);
    for (line++; line < file->lines + file->line_count && line->number <= function->end_line; line++) {
        for (; inner < file->functions + file->function_count && inner->line < line->number; inner++)
            taken_until = MAX(taken_until, inner->end_line);
        if (line->number > taken_until)
            g_ptr_array_add(lines, (void *)line);
    }
    return lines;
}

static void write_method(xmlTextWriter *xml, const char *name, const GPtrArray *lines)
{
    struct pp_ratio totals[PP_COVER_METRICS] = {0};
    for (guint i = 0; i < lines->len; i++) {
        const struct pp_line *line = lines->pdata[i];
        pp_ratio_add(&totals[PP_COVER_LINES], (struct pp_ratio){.hit = line->count > 0, .total = 1});
        pp_ratio_add(&totals[PP_COVER_BRANCHES],
                     (struct pp_ratio){.hit = pp_line_branches_taken(line), .total = line->branch_count});
    }
    pp_xml_open(xml, "method");
    pp_xml_text(xml, "name", name);
    pp_xml_text(xml, "signature", "()");
    write_rates(xml, totals);
    pp_xml_open(xml, "lines");
    for (guint i = 0; i < lines->len; i++)
        write_line(xml, lines->pdata[i]);
    pp_xml_close(xml);
    pp_xml_close(xml);
}

static void write_class(xmlTextWriter *xml, const struct pp_covered_file *file)
{
    /* Azure cuts a class's name at a slash, and drops one that holds $ or <. */
    g_autofree char *name = g_strdelimit(g_strdelimit(g_strdup(file->path), ".$<", '_'), "/", '.');
    pp_xml_open(xml, "class");
    pp_xml_text(xml, "name", name);
    pp_xml_text(xml, "filename", file->path);
    write_rates(xml, file->totals);

    g_autoptr(GPtrArray) names = pp_unique_function_names(file);
    pp_xml_open(xml, "methods");
    for (uint32_t i = 0; i < file->function_count; i++) {
        g_autoptr(GPtrArray) lines = own_lines(file, &file->functions[i]);
        write_method(xml, names->pdata[i], lines);
    }
    pp_xml_close(xml);

    pp_xml_open(xml, "lines");
    for (uint32_t i = 0; i < file->line_count; i++)
        write_line(xml, &file->lines[i]);
    pp_xml_close(xml);
    pp_xml_close(xml);
}

static gboolean write_package(void *name, void *list, void *xml)
{
    const GPtrArray *files = list;
    struct pp_ratio totals[PP_COVER_METRICS] = {0};
    for (guint i = 0; i < files->len; i++)
        for (int metric = 0; metric < PP_COVER_METRICS; metric++)
            pp_ratio_add(&totals[metric], ((const struct pp_covered_file *)files->pdata[i])->totals[metric]);

    pp_xml_open(xml, "package");
    pp_xml_text(xml, "name", name);
    write_rates(xml, totals);
    pp_xml_open(xml, "classes");
    for (guint i = 0; i < files->len; i++)
        write_class(xml, files->pdata[i]);
    pp_xml_close(xml);
    pp_xml_close(xml);
    return FALSE;
}

static int compare_names(const void *a, const void *b, void *data)
{
    (void)data;
    return strcmp(a, b);
}

static GTree *group_in_packages(const struct pp_coverage *coverage)
{
    GTree *packages = g_tree_new_full(compare_names, NULL, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (uint32_t i = 0; i < coverage->file_count; i++) {
        g_autofree char *name = g_strdelimit(g_path_get_dirname(coverage->files[i].path), "/", '.');
        GPtrArray *files = g_tree_lookup(packages, name);
        if (!files) {
            files = g_ptr_array_new();
            g_tree_insert(packages, g_steal_pointer(&name), files);
        }
        g_ptr_array_add(files, (void *)&coverage->files[i]);
    }
    return packages;
}

bool pp_write_cobertura(const struct pp_report *report, FILE *out, GError **error)
{
    (void)error;
    const struct pp_ratio *totals = report->coverage->totals;
    xmlTextWriter *xml = pp_xml_begin(out);

    pp_xml_open(xml, "coverage");
    write_rates(xml, totals);
    pp_xml_count(xml, "lines-covered", totals[PP_COVER_LINES].hit);
    pp_xml_count(xml, "lines-valid", totals[PP_COVER_LINES].total);
    pp_xml_count(xml, "branches-covered", totals[PP_COVER_BRANCHES].hit);
    pp_xml_count(xml, "branches-valid", totals[PP_COVER_BRANCHES].total);
    pp_xml_text(xml, "version", "profplug " PP_VERSION);
    pp_xml_count(xml, "timestamp", report->timestamp);

    pp_xml_open(xml, "sources");
    pp_xml_element(xml, "source", pp_sources_root(report->sources));
    pp_xml_close(xml);

    g_autoptr(GTree) packages = group_in_packages(report->coverage);
    pp_xml_open(xml, "packages");
    g_tree_foreach(packages, write_package, xml);
    pp_xml_finish(xml);
    return true;
}
