#include "report/model/profile/builder.h"
#include "report/model/profile/signature.h"

#include <string.h>

void *pp_builder_keep(struct pp_profile_builder *builder, void *array)
{
    g_ptr_array_add(builder->arrays, array);
    return array;
}

void *pp_builder_replace_table(struct pp_profile_builder *builder, struct pp_table *table, size_t room)
{
    table->n_rows = 0;
    table->index = NULL;
    return table->words = pp_builder_keep(builder, g_new(uint64_t, room * table->columns));
}

const char *pp_builder_show_path(struct pp_profile_builder *builder, const char *path)
{
    const struct pp_profile_options *options = builder->options;
    return options->show_path ? options->show_path(path, options->context) : path;
}

const char *pp_builder_show_symbol(struct pp_profile_builder *builder, const char *symbol)
{
    char *demangled = pp_demangle(symbol);
    return demangled ? pp_builder_keep(builder, demangled) : symbol;
}

void pp_builder_warn(struct pp_profile_builder *builder, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_ptr_array_add(builder->warnings, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void pp_builder_note(struct pp_profile_builder *builder, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_ptr_array_add(builder->notes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

struct pp_cost pp_builder_cost(const struct pp_profile_builder *builder, const struct pp_raw_cost *row)
{
    const bool timed = builder->profile.has_time && row->clock == builder->clock;
    return (struct pp_cost){timed ? row->amount : 0, timed ? row->ticks : 0, row->bytes, row->allocations};
}

void pp_cost_add(struct pp_cost *sum, struct pp_cost more)
{
    sum->time = pp_sum(sum->time, more.time);
    sum->ticks = pp_sum(sum->ticks, more.ticks);
    sum->bytes = pp_sum(sum->bytes, more.bytes);
    sum->allocations = pp_sum(sum->allocations, more.allocations);
}

void pp_cost_subtract(struct pp_cost *sum, struct pp_cost less)
{
    sum->time -= less.time;
    sum->ticks -= less.ticks;
    sum->bytes -= less.bytes;
    sum->allocations -= less.allocations;
}

int pp_cost_order(const struct pp_cost *a, const struct pp_cost *b)
{
    return a->time != b->time ? pp_compare(b->time, a->time) : pp_compare(b->bytes, a->bytes);
}

struct pp_resources pp_resources_of(const struct pp_dataset *dataset)
{
    struct pp_resources sum = {0};

    for (size_t i = 0; i < dataset->n_runs; i++) {
        const struct pp_run *run = &dataset->runs[i];
        if (!run->has_resources)
            continue;
        sum.runs++;
        sum.io_runs += run->has_io;
        sum.elapsed_ns = pp_sum(sum.elapsed_ns, run->elapsed_ns);
        sum.user_ns = pp_sum(sum.user_ns, run->user_ns);
        sum.system_ns = pp_sum(sum.system_ns, run->system_ns);
        sum.minor_faults = pp_sum(sum.minor_faults, run->minor_faults);
        sum.major_faults = pp_sum(sum.major_faults, run->major_faults);
        sum.read_bytes = pp_sum(sum.read_bytes, run->has_io ? run->read_bytes : 0);
        sum.written_bytes = pp_sum(sum.written_bytes, run->has_io ? run->written_bytes : 0);
        sum.peak_memory = MAX(sum.peak_memory, run->peak_memory);
    }
    return sum;
}

static void find_what_was_measured(struct pp_profile_builder *builder)
{
    const struct pp_raw_run *runs = PP_RAW_ROWS(builder->raw, PP_RAW_RUNS);
    struct pp_profile *profile = &builder->profile;

    for (size_t i = 0; i < profile->dataset->n_runs; i++) {
        if (!(runs[i].flags & PP_RUN_CENTRES))
            continue;
        profile->profiled_runs++;
        profile->runs_with_allocations += (runs[i].flags & PP_RUN_ALLOCATIONS) != 0;
        profile->has_trace |= (runs[i].flags & PP_RUN_TRACE) != 0;
    }
    profile->has_centres = profile->profiled_runs || builder->raw->tables[PP_RAW_CONTEXTS].n_rows > 1;
    profile->has_allocations = profile->runs_with_allocations > 0;
    if (profile->has_allocations && profile->runs_with_allocations < profile->profiled_runs)
        pp_builder_warn(builder,
                        "bytes and allocations cover %zu of %zu runs; the rest could not see allocation",
                        profile->runs_with_allocations, profile->profiled_runs);
}

char *pp_describe_runs(const struct pp_profile *profile, size_t covered)
{
    return covered < profile->profiled_runs
               ? g_strdup_printf(", over %zu of %zu runs", covered, profile->profiled_runs)
               : g_strdup("");
}

/* Each thread's last instant has no sample, so a little is always missing. */
static void find_unsampled_time(struct pp_profile_builder *builder)
{
    enum { LEAST_NS = 20 * 1000 * 1000, LEAST_PERCENT = 5 };
    const struct pp_raw_run *runs = PP_RAW_ROWS(builder->raw, PP_RAW_RUNS);
    struct pp_profile *profile = &builder->profile;
    const struct pp_raw_cost *costs = PP_RAW_ROWS(builder->raw, PP_RAW_COSTS);
    const struct pp_raw_place *places = PP_RAW_ROWS(builder->raw, PP_RAW_PLACES);
    uint64_t used = 0;
    uint64_t sampled = 0; /* whatever the filters left */

    for (size_t i = 0; profile->has_time && i < profile->dataset->n_runs; i++) {
        const struct pp_raw_run *run = &runs[i];
        if (!(run->flags & PP_RUN_CENTRES) || run->clock != builder->clock)
            continue;
        profile->runs_with_time++;
        if (run->ending == PP_ENDING_NONE || run->flags & PP_RUN_RESET) {
            profile->unsampled_is_bound = true;
        } else if (run->clock == PP_CLOCK_CPU || run->clock == PP_CLOCK_TASK) {
            profile->has_unsampled = true;
            used = pp_sum(used, pp_sum(run->usage.user_ns, run->usage.system_ns));
        }
    }
    for (uint32_t i = 0; i < builder->raw->tables[PP_RAW_COSTS].n_rows; i++)
        sampled = pp_sum(sampled, pp_builder_cost(builder, &costs[i]).time);
    for (uint32_t i = 0; i < builder->raw->tables[PP_RAW_PLACES].n_rows; i++)
        if (!places[i].path && places[i].clock == builder->clock)
            sampled = pp_sum(sampled, places[i].amount);
    profile->unsampled_ns = used - MIN(used, sampled);
    profile->unsampled_matters = profile->unsampled_ns >= MAX(LEAST_NS, used / 100 * LEAST_PERCENT);
}

static void choose_clock(struct pp_profile_builder *builder)
{
    const struct pp_raw_run *runs = PP_RAW_ROWS(builder->raw, PP_RAW_RUNS);
    const struct pp_raw_cost *costs = PP_RAW_ROWS(builder->raw, PP_RAW_COSTS);
    const char *wanted = builder->options->clock;
    g_autoptr(GString) names = g_string_new(NULL);
    uint64_t weights[PP_CLOCK_COUNT] = {0}; /* 0 for a clock that no run used */
    enum pp_clock chosen = PP_CLOCK_NONE;
    int used = 0;

    for (size_t i = 0; i < builder->profile.dataset->n_runs; i++)
        weights[runs[i].clock] |= (runs[i].flags & PP_RUN_CENTRES) != 0;
    for (uint32_t i = 0; i < builder->raw->tables[PP_RAW_COSTS].n_rows; i++)
        weights[costs[i].clock] = pp_sum(weights[costs[i].clock], costs[i].ticks);
    weights[PP_CLOCK_NONE] = 0;
    for (enum pp_clock clock = PP_CLOCK_CPU; clock < PP_CLOCK_COUNT; clock++) {
        if (!weights[clock])
            continue;
        g_string_append_printf(names, "%s%s", used++ ? ", " : "", pp_clock_name(clock));
        if (wanted ? strcmp(wanted, pp_clock_name(clock)) == 0 : weights[clock] > weights[chosen])
            chosen = clock;
    }
    if (wanted && !chosen)
        pp_builder_warn(builder, "no run used the clock '%s', so time is unknown; the runs used: %s", wanted,
                        used ? names->str : "none");
    if (!wanted && used > 1)
        pp_builder_warn(builder,
                        "the runs used several clocks (%s); time is that of %s, unless --clock names another",
                        names->str, pp_clock_name(chosen));
    builder->clock = chosen;
    builder->profile.has_time = chosen != PP_CLOCK_NONE;
    builder->profile.clock = chosen ? pp_clock_name(chosen) : "";
    builder->profile.counts_events = chosen > PP_CLOCK_TASK;
}

static struct pp_profile *build(const struct pp_dataset *dataset, const struct pp_profile_options *options,
                                struct pp_profile *sums)
{
    struct pp_profile_builder *builder = g_new(struct pp_profile_builder, 1);
    struct pp_profile *profile = &builder->profile;

    *builder = (struct pp_profile_builder){
        .profile = {.dataset = dataset,
                    .resources = pp_resources_of(dataset),
                    .per_run = options->per_run,
                    .sums = sums},
        .raw = dataset->raw,
        .options = options,
        .costs = PP_RAW_ROWS(dataset->raw, PP_RAW_COSTS),
        .n_costs = dataset->raw->tables[PP_RAW_COSTS].n_rows,
        .centre_of_id = PP_TABLE_OF(struct pp_centre_id, centre),
        .strings = g_string_chunk_new(4096),
        .arrays = g_ptr_array_new_with_free_func(g_free),
        .warnings = g_ptr_array_new_with_free_func(g_free),
        .cautions = g_ptr_array_new_with_free_func(g_free),
        .notes = g_ptr_array_new_with_free_func(g_free),
    };
    if (options->window)
        pp_builder_note(builder, "%s", options->window);
    pp_choose_pool(builder);
    find_what_was_measured(builder);
    choose_clock(builder);
    find_unsampled_time(builder);
    pp_build_centres(builder);
    pp_build_tree(builder);
    if (!options->flat_only) {
        pp_build_calls(builder);
        pp_split_by_phase(builder);
        pp_choose_holders(builder);
        pp_build_heap(builder);
        GArray *lines = g_array_new(false, false, sizeof(struct pp_line_time));
        pp_build_library_calls(builder, lines);
        pp_build_places(builder, lines);
        pp_build_measuring(builder);
        pp_build_parts(builder);
    }

    if (sums)
        profile->interval = sums->interval;
    else if (profile->total.ticks)
        profile->interval = (double)profile->total.time / (double)profile->total.ticks;
    profile->warnings = (const char *const *)builder->warnings->pdata;
    profile->n_warnings = builder->warnings->len;
    profile->notes = (const char *const *)builder->notes->pdata;
    profile->n_notes = builder->notes->len;
    pp_table_clear(&builder->centre_of_id);
    builder->options = NULL;
    return profile;
}

struct pp_profile *pp_profile_new(const struct pp_dataset *dataset, const struct pp_profile_options *options)
{
    struct pp_profile *sums = build(dataset, options, NULL);
    return options->per_run ? build(dataset, options, sums) : sums;
}

static void free_builder(struct pp_profile_builder *builder)
{
    g_string_chunk_free(builder->strings);
    g_ptr_array_unref(builder->arrays);
    g_ptr_array_unref(builder->warnings);
    g_ptr_array_unref(builder->notes);
    g_ptr_array_unref(builder->cautions);
    g_free(builder);
}

void pp_profile_free(struct pp_profile *profile)
{
    if (!profile)
        return;
    if (profile->sums)
        free_builder((struct pp_profile_builder *)profile->sums);
    free_builder((struct pp_profile_builder *)profile);
}
