/* Builds and runs a case under each compiler and level. */
#include "tests/case_runner/case.h"

static void build(const struct ppt_case *sample, const struct ppt_compiler *compiler, const char *level)
{
    const char *keys = ppt_case_setting(sample, "PLUGIN", "auto-all lines");
    const char *flags =
        ppt_format("%s %s -lm", ppt_case_setting(sample, "FLAGS", ""), ppt_target_flags(compiler));
    GString *sources = g_string_new(NULL);
    for (unsigned i = 0; i < sample->files->len; i++) {
        const char *name = sample->files->pdata[i];
        const char *path = g_shell_quote(g_build_filename(sample->folder, name, NULL));
        if (!g_regex_match_simple("\\.(c|cpp|f90)$", name, 0, 0))
            continue;
        if (sample->is_folder && g_str_has_prefix(name, "lib"))
            ppt_build(
                compiler, level, keys,
                ppt_format("-shared -fPIC %s %s -o %.*s.so", path, flags, (int)strcspn(name, "."), name));
        else
            g_string_append_printf(sources, "%s ", path);
    }
    ppt_build(compiler, level, keys, ppt_format("%s%s -o program", sources->str, flags));
}

static json_t *run(const struct ppt_case *sample, GString *faults)
{
    struct ppt_result result =
        ppt_run("rm -rf profplug-data; %s exec $PPT_EMULATOR ./program", ppt_case_setting(sample, "ENV", ""));
    const char *status = ppt_case_setting(sample, "EXIT", "0");
    if (result.status != g_ascii_strtoll(status, NULL, 10))
        g_string_append_printf(faults, "the exit status is %d, not %s\n", result.status, status);
    /* An emulator announces a fatal signal, as a shell would. */
    if (g_str_has_prefix(result.err, "qemu: uncaught target signal"))
        result.err = "";
    if (*result.out || *result.err)
        g_string_append_printf(faults, "the program printed: %.200s%.200s\n", result.out, result.err);
    return ppt_report(ppt_format("--root=%s profplug-data", g_shell_quote(sample->folder)));
}

/* For scripts/test-targets to compare. The cases of the other folders have counts that chance decides. */
static void keep_figures(const char *path, const struct ppt_compiler *compiler, const char *level,
                         json_t *report)
{
    const char *folder = g_path_get_basename(g_path_get_dirname(path));

    if (g_getenv("PPT_FIGURES") && (g_str_equal(folder, "coverage") || g_str_equal(folder, "language")))
        json_dump_file(ppt_json(report, "coverage.files"),
                       ppt_format("%s/%s-%s-%s%s", g_getenv("PPT_FIGURES"), folder, g_path_get_basename(path),
                                  compiler->family == PPT_GCC ? "gcc" : "clang", level),
                       JSON_INDENT(1));
}

char *ppt_case_faults(const char *path)
{
    struct ppt_case sample = ppt_case_read(path);
    GString *all_faults = g_string_new(NULL);
    const char *first_lines = NULL;
    PPT_EACH_BUILD (compiler, level) {
        if (!g_str_has_prefix(compiler->name, ppt_case_setting(&sample, "ONLY", "")))
            continue;
        GString *faults = g_string_new(NULL);
        build(&sample, compiler, level);
        json_t *report = run(&sample, faults);
        keep_figures(path, compiler, level, report);
        ppt_case_check_coverage(&sample, report, faults);
        ppt_case_check_figures(&sample, report, faults);

        const char *lines = ppt_case_coverable_lines(report);
        first_lines = first_lines ? first_lines : lines;
        if (!g_str_equal(lines, first_lines))
            g_string_append_printf(faults, "the coverable lines are %s\nbut the first build's were %s\n",
                                   lines, first_lines);
        if (faults->len)
            g_string_append_printf(all_faults, "%s\n%s", ppt_last_build(), faults->str);
    }
    if (!first_lines)
        PPT_SKIP("this build has no back end for %s", ppt_case_setting(&sample, "ONLY", ""));
    return all_faults->str;
}
