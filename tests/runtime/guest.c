/* The runtime among linkers, loaders, allocators and checkers. */
#include "tests/runtime/runtime.h"

static bool bytes_are_unknown(json_t *report)
{
    return json_is_null(ppt_json(report, "total.bytes"));
}

Test(guest, the_program_sees_no_difference)
{
    build_app("invisible.c", "auto lines", "-lm");
    ppt_ok("%s -O1 invisible.c -lm -o plain", ppt_any_compiler()->cc);
    PPT_EXPECT_TEXT(ppt_ok("./app 2>&1"), ppt_ok("./plain 2>&1"));

    json_t *report = ppt_report("");
    PPT_EXPECT_EQ(ppt_entries(report, "recovered"), 1);
    cr_expect_gt(ppt_centre_figure(report, "burn", "inherited.ticks"), 0, "with every signal blocked");
}

Test(guest, links_anywhere_on_the_line_with_any_linker_from_a_moved_prefix)
{
    static const char *const linkers[] = {"bfd", "gold", "lld"};
    static const char *const libraries[] = {"-lprofplug", "-lprofplug -lprofplug",
                                            "'moved lib/libprofplug.so'", "-l:libprofplug.a",
                                            "-static -lprofplug"};
    const struct ppt_compiler *cc = ppt_any_compiler();

    ppt_build(cc, "-O1", "auto", ppt_format("-c %s", sample("steps.c")));
    ppt_ok("mkdir 'moved lib' && cp \"$PREFIX\"/lib/{libprofplug.*,profplug-*} 'moved lib'");
    for (size_t i = 0; i < G_N_ELEMENTS(linkers); i++)
        for (size_t j = 0; j < G_N_ELEMENTS(libraries); j++)
            PPT_EXPECT_TEXT(
                ppt_ok("%s -fuse-ld=%s -L'moved lib' -Wl,--as-needed,--gc-sections %s steps.o -o app 2>&1"
                       " && LD_LIBRARY_PATH='moved lib' ./app",
                       cc->cc, linkers[i], libraries[j]),
                "");
    PPT_EXPECT_EQ(ppt_entries(ppt_report(""), "work"), 4 * G_N_ELEMENTS(linkers) * G_N_ELEMENTS(libraries));
}

Test(guest, needs_libc_alone)
{
    PPT_EXPECT_TEXT(
        ppt_ok("readelf -d \"$PREFIX/lib/libprofplug.so.1\" | sed -n 's/.*NEEDED.*\\[\\(.*\\)]/\\1/p'"),
        "libc.so.6\n");
}

Test(guest, linkers_see_the_whole_interface_and_nothing_else)
{
    const char *list = "nm -Dj \"$PREFIX/lib/%s\" | %s | sort";

    PPT_EXPECT_TEXT(ppt_ok(list, "profplug-interface.so", "cat"),
                    ppt_ok(list, "libprofplug.so.1", "grep profplug"));
}

Test(guest, a_static_program_keeps_stacks_but_not_bytes)
{
    build_app("threads.c", "auto lines", "-static");
    ppt_ok("./app");

    json_t *report = ppt_report("");
    PPT_EXPECT_EQ(ppt_node_entries(report, "main/start/worker/work"), 1000);
    PPT_EXPECT_EQ(figure(report, "runs.abnormal"), 0);
    cr_expect(bytes_are_unknown(report));
}

Test(guest, an_uninstrumented_host_can_load_and_unload_it)
{
    static const char *const runtimes[] = {"", "-l:libprofplug.a"};
    const struct ppt_compiler *cc = ppt_any_compiler();

    ppt_write("part.c", "static void inner(void) {}\nint outer(void) { inner(); return 0; }\n");
    ppt_ok("%s -pthread %s -o host", cc->cc, sample("host.c"));
    for (size_t i = 0; i < G_N_ELEMENTS(runtimes); i++) {
        ppt_build(cc, "-O1", "auto lines", ppt_format("part.c -shared -fPIC %s -o part.so", runtimes[i]));
        PPT_EXPECT_TEXT(ppt_ok("rm -rf profplug-data; ./host ./part.so outer 2>&1"), "");

        json_t *report = ppt_report("");
        PPT_EXPECT_EQ(ppt_node_entries(report, "outer/inner"), 2);
        PPT_EXPECT_EQ(ppt_line_count(report, "part.c", 2), 2);
        PPT_EXPECT_EQ(figure(report, "runs.abnormal"), 0);
        cr_expect(bytes_are_unknown(report));
    }
}

