/* The scratch folder, files, commands and expectations. */
#include "configuration.h"
#include "tests/support/format.h"
#include "tests/support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Only a hang should reach this, however loaded the machine is. */
#define TIME_LIMIT "600"

static char *scratch;
static pid_t scratch_owner;

static void remove_scratch(void)
{
    if (getpid() != scratch_owner)
        return;
    if (g_getenv("PPT_KEEP")) {
        fprintf(stderr, "kept %s\n", scratch);
        return;
    }
    char *argv[] = {"sh", "-c", "chmod -R u+rwX \"$0\"; rm -rf \"$0\"", scratch, NULL};
    g_spawn_sync("/", argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL);
}

/* Runs before main, so that a test's own setenv calls stand. */
__attribute__((constructor)) static void forget_outer_settings(void)
{
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (g_str_has_prefix(*name, "PROFPLUG_") || g_str_has_prefix(*name, "GITHUB_") ||
            g_str_has_prefix(*name, "GIT_"))
            g_unsetenv(*name);
}

const char *ppt_scratch(void)
{
    if (scratch)
        return scratch;

    g_autoptr(GError) error = NULL;
    g_autofree char *made = g_dir_make_tmp("profplug-test-XXXXXX", &error);
    cr_assert_not_null(made, "%s", error->message);
    cr_assert_eq(chdir(made), 0);
    g_unsetenv("PWD");
    scratch = g_get_current_dir();
    scratch_owner = getpid();
    atexit(remove_scratch);

    g_setenv("PREFIX", PPT_PREFIX, TRUE);
    g_setenv("SOURCE", PPT_SOURCE, TRUE);
    g_setenv("PATH", ppt_format("%s/bin:%s", PPT_PREFIX, g_getenv("PATH")), TRUE);
    g_setenv("LC_ALL", "C.UTF-8", TRUE);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    return scratch;
}

const char *ppt_prefix(void)
{
    return PPT_PREFIX;
}

const char *ppt_source(void)
{
    return PPT_SOURCE;
}

char *ppt_format(const char *format, ...)
{
    return PPT_FORMATTED(format);
}

void ppt_write(const char *path, const char *text)
{
    ppt_scratch();
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0777);
    FILE *file = fopen(path, "w");
    cr_assert(file && fputs(text, file) >= 0 && fclose(file) == 0, "cannot write %s", path);
}

char *ppt_read(const char *path)
{
    ppt_scratch();
    char *text = NULL;
    g_autoptr(GError) error = NULL;
    cr_assert(g_file_get_contents(path, &text, NULL, &error), "%s", error->message);
    return text;
}

bool ppt_exists(const char *path)
{
    ppt_scratch();
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

struct ppt_result ppt_run(const char *format, ...)
{
    g_autofree char *command = PPT_FORMATTED(format);
    ppt_scratch();
    char *argv[] = {"timeout", "--signal=KILL", TIME_LIMIT, "bash", "-c", command, NULL};
    struct ppt_result result = {0};
    int status = 0;
    g_autoptr(GError) error = NULL;
    cr_assert(g_spawn_sync(NULL, argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &result.out, &result.err,
                           &status, &error),
              "%s: %s", command, error->message);
    result.status = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
    return result;
}

/* Criterion drops a message that is too long or is not UTF-8, and the cause is usually at the end. */
static char *excerpt(const char *text)
{
    const size_t limit = 4000;
    size_t length = text ? strlen(text) : 0;
    return text ? g_utf8_make_valid(text + (length > limit ? length - limit : 0), -1) : "(null)";
}

char *ppt_ok(const char *format, ...)
{
    g_autofree char *command = PPT_FORMATTED(format);
    struct ppt_result result = ppt_run("%s", command);
    cr_assert_eq(result.status, 0, "%s`%s` exited with %d:\n%s%s", ppt_last_build(), excerpt(command),
                 result.status, excerpt(result.out), excerpt(result.err));
    return result.out;
}

void ppt_expect_eq(long long actual, long long expected, const char *what, const char *file, int line)
{
    cr_expect_eq(actual, expected, "%s:%d: %s%s is %lld, not %lld", file, line, ppt_last_build(), what,
                 actual, expected);
}

void ppt_expect_text(const char *actual, const char *expected, const char *what, const char *file, int line)
{
    cr_expect_eq(g_strcmp0(actual, expected), 0, "%s:%d: %s%s is \"%s\", not \"%s\"", file, line,
                 ppt_last_build(), what, excerpt(actual), excerpt(expected));
}

void ppt_expect_part(const char *text, const char *part, bool wanted, const char *file, int line)
{
    cr_expect(text && (strstr(text, part) != NULL) == wanted, "%s:%d: %s\"%s\" is %s:\n%s", file, line,
              ppt_last_build(), excerpt(part), wanted ? "missing from" : "unexpected in", excerpt(text));
}
