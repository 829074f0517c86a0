#ifndef PP_DEMANGLE_H
#define PP_DEMANGLE_H

#include <glib.h>

/* The C++ name that a symbol stands for, with its parameters but no return type. NULL if it is none, or if
 * its text is over 16 KiB. */
GString *pp_spell_symbol(const char *symbol);

#endif
