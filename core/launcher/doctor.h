/* Tries compilers from source to report, and says what works and what to install. */
#ifndef PP_LAUNCHER_DOCTOR_H
#define PP_LAUNCHER_DOCTOR_H

#include <glib.h>

/* `compilers` ends with NULL; if it is empty, those on PATH are tried. False with no error means that a named
 * compiler does not work, or that none on PATH does. */
gboolean pp_doctor(const char *prefix, const char *const *compilers, GError **error);

#endif
