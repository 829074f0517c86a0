/* Each export is read by the tool that it is for, whose figures must be those of --json. */
#include "tests/html/sample.h"

#include <math.h>

#define PPROF "go tool pprof -symbolize=none -top -nodefraction=0 "
#define FLAMEGRAPH "perl \"$(dpkg -L libdevel-nytprof-perl | grep '/flamegraph.pl$')\" "

static const char *const centres[] = {"main", "hold", "spin", "leak", "even", "odd", "classify"};

static json_t *export_sample(const char *environment, const char *options)
{
    ppt_build_sample("auto trace");
    ppt_ok("%s ./app && profreport %s", environment, options);
    return ppt_report("");
}

static long long nanoseconds(double seconds)
{
    return llround(seconds * 1e9);
}

/* The first group of the first match. */
static char *capture(const char *text, const char *pattern)
{
    GMatchInfo *match;
    cr_assert(g_regex_match(g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL), text, 0, &match),
              "no %s in:\n%s", pattern, text);
    return g_match_info_fetch(match, 1);
}

/* The same as a number, which may have commas. */
static long long figure(const char *text, const char *pattern)
{
    return g_ascii_strtoll(g_strjoinv("", g_strsplit(capture(text, pattern), ",", -1)), NULL, 10);
}

static long long pprof_flat(const char *top, const char *name)
{
    return figure(top, ppt_format("^ *(\\d+).* %s$", name));
}

Test(pprof, has_each_centres_figures)
{
    json_t *report = export_sample("", "--pprof");
    char *time = ppt_ok(PPROF "-unit=ns profplug.pb.gz");
    PPT_EXPECT_HAS(time, "Type: cpu");
    PPT_EXPECT_EQ(figure(time, "of (\\d+)ns total"), nanoseconds(ppt_number(report, "total.seconds")));
    PPT_EXPECT_EQ(figure(time, "(\\d+)ns +\\S+% +hold$"),
                  nanoseconds(ppt_centre_figure(report, "hold", "inherited.seconds")));

    char *bytes = ppt_ok(PPROF "-sample_index=alloc_space -unit=B profplug.pb.gz");
    PPT_EXPECT_EQ(figure(bytes, "of (\\d+)B total"), ppt_number(report, "total.bytes"));
    PPT_EXPECT_EQ(pprof_flat(bytes, "even"), 30);

    char *entries = ppt_ok(PPROF "-sample_index=entries profplug.pb.gz");
    for (size_t i = 0; i < G_N_ELEMENTS(centres); i++)
        PPT_EXPECT_EQ(pprof_flat(entries, centres[i]), ppt_entries(report, centres[i]));
}

Test(pprof, keeps_overloads_apart)
{
    ppt_write("a.cpp", "void f(int) {}\nvoid f(char) {}\nint main() { f(1); f(2); f('a'); }\n");
    ppt_measure(ppt_any_compiler(), "-O0", "auto", "a.cpp");
    char *top = ppt_ok("profreport --pprof=- --weight=entries >p && " PPROF "p");
    PPT_EXPECT_EQ(pprof_flat(top, "f\\(int\\)"), 2);
    PPT_EXPECT_EQ(pprof_flat(top, "f\\(char\\)"), 1);
}

Test(callgrind, has_self_and_inherited_costs_and_calls)
{
    json_t *report = export_sample("", "--callgrind");
    const char *annotate =
        "callgrind_annotate --auto=no --threshold=100 --show-percs=no %s callgrind.out.profplug";
    PPT_EXPECT_EQ(figure(ppt_ok(annotate, "--show=Nanoseconds"), "([\\d,]+) +PROGRAM TOTALS"),
                  nanoseconds(ppt_number(report, "total.seconds")));
    char *self = ppt_ok(annotate, "--show=Bytes --sort=Bytes");
    PPT_EXPECT_EQ(figure(self, "([\\d,]+) +PROGRAM TOTALS"), ppt_number(report, "total.bytes"));
    PPT_EXPECT_EQ(figure(self, "([\\d,]+) +src/parity/parity.c:even"), 30);

    char *inherited = ppt_ok(annotate, "--show=Bytes --inclusive=yes --tree=caller");
    for (size_t i = 0; i < G_N_ELEMENTS(centres); i++)
        PPT_EXPECT_EQ(figure(inherited, ppt_format("([\\d,]+) +\\* +\\S+:%s$", centres[i])),
                      ppt_centre_figure(report, centres[i], "inherited.bytes"));
    PPT_EXPECT_HAS(inherited, "src/main.c:main (12,345x)");
}

