/* --lcov, in the records that lcov 1, lcov 2 and diff-cover all read. That leaves out functions' ends, MC/DC,
 * comments and empty lines. */
#include "report/export/coverage.h"

#include "report/util/error.h"
#include "report/util/text.h"

#include <inttypes.h>

/* lcov 2 takes the functions of one line as one, which reaches to the next, and rejects the file unless that
 * was called exactly if one of those lines ran. It spares a function whose name holds this. Stating the end
 * would not help one that shares its line with other code, and lcov 1 would read the end as a name. */
#define EMBEDDED " {lambda()}"

static void mark_embedded_functions(const struct pp_covered_file *file, GPtrArray *names)
{
    uint32_t lines = file->line_count;
    bool any_ran = false;
    for (uint32_t end = file->function_count, first = end; end > 0; end = first) {
        uint32_t start = file->functions[end - 1].line;
        bool called = false;
        for (; first > 0 && file->functions[first - 1].line == start; first--)
            called |= file->functions[first - 1].count > 0;
        for (; lines > 0 && file->lines[lines - 1].number >= start; lines--)
            any_ran |= file->lines[lines - 1].count > 0;

        for (uint32_t i = first; called != any_ran && i < end; i++) {
            g_autofree char *name = names->pdata[i];
            names->pdata[i] = g_strconcat(name, EMBEDDED, NULL);
        }
        any_ran &= called != any_ran;
    }
}

static void write_totals(const char *prefix, struct pp_ratio ratio, FILE *out)
{
    fprintf(out, "%sF:%" PRIu64 "\n%sH:%" PRIu64 "\n", prefix, ratio.total, prefix, ratio.hit);
}

static void write_functions(const struct pp_covered_file *file, FILE *out)
{
    g_autoptr(GPtrArray) names = pp_unique_function_names(file);
    mark_embedded_functions(file, names);
    /* lcov 1 cuts a name at a comma. */
    for (uint32_t i = 0; i < file->function_count; i++)
        fprintf(out, "FN:%u,%s\n", file->functions[i].line, g_strdelimit(names->pdata[i], ",", ';'));
    for (uint32_t i = 0; i < file->function_count; i++)
        fprintf(out, "FNDA:%" PRIu64 ",%s\n", file->functions[i].count, (char *)names->pdata[i]);
    write_totals("FN", file->totals[PP_COVER_FUNCTIONS], out);
}

/* "-" says that an outcome was never evaluated, which lcov 2 demands of a line that was not hit. */
static void write_line_branches(const struct pp_line *line, struct pp_ratio *written, FILE *out)
{
    for (uint32_t i = 0, number = 0; i < line->branch_count; i++, number++) {
        const struct pp_branch *branch = &line->branches[i];
        if (i && branch->block != branch[-1].block)
            number = 0;
        if (line->count)
            fprintf(out, "BRDA:%u,%u,%u,%" PRIu64 "\n", line->number, branch->block, number, branch->count);
        else
            fprintf(out, "BRDA:%u,%u,%u,-\n", line->number, branch->block, number);
        pp_ratio_add(written, (struct pp_ratio){.hit = line->count && branch->count, .total = 1});
    }
}

/* Such a loop has started, and yet has tested nothing. */
static bool is_range_for(const struct pp_covered_file *file, const struct pp_line *line)
{
    const char *text =
        file->text && line->number <= file->text->line_count ? file->text->lines[line->number - 1] : "";
    uint32_t column = line->branch_count ? line->branches[0].column : 0;

    return column && column <= strlen(text) &&
           g_regex_match_simple("^for\\b", text + column - 1, G_REGEX_RAW, 0);
}

/* lcov 2 rejects a line that ran and took none of its outcomes, however they are written. Only those of a
 * range-for whose range always threw are kept. */
static void write_branches(const struct pp_covered_file *file, GPtrArray *left_out, FILE *out)
{
    struct pp_ratio written = {0};
    for (uint32_t i = 0; i < file->line_count; i++) {
        const struct pp_line *line = &file->lines[i];
        if (!line->count || pp_line_branches_taken(line) || is_range_for(file, line))
            write_line_branches(line, &written, out);
        else if (line->branch_count)
            g_ptr_array_add(left_out, g_strdup_printf("%s:%u", file->path, line->number));
    }
    write_totals("BR", written, out);
}

static void write_file(const struct pp_covered_file *file, GPtrArray *left_out, FILE *out)
{
    g_autofree char *path = pp_text_printable(file->path);
    fprintf(out, "TN:\nSF:%s\n", path);
    write_functions(file, out);
    write_branches(file, left_out, out);
    for (uint32_t i = 0; i < file->line_count; i++)
        fprintf(out, "DA:%u,%" PRIu64 "\n", file->lines[i].number, file->lines[i].count);
    write_totals("L", file->totals[PP_COVER_LINES], out);
    fputs("end_of_record\n", out);
}

bool pp_write_lcov(const struct pp_report *report, FILE *out, GError **error)
{
    (void)error;
    g_autoptr(GPtrArray) left_out = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; i < report->coverage->file_count; i++)
        if (report->coverage->files[i].line_count)
            write_file(&report->coverage->files[i], left_out, out);
    if (left_out->len)
        pp_warn("--lcov leaves out the missed branches of %u line%s that ran and took none, such as %s, "
                "since lcov 2 "
                "rejects them; gate branches with --fail-under-branch",
                left_out->len, pp_plural(left_out->len), (char *)left_out->pdata[0]);
    return true;
}
