#include "core/unit/options.h"

#include <glib.h>
#include <string.h>

const struct pp_option_key pp_option_keys[] = {
    {"auto-exported", "", PP_AUTO_EXPORTED, "a centre for each auto-top function that is visible outside"},
    {"auto-top", "", PP_AUTO_TOP, "a centre for each function that is neither inline nor nested"},
    {"auto", "", PP_AUTO_TOP | PP_AUTO_NESTED, "auto-top and the nested functions"},
    {"auto-all", "", PP_AUTO_TOP | PP_AUTO_NESTED | PP_AUTO_INLINE, "auto and the inline functions"},
    {"auto-calls", "", PP_AUTO_CALLS, "a centre for each call written in the source"},
    {"manual", "", PP_MANUAL, "only the centres marked through profplug.h"},
    {"cafs", "", PP_CAFS, "a centre for each global's dynamic initialiser"},
    {"lines", "[=hit]", PP_LINES, "line, branch and function counters; with hit, only 0 and 1"},
    {"mcdc", "", PP_LINES | PP_MCDC, "lines, and masking MC/DC"},
    {"trace", "", PP_TRACE, "probes that can log entries and exits, for PROFPLUG_TRACE"},
    {"heap-use", "", PP_HEAP_USE, "loads and stores mark their heap block, for --heap-by=biography"},
    {"freestanding", "", PP_FREESTANDING,
     "counts in static memory, for profplug_dump; the default with no system"},
    {"include", "=GLOB", 0, "measure only the source files that match; repeatable"},
    {"exclude", "=GLOB", 0, "leave out the source files that match; repeatable"},
    {"skip", "=GLOB", 0, "leave out the functions whose names match; repeatable"},
    {"dir", "=PATH", 0, "the data folder to use when PROFPLUG_DIR is not set"},
    {NULL, NULL, 0, NULL},
};

static char *unknown_key(const char *name)
{
    GString *message = g_string_new(NULL);

    g_string_printf(message, "unknown key '%s'; the keys are", name);
    for (const struct pp_option_key *key = pp_option_keys; key->name; key++)
        g_string_append_printf(message, "%s %s%s", key == pp_option_keys ? "" : ",", key->name, key->value);
    return g_string_free(message, FALSE);
}

static void append(char ***list, const char *value)
{
    size_t length = *list ? g_strv_length(*list) : 0;

    *list = g_renew(char *, *list, length + 2);
    (*list)[length] = g_strdup(value);
    (*list)[length + 1] = NULL;
}

static char *take_value(struct pp_options *options, const struct pp_option_key *key, const char *value)
{
    if (strcmp(key->name, "include") == 0) {
        append(&options->include, value);
    } else if (strcmp(key->name, "exclude") == 0) {
        append(&options->exclude, value);
    } else if (strcmp(key->name, "skip") == 0) {
        append(&options->skip, value);
    } else if (strcmp(key->name, "dir") == 0) {
        g_free(options->dir);
        options->dir = g_strdup(value);
    } else if (strcmp(key->name, "lines") == 0 && strcmp(value, "hit") == 0) {
        options->flags |= PP_HIT;
    } else {
        return g_strdup_printf("'%s' is no value for the key '%s'; write %s%s", value, key->name, key->name,
                               key->value);
    }
    return NULL;
}

char *pp_options_add(struct pp_options *options, const char *argument)
{
    const char *equals = strchr(argument, '=');
    g_autofree char *name = g_strndup(argument, equals ? (size_t)(equals - argument) : strlen(argument));
    const struct pp_option_key *key = pp_option_keys;

    while (key->name && strcmp(key->name, name) != 0)
        key++;
    if (!key->name)
        return unknown_key(name);
    if (key->value[0] == '=' && (!equals || !equals[1]))
        return g_strdup_printf("the key '%s' needs a value; write %s%s", name, name, key->value);
    options->flags |= key->flags;
    return equals ? take_value(options, key, equals + 1) : NULL;
}

const char *pp_options_finish(struct pp_options *options)
{
    if (!(options->flags & (PP_ANY_POLICY | PP_LINES)))
        options->flags |= PP_AUTO_TOP | PP_AUTO_NESTED | PP_LINES;
    if (options->flags & PP_HEAP_USE && !(options->flags & PP_ANY_POLICY))
        return "the key 'heap-use' needs centres to charge blocks to; add a policy, such as auto-top";
    if (options->flags & PP_FREESTANDING && options->flags & PP_HEAP_USE)
        return "the key 'heap-use' needs an operating system, and this code is freestanding; leave the key "
               "out";
    if (options->flags & PP_FREESTANDING && options->flags & PP_TRACE)
        return "the key 'trace' needs an operating system, and this code is freestanding; leave the key out";
    return NULL;
}

void pp_options_clear(struct pp_options *options)
{
    g_strfreev(options->include);
    g_strfreev(options->exclude);
    g_strfreev(options->skip);
    g_free(options->dir);
    *options = (struct pp_options){0};
}
