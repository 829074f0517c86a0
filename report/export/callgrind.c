/* Callgrind's format, for KCachegrind and callgrind_annotate. */
#include "report/export/profile.h"
#include "report/model/profile/metrics.h"
#include "report/model/programs.h"
#include "report/util/error.h"
#include "report/util/text.h"

#include <inttypes.h>

struct writer {
    FILE *out;
    const struct pp_profile *profile;
    bool *named;       /* by centre */
    GHashTable *files; /* to their numbers */
};

/* A name always follows its number, so one that starts with a parenthesis is not mistaken for one. */
static void print_name(FILE *out, const char *key, uint32_t number, const char *first_use)
{
    g_autofree char *name = first_use ? pp_text_printable(first_use) : NULL;
    fprintf(out, "%s=(%u)%s%s\n", key, number, name ? " " : "", name ? name : "");
}

static void print_centre(struct writer *writer, uint32_t index, const char *file_key, const char *name_key)
{
    const struct pp_centre *centre = &writer->profile->centres[index];
    const char *file = *centre->file ? centre->file : "???";
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(writer->files, file));
    bool is_new = number == 0;
    if (is_new) {
        number = g_hash_table_size(writer->files) + 1;
        g_hash_table_insert(writer->files, (void *)file, GUINT_TO_POINTER(number));
    }
    print_name(writer->out, file_key, number, is_new ? file : NULL);
    print_name(writer->out, name_key, index + 1, writer->named[index] ? NULL : centre->title);
    writer->named[index] = true;
}

static void print_cost(const struct writer *writer, const struct pp_cost *cost)
{
    for (enum pp_metric metric = 0; metric < PP_COSTS; metric++)
        if (pp_measured(writer->profile, metric))
            fprintf(writer->out, " %" PRIu64, pp_read_cost(cost, metric));
    fputc('\n', writer->out);
}

static void print_function(struct writer *writer, uint32_t index)
{
    const struct pp_profile *profile = writer->profile;
    const struct pp_centre *centre = &profile->centres[index];
    fputc('\n', writer->out);
    print_centre(writer, index, "fl", "fn");
    fprintf(writer->out, "%u", centre->line);
    print_cost(writer, &centre->self);
    for (uint32_t i = 0; i < centre->n_callees; i++) {
        const struct pp_call *call = &profile->calls[centre->callees[i]];
        print_centre(writer, call->callee, "cfi", "cfn");
        /* With no calls, as for a stack that a forked child inherited, the cost would be read as the
         * caller's. */
        fprintf(writer->out, "calls=%" PRIu64 " %u\n%u", MAX(call->count, 1),
                profile->centres[call->callee].line, centre->line);
        print_cost(writer, &call->inherited);
    }
}

bool pp_write_callgrind(const struct pp_report *report, FILE *out, GError **error)
{
    const struct pp_profile *profile = report->profile;
    g_autoptr(GString) events = g_string_new(NULL);
    for (enum pp_metric metric = 0; metric < PP_COSTS; metric++)
        if (pp_measured(profile, metric))
            g_string_append_printf(events, " %s", pp_metric(profile, metric)->title);
    if (!events->len)
        return pp_fail(error, "--callgrind needs a cost, but the runs measured neither time nor allocation; "
                              "--pprof and --dot can show entries alone");

    g_autofree char *program = pp_programs_name(profile->dataset);
    fprintf(out,
            "# callgrind format\nversion: 1\ncreator: profplug " PP_VERSION "\ncmd: %s\npositions: line\n"
            "events:%s\n",
            program, events->str);

    g_autofree bool *named = g_new0(bool, profile->n_centres);
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    struct writer writer = {out, profile, named, files};
    for (uint32_t i = 0; i < profile->n_centres; i++)
        if (pp_centre_ran(profile, i))
            print_function(&writer, i);
    fputs("\ntotals:", out);
    print_cost(&writer, &profile->total);
    return true;
}
