/* What the launcher adds to a command, seen through a compiler that prints its arguments, and with real ones.
 */
#include "tests/support/support.h"

static char *launched(const char *command)
{
    ppt_write("fake/cc", "#!/bin/sh\nprintf '%s ' \"$@\"\n");
    ppt_ok(
        "chmod +x fake/cc && cp fake/cc fake/clang-99 && cp fake/cc fake/ccache && ln -sf clang-99 fake/c++");
    return ppt_ok("set -o pipefail; PATH=$PWD/fake:$PATH profplug %s | sed \"s|$(realpath \"$PREFIX\")|P|g\"",
                  command);
}

Test(launcher, options_become_plugin_keys)
{
    PPT_EXPECT_TEXT(launched("--auto-top --lines=hit --exclude='*/a b/*' --exclude=b cc -c a.c --lines"),
                    "-c a.c --lines -fplugin=P/lib/profplug.so -fplugin-arg-profplug-auto-top "
                    "-fplugin-arg-profplug-lines=hit -fplugin-arg-profplug-exclude=*/a b/* "
                    "-fplugin-arg-profplug-exclude=b -IP/include ");
    PPT_EXPECT_HAS(launched("--lines cc -c a.c"), "-fplugin-arg-profplug-lines -I");
}

Test(launcher, adds_the_runtime_only_to_commands_that_link)
{
    ppt_write("compile.rsp", "\"-c\"\r\n@inner.rsp\r\n");
    ppt_write("inner.rsp", "'a b.c'");
    ppt_write("cycle.rsp", "@cycle.rsp");
    const char *linking[] = {"a.c",   "a.o -o -c",  "-x c -",     "-Wl,a.o", "-Xlinker -E a.o",
                             "-lapp", "@inner.rsp", "@cycle.rsp", "a.h a.c"};
    for (size_t i = 0; i < G_N_ELEMENTS(linking); i++)
        PPT_EXPECT_HAS(launched(ppt_format("cc %s", linking[i])), "-LP/lib -lprofplug -Xlinker -rpath=P/lib");

    const char *others[] = {"-c a.c",         "-S a.c",          "-E a.c",       "-MM a.c",     "-r a.o",
                            "a.hpp -o a.gch", "-x c++-header a", "-xc-header a", "@compile.rsp"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        const char *command = launched(ppt_format("cc %s", others[i]));
        PPT_EXPECT_HAS(command, "-fplugin=");
        PPT_EXPECT_LACKS(command, "-lprofplug");
    }
}

Test(launcher, leaves_questions_to_the_compiler_alone)
{
    PPT_EXPECT_TEXT(launched("--lines cc -v"), "-v ");
    PPT_EXPECT_TEXT(launched("ccache cc -I include --version"), "cc -I include --version ");
    PPT_EXPECT_TEXT(launched("cc"), " ");
}

Test(launcher, knows_clang_behind_links_and_wrappers)
{
    PPT_EXPECT_HAS(launched("c++ a.o"), "--start-no-unused-arguments");
    PPT_EXPECT_HAS(launched("ccache clang-99 a.o"), "--start-no-unused-arguments");
    PPT_EXPECT_LACKS(launched("cc clang.o"), "--start-no-unused-arguments");
}

Test(launcher, links_and_assembles_without_warnings)
{
    ppt_write("a.c", "#include <profplug.h>\nint main(void) { PROFPLUG_SCC(\"all\"); return 0; }\n");
    ppt_write("b.s", ".section .note.GNU-stack,\"\",%progbits\n");
    PPT_EACH_COMPILER (compiler) {
        ppt_ok("cc='profplug --auto %s -Werror'; rm -rf profplug-data && $cc -c a.c && $cc -c b.s && "
               "$cc a.o b.o -o app && ./app && $cc -static-pie a.o -o app && ./app",
               compiler->cc);
        PPT_EXPECT_EQ(ppt_calls(ppt_report(""), "main", "all"), 2);
    }
}

Test(launcher, manual_is_a_policy_before_a_compiler_and_a_page_without_one)
{
    PPT_EXPECT_HAS(launched("--manual cc -c a.c"), "-fplugin-arg-profplug-manual");
    PPT_EXPECT_HAS(launched("--manual"), ".TH");
}

Test(launcher, says_what_a_link_without_the_c_library_lacks)
{
    ppt_write("bare.c", "void _start(void) { __builtin_trap(); }\n");
    ppt_write("a.c", "int main(void) { return 0; }\n");
    PPT_EACH_COMPILER (compiler) {
        struct ppt_result result = ppt_run("profplug %s -static -nostdlib bare.c", compiler->cc);
        PPT_EXPECT_EQ(result.status, 2);
        PPT_EXPECT_HAS(result.err, "needs the C library, which -nostdlib");
        PPT_EXPECT_LACKS(result.err, "undefined reference");

        result = ppt_run("profplug %s -nostdlib bare.c", compiler->cc);
        PPT_EXPECT_EQ(result.status, 0);
        PPT_EXPECT_HAS(result.err, "warning: the runtime needs the C library's start-up code");

        /* Libtool links C++ libraries in the first way. */
        PPT_EXPECT_TEXT(ppt_ok("exec 2>&1; cc='profplug %s'; rm -rf profplug-data; $cc -nostdlib -shared "
                               "-fPIC a.c -lc && $cc -nostdlib -c bare.c && "
                               "$cc -static -nodefaultlibs a.c -Wl,--start-group -lc -lgcc -lgcc_eh "
                               "-Wl,--end-group && ./a.out",
                               compiler->cc),
                        "");
        PPT_EXPECT_EQ(ppt_entries(ppt_report(""), "main"), 1);
    }
}

Test(launcher, passes_on_the_exit_status)
{
    PPT_EXPECT_EQ(ppt_run("profplug sh -c 'exit 7'").status, 7);
}

Test(launcher, explains_a_wrong_command_line)
{
    const struct {
        const char *arguments;
        int status;
        const char *message;
    } mistakes[] = {
        {"--auto-tpo gcc a.c", 2, "--auto-top"},
        {"--lines", 2, "name a compiler"},
        {"--lines=some gcc a.c", 2, "hit"},
        {"no-such-compiler a.c", 127, "cannot run no-such-compiler"},
        {"/dev/null a.c", 126, "cannot run /dev/null"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        struct ppt_result result = ppt_run("profplug %s", mistakes[i].arguments);
        PPT_EXPECT_EQ(result.status, mistakes[i].status);
        PPT_EXPECT_HAS(result.err, mistakes[i].message);
    }
}

Test(launcher, help_manual_and_completion_list_the_keys)
{
    PPT_EXPECT_HAS(ppt_ok("profplug --help"), "--auto-calls");
    PPT_EXPECT_HAS(ppt_ok("profplug --completion=bash | tee script && bash -n script"), "--auto-calls");
    struct ppt_result manual = ppt_run("LC_ALL=C man --warnings -l \"$PREFIX/share/man/man1/profplug.1\"");
    PPT_EXPECT_HAS(manual.out, "--auto-calls");
    PPT_EXPECT_TEXT(manual.err, "");
}
