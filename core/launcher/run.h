/* `profplug run`: a command whose compilers all measure, and whose programs all count into one folder. */
#ifndef PP_LAUNCHER_RUN_H
#define PP_LAUNCHER_RUN_H

#include <glib.h>

/* Returns the command's exit status, as a shell would give it; or -1 and an error, which is in the domain
 * G_SPAWN_ERROR if the command did not start. `keys` and `command` end with NULL. */
int pp_run(const char *prefix, const char *const *keys, const char *const *command, GError **error);

#endif
