/* --focus, --ignore, --hide and --bottom-up. */
#include "tests/data/synthetic.h"

/* Bytes: main 1, parse 10, print 100, grow 1000 twice under parse and once under print, and even and odd
 * 10000 and 100000 twice each, of which the second even is folded. Nothing is freed. */
static const char source[] = "#include <stdlib.h>\n"
                             "void *volatile kept;\n"
                             "void grow(void) { kept = malloc(1000); }\n"
                             "void parse(void) { kept = malloc(10); grow(); grow(); }\n"
                             "void print(void) { kept = malloc(100); grow(); }\n"
                             "void odd(int n);\n"
                             "void even(int n) { kept = malloc(10000); odd(n); }\n"
                             "void odd(int n) { kept = malloc(100000); if (n) even(n - 1); }\n"
                             "int main(int argc, char **argv) {\n"
                             "    kept = malloc(1); parse(); even(1);\n"
                             "    for (int i = 0; i < argc; i++)\n"
                             "        print();\n"
                             "}\n";

static void measure(const struct ppt_compiler *compiler, const char *level)
{
    ppt_write("a.c", source);
    ppt_build(compiler, level, "auto lines trace", "a.c -o app");
    ppt_ok("rm -rf profplug-data && PROFPLUG_HEAP=1 PROFPLUG_TRACE=1 ./app");
}

Test(narrowing, keeps_drops_and_hides)
{
    PPT_EACH_BUILD (cc, level) {
        measure(cc, level);
        json_t *focused = ppt_report("--focus=parse");
        PPT_EXPECT_EQ(ppt_number(focused, "total.bytes"), 2010);
        PPT_EXPECT_EQ(ppt_number(focused, "heap.leaked_bytes"), 2010);
        PPT_EXPECT_EQ(ppt_number(focused, "heap.peak_bytes"), 2010);
        PPT_EXPECT_TEXT(ppt_entered(focused), "grow parse");
        PPT_EXPECT_EQ(ppt_entries(focused, "grow"), 2);
        PPT_EXPECT_EQ(ppt_calls(focused, "main", "parse"), 1);
        PPT_EXPECT_EQ(ppt_node_figure(focused, "main", "inherited.bytes"), 2010);

        PPT_EXPECT_EQ(ppt_number(ppt_report("--ignore='p*'"), "total.bytes"), 220001);
        PPT_EXPECT_EQ(ppt_number(ppt_report("--focus=grow --focus=odd --ignore=print"), "total.bytes"),
                      212000);

        json_t *hidden = ppt_report("--hide=parse --hide=odd");
        PPT_EXPECT_EQ(ppt_number(hidden, "total.bytes"), 223111);
        PPT_EXPECT_EQ(ppt_centre_figure(hidden, "main", "self.bytes"), 11);
        PPT_EXPECT_EQ(ppt_centre_figure(hidden, "main", "leaked_bytes"), 11);
        PPT_EXPECT_EQ(ppt_entries(hidden, "main"), 1);
        PPT_EXPECT_EQ(ppt_calls(hidden, "main", "grow"), 2);
        PPT_EXPECT_EQ(ppt_calls(hidden, "even", "even"), 1);
        PPT_EXPECT_EQ(ppt_node_entries(hidden, "main/even"), 2);
        PPT_EXPECT_EQ(ppt_node_figure(hidden, "main/even", "self.bytes"), 220000);
    }
}

Test(narrowing, gives_the_figures_of_pprof)
{
    static const char *const filters[][2] = {{"--focus=grow", "-focus=^grow$"},
                                             {"--ignore=odd", "-ignore=^odd$"},
                                             {"--hide=even", "-hide=^even$"},
                                             {"--focus=odd --hide=odd", "-focus=^odd$ -hide=^odd$"},
                                             {"'--hide=p*' --ignore=print", "-hide=^p -ignore=^print$"}};
    const char *top = "go tool pprof -symbolize=none -top -nodefraction=0 -relative_percentages -unit=B "
                      "-sample_index=alloc_space";
    const char *rows = "awk '$1 ~ /^[0-9]+B?$/ && $4 != 0 { print $1, $4, $6 }' | sort";

    measure(ppt_any_compiler(), "-O2");
    ppt_ok("profreport --pprof=whole");
    for (size_t i = 0; i < G_N_ELEMENTS(filters); i++) {
        const char *theirs = ppt_ok("%s %s whole | %s", top, filters[i][1], rows);
        PPT_EXPECT_HAS(theirs, "main");
        PPT_EXPECT_TEXT(ppt_ok("profreport %s --pprof=ours && %s ours | %s", filters[i][0], top, rows),
                        theirs);
    }
}

