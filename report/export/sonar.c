/* --sonar: SonarQube's generic coverage format. */
#include "report/export/coverage.h"

#include "report/util/xml.h"

static void write_file(xmlTextWriter *xml, const struct pp_covered_file *file)
{
    pp_xml_open(xml, "file");
    pp_xml_text(xml, "path", file->path);
    for (uint32_t i = 0; i < file->line_count; i++) {
        const struct pp_line *line = &file->lines[i];
        /* #line can name a line past the end, which would abort the import. */
        if (file->text && line->number > file->text->line_count)
            break;
        pp_xml_open(xml, "lineToCover");
        pp_xml_count(xml, "lineNumber", line->number);
        pp_xml_text(xml, "covered", line->count ? "true" : "false");
        if (line->branch_count) {
            pp_xml_count(xml, "branchesToCover", line->branch_count);
            pp_xml_count(xml, "coveredBranches", pp_line_branches_taken(line));
        }
        pp_xml_close(xml);
    }
    pp_xml_close(xml);
}

bool pp_write_sonar(const struct pp_report *report, FILE *out, GError **error)
{
    (void)error;
    xmlTextWriter *xml = pp_xml_begin(out);
    pp_xml_open(xml, "coverage");
    pp_xml_count(xml, "version", 1);
    for (uint32_t i = 0; i < report->coverage->file_count; i++)
        write_file(xml, &report->coverage->files[i]);
    pp_xml_finish(xml);
    return true;
}
