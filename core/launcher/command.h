/* Adds profplug's flags to a compiler's command line. */
#ifndef PP_LAUNCHER_COMMAND_H
#define PP_LAUNCHER_COMMAND_H

/* What is wrong with a command. Each is static text, or NULL. */
struct pp_launcher_advice {
    const char *error; /* it cannot succeed */
    const char *warning;
};

/* `command` is the compiler, perhaps behind a wrapper such as ccache, and its arguments. `keys` are plugin
 * arguments, or NULL if the command loads the plugin itself. Both end with NULL, as does the result, which
 * the caller frees with g_strfreev(). */
char **pp_launcher_command(const char *prefix, const char *const *keys, const char *const *command,
                           struct pp_launcher_advice *advice);

#endif