Test(folded, makes_a_flame_graph_by_any_weight)
{
    json_t *report = export_sample("", "--folded");
    PPT_EXPECT_EQ(figure(ppt_ok(FLAMEGRAPH "profplug.folded"), "<title>all \\(([\\d,]+) "),
                  nanoseconds(ppt_number(report, "total.seconds")));
    PPT_EXPECT_EQ(
        figure(ppt_ok("profreport --folded=- --weight=samples | " FLAMEGRAPH), "<title>all \\(([\\d,]+) "),
        ppt_number(report, "total.ticks"));
    PPT_EXPECT_TEXT(
        ppt_ok("profreport --folded=- --weight=bytes | LC_ALL=C sort"),
        "MAIN;main;even 10\nMAIN;main;even;odd;even 20\nMAIN;main;hold 12288\nMAIN;main;leak 100\n");
}

Test(folded, says_so_when_it_counts_entries_and_refuses_what_was_not_measured)
{
    export_sample("PROFPLUG_TICK_US=0", "");
    struct ppt_result entries = ppt_run("profreport --folded=-");
    PPT_EXPECT_HAS(entries.out, "MAIN;main;classify 12345\n");
    PPT_EXPECT_HAS(entries.err, "counts entries");
    PPT_EXPECT_EQ(ppt_run("profreport --folded --weight=time").status, 2);
    cr_expect_not(ppt_exists("profplug.folded"));
}

/* speedscope shows times to a hundredth of a millisecond, or from one second on, of a second. */
static void expect_time(json_t *table, const char *name, double seconds, double rounding)
{
    char *unit;
    const char *text = json_string_value(json_array_get(json_object_get(table, name), 0));
    cr_assert_not_null(text, "speedscope does not list %s", name);
    double shown = g_ascii_strtod(text, &unit);
    bool in_seconds = *unit == 's';
    cr_expect_float_eq(in_seconds ? shown : shown / 1000, seconds, in_seconds ? 0.006 : rounding, "%s: %g%s",
                       name, shown, unit);
}

Test(speedscope, reads_its_own_format_and_ghcs_and_the_trace)
{
    json_t *report = export_sample("PROFPLUG_TRACE=1", "--speedscope --ghc-json --trace");
    char **tables = g_strsplit(
        ppt_node("speedscope.mjs", "profplug.speedscope.json profplug.ghc.json profplug.trace.json"), "\n",
        -1);
    double total = ppt_number(report, "total.seconds");
    expect_time(ppt_parse_json(tables[0]), "MAIN", total, 0.00001);
    expect_time(ppt_parse_json(tables[0]), "hold", ppt_centre_figure(report, "hold", "inherited.seconds"),
                0.00001);
    expect_time(ppt_parse_json(tables[1]), "MAIN.MAIN", total, 0.00051);
    PPT_EXPECT_HAS(tables[2], "\"spin\":");
}

Test(ghc_json, nodes_add_up_to_the_totals)
{
    json_t *report = export_sample("", "--ghc-json");
    json_t *ghc = ppt_parse_json(ppt_read("profplug.ghc.json"));
    const char *sum = "jq '[.profile | recurse(.children[]) | %s] | add' profplug.ghc.json";
    PPT_EXPECT_EQ(figure(ppt_ok(sum, ".alloc"), "(.*)"), ppt_number(report, "total.bytes"));
    PPT_EXPECT_EQ(figure(ppt_ok(sum, ".ticks"), "(.*)"), ppt_number(ghc, "total_ticks"));
    PPT_EXPECT_EQ(figure(ppt_ok(sum, ".entries"), "(.*)"), 1 + 3 + 3 + 1 + 3 + 2 + 12345);
    PPT_EXPECT_EQ(nanoseconds(ppt_number(ghc, "total_time")),
                  nanoseconds(ppt_number(report, "total.seconds")));
}

Test(dot, has_the_calls_and_can_be_limited)
{
    json_t *report = export_sample("", "--dot --weight=bytes");
    char *edges = ppt_ok("gvpr 'E { print(tail.label, \" > \", head.label, \" = \", label) }' profplug.dot");
    PPT_EXPECT_EQ(figure(edges, "^main\\\\.* > classify\\\\.* = (\\d+)"),
                  ppt_calls(report, "main", "classify"));
    PPT_EXPECT_EQ(figure(edges, "^odd\\\\.* > even\\\\.* = (\\d+)"), 2);
    PPT_EXPECT_EQ(figure(ppt_ok("dot -Tsvg profplug.dot"), "total (\\d+)"),
                  ppt_number(report, "total.bytes"));
    PPT_EXPECT_TEXT(ppt_ok("profreport --dot=- --weight=bytes --dot-centres=3 | gvpr 'N { print(label) }' | "
                           "cut -d'\\' -f1 | xargs"),
                    "MAIN main hold\n");
}

