/* Builds that stop early, or come in several steps. */
#include "tests/flags/sample.h"

TestSuite(steps, .init = sample_copy);

Test(steps, preprocessing_defines_the_macro_and_keeps_the_marks)
{
    PPT_EACH_COMPILER (cc) {
        ppt_build(cc, "-Werror", SAMPLE_KEYS, "-E main.c -o main.i");
        PPT_EXPECT_HAS(ppt_read("main.i"), "__profplug_scc(\"\" \"all\")");
        PPT_EXPECT_HAS(ppt_ok("%s %s -dM -E weigh.c", cc->cc, ppt_plugin_flags("lines")), "__PROFPLUG__");
    }
}

Test(steps, a_syntax_check_writes_nothing)
{
    PPT_EACH_COMPILER (cc) {
        char *before = ppt_ok("ls");
        ppt_build(cc, "-Wall -Werror", SAMPLE_KEYS, "-fsyntax-only main.cpp");
        PPT_EXPECT_TEXT(ppt_ok("ls"), before);
    }
}

Test(steps, diagnostics_are_those_of_the_plain_build)
{
    ppt_write("warns.c", "int f(int n)\n{\n    int unused, late;\n    if (n = 2)\n        late = 1;\n"
                         "    switch (n) {\n    case 1: n++;\n    case 2: return late;\n    }\n}\n");
    ppt_write("fails.c", "int f(int n) { return n ? missing : 0; }\n");
    PPT_EACH_COMPILER (cc)
        for (const char *const *file = (const char *const[]){"warns.c", "fails.c", NULL}; *file; file++) {
            char *arguments =
                ppt_format("-Wall -Wextra -Wno-maybe-uninitialized -Wno-unknown-warning-option -c %s", *file);
            struct ppt_result plain = ppt_run("%s -O0 %s", cc->cc, arguments);
            struct ppt_result measured = ppt_try_build(cc, "-O0", SAMPLE_KEYS, arguments);
            PPT_EXPECT_HAS(plain.err, *file);
            PPT_EXPECT_TEXT(measured.err, plain.err);
            PPT_EXPECT_EQ(measured.status, plain.status);
        }
}

Test(steps, saving_temporaries_counts_alike)
{
    PPT_EACH_COMPILER (cc) {
        sample_check(cc, "-O0 -save-temps");
        sample_check(cc, "-O2 -g -save-temps");
        sample_check(cc, "-O2 -flto -save-temps");
    }
}

Test(steps, a_precompiled_header_keeps_its_functions)
{
    PPT_EACH_BUILD (cc, level)
        for (int cxx = 0; cxx < 2; cxx++) {
            const char *suffix = cxx ? ".cpp" : ".c";
            const char *driver = cxx ? cc->cxx : cc->cc;
            char *compile = ppt_format("%s %s %s", driver, level, ppt_plugin_flags(SAMPLE_KEYS));
            ppt_ok("rm -f *.gch && %s -x %s-header sample.h -o sample.h.gch", compile, cxx ? "c++" : "c");
            ppt_ok("%s -Werror -Winvalid-pch -include sample.h -c main%s weigh%s", compile, suffix, suffix);
            ppt_ok("%s main.o weigh.o %s -o app", driver, ppt_link_flags());
            sample_expect_counts(sample_run(), suffix, 1);
        }
}

Test(steps, assembler_files_pass_through)
{
    ppt_write("upper.S", "#ifdef __ASSEMBLER__\n.data\n.globl upper\nupper: .long 1\n#endif\n"
                         ".section .note.GNU-stack,\"\",%progbits\n");
    ppt_write("lower.s", ".data\n.globl lower\nlower: .long 2\n.section .note.GNU-stack,\"\",%progbits\n");
    PPT_EACH_COMPILER (cc) {
        sample_expect_counts(ppt_measure(cc, "-O2", SAMPLE_KEYS, SAMPLE_FILES " upper.S lower.s"), ".c", 1);
        PPT_EXPECT_TEXT(ppt_ok("nm -j app | grep -xE 'upper|lower'"), "lower\nupper\n");
    }
}

Test(steps, the_launcher_adds_no_warning_to_assembling_or_linking)
{
    ppt_write("lower.s", ".section .note.GNU-stack,\"\",%progbits\n");
    PPT_EACH_COMPILER (cc) {
        char *launch = ppt_format("profplug --auto-all --mcdc %s -Wall -Werror", cc->cc);
        ppt_ok("%s -c lower.s && %s -c main.c weigh.c && %s main.o weigh.o lower.o -o app", launch, launch,
               launch);
        sample_expect_counts(sample_run(), ".c", 1);
    }
}

Test(steps, generated_assembly_can_be_assembled_later)
{
    PPT_EACH_COMPILER (cc) {
        ppt_build(cc, "-O2", SAMPLE_KEYS, "-S " SAMPLE_FILES);
        ppt_ok("%s main.s weigh.s %s -o app", cc->cc, ppt_link_flags());
        sample_expect_counts(sample_run(), ".c", 1);
    }
}

Test(steps, an_unknown_key_is_an_error_that_lists_the_keys)
{
    PPT_EACH_COMPILER (cc) {
        struct ppt_result result = ppt_try_build(cc, "-O0", "auto-tip", "-c main.c");
        PPT_EXPECT_EQ(result.status, 1);
        PPT_EXPECT_HAS(result.err, "auto-tip");
        PPT_EXPECT_HAS(result.err, "auto-calls");
    }
}
