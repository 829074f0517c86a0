/* The live files of processes that are still running. */
#ifndef PP_RUNNING_H
#define PP_RUNNING_H

#include <glib.h>
#include <stdbool.h>

/* Whether a process of this machine still counts into an open live file. */
bool pp_is_running(int file);

/* Sets the counts in such a file to 0, and leaves the blocks that are live: see Note [Clearing a running
 * process]. */
bool pp_clear_running(int folder, const char *name, GError **error);

#endif
