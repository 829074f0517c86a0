#include "report/model/owners.h"

#include "report/data/table.h"

#include <string.h>

static int place_order(const struct pp_centre *centre, const char *path, uint32_t line)
{
    const int order = strcmp(centre->file, path);
    return order ? order : pp_compare(centre->line, line);
}

/* A centre may have been given another name, so its place decides, and its name only breaks a tie. */
static uint32_t centre_of(const struct pp_profile *profile, const char *path,
                          const struct pp_covered_function *function)
{
    const uint32_t count = profile ? profile->n_centres : 0;
    uint32_t found = PP_NONE;
    uint32_t low = 1;

    for (uint32_t high = count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (place_order(&profile->centres[middle], path, function->line) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (uint32_t i = low; i < count && place_order(&profile->centres[i], path, function->line) == 0; i++) {
        const struct pp_centre *centre = &profile->centres[i];
        if (centre->kind != PP_CENTRE_CALL && centre->column == function->column &&
            (found == PP_NONE || strcmp(centre->name, function->name) == 0))
            found = i;
    }
    return found;
}

void pp_each_owned_line(const struct pp_coverage *coverage, const struct pp_profile *profile,
                        void (*visit)(const struct pp_owned_line *line, void *data), void *data)
{
    for (uint32_t f = 0; f < coverage->file_count; f++) {
        const struct pp_covered_file *file = &coverage->files[f];
        g_autofree struct pp_owned_line *open = g_new(struct pp_owned_line, file->function_count + 1);
        uint32_t depth = 0;

        open[0] = (struct pp_owned_line){file, .centre = PP_NONE};
        for (uint32_t i = 0, next = 0; i < file->line_count; i++) {
            const struct pp_line *line = &file->lines[i];
            for (; next < file->function_count && file->functions[next].line <= line->number; next++)
                open[++depth] =
                    (struct pp_owned_line){file, NULL, &file->functions[next],
                                           centre_of(profile, file->path, &file->functions[next])};
            while (depth && open[depth].function->end_line < line->number)
                depth--;
            open[depth].line = line;
            if (open[depth].centre == PP_NONE || !profile->centres[open[depth].centre].left_out)
                visit(&open[depth], data);
        }
    }
}
