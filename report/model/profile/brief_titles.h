/* Centres' titles for narrow places. */
#ifndef PP_BRIEF_TITLES_H
#define PP_BRIEF_TITLES_H

#include "report/model/profile/profile.h"

/* A string for each centre, without what it shares with those that it could be taken for: the outer scopes
 * that tell it from no other, and the first parameters if all its overloads have them. So a::b::c::make(json
 * &j, int n) is c::make(…, int n). Titles that differ stay different. */
GPtrArray *pp_brief_titles(const struct pp_profile *profile);

/* A demangled name, with the innermost template arguments as "…" until it is short enough for a table. The
 * caller frees it. */
char *pp_brief_symbol(const char *symbol);

#endif
