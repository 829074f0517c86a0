/* Leaks, the peak, the heap over time, and the event log. */
#include "report/model/profile/heap.h"
#include "tests/data/synthetic.h"

static const struct ppt_centre centres[] = {{.name = "main"}, {.name = "cache"}, {"parse", .file = "b.c"}};

static void add_census(struct ppt_live *live, struct pp_census_row row, uint64_t cache, uint64_t parse)
{
    const struct pp_census_change changes[] = {{0, cache}, {1, parse}};

    row.run = ppt_run_row(live)->id;
    ppt_add_row(live, PP_ROW_CENSUS, &row, sizeof row, changes, sizeof changes);
}

/* `cache` keeps 300 bytes for good. `parse` holds so many more for 50 ms, which is the peak. */
static void save_heap(uint64_t id, enum pp_ending ending, uint64_t parsed)
{
    struct ppt_live *live = ppt_begin_run(ppt_describe(centres, 3, 0), id);
    const uint64_t top = ppt_enter(live, PP_NODE_ROOT, 0, 1);
    const uint64_t cache = ppt_enter(live, top, 1, 3);
    const uint64_t parse = ppt_enter(live, top, 2, 1);

    ppt_run_row(live)->flags |= PP_RUN_HEAP;
    ppt_run_row(live)->ending = ending;
    ppt_run_row(live)->heap_peak = 100 + parsed;
    ppt_run_row(live)->heap_peak_epoch = 9;
    PPT_ROW(live, PP_ROW_HOLDER, struct pp_holder_row, .run = id, cache, 0, 7, 300, 3, 100, 9);
    PPT_ROW(live, PP_ROW_HOLDER, struct pp_holder_row, .run = id, parse, 1, 0, 0, 0, parsed, 9);
    add_census(live, (struct pp_census_row){.ns = 10 * PPT_MS, .born[1] = parsed}, 100, parsed);
    add_census(live, (struct pp_census_row){.ns = 60 * PPT_MS, .died[1] = parsed}, 300, 0);
    ppt_save_run(live, "data");
}

static const struct pp_profile *load(void)
{
    const struct pp_dataset *dataset = pp_dataset_load(&(struct pp_load_options){0}, NULL);

    cr_assert(dataset);
    return pp_profile_new(dataset, &(struct pp_profile_options){0});
}

Test(leaks, are_listed_with_their_stacks_and_gated)
{
    save_heap(1, PP_ENDING_EXIT, 900);
    save_heap(2, PP_ENDING_EXIT, 900);
    save_heap(3, PP_ENDING_NONE, 900);
    const char *leaks = ppt_ok("profreport --leaks");

    PPT_EXPECT_HAS(leaks, "Leaked: 600 bytes in 6 blocks; unknown for 1 other run");
    PPT_EXPECT_TEXT(ppt_row_with(leaks, "cache"), "600 6 cache a.c:2");
    PPT_EXPECT_TEXT(ppt_row_with(leaks, "main"), "from main a.c:1");
    PPT_EXPECT_LACKS(leaks, "parse");

    const struct ppt_result gate = ppt_run("profreport --fail-on-leaks=599");
    PPT_EXPECT_EQ(gate.status, 1);
    PPT_EXPECT_HAS(gate.err, "cache (a.c:2): 600 bytes in 6 blocks");
    PPT_EXPECT_EQ(ppt_run("profreport --fail-on-leaks").status, 1);
    PPT_EXPECT_EQ(ppt_run("profreport --fail-on-leaks=600").status, 0);
    PPT_EXPECT_EQ(ppt_run("profreport --fail-on-leaks=few").status, 2);
}

Test(leaks, that_were_not_measured_pass_no_gate)
{
    ppt_save_run(ppt_begin_run(ppt_describe(centres, 3, 0), 1), "untracked");
    const struct ppt_result untracked = ppt_run("profreport --fail-on-leaks");
    PPT_EXPECT_EQ(untracked.status, 2);
    PPT_EXPECT_HAS(untracked.err, "PROFPLUG_HEAP=1");

    save_heap(2, PP_ENDING_NONE, 900);
    PPT_EXPECT_EQ(ppt_run("profreport --fail-on-leaks=1000").status, 2);
    cr_expect(json_is_null(ppt_json(ppt_report(""), "heap.leaked_bytes")));
}

