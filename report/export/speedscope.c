/* speedscope's own format: one sampled profile for each figure that was measured. */
#include "report/export/profile.h"
#include "report/model/choices.h"
#include "report/model/profile/stacks.h"
#include "report/model/programs.h"
#include "report/util/json.h"

#include <inttypes.h>

struct writer {
    FILE *out;
    enum pp_metric weight;
    GString *weights; /* they follow the samples */
};

static void print_sample(const struct pp_call_stack *stack, void *data)
{
    struct writer *writer = data;
    uint64_t weight = pp_read(&stack->figures, writer->weight, PP_SELF);
    if (weight == 0)
        return;
    const char *separator = writer->weights->len ? "," : "";
    fprintf(writer->out, "%s\n[", separator);
    for (uint32_t i = 0; i < stack->length; i++)
        fprintf(writer->out, "%s%u", i ? "," : "", stack->centres[i]);
    fputc(']', writer->out);
    g_string_append_printf(writer->weights, "%s%" PRIu64, separator, weight);
}

static void print_profile(FILE *out, const struct pp_profile *profile, enum pp_metric weight)
{
    static const char *const measures[] = {
        [PP_AS_COUNT] = "none", [PP_IN_BYTES] = "bytes", [PP_IN_NANOSECONDS] = "nanoseconds"};
    const struct pp_metric_row *row = pp_metric(profile, weight);
    bool is_events = weight == PP_TIME && profile->counts_events;
    fputs("\n{\"type\":\"sampled\",\"name\":", out);
    pp_json_write(pp_json_text(is_events ? profile->clock : row->name), out);
    fprintf(out, ",\"unit\":\"%s\",\"samples\":[", measures[row->measure]);
    g_autoptr(GString) weights = g_string_new(NULL);
    struct writer writer = {out, weight, weights};
    pp_each_stack(profile, print_sample, &writer);
    fprintf(out, "],\n\"weights\":[%s],\"startValue\":0,\"endValue\":%" PRIu64 "}", weights->str,
            pp_total(profile, weight));
}

static void print_frames(FILE *out, const struct pp_profile *profile)
{
    for (uint32_t i = 0; i < profile->n_centres; i++) {
        const struct pp_centre *centre = &profile->centres[i];
        fputs(i ? ",\n{\"name\":" : "\n{\"name\":", out);
        pp_json_write(pp_json_text(centre->title), out);
        if (*centre->file) {
            fputs(",\"file\":", out);
            pp_json_write(pp_json_text(centre->file), out);
            fprintf(out, ",\"line\":%u", centre->line);
        }
        fputc('}', out);
    }
}

bool pp_write_speedscope(const struct pp_report *report, FILE *out, GError **error)
{
    const struct pp_profile *profile = report->profile;
    enum pp_metric first;
    if (!pp_chosen_weight(report, &first, error))
        return false;

    g_autofree char *name = pp_programs_name(profile->dataset);
    fputs("{\"$schema\":\"https://www.speedscope.app/file-format-schema.json\",\n"
          "\"exporter\":\"profplug@" PP_VERSION "\",\"activeProfileIndex\":0,\"name\":",
          out);
    pp_json_write(pp_json_text(name), out);
    fputs(",\n\"shared\":{\"frames\":[", out);
    print_frames(out, profile);
    fputs("]},\n\"profiles\":[", out);
    print_profile(out, profile, first);
    for (enum pp_metric weight = 0; weight < PP_WEIGHTS; weight++) {
        if (weight != first && pp_measured(profile, weight) &&
            (weight == PP_ENTRIES || pp_total(profile, weight))) {
            fputc(',', out);
            print_profile(out, profile, weight);
        }
    }
    fputs("]}\n", out);
    return true;
}
