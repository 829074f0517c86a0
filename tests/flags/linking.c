/* Linkers, their flags, and objects from more than one compiler. */
#include "tests/flags/sample.h"

TestSuite(linking, .init = sample_copy);

Test(linking, each_linker_keeps_the_description_when_it_collects_sections)
{
    PPT_EACH_COMPILER (cc)
        for (const char *const *linker = (const char *const[]){"bfd", "gold", "lld", NULL}; *linker;
             linker++) {
            sample_check(cc, ppt_format("-O2 -fuse-ld=%s", *linker));
            sample_check(
                cc,
                ppt_format("-O2 -fuse-ld=%s -ffunction-sections -fdata-sections -Wl,--gc-sections", *linker));
            PPT_EXPECT_LACKS(ppt_ok("nm app"), "unreferenced");
        }
}

Test(linking, a_library_with_a_version_script_counts)
{
    ppt_write("exports.map", "V1 { global: weigh; local: *; };\n");
    PPT_EACH_COMPILER (cc) {
        ppt_build(cc, "-O2 -fPIC -fvisibility=hidden", SAMPLE_KEYS,
                  "-shared weigh.c -Wl,--version-script=exports.map,-z,defs -o libweigh.so");
        ppt_build(cc, "-O2", SAMPLE_KEYS, "main.c ./libweigh.so -o app");
        sample_expect_counts(sample_run(), ".c", 1);
    }
}

Test(linking, stripped_objects_and_programs_count)
{
    PPT_EACH_COMPILER (cc) {
        ppt_build(cc, "-O2 -g", SAMPLE_KEYS, "-c " SAMPLE_FILES);
        ppt_ok("strip --strip-unneeded main.o weigh.o && %s main.o weigh.o %s -o app && strip app", cc->cc,
               ppt_link_flags());
        sample_expect_counts(sample_run(), ".c", 1);
    }
}

Test(linking, link_time_optimisation_counts_alike)
{
    PPT_EACH_COMPILER (cc) {
        sample_check(cc, "-O2 -flto");
        sample_check(cc, "-O0 -flto -g");
        sample_check(cc, cc->family == PPT_CLANG ? "-O2 -g -flto=thin" : "-O2 -g -flto -flto-partition=max");
    }
}

Test(linking, a_link_time_optimiser_needs_no_plugin)
{
    PPT_EACH_COMPILER (cc) {
        ppt_build(cc, "-O2 -flto", SAMPLE_KEYS, "-c " SAMPLE_FILES);
        ppt_ok("%s -O2 -flto main.o weigh.o %s -o app", cc->cc, ppt_link_flags());
        sample_expect_counts(sample_run(), ".c", 1);
    }
}

Test(linking, a_file_without_probes_links_with_the_rest)
{
    static const char *const flags[] = {"-O0", "-O2 -flto", "-O2 -flto -fuse-ld=gold"};

    ppt_write("table.c", "int table[] = {1, 2};\n");
    PPT_EACH_COMPILER (cc)
        for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
            sample_expect_counts(ppt_measure(cc, flags[i], SAMPLE_KEYS, "table.c " SAMPLE_FILES), ".c", 1);
}

Test(linking, objects_of_two_compilers_give_one_tree)
{
    const struct ppt_compiler *pair[] = {ppt_gcc(), ppt_clang()};

    for (int first = 0; first < 2; first++) {
        ppt_build(pair[first], "-O2", SAMPLE_KEYS, "-c main.cpp");
        ppt_build(pair[!first], "-O2", SAMPLE_KEYS, "-c weigh.cpp");
        ppt_ok("%s main.o weigh.o %s -o app", pair[first]->cxx, ppt_link_flags());
        sample_expect_counts(sample_run(), ".cpp", 1);
    }
}

Test(linking, runs_of_every_build_merge_into_one_row_per_function)
{
    long long runs = 0;

    PPT_EACH_BUILD (cc, level) {
        ppt_build(cc, level, SAMPLE_KEYS, "main.cpp weigh.cpp -o app");
        ppt_ok("./app");
        runs++;
    }
    json_t *report = ppt_report("");
    sample_expect_counts(report, ".cpp", runs);
    PPT_EXPECT_EQ(ppt_number(ppt_centre(report, "twice"), "entries"), 5 * runs);
    PPT_EXPECT_EQ(ppt_number(ppt_centre(report, "total"), "entries"), runs);
}
