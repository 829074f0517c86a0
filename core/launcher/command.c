#include "core/launcher/command.h"

#include "core/launcher/compilers.h"
#include "core/launcher/journal.h"
#include "core/unit/unit.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

/* Response files may name each other; the compiler reports a cycle. */
#define MAX_RESPONSE_FILES 2000

/* What the command line asks of the compiler. A library on a command line that would not have linked makes
 * it link, so that `gcc -v` and precompiled headers would fail. */
struct request {
    GPtrArray *files; /* the inputs */
    const char *output;
    bool makes_no_code;
    bool has_input;
    bool has_input_to_link;
    bool stops_before_linking;
    bool links_statically;
    bool makes_library;
    bool drops_libc, names_libc;
    bool drops_start_file, names_start_file;
};

static const char *const take_next_word[] = {
    "-o",
    "-x",
    "-A",
    "-B",
    "-D",
    "-I",
    "-J",
    "-L",
    "-T",
    "-U",
    "-e",
    "-u",
    "-z",
    "-MF",
    "-MJ",
    "-MQ",
    "-MT",
    "-Xassembler",
    "-Xclang",
    "-Xpreprocessor",
    "-aux-info",
    "-dumpbase",
    "-dumpbase-ext",
    "-dumpdir",
    "-idirafter",
    "-imacros",
    "-imultilib",
    "-include",
    "-include-pch",
    "-iprefix",
    "-iquote",
    "-isysroot",
    "-isystem",
    "-iwithprefix",
    "-iwithprefixbefore",
    "-mllvm",
    "-specs",
    "-target",
    "-wrapper",
    "--param",
    "--serialize-diagnostics",
    "--sysroot",
    NULL,
};

/* -r makes an object, and the runtime joins at the final link. */
static const char *const stop_before_linking[] = {
    "-c", "-S", "-E", "-M", "-MM", "-r", "-fsyntax-only", "--analyze", "--precompile", NULL,
};

static bool is_header(const char *file, const char *language)
{
    if (strcmp(language, "none") != 0)
        return g_str_has_suffix(language, "-header");
    return g_regex_match_simple("\\.(h|hh|hp|hpp|hxx|h\\+\\+|H|HPP|tcc)$", file, G_REGEX_RAW, 0);
}

/* The arguments, with each readable @FILE replaced by its words. */
static char **expand_response_files(const char *const *arguments)
{
    g_autoptr(GArray) words = g_array_new(TRUE, FALSE, sizeof(char *));
    for (; *arguments; arguments++) {
        char *word = g_strdup(*arguments);
        g_array_append_val(words, word);
    }
    for (unsigned i = 0, files = 0; i < words->len && files < MAX_RESPONSE_FILES;) {
        char *word = g_array_index(words, char *, i);
        g_autofree char *text = NULL;
        g_autofree char **inner = NULL;
        int count = 0;
        /* A pipe can be read only once, and that is left to the compiler. */
        if (*word != '@' || !g_file_test(word + 1, G_FILE_TEST_IS_REGULAR) ||
            !g_file_get_contents(word + 1, &text, NULL, NULL) ||
            !g_shell_parse_argv(g_strdelimit(text, "\r", ' '), &count, &inner, NULL)) {
            i++;
            continue;
        }
        g_free(word);
        g_array_insert_vals(g_array_remove_index(words, i), i, inner, count);
        files++;
    }
    return g_array_steal(words, NULL);
}

static void note_system_files(struct request *request, const char *word)
{
    bool drops_both = g_str_equal(word, "-nostdlib");
    request->makes_library |= g_str_equal(word, "-shared");
    request->drops_libc |= drops_both || g_str_equal(word, "-nodefaultlibs") || g_str_equal(word, "-nolibc");
    request->drops_start_file |= drops_both || g_str_equal(word, "-nostartfiles");
    request->names_libc |= g_str_equal(word, "-lc") || g_str_has_suffix(word, ",-lc") ||
                           strstr(word, ",-lc,") || strstr(word, "libc.a");
    request->names_start_file |= strstr(word, "crt1.o") != NULL;
}

/* The result borrows from `words`. The caller frees its array. */
static struct request read_request(char **words)
{
    struct request request = {.files = g_ptr_array_new()};
    const char *language = "none";
    for (char **next = words; next && *next; next++) {
        const char *word = *next;
        note_system_files(&request, word);
        if (g_str_has_prefix(word, "-x"))
            language = word[2] || !next[1] ? word + 2 : next[1];
        if (g_str_has_prefix(word, "-o"))
            request.output = word[2] ? word + 2 : next[1];

        if (g_strv_contains(take_next_word, word) && next[1]) {
            next++;
        } else if (g_strv_contains(stop_before_linking, word)) {
            request.stops_before_linking = true;
            request.makes_no_code |= g_str_has_prefix(word, "-M") || g_str_equal(word, "-fsyntax-only");
        } else if (g_str_equal(word, "-static") || g_str_equal(word, "-static-pie")) {
            request.links_statically = true;
        } else if (g_str_has_prefix(word, "-l") || g_str_has_prefix(word, "-Wl,") ||
                   g_str_equal(word, "-Xlinker")) {
            request.has_input = request.has_input_to_link = true;
            next += g_str_equal(word, "-Xlinker") && next[1];
        } else if (*word != '-' || !word[1]) {
            request.has_input = true;
            request.has_input_to_link |= !is_header(word, language);
            g_ptr_array_add(request.files, *next);
        }
    }
    return request;
}

