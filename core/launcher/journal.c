/* Each line of the file is a letter and an escaped, absolute path. One write appends a whole line. */
#include "core/launcher/journal.h"

#include "core/format/abi.h"

#include <fcntl.h>
#include <stdbool.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define VARIABLE "PROFPLUG_JOURNAL"

enum { SOURCE = 's', OBJECT = 'o' };

static gint64 began; /* in microseconds since 1970 */

gboolean pp_journal_begin(GError **error)
{
    g_autofree char *path = NULL;
    int file = g_file_open_tmp("profplug-run-XXXXXX", &path, error);
    if (file < 0)
        return FALSE;

    /* The file system's clock lags the system's. */
    struct stat status = {0};
    fstat(file, &status);
    began = status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000;
    close(file);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    return g_setenv(VARIABLE, absolute, TRUE);
}

static char kind_of(const char *input)
{
    if (g_regex_match_simple("\\.(o|a)$", input, G_REGEX_RAW, 0))
        return OBJECT;
    return g_regex_match_simple("\\.(c|cc|cp|cpp|cxx|c\\+\\+|cppm|ixx|i|ii|f|for|ftn|fpp|f\\d\\d)$", input,
                                G_REGEX_RAW | G_REGEX_CASELESS, 0)
               ? SOURCE
               : '\0';
}

void pp_journal_note(const char *const *inputs)
{
    int file = g_getenv(VARIABLE) ? open(g_getenv(VARIABLE), O_WRONLY | O_APPEND | O_CLOEXEC) : -1;
    if (file < 0)
        return;
    for (; *inputs; inputs++) {
        const char kind = kind_of(*inputs);
        g_autofree char *path = g_canonicalize_filename(*inputs, NULL);
        g_autofree char *escaped = g_strescape(path, NULL);
        g_autofree char *line = g_strdup_printf("%c%s\n", kind, escaped);
        if (kind && write(file, line, strlen(line)) < 0)
            break;
    }
    close(file);
}

/* Only the project's own are judged, and only those that make found up to date. */
static bool is_plain_leftover(const char *path, const char *project)
{
    /* Under -flto the description is not yet a section, and a thin archive holds only names. */
    static const char *const marks[] = {PP_DESCRIPTION_SECTION, ".gnu.lto_", "BC\xC0\xDE", "!<thin>"};
    struct stat status;
    if (!g_str_has_prefix(path, project) || stat(path, &status) != 0 ||
        status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000 > began)
        return false;

    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    if (!file || !g_mapped_file_get_length(file))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (memmem(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), marks[i],
                   strlen(marks[i])))
            return false;
    return true;
}

struct pp_journal pp_journal_end(void)
{
    struct pp_journal journal = {0};
    g_autofree char *text = NULL;
    g_file_get_contents(g_getenv(VARIABLE), &text, NULL, NULL);
    unlink(g_getenv(VARIABLE));

    g_autofree char *working = g_get_current_dir();
    g_autofree char *project = g_build_filename(working, "/", NULL);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (char **line = lines; *line && **line; line++) {
        if (!g_hash_table_add(seen, *line))
            continue;
        g_autofree char *path = g_strcompress(*line + 1);
        if (**line == SOURCE)
            journal.compiled++;
        else if (is_plain_leftover(path, project) && !journal.plain++)
            journal.first_plain = g_strescape(path + strlen(project), NULL);
    }
    return journal;
}
