#include "report/options.h"

#include "report/export/coverage.h"
#include "report/export/json.h"
#include "report/export/merged.h"
#include "report/export/profile.h"
#include "report/gates/gates.h"
#include "report/html/html.h"
#include "report/model/choices.h"
#include "report/reset.h"
#include "report/text/coverage.h"
#include "report/text/profile.h"
#include "report/text/summary.h"

// clang-format off
#define HEADING(title) {PP_CLI_HEADING, NULL, NULL, NULL, title, NULL}
#define SETTING(kind, name, argument, fallback, help) {PP_CLI_##kind, name, argument, fallback, help, NULL}
#define ACTION(kind, name, argument, fallback, help, ...) \
    {PP_CLI_##kind, name, argument, fallback, help, &(const struct pp_action){__VA_ARGS__}}

#define PRINT(name, function, need, help) ACTION(FLAG, name, NULL, NULL, help, .print = (function), .needs = (need))
#define EXPORT(name, file, function, need, help) \
    ACTION(OPTIONAL, name, "FILE", file, help, .write = (function), .needs = (need))
#define GATE(kind, name, argument, function, need, help) \
    ACTION(kind, name, argument, NULL, help, .check = (function), .needs = (need))

enum { ANY = 0, COVERAGE = PP_NEEDS_COVERAGE, PROFILE = PP_NEEDS_PROFILE };

/* Outputs appear, and gates are checked, in this order. */
static const struct pp_cli_option options[] = {
    HEADING("Text on standard output"),
    PRINT("summary", pp_print_summary, ANY, "The summary, beside other outputs."),
    PRINT("files", pp_print_files, COVERAGE, "The coverage of each file."),
    PRINT("misses", pp_print_misses, COVERAGE, "Each line, branch outcome and MC/DC condition that lacks a test; with a patch, those that it changed."),
    PRINT("exclusions", pp_print_exclusions, COVERAGE, "What markers and options leave out of coverage, why, and whether it ran."),
    ACTION(OPTIONAL, "annotate", "GLOB", "*", "The sources, with counts, misses and costs.", .print = pp_print_annotated),
    PRINT("tests", pp_print_tests, COVERAGE, "Each test label, the lines that it ran, and those that no other ran."),
    ACTION(TEXT, "tests-at", "FILE:LINE", NULL, "The tests that ran a line, or a range such as a.c:12-20.", .print = pp_print_tests_at, .needs = COVERAGE),
    PRINT("affected-tests", pp_print_affected_tests, COVERAGE, "The tests that ran the lines or functions that the patch changed."),
    PRINT("minimal-tests", pp_print_minimal_tests, COVERAGE, "A small set of tests that keeps the coverage of all."),
    PRINT("flat", pp_print_flat, PROFILE, "Each centre's entries, time and allocation, the library functions under it, and the hottest lines."),
    PRINT("tree", pp_print_tree, PROFILE, "The tree of centres, with individual and inherited costs."),
    ACTION(FLAG, "bottom-up", NULL, NULL, "The tree turned over, each centre above its callers; so too in --tree, --json, --folded and the HTML.", .print = pp_print_bottom_up, .needs = PROFILE, .also_shapes_others = true),
    PRINT("call-graph", pp_print_call_graph, PROFILE, "Each centre between its callers and its callees."),
    ACTION(TEXT, "by", PP_SPLIT_NAMES, NULL, "The profile of each MPI rank, process or thread, and their imbalance.", .print = pp_print_parts, .needs = PROFILE),
    PRINT("heap", pp_print_heap, PROFILE, "Who held the heap at its peak, and the live heap over time."),
    PRINT("leaks", pp_print_leaks, PROFILE, "The blocks that were still live at exit, with their stacks."),
    PRINT("changes", pp_print_changes, PROFILE, "The centres that grew and shrank since the baseline."),
    ACTION(FLAG, "growth", NULL, NULL, "How the costs of each centre and line grow with PROFPLUG_SIZE; in --json and the HTML too.", .print = pp_print_growth, .also_shapes_others = true),
    ACTION(OPTIONAL, "watch", "SECONDS", "1", "A live table of the running programs, until they end.", .run = pp_watch),
    PRINT("github", pp_print_github, ANY, "Annotations for GitHub Actions: failed gates and misses."),
    SETTING(TEXT, "sort", PP_ORDER_NAMES, NULL, "The order of the profile's tables."),
    SETTING(NUMBER, "top", "N", NULL, "Print only the first N rows of the profile's tables."),
    SETTING(PERCENT, "prune", "P", "0.1", "Leave out of --tree the subtrees below P% of time, of bytes and of entries; 0 shows all."),

    HEADING("Narrowing the profile, for every output and cost gate"),
    SETTING(LIST, "focus", "GLOB", NULL, "Keep only the stacks that hold a centre of this name."),
    SETTING(LIST, "ignore", "GLOB", NULL, "Drop the stacks that hold a centre of this name."),
    SETTING(LIST, "hide", "GLOB", NULL, "Charge the costs of the centres of this name to their callers."),
    SETTING(NUMBER, "for", "SECONDS", NULL, "Only what the running programs do from now on, for so long. It holds for coverage and --merge too."),
    SETTING(TEXT, "minus", "INPUT", NULL, "Only what was added since this earlier --merge of the same data; likewise."),
    SETTING(TEXT, "pool", "NAME", NULL, "Bytes, peak and leaks are those of this pool, not of malloc. Anonymous mappings are the pool mmap."),
    SETTING(FLAG, "per-run", NULL, NULL, "Divide costs by the number of runs, on both sides of a comparison."),

    HEADING("Reports"),
    ACTION(OPTIONAL, "html", "DIR", "profplug-html", "Coverage and cost as web pages, entered at index.html.", .make = pp_write_html),
    EXPORT("html-file", "profplug.html", pp_write_html_file, ANY, "The same pages in one file."),
    SETTING(TEXT, "title", "TEXT", NULL, "The name at the top of the pages, in place of that of the root folder."),
    EXPORT("json", "profplug.json", pp_write_json, ANY, "Every figure, as JSON."),
    EXPORT("xml", "profplug.xml", pp_write_xml, ANY, "The annotated sources, as XML."),
    EXPORT("markdown", "coverage.md", pp_write_markdown, COVERAGE, "A summary of coverage and gates, for a pull request."),
    EXPORT("badge", "coverage.svg", pp_write_badge, COVERAGE, "Line coverage as an image, for a README."),
    ACTION(TEXT, "history", "FILE", NULL, "Add the totals to this file of JSON lines, and chart all of it in the HTML.", .make = pp_write_history, .needs = COVERAGE),

    HEADING("Coverage exports"),
    EXPORT("cobertura", "coverage.xml", pp_write_cobertura, COVERAGE, "Cobertura XML, for GitLab, Jenkins, Azure, Codecov and diff-cover."),
    ACTION(OPTIONAL, "gitlab", "DIR", "coverage-gitlab", "Cobertura XML without methods, in files that each keep under GitLab's limit of 10 MiB.", .make = pp_write_gitlab, .needs = COVERAGE),
    EXPORT("lcov", "coverage.info", pp_write_lcov, COVERAGE, "An LCOV tracefile."),
    EXPORT("sonar", "coverage-sonar.xml", pp_write_sonar, COVERAGE, "SonarQube generic coverage."),

    HEADING("Profile exports"),
    EXPORT("pprof", "profplug.pb.gz", pp_write_pprof, PROFILE, "For pprof."),
    EXPORT("callgrind", "callgrind.out.profplug", pp_write_callgrind, PROFILE, "For KCachegrind and callgrind_annotate."),
    EXPORT("folded", "profplug.folded", pp_write_folded, PROFILE, "Folded stacks, for flamegraph.pl."),
    EXPORT("speedscope", "profplug.speedscope.json", pp_write_speedscope, PROFILE, "For speedscope."),
    EXPORT("ghc-json", "profplug.ghc.json", pp_write_ghc_json, PROFILE, "The tree, in the JSON format of GHC profiles."),
    EXPORT("dot", "profplug.dot", pp_write_dot, PROFILE, "The call graph, for Graphviz."),
    EXPORT("hp", "profplug.hp", pp_write_hp, PROFILE, "The live heap over time, for hp2ps."),
    EXPORT("trace", "profplug.trace.json", pp_write_trace, PROFILE, "The event log, for Perfetto."),
    SETTING(TEXT, "weight", PP_WEIGHT_NAMES, NULL, "What --folded counts, --dot ranks by, and --pprof and --speedscope show first."),
    SETTING(NUMBER, "dot-centres", "N", "100", "Keep only the N dearest centres in --dot; 0 keeps all."),
    SETTING(TEXT, "heap-by", PP_HEAP_SPLIT_NAMES, "centre", "How --heap and --hp split the live heap."),
    SETTING(LIST, "heap-only", "FIELD:GLOB", NULL, "Keep only the live blocks whose centre, file, type or biography matches."),

    HEADING("Gates; one with a GLOB judges only those files or that folder"),
    GATE(LIMIT, "fail-under-line", "[GLOB:]P", pp_check_lines, COVERAGE, "Fail if less than P% of the lines ran."),
    GATE(LIMIT, "fail-under-branch", "[GLOB:]P", pp_check_branches, COVERAGE, "Fail if less than P% of the branch outcomes were taken."),
    GATE(LIMIT, "fail-under-function", "[GLOB:]P", pp_check_functions, COVERAGE, "Fail if less than P% of the functions were called."),
    GATE(LIMIT, "fail-under-mcdc", "[GLOB:]P", pp_check_mcdc, COVERAGE, "Fail if less than P% of the conditions meet MC/DC."),
    GATE(LIMIT, "fail-under-file", "[GLOB:]P", pp_check_files, COVERAGE, "Fail if less than P% of the lines ran in any one file, or a file of --sources was never compiled in."),
    GATE(LIMIT, "fail-under-patch", "[GLOB:]P", pp_check_patch, COVERAGE, "Fail if less than P% of the changed lines ran, or a changed source was never compiled in."),
    ACTION(OPTIONAL, "ratchet", "POINTS", "0", "Fail if coverage fell below that of the baseline by more than so many percentage points.", .check = pp_check_ratchet, .needs = COVERAGE),
    GATE(LIST, "fail-over", "METRIC:P", pp_check_growth, ANY, "Fail if " PP_EXACT_NAMES " or lines-run grew by more than P% since the baseline."),
    GATE(NUMBER, "fail-over-growth", "K", pp_check_power, ANY, "Fail if the entries, lines run or bytes of a centre grow faster than PROFPLUG_SIZE to the power K, and would matter at ten times the size."),
    ACTION(OPTIONAL, "fail-on-leaks", "BYTES", "0", "Fail if more than so many bytes leaked.", .check = pp_check_leaks, .needs = PROFILE),

    HEADING("What to compare with"),
    SETTING(TEXT, "patch", "FILE", NULL, "The change to judge, as a unified diff; - is standard input."),
    SETTING(TEXT, "since", "GIT_REF", NULL, "The change to judge is all since the work tree's history left this branch or commit."),
    SETTING(TEXT, "baseline", "INPUT", NULL, "The data of an earlier run."),

    HEADING("Sources"),
    SETTING(TEXT, "root", "DIR", ".", "Paths are relative to this folder. Coverage leaves out files outside it."),
    SETTING(LIST, "map", "OLD=NEW", NULL, "Sources that were compiled under OLD are now under NEW."),
    SETTING(LIST, "include", "GLOB", NULL, "Report the coverage of these files or folders only; * crosses /."),
    SETTING(LIST, "exclude", "GLOB", NULL, "Leave these files or folders out of coverage."),
    SETTING(LIST, "exclude-function", "GLOB", NULL, "Leave the functions of this name out of coverage."),
    SETTING(LIST, "exclude-lines", "REGEX", NULL, "Leave out the lines whose text matches, as if each had LCOV_EXCL_LINE."),
    SETTING(LIST, "exclude-macro", "GLOB", NULL, "Leave out the decisions that the body of a macro of this name adds."),
    SETTING(LIST, "sources", "GLOB", NULL, "The files or folders that should have been measured. Those that no build compiled are listed."),
    SETTING(FLAG, "ignore-markers", NULL, NULL, "Count the code that lcov's and gcovr's markers exclude."),

    HEADING("Data"),
    ACTION(TEXT, "merge", "FILE", NULL, "Add up the inputs into one file, which is an input again.", .write = pp_write_merged),
    ACTION(FLAG, "reset", NULL, NULL, "Clear the counts in the data folders, and do nothing else.", .run = pp_reset),
    SETTING(LIST, "objects", "PATH", NULL, "Binaries, archives, objects or folders of them: code that never ran counts as zero."),
    SETTING(LIST, "test", "GLOB", NULL, "Report the coverage of the tests with these labels only."),
    SETTING(TEXT, "clock", "NAME", NULL, "The clock to report when runs used several."),
    SETTING(FLAG, "skip-damaged", NULL, NULL, "Skip data files that cannot be read, with a warning. Gates then refuse the data."),
    SETTING(TEXT, "config", "FILE", NULL, "Read options from this file, not from profplug.ini in the working folder or the root."),

    PP_CLI_STANDARD_OPTIONS,
    {0},
};

static const struct pp_cli_item examples[] = {
    {"profreport", "Summarise the data under the working folder."},
    {"profreport --html --cobertura --fail-under-line=80", "Write two reports, and fail below 80% of lines."},
    {"profreport --since=origin/main --fail-under-patch=90 --markdown", "Gate the lines that a branch changed, and summarise them for its pull request."},
    {"profreport --flat --tree build/profplug-data", "Print where time and memory went."},
    {"profreport --merge=all.profplug shard1 shard2", "Add up the data of two jobs."},
    {0},
};

static const struct pp_cli_item statuses[] = {
    {"0", "All is well."},
    {"1", "A gate failed. The outputs are still written."},
    {"2", "An error, such as no data, or a gate on something that was not measured."},
    {0},
};
// clang-format on

const struct pp_cli_program pp_report_program = {
    .name = "profreport",
    .purpose = "report and gate the coverage and the profile of programs built with profplug",
    .operands = "[INPUT...]",
    .description = "Reports on the data that programs built with profplug leave behind. An INPUT is a data "
                   "folder, a merged file, an LCOV or Cobertura file, or a folder to search for data "
                   "folders; the default is the working "
                   "folder.\n"
                   "With no output option it prints a summary. Outputs combine in one run, and the FILE - is "
                   "standard output. Options can stand in profplug.ini as NAME = VALUE. The command line "
                   "wins, and --no-NAME turns an option off.",
    .options = options,
    .examples = examples,
    .statuses = statuses,
    .see_also = "profplug(1)",
};
