/* --lcov, in the records that lcov 1, lcov 2 and diff-cover all read. That leaves out functions' ends, MC/DC,
 * comments and empty lines. */
#include "report/export/coverage.h"

#include "report/util/text.h"

#include <inttypes.h>

static void write_functions(const struct pp_covered_file *file, FILE *out)
{
    g_autoptr(GPtrArray) names = pp_unique_function_names(file);
    /* lcov 1 cuts a name at a comma. */
    for (uint32_t i = 0; i < file->function_count; i++)
        fprintf(out, "FN:%u,%s\n", file->functions[i].line, g_strdelimit(names->pdata[i], ",", ';'));
    for (uint32_t i = 0; i < file->function_count; i++)
        fprintf(out, "FNDA:%" PRIu64 ",%s\n", file->functions[i].count, (char *)names->pdata[i]);
}

/* "-" says that an outcome was never evaluated, which lcov 2 believes only of a line that never ran. */
static void write_branches(const struct pp_line *line, FILE *out)
{
    for (uint32_t i = 0, number = 0; i < line->branch_count; i++, number++) {
        const struct pp_branch *branch = &line->branches[i];
        if (i && branch->block != branch[-1].block)
            number = 0;
        if (line->count)
            fprintf(out, "BRDA:%u,%u,%u,%" PRIu64 "\n", line->number, branch->block, number, branch->count);
        else
            fprintf(out, "BRDA:%u,%u,%u,-\n", line->number, branch->block, number);
    }
}

static void write_totals(const char *prefix, struct pp_ratio ratio, FILE *out)
{
    fprintf(out, "%sF:%" PRIu64 "\n%sH:%" PRIu64 "\n", prefix, ratio.total, prefix, ratio.hit);
}

static void write_file(const struct pp_covered_file *file, FILE *out)
{
    g_autofree char *path = pp_text_printable(file->path);
    fprintf(out, "TN:\nSF:%s\n", path);
    write_functions(file, out);
    write_totals("FN", file->totals[PP_COVER_FUNCTIONS], out);
    for (uint32_t i = 0; i < file->line_count; i++)
        write_branches(&file->lines[i], out);
    write_totals("BR", file->totals[PP_COVER_BRANCHES], out);
    for (uint32_t i = 0; i < file->line_count; i++)
        fprintf(out, "DA:%u,%" PRIu64 "\n", file->lines[i].number, file->lines[i].count);
    write_totals("L", file->totals[PP_COVER_LINES], out);
    fputs("end_of_record\n", out);
}

bool pp_write_lcov(const struct pp_report *report, FILE *out, GError **error)
{
    (void)error;
    for (uint32_t i = 0; i < report->coverage->file_count; i++)
        if (report->coverage->files[i].line_count)
            write_file(&report->coverage->files[i], out);
    return true;
}
