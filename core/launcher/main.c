/* profplug: runs a compiler with the plugin, its header and its runtime. */
#include "core/cli/cli.h"
#include "core/launcher/ccache.h"
#include "core/launcher/command.h"
#include "core/launcher/compilers.h"
#include "core/launcher/doctor.h"
#include "core/launcher/run.h"
#include "core/unit/options.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The last two are the shell's, so that a build tool's log reads as it would without the launcher. */
enum { STATUS_UNHEALTHY = 1, STATUS_ERROR = 2, STATUS_CANNOT_RUN = 126, STATUS_NOT_FOUND = 127 };

static const struct pp_cli_item examples[] = {
    {"profplug run -- make check", "Measure a project and its tests, with no change to the build."},
    {"profplug gcc -O2 app.c -o app", "Profile and cover a program."},
    {"make CC=\"profplug --auto-top --lines gcc\"", "Measure what one compiler builds."},
    {"profplug --lines --exclude='*/vendor/*' clang++ -c parser.cpp", "Only coverage, of your own code."},
    {"profplug doctor", "Find out which compilers work."},
    {0},
};

static const struct pp_cli_item statuses[] = {
    {"the command's", "The compiler, or the command of run, was started."},
    {"1", "doctor: a compiler that was named does not work, or none on PATH does."},
    {"2", "The options are wrong, or a static link leaves out the C library."},
    {"126, 127", "The compiler or the command cannot be run, or was not found."},
    {0},
};

static struct pp_cli_option option_for(const struct pp_option_key *key, GStringChunk *texts)
{
    /* The help says by itself which options are repeatable. */
    const char *note = strstr(key->help, "; repeatable");
    int length = (int)(note ? (size_t)(note - key->help) : strlen(key->help));
    g_autofree char *help =
        g_strdup_printf("%c%.*s.%s", g_ascii_toupper(*key->help), length - 1, key->help + 1,
                        key->flags == PP_MANUAL ? " With no compiler, print the manual page, in roff." : "");
    struct pp_cli_option option = {
        .kind = PP_CLI_FLAG, .name = key->name, .help = g_string_chunk_insert(texts, help)};

    const char *equals = strchr(key->value, '=');
    if (equals) {
        option.kind = *key->value == '[' ? PP_CLI_OPTIONAL : note ? PP_CLI_LIST : PP_CLI_TEXT;
        option.argument = g_string_chunk_insert_len(texts, equals + 1, (gssize)strcspn(equals + 1, "]"));
    }
    return option;
}

static GArray *make_options(GStringChunk *texts)
{
    static const struct pp_cli_option heading = {.kind = PP_CLI_HEADING, .help = "What to measure"};
    static const struct pp_cli_option standard[] = {PP_CLI_STANDARD_OPTIONS};
    GArray *options = g_array_append_vals(g_array_new(TRUE, TRUE, sizeof heading), &heading, 1);
    for (const struct pp_option_key *key = pp_option_keys; key->name; key++) {
        struct pp_cli_option option = option_for(key, texts);
        g_array_append_val(options, option);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(standard); i++)
        if (g_strcmp0(standard[i].name, "manual") != 0)
            g_array_append_val(options, standard[i]);
    return options;
}

static char **given_keys(const struct pp_cli *cli)
{
    GPtrArray *keys = g_ptr_array_new();
    for (const struct pp_option_key *key = pp_option_keys; key->name; key++)
        for (const char *const *value = pp_cli_list(cli, key->name); *value; value++)
            g_ptr_array_add(keys, g_strconcat(key->name, **value ? "=" : "", *value, NULL));
    g_ptr_array_add(keys, NULL);
    return (char **)g_ptr_array_free(keys, FALSE);
}

/* The plugin would say the same, but a configure script would hide it in a log. */
static char *fault_in(char **keys)
{
    struct pp_options options = {0};
    char *fault = NULL;
    for (; *keys && !fault; keys++)
        fault = pp_options_add(&options, *keys);
    pp_options_clear(&options);
    return fault;
}

/* The installation may have been moved, and the launcher may be reached through a link. */
static char *find_prefix(GError **error)
{
    g_autofree char *launcher = g_file_read_link("/proc/self/exe", error);
    return launcher ? g_canonicalize_filename("../..", launcher) : NULL;
}

static int fail(const char *message)
{
    fprintf(stderr, "profplug: %s\n", message);
    return STATUS_ERROR;
}

static int launch(const char *prefix, char **keys, const char *const *operands)
{
    struct pp_launcher_advice advice = {0};
    g_auto(GStrv) command = pp_launcher_command(prefix, (const char *const *)keys, operands, &advice);
    if (advice.error)
        return fail(advice.error);
    if (advice.warning)
        fprintf(stderr, "profplug: warning: %s\n", advice.warning);
    pp_ccache_see_every_edit();
    execvp(command[0], command);
    int cause = errno;
    fprintf(stderr,
            "profplug: cannot run %s: %s. The compiler comes after profplug's options, as in `profplug "
            "--lines gcc -c a.c`.\n",
            command[0], g_strerror(cause));
    return cause == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN;
}

/* Words as a shell splits them, with or without their dashes. */
static char **read_keys(const char *text, GError **error)
{
    char **keys = NULL;
    if (!text[strspn(text, " \t\n")])
        return g_new0(char *, 1);
    if (!g_shell_parse_argv(text, NULL, &keys, error))
        return NULL;
    for (char **key = keys; *key; key++)
        if (g_str_has_prefix(*key, "--"))
            memmove(*key, *key + 2, strlen(*key) - 1);
    return keys;
}