Test(heap, the_peak_is_that_of_the_greatest_run)
{
    save_heap(1, PP_ENDING_EXIT, 400);
    save_heap(2, PP_ENDING_EXIT, 900);
    save_heap(3, PP_ENDING_EXIT, 500);

    PPT_EXPECT_EQ(ppt_number(ppt_report(""), "heap.peak_bytes"), 1000);
    PPT_EXPECT_EQ(ppt_centre_figure(ppt_report(""), "cache", "peak_bytes"), 100);
    PPT_EXPECT_TEXT(ppt_row_with(ppt_ok("profreport --heap"), "parse"), "900 B 90.0% parse b.c:3");
}

/* Each band that is not empty, as NAME=FIRST,SECOND. */
static char *bands(enum pp_heap_split split)
{
    const struct pp_heap_series *series = pp_heap_series_new(load(), split);
    GString *text = g_string_new(NULL);

    cr_assert_eq(series->n_samples, 2);
    for (uint32_t i = 0; i < series->n_bands; i++)
        if (series->bytes[i])
            g_string_append_printf(text, "%s=%d,%d;", g_path_get_basename(series->bands[i]),
                                   (int)series->bytes[i], (int)series->bytes[series->n_bands + i]);
    return text->str;
}

Test(heap, over_time_splits_four_ways)
{
    save_heap(1, PP_ENDING_EXIT, 900);
    PPT_EXPECT_TEXT(bands(PP_HEAP_BY_CENTRE), "parse=900,0;cache=100,300;");
    PPT_EXPECT_TEXT(bands(PP_HEAP_BY_FILE), "b.c=900,0;a.c=100,300;");
    PPT_EXPECT_TEXT(bands(PP_HEAP_BY_TYPE), "(untyped)=900,0;Widget=100,300;");
    PPT_EXPECT_TEXT(bands(PP_HEAP_BY_LIFETIME), "10 to 100 ms=900,0;never freed=100,300;");
}

Test(trace, events_nest_and_say_what_was_dropped)
{
    struct ppt_live *live = ppt_begin_run(ppt_describe(centres, 3, 0), 1);
    const uint64_t top = ppt_enter(live, PP_NODE_ROOT, 0, 1);
    const uint64_t cache = ppt_enter(live, top, 1, 2);
    const uint64_t parse = ppt_enter(live, cache, 2, 1);
    const uint64_t again = parse + 1; /* defined after the piece, as in a real run */
    const struct pp_event events[] = {{1 | PP_EVENT_ENTRY, top},
                                      {2 | PP_EVENT_ENTRY, cache},
                                      {3 | PP_EVENT_ENTRY, cache},
                                      {5 | PP_EVENT_ENTRY, parse},
                                      {4 | PP_EVENT_ENTRY, again},
                                      {7, top},
                                      {8, top},
                                      {0, 0}};
    GString *text = g_string_new(NULL);

    ppt_run_row(live)->flags |= PP_RUN_TRACE;
    ppt_add_row(live, PP_ROW_TRACE, &(struct pp_trace_row){.run = 1, .thread = 1, .dropped = 42},
                sizeof(struct pp_trace_row), events, sizeof events);
    cr_assert_eq(ppt_enter(live, parse, 1, 1), again);
    ppt_save_run(live, "data");

    const struct pp_profile *profile = load();
    const struct pp_trace *trace = pp_trace_new(profile);
    for (size_t i = 0; i < trace->threads->n_events; i++) {
        const struct pp_trace_event *event = &trace->threads->events[i];
        g_string_append_printf(text, "%d%c%s ", (int)event->time_ns, event->enter ? '+' : '-',
                               profile->centres[event->centre].name);
    }
    PPT_EXPECT_TEXT(text->str,
                    "1+main 2+cache 3-cache 3+cache 5+parse 5+cache 7-cache 7-parse 7-cache 8-main ");
    PPT_EXPECT_EQ(trace->threads->dropped, 42);
}
