/* Where in the source one centre spent its own time. */
#ifndef PP_CENTRE_LINES_H
#define PP_CENTRE_LINES_H

#include "report/model/profile/ranking.h"

/* The three parts add up to the centre's self time. */
struct pp_centre_lines {
    pp_ranking top;          /* of the profile's `centre_lines`, the hottest first; the caller clears it */
    struct pp_cost others;   /* of the lines that are counted in `top`, and not shown */
    struct pp_cost lineless; /* in code that has no line, such as a library's */
};

struct pp_centre_lines pp_lines_of_centre(const struct pp_profile *profile, uint32_t centre, size_t most);

/* Whether centres other than its own spent some of the time of one of the profile's `lines`. */
bool pp_line_is_shared(const struct pp_profile *profile, const struct pp_line_time *line);

#endif
