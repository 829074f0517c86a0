/* --cobertura, by the DTD coverage-04, within what GitLab, Jenkins, Azure, Codecov and diff-cover accept: one
 * absolute source, relative file names, a class for each file and a package for each folder. */
#include "report/export/cobertura.h"

#include "report/data/table.h"
#include "report/export/coverage.h"
#include "report/model/coverage/queries.h"
#include "report/util/error.h"
#include "report/util/parallel.h"
#include "report/util/xml.h"

#include <stdlib.h>
#include <string.h>

enum { RATE_PLACES = 6, CLASS_DEPTH = 4 /* coverage, packages, package, classes */ };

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

static void write_method(xmlTextWriter *xml, const char *name, const GArray *lines)
{
    struct pp_ratio totals[PP_COVER_METRICS] = {0};
    for (guint i = 0; i < lines->len; i++)
        pp_totals_add_line(totals, &g_array_index(lines, struct pp_line, i));
    pp_xml_open(xml, "method");
    pp_xml_text(xml, "name", name);
    pp_xml_text(xml, "signature", "()");
    write_rates(xml, totals);
    pp_xml_open(xml, "lines");
    for (guint i = 0; i < lines->len; i++)
        write_line(xml, &g_array_index(lines, struct pp_line, i));
    pp_xml_close(xml);
    pp_xml_close(xml);
}

static void write_class(xmlTextWriter *xml, const void *item)
{
    const struct pp_covered_file *file = item;
    /* Azure cuts a class's name at a slash, and drops one that holds $ or <. */
    g_autofree char *name = g_strdelimit(g_strdelimit(g_strdup(file->path), ".$<", '_'), "/", '.');
    pp_xml_open(xml, "class");
    pp_xml_text(xml, "name", name);
    pp_xml_text(xml, "filename", file->path);
    write_rates(xml, file->totals);

    g_autoptr(GPtrArray) names = pp_unique_function_names(file);
    pp_xml_open(xml, "methods");
    for (uint32_t i = 0; i < file->function_count; i++) {
        g_autoptr(GArray) lines = pp_own_lines(file, &file->functions[i]);
        write_method(xml, names->pdata[i], lines);
    }
    pp_xml_close(xml);

    pp_xml_open(xml, "lines");
    for (uint32_t i = 0; i < file->line_count; i++)
        write_line(xml, &file->lines[i]);
    pp_xml_close(xml);
    pp_xml_close(xml);
}

struct member {
    char *package;
    const struct pp_covered_file *file;
};

struct document {
    xmlTextWriter *xml;
    struct member *classes; /* by package */
    size_t count;
};

static int by_package(const void *left, const void *right)
{
    const struct member *a = left, *b = right;
    const int order = strcmp(a->package, b->package);
    return order ? order : pp_compare((uintptr_t)a->file, (uintptr_t)b->file);
}

static bool begins_package(const struct document *document, size_t index)
{
    return index == 0 || index == document->count ||
           strcmp(document->classes[index - 1].package, document->classes[index].package) != 0;
}

static void open_package(const struct document *document, size_t first)
{
    struct pp_ratio totals[PP_COVER_METRICS] = {0};
    for (size_t i = first; i == first || !begins_package(document, i); i++)
        pp_totals_add(totals, document->classes[i].file->totals);

    pp_xml_open(document->xml, "package");
    pp_xml_text(document->xml, "name", document->classes[first].package);
    write_rates(document->xml, totals);
    pp_xml_open(document->xml, "classes");
}

static void *make_class(size_t index, void *data)
{
    const struct document *document = data;
    return pp_xml_piece(CLASS_DEPTH, write_class, document->classes[index].file);
}

static void add_class(size_t index, void *piece, void *data)
{
    const struct document *document = data;
    if (begins_package(document, index))
        open_package(document, index);
    pp_xml_add_piece(document->xml, piece);
    if (begins_package(document, index + 1)) {
        pp_xml_close_pieces(document->xml, CLASS_DEPTH);
        pp_xml_close(document->xml);
    }
}

static void write_packages(xmlTextWriter *xml, const struct pp_covered_file *files, size_t count)
{
    g_autofree struct member *classes = g_new(struct member, count + 1);
    for (size_t i = 0; i < count; i++) {
        const struct pp_covered_file *file = &files[i];
        classes[i] = (struct member){g_strdelimit(g_path_get_dirname(file->path), "/", '.'), file};
    }
    qsort(classes, count, sizeof *classes, by_package);
    pp_parallel_in_order("Writing Cobertura", count, make_class, add_class,
                         &(struct document){xml, classes, count});
    for (size_t i = 0; i < count; i++)
        g_free(classes[i].package);
}

void pp_write_cobertura_of(const struct pp_report *report, const struct pp_covered_file *files, size_t count,
                           FILE *out)
{
    struct pp_ratio totals[PP_COVER_METRICS] = {0};
    for (size_t i = 0; i < count; i++)
        pp_totals_add(totals, files[i].totals);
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

    pp_xml_open(xml, "packages");
    write_packages(xml, files, count);
    pp_xml_finish(xml);
}

bool pp_write_cobertura(const struct pp_report *report, FILE *out, GError **error)
{
    (void)error;
    pp_write_cobertura_of(report, report->coverage->files, report->coverage->file_count, out);
    if (ftell(out) > PP_GITLAB_LIMIT && !pp_cli_given(report->options, "gitlab"))
        pp_warn("the Cobertura file is over 10 MiB, so GitLab would ignore it; --gitlab writes smaller ones");
    return true;
}
