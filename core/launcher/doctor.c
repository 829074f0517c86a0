#include "core/launcher/doctor.h"

#include "core/launcher/command.h"
#include "core/launcher/compilers.h"
#include "core/launcher/samples.h"

#include <ftw.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns NULL if the command succeeded, or else the first line of its complaint. */
static char *run(const char *folder, const char *const *command, char **output)
{
    g_auto(GStrv) environment = g_environ_unsetenv(g_get_environ(), "PROFPLUG_DIR");
    g_autofree char *discarded = NULL;
    g_autofree char *complaint = NULL;
    g_autoptr(GError) error = NULL;
    int status = 0;
    if (g_spawn_sync(folder, (char **)command, environment, G_SPAWN_SEARCH_PATH, NULL, NULL,
                     output ? output : &discarded, &complaint, &status, &error) &&
        g_spawn_check_exit_status(status, &error))
        return NULL;
    return complaint && *complaint ? g_strndup(complaint, strcspn(complaint, "\n"))
                                   : g_strdup(error->message);
}

/* What to install so that the compiler gets a back end, or NULL if it has one or cannot be asked. */
static char *cure_for(const char *prefix, const char *compiler)
{
    g_autofree char *banner = NULL;
    g_autofree char *version = NULL;
    g_free(run(NULL, (const char *[]){compiler, "--version", NULL}, &banner));
    g_free(run(NULL, (const char *[]){compiler, "-dumpfullversion", "-dumpversion", NULL}, &version));
    unsigned long major = version ? strtoul(g_strstrip(version), NULL, 10) : 0;
    if (!banner || !major)
        return NULL;

    bool clang = strstr(banner, "clang") != NULL;
    g_autofree char *backend = clang ? g_strdup_printf("%s/lib/profplug/clang-%lu.so", prefix, major)
                                     : g_strdup_printf("%s/lib/profplug/gcc-%s.so", prefix, version);
    if (g_file_test(backend, G_FILE_TEST_EXISTS))
        return NULL;
    if (major < (clang ? PP_OLDEST_CLANG : PP_OLDEST_GCC))
        return g_strdup_printf("too old: install GCC %d or Clang %d, or later", PP_OLDEST_GCC,
                               PP_OLDEST_CLANG);
    g_autofree char *packages = clang ? g_strdup_printf("llvm-%lu-dev and libclang-%lu-dev", major, major)
                                      : g_strdup_printf("gcc-%lu-plugin-dev", major);
    return g_strdup_printf("no back end: install %s (Debian's names), then build profplug again", packages);
}

/* Returns NULL if the sample's report is right, or else what went wrong. */
static char *try_compiler(const char *prefix, const char *compiler, const char *folder)
{
    const struct pp_sample *sample = pp_sample_for(compiler);
    g_autofree char *source = g_build_filename(folder, sample->file, NULL);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = pp_sample_text(sample);
    if (!g_file_set_contents(source, text, -1, &error))
        return g_strdup(error->message);

    g_auto(GStrv) build = pp_launcher_command(prefix, (const char *[]){"auto", "lines", NULL},
                                              (const char *[]){compiler, "-O2", source, "-o", "sample", NULL},
                                              &(struct pp_launcher_advice){0});
    g_autofree char *profreport = g_build_filename(prefix, "bin", "profreport", NULL);
    const struct {
        const char *failure;
        const char *const *command;
    } steps[] = {
        {"does not build", (const char *const *)build},
        {"its program fails", (const char *[]){"./sample", NULL}},
        {"its data gives no report", (const char *[]){profreport, "--json=-", NULL}},
    };
    g_autofree char *output = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        g_clear_pointer(&output, g_free);
        g_autofree char *complaint = run(folder, steps[i].command, &output);
        char *cure = complaint && i == 0 ? cure_for(prefix, compiler) : NULL;
        if (complaint)
            return cure ? cure : g_strdup_printf("%s: %s", steps[i].failure, complaint);
    }
    return pp_sample_fault(sample, output);
}

static int remove_entry(const char *path, const struct stat *status G_GNUC_UNUSED, int kind G_GNUC_UNUSED,
                        struct FTW *walk G_GNUC_UNUSED)
{
    return remove(path);
}

/* The other names lead to the same compilers. */
static char **compilers_on_path(void)
{
    g_auto(GStrv) all = pp_compilers_on_path();
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (char **name = all; *name; name++)
        if (!strstr(*name, "linux") && **name != 'f')
            g_strv_builder_add(names, *name);
    return g_strv_builder_end(names);
}

/* The dynamic loader, not the compiler, finds a plugin that is named without a folder. */
static void say_how_to_name_the_plugin(const char *prefix, const char *compiler)
{
    g_autofree char *complaint = run(
        NULL, (const char *[]){compiler, "-fplugin=profplug.so", "-fsyntax-only", "-xc", "/dev/null", NULL},
        NULL);
    if (complaint)
        printf(
            "\nWithout the launcher, write -fplugin=%s/lib/profplug.so: the bare name is not found here.\n",
            prefix);
    else
        printf("\nThe bare name in -fplugin=profplug.so is found here.\n");
}

gboolean pp_doctor(const char *prefix, const char *const *compilers, GError **error)
{
    g_auto(GStrv) names = *compilers ? g_strdupv((char **)compilers) : compilers_on_path();
    printf("profplug %s in %s\n\n", PP_VERSION, prefix);
    if (!*names)
        printf("There is no compiler on PATH: install gcc or clang.\n");

    g_autofree char *working = NULL;
    bool all_work = true;
    for (char **name = names; *name; name++) {
        g_autofree char *folder = g_dir_make_tmp("profplug-doctor-XXXXXX", error);
        if (!folder)
            return FALSE;
        g_autofree char *compiler =
            strchr(*name, '/') ? g_canonicalize_filename(*name, NULL) : g_strdup(*name);
        g_autofree char *fault = try_compiler(prefix, compiler, folder);
        nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
        printf("%-14s %s\n", *name, fault ? fault : "works");
        fflush(stdout);
        all_work &= !fault;
        if (!fault && !working)
            working = g_steal_pointer(&compiler);
    }
    if (working)
        say_how_to_name_the_plugin(prefix, working);
    return *compilers ? all_work : working != NULL;
}
