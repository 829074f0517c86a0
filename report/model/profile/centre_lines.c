#include "report/model/profile/centre_lines.h"

#include <string.h>

struct pp_centre_lines pp_lines_of_centre(const struct pp_profile *profile, uint32_t centre, size_t most)
{
    const struct pp_cost *self = &profile->centres[centre].self;
    struct pp_centre_lines lines = {.top.rows = g_new(uint32_t, MIN(profile->n_centre_lines, most)),
                                    .lineless = {.time = self->time, .ticks = self->ticks}};

    for (uint32_t i = 0; self->ticks && i < profile->n_centre_lines; i++) {
        const struct pp_line_time *line = &profile->centre_lines[i];
        if (line->centre != centre)
            continue;
        /* Means over runs are rounded up, line by line. */
        lines.lineless.time -= MIN(line->time, lines.lineless.time);
        lines.lineless.ticks -= MIN(line->ticks, lines.lineless.ticks);
        if (lines.top.count++ < most) {
            lines.top.rows[lines.top.shown++] = i;
        } else {
            lines.others.time += line->time;
            lines.others.ticks += line->ticks;
        }
    }
    return lines;
}

bool pp_line_is_shared(const struct pp_profile *profile, const struct pp_line_time *line)
{
    for (uint32_t i = 0; i < profile->n_centre_lines; i++) {
        const struct pp_line_time *part = &profile->centre_lines[i];
        if (part->line == line->line && part->centre != line->centre && strcmp(part->file, line->file) == 0)
            return true;
    }
    return false;
}
