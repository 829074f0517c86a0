/* GOption would take `out` as the value in `--html out`, and getopt_long accepts abbreviations that a new
 * option would break. Hence this parser. */
#include "core/cli/parsed.h"

#include <math.h>
#include <string.h>

bool pp_cli_fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(G_OPTION_ERROR, G_OPTION_ERROR_FAILED, format, arguments));
    va_end(arguments);
    return false;
}

static const struct pp_cli_option *row_named(const struct pp_cli_program *program, const char *name)
{
    for (const struct pp_cli_option *option = program->options; option->help; option++)
        if (option->name && strcmp(option->name, name) == 0)
            return option;
    return NULL;
}

/* Strings, followed by NULL. */
static GArray *new_list(GDestroyNotify clear)
{
    GArray *list = g_array_new(TRUE, FALSE, sizeof(char *));
    g_array_set_clear_func(list, clear);
    return list;
}

static void free_text(void *element)
{
    g_free(*(char **)element);
}

const struct pp_cli_option *pp_cli_find(const struct pp_cli_program *program, const char *name,
                                        const char *dashes, GError **error)
{
    const struct pp_cli_option *found = row_named(program, name);
    if (found)
        return found;

    g_autoptr(GArray) names = new_list(NULL);
    for (const struct pp_cli_option *option = program->options; option->help; option++)
        if (option->name)
            g_array_append_val(names, option->name);

    const char *nearest = pp_cli_nearest(name, (const char *const *)names->data);
    if (nearest)
        pp_cli_fail(error, "unknown option %s%s; did you mean %s%s?", dashes, name, dashes, nearest);
    else
        pp_cli_fail(error, "unknown option %s%s; %s --help lists the options", dashes, name, program->name);
    return NULL;
}

struct pp_cli_value *pp_cli_value(const struct pp_cli *cli, const struct pp_cli_option *option)
{
    return &cli->values[option - cli->program->options];
}

bool pp_cli_needs_value(const struct pp_cli_option *option)
{
    return option->kind != PP_CLI_FLAG && option->kind != PP_CLI_OPTIONAL;
}

bool pp_cli_is_repeatable(const struct pp_cli_option *option)
{
    return option->kind == PP_CLI_LIST || option->kind == PP_CLI_LIMIT;
}

bool pp_cli_takes_path(const struct pp_cli_option *option)
{
    static const char *const paths[] = {"FILE", "DIR", "PATH", "INPUT", NULL};
    return option->argument && g_strv_contains(paths, option->argument);
}

bool pp_cli_takes_choice(const struct pp_cli_option *option)
{
    return option->argument && strchr(option->argument, '|');
}

/* NAN unless the whole text is a number that suits the option. */
static double read_number(enum pp_cli_kind kind, const char *text)
{
    bool percent = kind == PP_CLI_PERCENT || kind == PP_CLI_LIMIT;
    char *end;
    double number = g_ascii_strtod(text, &end);
    bool whole = end != text && (!*end || (percent && strcmp(end + strspn(end, " "), "%") == 0));
    return whole && isfinite(number) && number >= 0 && (!percent || number <= 100) ? number : NAN;
}

struct pp_cli_limit pp_cli_limit(const char *text)
{
    const char *colon = strrchr(text, ':');
    if (!colon || colon == text)
        return (struct pp_cli_limit){NULL, read_number(PP_CLI_LIMIT, text)};
    return (struct pp_cli_limit){g_strchomp(g_strndup(text, colon - text)),
                                 read_number(PP_CLI_LIMIT, colon + 1)};
}

/* The index of the limit with the scope of `text`, or their number. */
static guint find_scope(const GArray *texts, const char *text)
{
    g_autofree char *wanted = pp_cli_limit(text).scope;
    for (guint i = 0; i < texts->len; i++) {
        g_autofree char *scope = pp_cli_limit(g_array_index(texts, char *, i)).scope;
        if (g_strcmp0(scope, wanted) == 0)
            return i;
    }
    return texts->len;
}

/* A limit for the whole must not silently take away a file's limits for folders. */
bool pp_cli_overrides(const struct pp_cli *cli, const struct pp_cli_option *option, const char *text)
{
    const struct pp_cli_value *value = pp_cli_value(cli, option);
    if (option->kind != PP_CLI_LIMIT || !text || value->turned_off)
        return value->mentioned;
    return find_scope(value->texts, text) < value->typed;
}

static bool check_value(const struct pp_cli_option *option, const char *text, GError **error)
{
    if (!text || !*text)
        return pp_cli_fail(error, "--%s needs a value: write --%s=%s", option->name, option->name,
                           option->argument);
    const struct pp_cli_limit limit = pp_cli_limit(text);
    g_free(limit.scope);
    if (option->kind == PP_CLI_LIMIT && isnan(limit.percent))
        return pp_cli_fail(error,
                           "--%s takes a percentage from 0 to 100, such as 87.5 or src/net:87.5, not '%s'",
                           option->name, text);
    if (option->kind == PP_CLI_PERCENT && isnan(read_number(option->kind, text)))
        return pp_cli_fail(error, "--%s takes a percentage from 0 to 100, such as 87.5, not '%s'",
                           option->name, text);
    if (option->kind == PP_CLI_NUMBER && isnan(read_number(option->kind, text)))
        return pp_cli_fail(error, "--%s takes a number that is not negative, not '%s'", option->name, text);
    if (pp_cli_takes_choice(option)) {
        g_auto(GStrv) choices = g_strsplit(option->argument, "|", -1);
        if (!g_strv_contains((const char *const *)choices, text))
            return pp_cli_fail(error, "--%s takes one of %s, not '%s'", option->name, option->argument, text);
    }
    return true;
}

