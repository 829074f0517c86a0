/* Options from an INI file. GKeyFile would silently drop all but the last of a repeated key. */
#include "core/cli/parsed.h"

#include <string.h>

struct reader {
    struct pp_cli *cli;
    const char *folder;
};

/* Removes a comment and the quotes around a value, in place. */
static char *bare_value(char *text)
{
    g_strchug(text);
    char *closing = *text == '"' || *text == '\'' ? strchr(text + 1, *text) : NULL;
    if (closing) {
        *closing = '\0';
        return text + 1;
    }
    for (char *at = text; *at; at++)
        if ((*at == '#' || *at == ';') && at > text && g_ascii_isspace(at[-1])) {
            *at = '\0';
            break;
        }
    return g_strchomp(text);
}

static bool is_one_of(const char *value, const char *const *words)
{
    g_autofree char *lower = g_ascii_strdown(value, -1);
    return g_strv_contains(words, lower);
}

static bool read_setting(struct reader *reader, char *line, GError **error)
{
    static const char *const yes[] = {"true", "yes", "on", NULL};
    static const char *const no[] = {"false", "no", "off", NULL};

    char *equals = strchr(line, '=');
    if (equals)
        *equals = '\0';
    const char *value = equals ? bare_value(equals + 1) : NULL;
    const struct pp_cli_option *option = pp_cli_find(reader->cli->program, bare_value(line), "", error);
    if (!option)
        return false;
    if (pp_cli_overrides(reader->cli, option, value))
        return true;

    if (value && (option->kind == PP_CLI_FLAG || option->kind == PP_CLI_OPTIONAL)) {
        bool flag = option->kind == PP_CLI_FLAG;
        if (is_one_of(value, no) || (flag && strcmp(value, "0") == 0))
            return true;
        if (is_one_of(value, yes) || (flag && strcmp(value, "1") == 0))
            value = NULL;
    }
    g_autofree char *path = NULL;
    bool relative = value && *value && strcmp(value, "-") != 0 && !g_path_is_absolute(value);
    if (relative && pp_cli_takes_path(option) && strcmp(reader->folder, ".") != 0)
        path = g_build_filename(reader->folder, value, NULL);
    return pp_cli_set(reader->cli, option, path ? path : value, error);
}

static bool read_line(struct reader *reader, char *line, GError **error)
{
    if (!*line || *line == '#' || *line == ';')
        return true;
    if (*line != '[')
        return read_setting(reader, line, error);

    const char *name = reader->cli->program->name;
    g_autofree char *own = g_strdup_printf("[%s]", name);
    if (g_ascii_strcasecmp(bare_value(line), own) != 0)
        return pp_cli_fail(error, "unknown group %s; options belong under %s", line, own);
    return true;
}

bool pp_cli_read_file(struct pp_cli *cli, const char *path, GError **error)
{
    g_autofree char *contents = NULL;
    gsize size;
    if (!g_file_get_contents(path, &contents, &size, error))
        return false;
    if (strlen(contents) != size)
        return pp_cli_fail(error, "%s holds NUL bytes; save it as UTF-8 text", path);

    /* Editors add a byte-order mark, and web pages lend their no-break spaces. */
    g_autoptr(GString) text = g_string_new(contents);
    g_string_replace(text, "\uFEFF", "", 0);
    g_string_replace(text, "\u00A0", " ", 0);
    g_auto(GStrv) lines = g_regex_split_simple("\r\n|\r|\n", text->str, G_REGEX_RAW, 0);
    g_autofree char *folder = g_path_get_dirname(path);
    struct reader reader = {cli, folder};
    for (size_t i = 0; lines[i]; i++) {
        if (!read_line(&reader, g_strstrip(lines[i]), error)) {
            g_prefix_error(error, "%s:%zu: ", path, i + 1);
            return false;
        }
    }
    return true;
}
