#include "core/launcher/run.h"

#include "core/format/data_format.h"
#include "core/launcher/ccache.h"
#include "core/launcher/compilers.h"
#include "core/launcher/journal.h"

#include <errno.h>
#include <fts.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIGNALLED = 128 };

/* The environment */

/* The installed links have names that this PATH may lack, so that configure would choose a compiler that is
 * not there, and lack some that it has. Build systems remember a compiler's path, so the folder must stay. */
static char *make_links(const char *prefix)
{
    g_autofree char *launcher = g_build_filename(prefix, "bin", "profplug", NULL);
    g_auto(GStrv) names = pp_compilers_on_path();
    g_autofree char *listed = g_strjoinv("/", names);
    g_autofree char *identity = g_strconcat(launcher, "/", listed, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1);
    g_autofree char *folder = g_strdup_printf("%s/profplug/%.16s", g_get_user_cache_dir(), digest);

    bool made = g_path_is_absolute(folder) && g_mkdir_with_parents(folder, 0700) == 0;
    for (char **name = names; made && *name; name++) {
        g_autofree char *link = g_build_filename(folder, *name, NULL);
        made = symlink(launcher, link) == 0 || errno == EEXIST;
    }
    return made ? g_steal_pointer(&folder) : g_build_filename(prefix, "lib", "profplug", "bin", NULL);
}

/* A variable that names a compiler by its path would pass the links by. */
static void redirect(const char *variable, const char *links)
{
    const char *value = g_getenv(variable);
    if (!value || !g_path_is_absolute(value))
        return;
    g_autofree char *name = g_path_get_basename(value);
    g_autofree char *link = g_build_filename(links, name, NULL);
    g_autofree char *named = realpath(value, NULL);
    g_autofree char *found = pp_real_compiler(name);
    if (named && g_strcmp0(named, found) == 0 && g_file_test(link, G_FILE_TEST_EXISTS))
        g_setenv(variable, link, TRUE);
}

/* The last dir= among the keys, unless the variable is set. */
static char *data_folder(const char *const *keys)
{
    const char *folder = PP_DATA_FOLDER;
    for (; *keys; keys++)
        if (g_str_has_prefix(*keys, "dir="))
            folder = *keys + strlen("dir=");
    const char *variable = g_getenv("PROFPLUG_DIR");
    return g_canonicalize_filename(variable && *variable ? variable : folder, NULL);
}

static void add_key(GString *text, const char *key)
{
    g_autofree char *quoted = g_shell_quote(key);
    g_string_append_printf(text, "%s%s", text->len ? " " : "", quoted);
}

/* The folder is built into the programs too, for tests that clear their environment. */
static void prepare_environment(const char *prefix, const char *const *keys, const char *folder)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autofree char *built_in = g_strconcat("dir=", folder, NULL);
    for (; *keys; keys++)
        add_key(text, *keys);
    add_key(text, built_in);
    g_setenv("PROFPLUG_KEYS", text->str, TRUE);
    g_setenv("PROFPLUG_DIR", folder, TRUE);
    pp_ccache_see_keys(text->str);

    g_autofree char *links = make_links(prefix);
    g_autofree char *path =
        g_strjoin(":", links, g_getenv("PATH") ? g_getenv("PATH") : "/usr/bin:/bin", NULL);
    g_setenv("PATH", path, TRUE);
    redirect("CC", links);
    redirect("CXX", links);
    redirect("FC", links);
}

/* The command */

static GPid child;

/* A terminal signals the whole group, and so has reached the command already. */
static void pass_on(int number, siginfo_t *information, void *context G_GNUC_UNUSED)
{
    if (information->si_code != SI_KERNEL)
        kill(child, number);
}

static void restore_mask(void *mask)
{
    sigprocmask(SIG_SETMASK, mask, NULL);
}

/* A signal that comes as the command starts waits until it can be passed on. */
static bool run_command(const char *const *command, int *status, GError **error)
{
    static const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    /* An outer make passes its job server as open descriptors. */
    const GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_CHILD_INHERITS_STDIN |
                              G_SPAWN_LEAVE_DESCRIPTORS_OPEN;
    sigset_t all, mask;
    signal(SIGCHLD, SIG_DFL);
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &mask);
    if (!g_spawn_async(NULL, (char **)command, NULL, flags, restore_mask, &mask, &child, error)) {
        restore_mask(&mask);
        return false;
    }

    const struct sigaction action = {.sa_sigaction = pass_on, .sa_flags = SA_SIGINFO | SA_RESTART};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        sigaction(signals[i], &action, NULL);
    restore_mask(&mask);
    waitpid(child, status, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        signal(signals[i], SIG_DFL);
    return true;
}

/* The verdict */

/* Every run makes or renames a file. 0 if there is none. */
static guint64 fingerprint(const char *folder)
{
    guint64 sum = 0;
    FTS *walk = fts_open((char *[]){(char *)folder, NULL}, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
    for (const FTSENT *entry; walk && (entry = fts_read(walk));)
        if (entry->fts_info == FTS_F)
            sum += g_str_hash(entry->fts_path) + (guint64)entry->fts_statp->st_ctim.tv_sec * 1000000000 +
                   (guint64)entry->fts_statp->st_ctim.tv_nsec;
    if (walk)
        fts_close(walk);
    return sum;
}

static void tell(const struct pp_journal *journal, bool ran, const char *folder)
{
    const char *plural = journal->compiled == 1 ? "" : "s";
    if (journal->plain)
        fprintf(stderr,
                "profplug: warning: the build linked %s%s from an earlier build without profplug, and that "
                "code is not measured. Clean the build, and run this again.\n",
                journal->first_plain, journal->plain > 1 ? " and other files" : "");
    if (!journal->compiled && !ran)
        fputs(
            "profplug: warning: nothing was compiled, and no measured program ran. If the project is built "
            "already, clean it first. CMake and Meson remember the compiler's path, so configure a new build "
            "folder under `profplug run` too.\n",
            stderr);
    else if (!ran)
        fprintf(
            stderr,
            "profplug: warning: compiled %u file%s, but nothing ran that was measured. Run the tests under "
            "`profplug run` too.\n",
            journal->compiled, plural);
    else if (!journal->compiled)
        fprintf(stderr,
                "profplug: nothing was compiled; programs that were built earlier counted into %s. To change "
                "what is measured, clean the build.\n",
                folder);
    else
        fprintf(stderr, "profplug: compiled %u file%s; the counts are in %s\n", journal->compiled, plural,
                folder);
}

int pp_run(const char *prefix, const char *const *keys, const char *const *command, GError **error)
{
    g_autofree char *folder = data_folder(keys);
    const guint64 before = fingerprint(folder);
    int status = 0;

    prepare_environment(prefix, keys, folder);
    if (!pp_journal_begin(error))
        return -1;
    const bool started = run_command(command, &status, error);
    struct pp_journal journal = pp_journal_end();
    const guint64 after = fingerprint(folder);
    if (started)
        tell(&journal, after && after != before, folder);
    g_free(journal.first_plain);

    /* A shell leaves its loop only if the program itself died of the interrupt. */
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGINT)
        raise(SIGINT);
    return !started ? -1 : WIFSIGNALED(status) ? SIGNALLED + WTERMSIG(status) : WEXITSTATUS(status);
}
