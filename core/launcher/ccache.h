/* What keeps ccache from serving an object that was measured otherwise. */
#ifndef PP_LAUNCHER_CCACHE_H
#define PP_LAUNCHER_CCACHE_H

/* For a ccache that starts after this call. */
void pp_ccache_see_every_edit(void);

/* Likewise, if it stands before the links. `keys` is as in PROFPLUG_KEYS. */
void pp_ccache_see_keys(const char *keys);

/* For a link that ccache may have started. `command` starts with the next compiler. Returns it with what
 * must be added, for the caller to free with g_strfreev(). */
char **pp_ccache_reveal_link(const char *prefix, const char *keys, const char *const *command);

#endif
