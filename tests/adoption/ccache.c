#include "tests/adoption/calendar.h"

/* Builds and tests the example in a new folder, and returns how many of its three objects came from the
 * cache. */
static long long hits_in(const char *folder, const char *cc)
{
    g_setenv("CCACHE_DIR", ppt_format("%s/cache", ppt_scratch()), TRUE);
    ppt_ok("ccache --zero-stats && mkdir %1$s && make -C %1$s -f ../Makefile VPATH=\"$PWD\" CC=\"%2$s\"",
           folder, cc);
    return g_ascii_strtoll(
        ppt_ok("ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit/ { n += $2 } END { print n }'"),
        NULL, 10);
}

Test(ccache, hits_across_build_folders)
{
    ppt_copy_calendar();
    PPT_EACH_COMPILER (compiler) {
        const char *cc = ppt_format("profplug ccache %s", compiler->cc);
        PPT_EXPECT_EQ(hits_in("first", cc), 0);
        PPT_EXPECT_EQ(hits_in("second", cc), 3);
        ppt_ok("rm -r first");
        ppt_expect_calendar(ppt_report("second"));
        ppt_ok("rm -r second");
    }
}

Test(ccache, an_edit_to_a_comment_does_not_leave_stale_data)
{
    ppt_copy_calendar();
    PPT_EACH_COMPILER (compiler) {
        const char *cc = ppt_format("profplug ccache %s", compiler->cc);
        hits_in("first", cc);
        ppt_ok("sed -i 's|return days;|& /* edited */|' calendar.c");
        PPT_EXPECT_EQ(hits_in("second", cc), 2);
        ppt_expect_calendar(ppt_report("second"));
        ppt_ok("rm -r first second");
    }
}

/* The project's own rules build the loader here, around a back end that is quick to change. */
Test(ccache, the_loader_changes_with_each_back_end)
{
    ppt_write("CMakeLists.txt", "cmake_minimum_required(VERSION 3.21)\n"
                                "project(p C)\n"
                                "add_compile_definitions(_GNU_SOURCE PP_VERSION=\"0\")\n"
                                "include_directories(.)\n"
                                "set(PP_PREFIX ${PROJECT_BINARY_DIR})\n"
                                "set(PP_BACKENDS gcc-0)\n"
                                "set(PP_gcc-0_FAMILY gcc)\n"
                                "function(pp_add_gcc_backend target)\n"
                                "  add_library(${target} MODULE backend.c)\n"
                                "endfunction()\n"
                                "include($ENV{SOURCE}/cmake/Plugin.cmake)\n");
    ppt_write("backend.c", "int version = 1;\n");
    ppt_ok("ln -s \"$SOURCE/core\" core && cmake -S . -B build -G Ninja && ninja -C build && cp "
           "build/profplug.so before.so");
    ppt_write("backend.c", "int version = 2;\n");
    ppt_ok("ninja -C build");
    PPT_EXPECT_EQ(ppt_run("cmp build/profplug.so before.so").status, 1);
}

Test(ccache, misses_once_the_loader_has_changed)
{
    ppt_copy_calendar();
    ppt_ok("mkdir copy && cp -a \"$PREFIX\"/{bin,lib} copy");
    PPT_EACH_COMPILER (compiler) {
        const char *cc = ppt_format("$PWD/copy/bin/profplug ccache %s", compiler->cc);
        hits_in("first", cc);
        PPT_EXPECT_EQ(hits_in("second", cc), 3);
        ppt_ok("echo >>copy/lib/profplug.so");
        PPT_EXPECT_EQ(hits_in("third", cc), 0);
        ppt_ok("rm -r first second third");
    }
}
