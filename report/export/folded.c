/* Folded stacks, for flamegraph.pl and its kin. */
#include "report/export/profile.h"
#include "report/model/choices.h"
#include "report/model/profile/stacks.h"
#include "report/util/error.h"
#include "report/util/text.h"

#include <inttypes.h>
#include <string.h>

struct writer {
    FILE *out;
    enum pp_metric weight;
    char **frames;
    bool bottom_up;
};

/* The format has no escapes. A name that ends in a space and a number would be read as a second weight. */
static char *frame_name(const char *title)
{
    char *name = g_strchomp(g_strdelimit(pp_text_printable(title), "\t", ' '));
    g_strdelimit(name, ";", ',');
    char *space = strrchr(name, ' ');
    if (space && !space[1 + strspn(space + 1, "0123456789.")])
        *space = '_';
    return name;
}

static void print_stack(const struct pp_call_stack *stack, void *data)
{
    const struct writer *writer = data;
    uint64_t weight = pp_read(&stack->figures, writer->weight, PP_SELF);
    if (weight == 0)
        return;
    for (uint32_t i = 0; i < stack->length; i++)
        fprintf(writer->out, "%s%s", i ? ";" : "",
                writer->frames[stack->centres[writer->bottom_up ? stack->length - 1 - i : i]]);
    fprintf(writer->out, " %" PRIu64 "\n", weight);
}

bool pp_write_folded(const struct pp_report *report, FILE *out, GError **error)
{
    const struct pp_profile *profile = report->profile;
    enum pp_metric weight;
    if (!pp_chosen_weight(report, &weight, error))
        return false;
    /* Nothing in the file says what its numbers count. */
    if (weight != PP_TIME && !pp_cli_given(report->options, "weight"))
        pp_warn("the runs have no time samples, so --folded counts entries; --weight chooses another figure");

    g_auto(GStrv) frames = g_new0(char *, (size_t)profile->n_centres + 1);
    for (uint32_t i = 0; i < profile->n_centres; i++)
        frames[i] = frame_name(profile->centres[i].title);
    pp_each_stack(profile, print_stack,
                  &(struct writer){out, weight, frames, pp_cli_given(report->options, "bottom-up")});
    return true;
}