Test(narrowing, holds_for_every_output)
{
    measure(ppt_any_compiler(), "-O2");
    const char *outputs[] = {"flat",
                             "tree",
                             "call-graph",
                             "bottom-up",
                             "heap",
                             "leaks",
                             "hp=-",
                             "callgrind=-",
                             "folded=- --weight=bytes",
                             "dot=- --weight=bytes",
                             "trace=-"};

    for (size_t i = 0; i < G_N_ELEMENTS(outputs); i++) {
        const char *text = ppt_ok("profreport --focus='p*' --hide='pri*' --%s", outputs[i]);
        PPT_EXPECT_HAS(text, "grow");
        PPT_EXPECT_LACKS(text, "odd");
        PPT_EXPECT_LACKS(text, "print");
    }
    ppt_ok("profreport '--focus=<b>' --focus=parse --html");
    xmlDoc *page = ppt_html("profplug-html/tree.html");
    PPT_EXPECT_HAS(ppt_xpath(page, "//p[@class='notice']"), "--focus=<b> --focus=parse");
    PPT_EXPECT_EQ(ppt_xpath_number(page, "count(//tbody/tr)"), 4);
}

Test(narrowing, holds_for_gates)
{
    measure(ppt_any_compiler(), "-O2");
    ppt_ok("PROFPLUG_DIR=more ./app 1 2");
    const char *gate = "profreport more --baseline=profplug-data --fail-over=bytes:0 --fail-over=entries:0";

    PPT_EXPECT_EQ(ppt_run("%s", gate).status, 1);
    ppt_ok("%s --ignore=print", gate);
    ppt_ok("%s --focus=even --fail-over=lines-run:0", gate);
    PPT_EXPECT_HAS(ppt_run("%s --focus=print", gate).err, "bytes went from 1100 to 3300");
    ppt_ok("profreport profplug-data --focus=parse --fail-on-leaks=2010");
    PPT_EXPECT_EQ(ppt_run("profreport profplug-data --focus=parse --fail-on-leaks=2009").status, 1);

    const struct ppt_result misspelt = ppt_run("%s --focus=prnit", gate);
    PPT_EXPECT_EQ(misspelt.status, 2);
    PPT_EXPECT_HAS(misspelt.err, "nothing to judge");
}

Test(narrowing, says_what_it_cannot_do)
{
    measure(ppt_any_compiler(), "-O2");
    const struct ppt_result result = ppt_run("profreport --flat --bottom-up --html --focus=pars --hide=MAIN");
    PPT_EXPECT_EQ(result.status, 0);
    PPT_EXPECT_HAS(result.err, "--focus=pars matches no centre");
    PPT_EXPECT_HAS(result.err, "--hide=MAIN matches no centre");
    PPT_EXPECT_HAS(result.out, "leaves nothing");
    PPT_EXPECT_HAS(ppt_run("profreport --heap --heap-by=lifetime --ignore=odd").err, "cannot go with");

    ppt_measure(ppt_any_compiler(), "-O0", "lines", "a.c");
    PPT_EXPECT_HAS(ppt_run("profreport --focus=parse").err,
                   "--focus narrows a profile, which was not measured");
}