Test(hp, is_drawn_by_hp2ps)
{
    export_sample("PROFPLUG_HEAP=1 PROFPLUG_HEAP_MS=5", "--hp");
    PPT_EXPECT_HAS(ppt_read("profplug.hp"), "\nhold\t4096\n");
    PPT_EXPECT_HAS(ppt_ok("hp2ps -c profplug.hp && cat profplug.ps"), "(hold) show");
    PPT_EXPECT_HAS(ppt_ok("profreport --hp=- --heap-by=file | hp2ps"), "(src/main.c) show");
}

Test(trace, has_a_nested_slice_for_each_entry)
{
    json_t *report = export_sample("PROFPLUG_TRACE=1", "--trace");
    json_t *events = ppt_json(ppt_parse_json(ppt_read("profplug.trace.json")), "traceEvents"), *event;
    GQueue open = G_QUEUE_INIT;
    long long holds = 0;
    double latest = 0;
    size_t i;
    json_array_foreach (events, i, event) {
        const char *name = json_string_value(ppt_json(event, "name"));
        char phase = *json_string_value(ppt_json(event, "ph"));
        cr_assert_geq(ppt_number(event, "ts"), latest);
        latest = ppt_number(event, "ts");
        holds += phase == 'B' && strcmp(name, "hold") == 0;
        if (phase == 'B')
            g_queue_push_tail(&open, (void *)name);
        if (phase == 'E')
            cr_assert_str_eq(g_queue_pop_tail(&open), name);
    }
    PPT_EXPECT_EQ(open.length, 0);
    PPT_EXPECT_EQ(holds, ppt_entries(report, "hold"));
    cr_expect_geq(latest, 100e3, "the program spins for 120 ms, and times are in microseconds");
}

Test(exports, name_the_setting_that_their_data_needs)
{
    export_sample("", "");
    PPT_EXPECT_HAS(ppt_run("profreport --hp").err, "PROFPLUG_HEAP=1");
    PPT_EXPECT_HAS(ppt_run("profreport --trace").err, "PROFPLUG_TRACE=1");
    cr_expect_not(ppt_exists("profplug.hp") || ppt_exists("profplug.trace.json"));
    PPT_EXPECT_EQ(ppt_run("profreport --pprof=/dev/full").status, 2);
}

Test(exports, are_reproducible)
{
    export_sample("PROFPLUG_HEAP=1 PROFPLUG_TRACE=1", "");
    ppt_ok(
        "for out in a b; do mkdir $out; for format in pprof callgrind folded speedscope ghc-json dot hp "
        "trace; "
        "do SOURCE_DATE_EPOCH=1 profreport --$format=$out/$format || exit; done; sleep 1; done; diff -r a b");
}

Test(exports, keep_hostile_text_as_text)
{
    const char *start = "</script><img src=x onerror=alert(1)>\"'\\]]>&amp";
    ppt_run_hostile_sample();
    ppt_ok(
        "profreport --pprof --callgrind --folded --speedscope --ghc-json --dot --hp --trace --weight=bytes");
    PPT_EXPECT_HAS(ppt_ok(PPROF "profplug.pb.gz"), start);
    PPT_EXPECT_HAS(ppt_ok("callgrind_annotate --auto=no --sort=Bytes callgrind.out.profplug"), start);
    PPT_EXPECT_EQ(figure(ppt_ok(FLAMEGRAPH "profplug.folded"), "<title>all \\(([\\d,]+) "), 64);
    ppt_ok("dot -Tsvg profplug.dot >graph.svg");
    PPT_EXPECT_HAS(ppt_xpath(ppt_xml("graph.svg"), "/*"), start);
    PPT_EXPECT_HAS(ppt_ok("hp2ps <profplug.hp"), "(<i>'app/");
    PPT_EXPECT_HAS(ppt_ok("jq -r '.shared.frames[].name' profplug.speedscope.json"), start);
    PPT_EXPECT_HAS(ppt_ok("jq -r '.cost_centres[].label' profplug.ghc.json"), start);
    PPT_EXPECT_HAS(ppt_ok("jq -r '.traceEvents[].name' profplug.trace.json"), start);
    PPT_EXPECT_EQ(ppt_run("grep -q $'\\e' profplug.{folded,dot,hp,*.json} callgrind.out.profplug").status, 1);
}
