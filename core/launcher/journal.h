/* What the links tell `profplug run` about the build. */
#ifndef PP_LAUNCHER_JOURNAL_H
#define PP_LAUNCHER_JOURNAL_H

#include <glib.h>

struct pp_journal {
    unsigned compiled; /* distinct sources */
    unsigned plain;    /* distinct objects and archives, from an earlier build without the plugin */
    char *first_plain; /* or NULL; the caller frees it */
};

/* Makes a file, and names it in the environment. */
gboolean pp_journal_begin(GError **error);

/* Notes the files on a compiler's command line. It does nothing outside `profplug run`. */
void pp_journal_note(const char *const *inputs);

/* Reads the file, and removes it. */
struct pp_journal pp_journal_end(void);

#endif
