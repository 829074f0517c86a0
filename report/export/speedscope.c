/* speedscope's own format: one sampled profile for each figure that was measured. */
#include "report/export/profile.h"
#include "report/model/programs.h"
#include "report/model/stacks.h"
#include "report/util/json.h"

#include <inttypes.h>

struct writer {
    FILE *out;
    enum pp_weight weight;
    GString *weights; /* they follow the samples */
    uint64_t sum;
};

static void print_sample(const struct pp_stack *stack, void *data)
{
    struct writer *writer = data;
    uint64_t weight = pp_weigh(writer->weight, &stack->cost, stack->entries);
    if (weight == 0)
        return;
    const char *separator = writer->weights->len ? "," : "";
    fprintf(writer->out, "%s\n[", separator);
    for (uint32_t i = 0; i < stack->length; i++)
        fprintf(writer->out, "%s%u", i ? "," : "", stack->centres[i]);
    fputc(']', writer->out);
    g_string_append_printf(writer->weights, "%s%" PRIu64, separator, weight);
    writer->sum += weight;
}

static void print_profile(FILE *out, const struct pp_profile *profile, enum pp_weight weight)
{
    bool is_events = weight == PP_WEIGH_TIME && profile->counts_events;
    const char *unit = weight == PP_WEIGH_BYTES                ? "bytes"
                       : weight == PP_WEIGH_TIME && !is_events ? "nanoseconds"
                                                               : "none";
    fputs("\n{\"type\":\"sampled\",\"name\":", out);
    pp_json_write(pp_json_text(is_events ? profile->clock : pp_weight_name(weight)), out);
    fprintf(out, ",\"unit\":\"%s\",\"samples\":[", unit);
    g_autoptr(GString) weights = g_string_new(NULL);
    struct writer writer = {out, weight, weights, 0};
    pp_each_stack(profile, print_sample, &writer);
    fprintf(out, "],\n\"weights\":[%s],\"startValue\":0,\"endValue\":%" PRIu64 "}", weights->str, writer.sum);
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
    enum pp_weight first;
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
    for (enum pp_weight weight = 0; weight < PP_WEIGHTS; weight++) {
        if (weight != first && pp_weight_measured(profile, weight) && pp_weigh(weight, &profile->total, 1)) {
            fputc(',', out);
            print_profile(out, profile, weight);
        }
    }
    fputs("]}\n", out);
    return true;
}