static bool loads_plugin(char *const *arguments)
{
    for (; *arguments; arguments++)
        if (g_str_has_prefix(*arguments, "-fplugin=") && g_str_has_suffix(*arguments, "profplug.so"))
            return true;
    return false;
}

/* The launcher was started under a compiler's name. */
static int serve_as_link(const char *name, char **argv)
{
    const char *text = g_getenv("PROFPLUG_KEYS") ? g_getenv("PROFPLUG_KEYS") : "";
    g_autoptr(GError) error = NULL;
    g_autofree char *prefix = find_prefix(&error);
    if (!prefix)
        return fail(error->message);
    g_auto(GStrv) keys = read_keys(text, &error);
    g_autofree char *fault = keys ? fault_in(keys) : g_strdup(error->message);
    if (fault) {
        fprintf(stderr, "profplug: PROFPLUG_KEYS: %s\n", fault);
        return STATUS_ERROR;
    }
    g_autofree char *compiler = pp_next_compiler(name);
    if (!compiler) {
        fprintf(stderr, "profplug: %s is a link to profplug, and PATH has no other %s\n", argv[0], name);
        return STATUS_NOT_FOUND;
    }

    /* A wrapper that comes next would search PATH, and find this link again. */
    g_autofree char *path = pp_path_without_links(name);
    g_setenv("PATH", path, TRUE);
    argv[0] = compiler;
    g_auto(GStrv) command = pp_ccache_reveal_link(prefix, text, (const char *const *)argv);
    return launch(prefix, loads_plugin(argv) ? NULL : keys, (const char *const *)command);
}

static int run(const char *prefix, char **keys, const char *const *command)
{
    g_autoptr(GError) error = NULL;
    int status = pp_run(prefix, (const char *const *)keys, command, &error);
    if (!error)
        return status;
    fail(error->message);
    if (error->domain != G_SPAWN_ERROR)
        return STATUS_ERROR;
    return strchr(*command, '/') && access(*command, F_OK) == 0 ? STATUS_CANNOT_RUN : STATUS_NOT_FOUND;
}

static int serve(const struct pp_cli *cli, bool runs)
{
    if (pp_cli_answer(cli, stdout))
        return fflush(stdout) == 0 ? EXIT_SUCCESS : fail("cannot write to standard output");
    const char *const *operands = pp_cli_operands(cli);
    if (!*operands && runs)
        return fail("name a command, as in `profplug run -- make check`");
    if (!*operands)
        return fail("name a compiler, as in `profplug gcc -c a.c`. See `profplug --help`.");

    g_autoptr(GError) error = NULL;
    g_autofree char *prefix = find_prefix(&error);
    if (!prefix)
        return fail(error->message);
    if (!runs && g_str_equal(*operands, "doctor")) {
        if (pp_doctor(prefix, operands + 1, &error))
            return EXIT_SUCCESS;
        return error ? fail(error->message) : STATUS_UNHEALTHY;
    }
    if (!runs && g_str_equal(*operands, "links"))
        return printf("%s/lib/profplug/bin\n", prefix) > 0 && fflush(stdout) == 0
                   ? EXIT_SUCCESS
                   : fail("cannot write to standard output");
    g_auto(GStrv) keys = given_keys(cli);
    g_autofree char *fault = fault_in(keys);
    return fault ? fail(fault) : (runs ? run : launch)(prefix, keys, operands);
}

/* Options may stand on both sides of the word `run`. */
static struct pp_cli *parse(const struct pp_cli_program *program, char **argv, bool *runs, GError **error)
{
    struct pp_cli *cli = pp_cli_parse(program, argv, error);
    const char *first = cli ? *pp_cli_operands(cli) : NULL;
    *runs = g_strcmp0(first, "run") == 0;
    if (!*runs)
        return cli;

    char **word = argv;
    while (*word != first)
        word++;
    memmove(word, word + 1, g_strv_length(word) * sizeof *word);
    pp_cli_free(cli);
    return pp_cli_parse(program, argv, error);
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    g_autofree char *name = g_path_get_basename(argv[0]);
    if (pp_is_compiler_name(name))
        return serve_as_link(name, argv);

    g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
    g_autoptr(GArray) options = make_options(texts);
    const struct pp_cli_program program = {
        .name = "profplug",
        .purpose = "compile with exact profiling and coverage",
        .operands = "COMPILER [ARGUMENT...] | run [OPTION...] -- COMMAND... | links | doctor [COMPILER...]",
        .description =
            "Runs GCC or Clang with the profplug plugin and header and, when it links, the runtime. Each "
            "option "
            "--KEY becomes -fplugin-arg-profplug-KEY. Policies add up; with none and no --lines, it acts as "
            "--auto --lines.\n"
            "The program then counts into the folder profplug-data, which profreport reads.\n"
            "`profplug run` does so for every compiler that the command finds on PATH, and sends the counts "
            "of all its programs to profplug-data in the working folder.\n"
            "`profplug links` prints a folder of links named cc, g++ and so on. Each runs the next compiler "
            "of its name on PATH, with the keys "
            "in "
            "PROFPLUG_KEYS.\n"
            "`profplug doctor` checks the counts of a small program with each compiler on PATH, or those "
            "named, and says what works and what to install.",
        .options = &g_array_index(options, struct pp_cli_option, 0),
        .examples = examples,
        .statuses = statuses,
        .see_also = "profreport(1)",
        .wraps_command = true,
    };
    g_autoptr(GError) error = NULL;
    bool runs;
    struct pp_cli *cli = parse(&program, argv, &runs, &error);
    if (!cli)
        return fail(error->message);
    int status = serve(cli, runs);
    pp_cli_free(cli);
    return status;
}
