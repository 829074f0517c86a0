/* What a Haskell program writes under +RTS -pj. */
#include "report/export/profile.h"
#include "report/model/profile/stacks.h"
#include "report/model/programs.h"
#include "report/util/error.h"
#include "report/util/format.h"
#include "report/util/json.h"

#include <inttypes.h>

/* The format counts time in equal ticks, and readers take them for GHC's usual millisecond. Our samples
 * differ in length, so time is converted: see print_node(). */
enum { TICK_NS = 1000000 };

struct writer {
    FILE *out;
    uint32_t open; /* nodes whose children are not closed yet */
    uint64_t time; /* of the nodes so far */
};

static uint64_t ticks(uint64_t time)
{
    return time / TICK_NS + (time % TICK_NS >= TICK_NS / 2);
}

static void close_nodes(struct writer *writer, uint32_t keep)
{
    for (; writer->open > keep; writer->open--)
        fputs("]}", writer->out);
}

/* Rounding the running sum, not each node, makes the ticks add up to the total. */
static void print_node(const struct pp_call_stack *stack, void *data)
{
    struct writer *writer = data;
    bool has_sibling = writer->open >= stack->length;
    close_nodes(writer, stack->length - 1);
    uint64_t before = ticks(writer->time);
    writer->time += stack->figures.self.time;
    fprintf(writer->out,
            "%s\n{\"id\":%u,\"entries\":%" PRIu64 ",\"alloc\":%" PRIu64 ",\"ticks\":%" PRIu64
            ",\"children\":[",
            has_sibling ? "," : "", stack->centres[stack->length - 1] + 1, stack->figures.entries,
            stack->figures.self.bytes, ticks(writer->time) - before);
    writer->open++;
}

static void print_centres(FILE *out, const struct pp_profile *profile)
{
    for (uint32_t i = 0; i < profile->n_centres; i++) {
        const struct pp_centre *centre = &profile->centres[i];
        g_autofree char *module = g_path_get_basename(*centre->file ? centre->file : "MAIN");
        g_strdelimit(module, ".", '\0');
        g_autofree char *place = g_strdup_printf("%s:%u:%u", centre->file, centre->line, centre->column);
        fprintf(out, "%s\n{\"id\":%u,\"label\":", i ? "," : "", i + 1);
        pp_json_write(pp_json_text(centre->title), out);
        fputs(",\"module\":", out);
        pp_json_write(pp_json_text(module), out);
        fputs(",\"src_loc\":", out);
        pp_json_write(pp_json_text(*centre->file ? place : "<built-in>"), out);
        fprintf(out, ",\"is_caf\":%s}", centre->kind == PP_CENTRE_CAF ? "true" : "false");
    }
}

bool pp_write_ghc_json(const struct pp_report *report, FILE *out, GError **error)
{
    const struct pp_profile *profile = report->profile;
    if (profile->counts_events)
        return pp_fail(error,
                       "--ghc-json needs seconds, but the runs counted %s; use --pprof, or run with "
                       "PROFPLUG_CLOCK=cpu",
                       profile->clock);
    if (!profile->has_time || !profile->has_allocations)
        pp_warn("--ghc-json shows %s as 0: it was not measured, and the format cannot say so",
                profile->has_time          ? "allocation"
                : profile->has_allocations ? "time"
                                           : "each cost");

    g_autofree char *program = pp_programs_name(profile->dataset);
    fputs("{\"program\":", out);
    pp_json_write(pp_json_text(program), out);
    fprintf(out,
            ",\"arguments\":[],\"rts_arguments\":[],\"end_time\":\"%s\",\"initial_capabilities\":0,\n"
            "\"total_time\":%.9f,\"total_ticks\":%" PRIu64 ",\"tick_interval\":%d,\"total_alloc\":%" PRIu64
            ",\n\"cost_centres\":[",
            pp_format_date(report->timestamp).text, (double)profile->total.time / 1e9,
            ticks(profile->total.time), TICK_NS / 1000, profile->total.bytes);
    print_centres(out, profile);
    fputs("],\n\"profile\":", out);
    struct writer writer = {.out = out};
    pp_each_stack(profile, print_node, &writer);
    close_nodes(&writer, 0);
    fputs("}\n", out);
    return true;
}
