/* The loader in hosts that no back end serves. Like Clang, each only opens the file and goes on. */
#include "tests/support/support.h"

static struct ppt_result load_into(const char *functions, const char *flags)
{
    ppt_write(
        "host.c",
        ppt_format("#include <dlfcn.h>\n"
                   "%s\n"
                   "int main(int count, char **words) { return dlopen(words[1], RTLD_LAZY) ? 0 : 9; }\n",
                   functions));
    ppt_ok("%s host.c %s -o odd-clang", ppt_any_compiler()->cc, flags);
    return ppt_run("./odd-clang \"$PREFIX/lib/profplug.so\"");
}

#define CLANG "void _ZN5clang22getClangFullCPPVersionB5cxx11Ev(void) {}\n"
#define VERSION "void LLVMGetVersion(unsigned *major, unsigned *minor, unsigned *patch) { *major = 99; }\n"

Test(loader, names_a_clang_that_exports_nothing)
{
    struct ppt_result result = load_into(CLANG VERSION, "");
    PPT_EXPECT_EQ(result.status, 1);
    PPT_EXPECT_HAS(result.err, "/odd-clang, which offers plugins none of its functions");
}

Test(loader, names_a_clang_without_a_version)
{
    struct ppt_result result = load_into(CLANG, "-rdynamic");
    PPT_EXPECT_EQ(result.status, 1);
    PPT_EXPECT_HAS(result.err, "/odd-clang, which does not tell its version");
}

Test(loader, names_a_version_without_a_back_end)
{
    struct ppt_result result = load_into(CLANG VERSION, "-rdynamic");
    PPT_EXPECT_EQ(result.status, 1);
    PPT_EXPECT_HAS(result.err, "no back end for this compiler, clang-99");
}
