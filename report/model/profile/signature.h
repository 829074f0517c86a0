/* C++ symbols as people write them. */
#ifndef PP_SIGNATURE_H
#define PP_SIGNATURE_H

/* Demangles, and drops what a reader would not write: ABI tags, inline and anonymous namespaces, and the
 * standard library's default template arguments. Newly allocated; NULL if `symbol` cannot be demangled. */
char *pp_demangle(const char *symbol);

#endif
