#include "tests/html/sample.h"

void ppt_build_sample(const char *keys)
{
    ppt_ok("cp -r \"$SOURCE\"/tests/html/programs/src .");
    ppt_build(ppt_any_compiler(), "-O1", keys, "-g src/main.c src/parity/parity.c -o app");
}

void ppt_run_hostile_sample(void)
{
    const char *folder = "..<b onclick=\"x\">'&\xff";
    char *path = ppt_format("%s/-->index.html#?%%41\x1b.c", folder);
    char *literal = g_strescape(PPT_HOSTILE, NULL);
    ppt_write(path,
              ppt_format("#include <profplug.h>\n"
                         "#include <stdlib.h>\n"
                         "#include <string.h>\n"
                         "/* %s */\n"
                         "int main(int argc, char **argv)\n"
                         "{\n"
                         "    PROFPLUG_SCC(\"%s\");\n"
                         "    void *volatile block = malloc(64);\n"
                         "    if (strcmp(argv[argc - 1], \"</td></table><script>alert(2)</script>\") == 0)\n"
                         "        free(block);\n"
                         "}\n",
                         PPT_HOSTILE, literal));
    char *program = g_shell_quote("./<i>\"app\\\xff(");
    ppt_build(ppt_any_compiler(), "-O0", "auto lines trace",
              ppt_format("-w %s -o %s", g_shell_quote(path), program));
    ppt_ok("PROFPLUG_HEAP=1 PROFPLUG_TRACE=1 PROFPLUG_TEST=%s %s", g_shell_quote(PPT_HOSTILE), program);
}

char *ppt_node(const char *script, const char *arguments)
{
    return ppt_ok("\"$SOURCE\"/scripts/install-node-packages >&2 && node \"$SOURCE\"/tests/html/%s %s",
                  script, arguments);
}
