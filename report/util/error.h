/* Errors travel to main as GError, with a message that names the cause and the cure. */
#ifndef PP_ERROR_H
#define PP_ERROR_H

#include <glib.h>
#include <stdbool.h>

#define PP_ERROR (pp_error_quark())
GQuark pp_error_quark(void);

/* Sets the error and returns false. */
bool pp_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* One line on standard error, safe for a terminal whatever the arguments hold. Thread-safe. */
void pp_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);
void pp_say(const char *format, ...) G_GNUC_PRINTF(1, 2);

#endif
