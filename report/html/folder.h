/* The folder that a report of many pages goes to.
 *
 * Note [Whose file is it]
 *
 * Each file ends with a comment that says that profreport wrote it, and under which name. Only such files are
 * replaced or removed. A page that the user has copied to another name is therefore theirs, and there is no
 * list of files that could be lost, go stale, or name something outside the folder.
 */
#ifndef PP_HTML_FOLDER_H
#define PP_HTML_FOLDER_H

#include <glib.h>
#include <stdbool.h>

#define PP_HTML_INDEX "index.html"
#define PP_HTML_SOURCES "source"
#define PP_HTML_ASSETS "assets"

struct pp_html_folder;

/* Makes the folder if it is missing, and waits for any other profreport that is writing to it. */
struct pp_html_folder *pp_html_folder_open(const char *path, GError **error);

/* Sets a file aside for the commit, and appends the closing comment to `text`. `name` is a file in the folder
 * itself or in one of the two subfolders above. May be called from several threads. */
bool pp_html_folder_add(struct pp_html_folder *folder, const char *name, GString *text, GError **error);

/* Puts the new files in place and removes those left from an earlier report. If a file of the user's is in
 * the way, fails and changes nothing. */
bool pp_html_folder_commit(struct pp_html_folder *folder, GError **error);

/* Discards whatever was not committed. */
void pp_html_folder_free(struct pp_html_folder *folder);

#endif