Test(heap_only, keeps_the_blocks_that_match)
{
    PPT_EACH_COMPILER (cc) {
        measure(cc, "-O2");
        json_t *report = ppt_report("'--heap-only=centre:p*' --heap-only=centre:grow '--heap-only=file:*.c'");
        PPT_EXPECT_EQ(ppt_number(report, "heap.leaked_bytes"), 3110);
        PPT_EXPECT_EQ(ppt_number(report, "heap.peak_bytes"), 3110);
        PPT_EXPECT_EQ(ppt_number(report, "total.bytes"), 223111);
    }
    PPT_EXPECT_LACKS(ppt_ok("profreport --heap-only=centre:grow --heap --hp=-"), "odd");
    PPT_EXPECT_EQ(ppt_number(ppt_report("--heap-only=centre:grow --focus=print"), "heap.leaked_bytes"), 1000);

    const struct ppt_result none =
        ppt_run("profreport --heap-only=centre:grow --heap-only=type:Node --fail-on-leaks");
    PPT_EXPECT_EQ(none.status, 2);
    PPT_EXPECT_HAS(none.err, "--heap-only=type:Node matches no block");
    PPT_EXPECT_HAS(ppt_run("profreport --heap-only=colour:red").err, "write FIELD:GLOB");
    PPT_EXPECT_HAS(ppt_run("PROFPLUG_DIR=b ./app; profreport b --heap-only=file:a.c").err, "PROFPLUG_HEAP=1");
}

Test(bottom_up, puts_each_centre_above_its_callers)
{
    PPT_EACH_COMPILER (cc) {
        measure(cc, "-O2");
        json_t *report = ppt_report("--bottom-up");
        PPT_EXPECT_EQ(ppt_node_figure(report, "grow", "self.bytes"), 3000);
        PPT_EXPECT_EQ(ppt_node_figure(report, "grow/parse/main", "self.bytes"), 2000);
        PPT_EXPECT_EQ(ppt_node_entries(report, "grow/print"), 1);
        PPT_EXPECT_EQ(ppt_node_entries(report, "even"), 2);
        PPT_EXPECT_EQ(ppt_node_figure(report, "even/odd/even/main", "self.bytes"), 10000);
    }
    PPT_EXPECT_TEXT(ppt_ok("profreport --tree --bottom-up --focus=grow | grep -o ' *[a-z]* *a.c:' | "
                           "awk '{ print $1 }' | xargs"),
                    "grow parse main print main\n");
    PPT_EXPECT_HAS(ppt_ok("profreport --bottom-up --folded=- --weight=bytes"), "grow;parse;main;MAIN 2000\n");
    /* Of 10 entries, grow has 3, and odd has most bytes. Four centres and both callers of grow go. */
    PPT_EXPECT_HAS(ppt_ok("profreport --bottom-up --prune=25 --clock=wall"), "6 cold nodes");
    ppt_ok("profreport --bottom-up --focus=grow --html");
    PPT_EXPECT_TEXT(ppt_xpath(ppt_html("profplug-html/tree.html"), "//tbody/tr[3]/th/a"), "parse");
}

Test(changes, show_inherited_cost_beside_self_cost)
{
    measure(ppt_any_compiler(), "-O2");
    ppt_ok("PROFPLUG_TICK_US=0 PROFPLUG_DIR=more ./app 1");
    /* From 223111 bytes to 224211, none of them its own. */
    PPT_EXPECT_TEXT(ppt_row_with(ppt_ok("profreport more --baseline=profplug-data --changes --html"), "main"),
                    "0 0 0 0 +0.5% 0 main");
    PPT_EXPECT_HAS(ppt_xpath(ppt_html("profplug-html/baseline.html"), "//tr[th/a='main']/td[8]"),
                   "+1.07 KiB");
}

Test(changes, in_blocks_alone_are_in_the_html)
{
    for (int blocks = 1; blocks <= 2; blocks++) {
        struct ppt_live *live = ppt_begin_run(ppt_describe(&(struct ppt_centre){.name = "f"}, 1, 0), 1);
        const uint64_t node = ppt_enter(live, PP_NODE_ROOT, 0, 1);
        for (int i = 0; i < blocks; i++)
            ppt_spend(live, node, 0, 100 / blocks);
        ppt_save_run(live, ppt_format("%d", blocks));
    }
    ppt_ok("profreport 2 --baseline=1 --html");
    PPT_EXPECT_HAS(ppt_xpath(ppt_html("profplug-html/baseline.html"), "//tr[th/a='f']/td[last()]"), "+1");
}
