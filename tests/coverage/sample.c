#include "tests/coverage/sample.h"

void sample_write(void)
{
    ppt_write("src/calc.c", "int sign(int n)\n"
                            "{\n"
                            "    if (n < 0)\n"
                            "        return -1;\n"
                            "    if (n > 0 && n < 100)\n"
                            "        return 1;\n"
                            "    return 0;\n"
                            "}\n"
                            "int unused(int n)\n"
                            "{\n"
                            "    n++;\n"
                            "    return n;\n"
                            "}\n");
    ppt_write("main.c", "#include <stdlib.h>\n"
                        "int sign(int n);\n"
                        "int main(int argc, char **argv)\n"
                        "{\n"
                        "    for (int i = 1; i < argc; i++)\n"
                        "        sign(atoi(argv[i]));\n"
                        "    return 0;\n"
                        "}\n");
}

void sample_build(const char *keys)
{
    ppt_build(ppt_any_compiler(), "-O0", keys, "main.c src/calc.c -o app");
}

void sample_measure(const char *keys)
{
    sample_write();
    sample_build(keys);
    ppt_ok("./app 5 0");
}

void sample_commit(void)
{
    ppt_ok("git init -q -b main && git config user.name test && git config user.email test@example.org && "
           "git add '*.c' && git commit -qm base");
}

char *ratio(json_t *report, const char *metric)
{
    return ppt_format("%.0f/%.0f", ppt_number(report, ppt_format("coverage.%s.hit", metric)),
                      ppt_number(report, ppt_format("coverage.%s.total", metric)));
}

char *expect_status(int status, const char *arguments)
{
    struct ppt_result result = ppt_run("profreport %s", arguments);
    cr_expect_eq(result.status, status, "profreport %s exited with %d, not %d: %s", arguments, result.status,
                 status, result.err);
    return result.err;
}