/* cc and c++ are links to one compiler or the other. */
static bool is_clang(const char *program)
{
    g_autofree char *target = pp_real_compiler(program);
    return g_regex_match_simple("clang[^/]*$", program, G_REGEX_RAW, 0) ||
           (target && g_regex_match_simple("clang[^/]*$", target, G_REGEX_RAW, 0));
}

/* The plugin knows a check by its source. One whose source is a file of the project shows by its output. */
static bool is_configure_check(const char *const *keys, const struct request *request)
{
    struct pp_options options = {0};
    for (; keys && *keys; keys++)
        free(pp_options_add(&options, *keys));
    bool check = request->output && !options.include && pp_is_configure_check(&options, request->output);
    for (guint i = 0; !check && i < request->files->len; i++)
        check = pp_is_configure_check(&options, request->files->pdata[i]);
    pp_options_clear(&options);
    return check;
}

static bool has_no_system(const char *target)
{
    return g_regex_match_simple("(^avr|-(none|elf|eabi|eabihf))(-|$)", target, G_REGEX_RAW, 0) &&
           !strstr(target, "linux");
}

/* Such code needs no runtime. A GCC has its target in its name, and Clang is told. */
static bool is_freestanding(const char *const *keys, const char *compiler, char **arguments)
{
    g_autofree char *name = g_path_get_basename(compiler);
    const char *target = name;

    for (char **word = arguments; word && *word; word++)
        if (g_str_has_prefix(*word, "--target="))
            target = *word + strlen("--target=");
        else if (g_str_equal(*word, "-target") && word[1])
            target = word[1];
    return has_no_system(target) || (keys && g_strv_contains(keys, "freestanding"));
}

/* PROFPLUG_RUNTIME names the prefix of a runtime for another processor or C library. */
static void add_link_flags(GPtrArray *words, const char *own_prefix, const struct request *request,
                           int first_argument)
{
    const char *other = g_getenv("PROFPLUG_RUNTIME");
    g_autofree char *prefix = g_canonicalize_filename(other && *other ? other : own_prefix, NULL);

    g_ptr_array_add(words, g_strdup_printf("-L%s/lib", prefix));
    /* The runtime's archive must come before the C library's, which the command may name itself. */
    g_ptr_array_insert(words, request->links_statically && request->drops_libc ? first_argument : -1,
                       g_strdup("-lprofplug"));
    /* glibc refuses to start a static PIE that has a run path. */
    if (request->links_statically)
        return;
    /* Not -Wl, which would split the path at its commas. */
    g_ptr_array_add(words, g_strdup("-Xlinker"));
    g_ptr_array_add(words, g_strdup_printf("-rpath=%s/lib", prefix));
}

static struct pp_launcher_advice advise_on_link(const struct request *request)
{
    struct pp_launcher_advice advice = {0};
    if (request->links_statically && request->drops_libc && !request->names_libc)
        advice.error = "the runtime needs the C library, which -nostdlib, -nodefaultlibs or -nolibc leaves "
                       "out of this static link. Add -lc, or build this program without profplug.";
    else if (!request->makes_library && request->drops_start_file && !request->names_start_file)
        advice.warning = "the runtime needs the C library's start-up code, which -nostdlib or -nostartfiles "
                         "leaves out. This program is measured only if it calls __libc_start_main itself.";
    return advice;
}

char **pp_launcher_command(const char *prefix, const char *const *keys, const char *const *command,
                           struct pp_launcher_advice *advice)
{
    const char *const *compiler = command;
    while (compiler[1] && pp_is_wrapper(*compiler))
        compiler++;
    g_auto(GStrv) arguments = expand_response_files(compiler + 1);
    struct request request = read_request(arguments);
    g_autoptr(GPtrArray) files = request.files;
    if (!request.has_input)
        return g_strdupv((char **)command);

    const bool check = is_configure_check(keys, &request);
    const bool needs_runtime = !is_freestanding(keys, *compiler, arguments);
    g_ptr_array_add(files, NULL);
    if (!check && !request.makes_no_code)
        pp_journal_note((const char *const *)files->pdata);

    /* Ours go last, so that the command's own include and library folders are searched first. */
    GPtrArray *words = g_ptr_array_new();
    for (const char *const *word = command; *word; word++)
        g_ptr_array_add(words, g_strdup(*word));

    /* Clang calls the plugin's flags unused when it only links or assembles. Turning that warning off for
     * the whole command would change the answers of configure checks that test flags. */
    bool clang = is_clang(*compiler);
    if (clang)
        g_ptr_array_add(words, g_strdup("--start-no-unused-arguments"));
    if (keys && !check) {
        g_ptr_array_add(words, g_strdup_printf("-fplugin=%s/lib/profplug.so", prefix));
        for (; *keys; keys++)
            g_ptr_array_add(words, g_strconcat("-fplugin-arg-profplug-", *keys, NULL));
    }
    g_ptr_array_add(words, g_strdup_printf("-I%s/include", prefix));
    if (needs_runtime && request.has_input_to_link && !request.stops_before_linking) {
        add_link_flags(words, prefix, &request, (int)(compiler - command) + 1);
        *advice = advise_on_link(&request);
    }
    if (clang)
        g_ptr_array_add(words, g_strdup("--end-no-unused-arguments"));

    g_ptr_array_add(words, NULL);
    return (char **)g_ptr_array_free(words, FALSE);
}
