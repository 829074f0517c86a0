/* profplug: runs a compiler with the plugin, its header and its runtime. */
#include "core/cli/cli.h"
#include "core/launcher/command.h"
#include "core/launcher/doctor.h"
#include "core/unit/options.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The last two are the shell's, so that a build tool's log reads as it would without the launcher. */
enum { STATUS_UNHEALTHY = 1, STATUS_ERROR = 2, STATUS_CANNOT_RUN = 126, STATUS_NOT_FOUND = 127 };

static const struct pp_cli_item examples[] = {
    {"profplug gcc -O2 app.c -o app", "Profile and cover a program."},
    {"make CC=\"profplug --auto-top --lines gcc\"", "Measure a project without changing it."},
    {"profplug --lines --exclude='*/vendor/*' clang++ -c parser.cpp", "Only coverage, of your own code."},
    {"profplug doctor", "Find out which compilers work."},
    {0},
};

static const struct pp_cli_item statuses[] = {
    {"the compiler's", "The compiler ran."},
    {"1", "doctor: a compiler that was named does not work, or none on PATH does."},
    {"2", "The options are wrong, or a static link leaves out the C library."},
    {"126, 127", "The compiler cannot be run, or was not found."},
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

/* Note [ccache and edits that the preprocessor drops]
 *
 * An object holds a hash of each source's whole text. When ccache has not seen a text, it compares the
 * preprocessor's output, so after an edit to a comment it would serve the old object, and reports would call
 * its data stale. Its depend mode compares whole texts only, but needs -MD; failing that, comments are kept.
 */
static void make_ccache_see_every_edit(void)
{
    g_setenv("CCACHE_DEPEND", "1", FALSE);
    g_setenv("CCACHE_COMMENTS", "1", FALSE);
}

static int launch(const char *prefix, char **keys, const char *const *operands)
{
    struct pp_launcher_advice advice = {0};
    g_auto(GStrv) command = pp_launcher_command(prefix, (const char *const *)keys, operands, &advice);
    if (advice.error)
        return fail(advice.error);
    if (advice.warning)
        fprintf(stderr, "profplug: warning: %s\n", advice.warning);
    make_ccache_see_every_edit();
    execvp(command[0], command);
    int cause = errno;
    fprintf(stderr,
            "profplug: cannot run %s: %s. The compiler comes after profplug's options, as in `profplug "
            "--lines gcc -c a.c`.\n",
            command[0], g_strerror(cause));
    return cause == ENOENT ? STATUS_NOT_FOUND : STATUS_CANNOT_RUN;
}

static int serve(const struct pp_cli *cli)
{
    if (pp_cli_answer(cli, stdout))
        return fflush(stdout) == 0 ? EXIT_SUCCESS : fail("cannot write to standard output");
    const char *const *operands = pp_cli_operands(cli);
    if (!*operands)
        return fail("name a compiler, as in `profplug gcc -c a.c`. See `profplug --help`.");

    g_autoptr(GError) error = NULL;
    g_autofree char *prefix = find_prefix(&error);
    if (!prefix)
        return fail(error->message);
    if (g_str_equal(*operands, "doctor")) {
        if (pp_doctor(prefix, operands + 1, &error))
            return EXIT_SUCCESS;
        return error ? fail(error->message) : STATUS_UNHEALTHY;
    }
    g_auto(GStrv) keys = given_keys(cli);
    g_autofree char *fault = fault_in(keys);
    return fault ? fail(fault) : launch(prefix, keys, operands);
}

int main(int argc G_GNUC_UNUSED, char **argv)
{
    g_autoptr(GStringChunk) texts = g_string_chunk_new(1024);
    g_autoptr(GArray) options = make_options(texts);
    const struct pp_cli_program program = {
        .name = "profplug",
        .purpose = "compile with exact profiling and coverage",
        .operands = "COMPILER [ARGUMENT...] | doctor [COMPILER...]",
        .description =
            "Runs GCC or Clang with the profplug plugin and header and, when it links, the runtime. Each "
            "option "
            "--KEY becomes -fplugin-arg-profplug-KEY. Policies add up; with none and no --lines, it acts as "
            "--auto --lines.\n"
            "The program then counts into the folder profplug-data, which profreport reads.\n"
            "`profplug doctor` checks the counts of a small program with each compiler on PATH, or those "
            "named, and says what works and what to install.",
        .options = &g_array_index(options, struct pp_cli_option, 0),
        .examples = examples,
        .statuses = statuses,
        .see_also = "profreport(1)",
        .wraps_command = true,
    };
    g_autoptr(GError) error = NULL;
    struct pp_cli *cli = pp_cli_parse(&program, argv, &error);
    if (!cli)
        return fail(error->message);
    int status = serve(cli);
    pp_cli_free(cli);
    return status;
}
