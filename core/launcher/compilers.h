/* The compilers on PATH, among the links and wrappers that bear their names. The caller frees each result. */
#ifndef PP_LAUNCHER_COMPILERS_H
#define PP_LAUNCHER_COMPILERS_H

#include <stdbool.h>

/* Such as cc, clang++-19 or x86_64-linux-gnu-gcc. */
bool pp_is_compiler_name(const char *name);

/* Such as ccache or /usr/bin/distcc. */
bool pp_is_wrapper(const char *program);

/* The sorted names of those that compile for this machine. */
char **pp_compilers_on_path(void);

/* The first program of that name after profplug's link on PATH, or else before it. NULL if there is none. */
char *pp_next_compiler(const char *name);

/* What runs in the end, behind links and wrappers. NULL if it is not found. */
char *pp_real_compiler(const char *program);

/* PATH, less the folders in which that name is a link to profplug. */
char *pp_path_without_links(const char *name);

#endif
