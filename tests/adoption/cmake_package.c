/* find_package(profplug) and FetchContent. */
#include "tests/adoption/calendar.h"

static void build_and_report(const struct ppt_compiler *compiler, const char *options)
{
    ppt_ok("rm -rf build; CC=%s CXX=%s cmake -S . -B build -G Ninja -DCMAKE_PREFIX_PATH=\"$PREFIX\" "
           "-DMEASURE=ON %s && "
           "cmake --build build && ctest --test-dir build -j2 && cmake --build build --target report",
           compiler->cc, compiler->cxx, options);
}

static void expect_report_target_output(void)
{
    json_t *report = ppt_parse_json(ppt_read("build/profplug.json"));
    ppt_expect_calendar(report);
    PPT_EXPECT_EQ(ppt_calls(report, "days_in_year", "days_in_month"), 24);
    cr_expect(ppt_exists("build/profplug-html/index.html"));
}

static char *tests_that_ran(const char *line)
{
    return ppt_ok("profreport build --tests-at=%s", line);
}

Test(find_package, instruments_a_target_and_labels_each_test)
{
    ppt_copy_calendar();
    PPT_EACH_COMPILER (compiler) {
        build_and_report(compiler, "");
        expect_report_target_output();
        PPT_EXPECT_TEXT(tests_that_ran("calendar.c:5"), "leap\nyear\n");
        PPT_EXPECT_TEXT(tests_that_ran("calendar.c:10"), "year\n");
    }
}

Test(find_package, works_for_shared_libraries_and_with_lto)
{
    ppt_copy_calendar();
    build_and_report(ppt_any_compiler(), "-DBUILD_SHARED_LIBS=ON");
    expect_report_target_output();
    build_and_report(ppt_any_compiler(),
                     "-DCMAKE_BUILD_TYPE=Release -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON");
    expect_report_target_output();
}

Test(find_package, labels_tests_in_other_folders_and_keeps_their_arguments)
{
    ppt_write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\n"
                                "project(p C)\n"
                                "enable_testing()\n"
                                "find_package(profplug REQUIRED)\n"
                                "add_subdirectory(sub)\n"
                                "profplug_instrument(app unused LINES SKIP skipped \"a>b\")\n"
                                "profplug_add_report(report --json)\n");
    ppt_write(
        "sub/CMakeLists.txt",
        "add_executable(app app.c)\n"
        "target_link_libraries(app m)\n"
        "add_library(unused OBJECT unused.c)\n"
        "add_test(NAME \"odd name\" COMMAND app \"\" \"a;b\" [[${x}]] WORKING_DIRECTORY /)\n"
        "set_tests_properties(\"odd name\" PROPERTIES ENVIRONMENT OWN=1)\n"
        "file(WRITE ${CMAKE_BINARY_DIR}/late.cmake \"add_test(late ${CMAKE_CURRENT_BINARY_DIR}/app)\")\n"
        "set_property(DIRECTORY PROPERTY TEST_INCLUDE_FILES ${CMAKE_BINARY_DIR}/late.cmake)\n");
    ppt_write(
        "sub/app.c",
        "#include <profplug.h>\n#include <stdlib.h>\n#include <string.h>\n"
        "void skipped(void) {}\n"
        "int main(int argc, char **argv) {\n"
        "    if (argc == 1)\n"
        "        return 0;\n"
        "    return *argv[1] || strcmp(argv[2], \"a;b\") || strcmp(argv[3], \"${x}\") || !getenv(\"OWN\");\n"
        "}\n");
    ppt_write("sub/unused.c", "void unused(void) {}\n");
    build_and_report(ppt_any_compiler(), "");

    PPT_EXPECT_TEXT(tests_that_ran("sub/app.c:7"), "late\n");
    PPT_EXPECT_TEXT(tests_that_ran("sub/app.c:8"), "odd name\n");
    json_t *report = ppt_parse_json(ppt_read("build/profplug.json"));
    PPT_EXPECT_EQ(ppt_function_count(report, "sub/unused.c", "unused"), 0);
    PPT_EXPECT_EQ(ppt_function_count(report, "sub/app.c", "skipped"), PPT_NOT_COVERABLE);
}

/* One test for both routes, since each has to build all of profplug. */
Test(fetch_content, builds_a_clone_whose_installation_outlives_it)
{
    /* Uncommitted changes are under test too. */
    ppt_ok("mkdir origin && tar -C \"$SOURCE\" --exclude='./build*' --exclude=.git --exclude=node_modules -c "
           ". | "
           "tar -C origin -x && cd origin && git init -qb main && git add -A && " PPT_COMMIT);
    ppt_copy_calendar();
    build_and_report(ppt_any_compiler(), "-DPROFPLUG_URL=\"file://$PWD/origin\"");
    expect_report_target_output();

    ppt_ok("cmake --install build/_deps/profplug-build --prefix installed && rm -rf origin build");
    ppt_expect_calendar_with("installed", ppt_any_compiler()->cc);
}

Test(find_package, gives_the_runtime_to_whatever_takes_an_object_library)
{
    ppt_write("part.c", "int part(void) { return 0; }\n");
    ppt_write("main.c", "int part(void);\nint main(void) { return part(); }\n");
    ppt_write("users/CMakeLists.txt", "add_library(archive STATIC $<TARGET_OBJECTS:my::part>)\n"
                                      "add_library(bundle INTERFACE)\n"
                                      "target_sources(bundle INTERFACE $<TARGET_OBJECTS:part>)\n"
                                      "foreach(way IN ITEMS archive bundle $<TARGET_OBJECTS:part>)\n"
                                      "  string(MAKE_C_IDENTIFIER app_${way} app)\n"
                                      "  add_executable(${app} ../main.c)\n"
                                      "  target_link_libraries(${app} ${way})\n"
                                      "endforeach()\n");
    ppt_write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\n"
                                "project(a C)\n"
                                "find_package(profplug REQUIRED)\n"
                                "add_library(part OBJECT part.c)\n"
                                "add_library(my::part ALIAS part)\n"
                                "add_subdirectory(users)\n"
                                "profplug_instrument(part POLICY auto)\n");
    ppt_ok("CC=%s cmake -B build -G Ninja && cmake --build build && for app in build/users/app_*; do $app || "
           "exit; done",
           ppt_any_compiler()->cc);
    PPT_EXPECT_EQ(ppt_entries(ppt_report("profplug-data"), "part"), 3);
}