/* Bytes are right or unknown. */
static void expect_quiet_and_exact(const char *command)
{
    PPT_EXPECT_TEXT(ppt_ok("rm -rf profplug-data; NO_C11=1 %s 2>&1", command), "");

    json_t *report = ppt_report("");
    PPT_EXPECT_EQ(ppt_node_entries(report, "main/start/worker/work"), 1000);
    PPT_EXPECT_EQ(ppt_line_count(report, "threads.c", 12), 1013);
    cr_expect(bytes_are_unknown(report) || ppt_centre_figure(report, "work", "self.bytes") == 10130, "%s",
              command);
    cr_expect(!is_incomplete(report));
}

Test(guest, sanitizers_report_nothing)
{
    static const char *const flags[] = {"-fsanitize=address,undefined", "-fsanitize=thread"};

    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        ppt_build(ppt_gcc(), "-O1", "auto lines",
                  ppt_format("%s -pthread %s -o app", sample("threads.c"), flags[i]));
        /* Older sanitizers cannot cope with the address randomisation of newer kernels. */
        expect_quiet_and_exact("setarch -R ./app");
    }
}

Test(guest, memory_sanitizer_leaves_the_store_alone)
{
    ppt_build(ppt_clang(), "-O1", "auto lines",
              ppt_format("%s -pthread -fsanitize=memory -o app", sample("threads.c")));
    expect_quiet_and_exact("setarch -R ./app");
}

Test(guest, valgrind_reports_nothing)
{
    build_app("threads.c", "auto lines", "");
    expect_quiet_and_exact("valgrind -q --leak-check=full ./app");
    build_app("paths.c", "auto lines", "");
    PPT_EXPECT_TEXT(ppt_ok("valgrind -q ./app 4 2>&1"), "");
    build_app("endings.c", "auto lines", "");
    PPT_EXPECT_TEXT(ppt_ok("valgrind -q ./app fork 2>&1"), "");
    cr_expect(!is_incomplete(ppt_report("")));
}

Test(guest, the_program_keeps_its_allocator)
{
    const struct ppt_compiler *cc = ppt_any_compiler();
    const char *in_use = "MALLOC_CONF=stats_print:true ./app 2>&1 | grep -c 'Begin jemalloc'";

    ppt_build(cc, "-O1", "auto lines", ppt_format("-c -fno-builtin %s", sample("threads.c")));
    ppt_build(cc, "-O1", "auto lines", ppt_format("-c -fno-builtin %s", sample("heap.cpp")));
    ppt_ok("%s threads.o -Wl,--as-needed %s -ljemalloc -o app", cc->cc, ppt_link_flags());
    PPT_EXPECT_TEXT(ppt_ok("%s", in_use), "1\n");
    expect_quiet_and_exact("./app");
    cr_expect(!bytes_are_unknown(ppt_report("")));

    ppt_ok("%s threads.o -ljemalloc %s -o app", cc->cc, ppt_link_flags());
    expect_quiet_and_exact("./app");
    cr_expect(bytes_are_unknown(ppt_report("")));

    /* Its `new` bypasses malloc. */
    ppt_ok("rm -r profplug-data; %s heap.o %s -ljemalloc -o app && ./app", cc->cxx, ppt_link_flags());
    cr_expect(bytes_are_unknown(ppt_report("")));
}

Test(guest, a_bad_variable_costs_one_line)
{
    build_app("steps.c", "auto", "");
    expect_one_line(ppt_run("PROFPLUG_TICK_US=fast ./app"), "PROFPLUG_TICK_US=fast");
    expect_one_line(ppt_run("PROFPLUG_CONTEXT_MB=99999999999999999999999 ./app"), "from 0 to 1536");
    expect_one_line(ppt_run("PROFPLUG_CLOCK=$'sun\\ndial' ./app"), "page-faults");
    PPT_EXPECT_EQ(ppt_entries(ppt_report(""), "work"), 12);
}