bool pp_cli_set(struct pp_cli *cli, const struct pp_cli_option *option, const char *text, GError **error)
{
    if (option->kind == PP_CLI_FLAG && text)
        return pp_cli_fail(error, "--%s takes no value: write --%s alone", option->name, option->name);
    if (option->kind == PP_CLI_OPTIONAL && !text)
        text = option->fallback;
    if ((text || pp_cli_needs_value(option)) && !check_value(option, text, error))
        return false;

    GArray *texts = pp_cli_value(cli, option)->texts;
    char *copy = g_strdup(text ? text : "");
    if (option->kind == PP_CLI_LIMIT && find_scope(texts, copy) < texts->len)
        g_array_remove_index(texts, find_scope(texts, copy));
    if (!pp_cli_is_repeatable(option))
        g_array_set_size(texts, 0);
    g_array_append_val(texts, copy);
    return true;
}

static bool is_option(const char *word)
{
    return word[0] == '-' && word[1];
}

/* Reads the option at `words`, and returns how many words it took, or 0 on failure. */
static int read_option(struct pp_cli *cli, char *const *words, GError **error)
{
    const char *word = strcmp(words[0], "-h") == 0 ? "--help" : words[0];
    const char *start = word + strspn(word, "-");
    const char *equals = strchr(start, '=');
    g_autofree char *name = g_strndup(start, strcspn(start, "="));

    const struct pp_cli_option *negated =
        g_str_has_prefix(name, "no-") && !equals ? row_named(cli->program, name + 3) : NULL;
    const struct pp_cli_option *option = negated ? negated : pp_cli_find(cli->program, name, "--", error);
    if (!option)
        return 0;
    if (start - word != 2)
        return pp_cli_fail(error, "options start with two dashes: write --%s", start);

    struct pp_cli_value *value = pp_cli_value(cli, option);
    value->mentioned = true;
    if (negated) {
        value->turned_off = true;
        g_array_set_size(value->texts, 0);
        return 1;
    }
    const char *next = !equals && words[1] && !is_option(words[1]) ? words[1] : NULL;
    if (next && pp_cli_needs_value(option))
        return pp_cli_set(cli, option, next, error) ? 2 : 0;
    if (option->kind == PP_CLI_OPTIONAL)
        value->before = next;
    return pp_cli_set(cli, option, equals ? equals + 1 : NULL, error);
}

struct pp_cli *pp_cli_parse(const struct pp_cli_program *program, char *const *argv, GError **error)
{
    size_t rows = 0;
    while (program->options[rows].help)
        rows++;

    struct pp_cli *cli = g_new(struct pp_cli, 1);
    *cli = (struct pp_cli){program, g_new0(struct pp_cli_value, rows), new_list(NULL)};
    for (size_t i = 0; i < rows; i++)
        cli->values[i].texts = new_list(free_text);

    bool only_operands = false;
    for (char *const *word = argv + 1; *word;) {
        if (only_operands || !is_option(*word)) {
            g_array_append_vals(cli->operands, word++, 1);
            only_operands |= program->wraps_command;
        } else if (strcmp(*word, "--") == 0) {
            only_operands = true;
            word++;
        } else {
            int taken = read_option(cli, word, error);
            if (!taken) {
                pp_cli_free(cli);
                return NULL;
            }
            word += taken;
        }
    }
    for (size_t i = 0; i < rows; i++)
        cli->values[i].typed = cli->values[i].texts->len;
    return cli;
}

void pp_cli_free(struct pp_cli *cli)
{
    if (!cli)
        return;
    for (size_t i = 0; cli->program->options[i].help; i++)
        g_array_unref(cli->values[i].texts);
    g_array_unref(cli->operands);
    g_free(cli->values);
    g_free(cli);
}

static const struct pp_cli_option *known_row(const struct pp_cli *cli, const char *name)
{
    const struct pp_cli_option *option = row_named(cli->program, name);
    if (!option)
        g_error("--%s is not in the table of options", name);
    return option;
}

const char *const *pp_cli_list(const struct pp_cli *cli, const char *name)
{
    return (const char *const *)pp_cli_value(cli, known_row(cli, name))->texts->data;
}

bool pp_cli_given(const struct pp_cli *cli, const char *name)
{
    return pp_cli_list(cli, name)[0];
}

bool pp_cli_typed(const struct pp_cli *cli, const char *name)
{
    return pp_cli_value(cli, known_row(cli, name))->mentioned;
}

const char *pp_cli_text(const struct pp_cli *cli, const char *name)
{
    const struct pp_cli_option *option = known_row(cli, name);
    const GArray *texts = pp_cli_value(cli, option)->texts;
    if (texts->len)
        return g_array_index(texts, char *, texts->len - 1);
    return option->kind == PP_CLI_OPTIONAL ? NULL : option->fallback;
}

double pp_cli_number(const struct pp_cli *cli, const char *name)
{
    const char *text = pp_cli_text(cli, name);
    return text ? read_number(known_row(cli, name)->kind, text) : NAN;
}

const char *const *pp_cli_operands(const struct pp_cli *cli)
{
    return (const char *const *)cli->operands->data;
}

const char *pp_cli_option_before(const struct pp_cli *cli, const char *operand)
{
    for (const struct pp_cli_option *option = cli->program->options; option->help; option++)
        if (pp_cli_value(cli, option)->before == operand)
            return option->name;
    return NULL;
}
