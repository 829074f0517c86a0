/* --gitlab: Cobertura in as many files as it takes to keep each under GitLab's limit. They have no methods,
 * which GitLab does not read. It adds up what several files say of one source. */
#include "report/export/cobertura.h"
#include "report/export/coverage.h"
#include "report/model/coverage/queries.h"
#include "report/util/error.h"
#include "report/util/output.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* No less than these take in the document. A path stands there three times, and escaping may grow it sixfold.
 */
enum { HEAD_BYTES = 32 << 10, CLASS_BYTES = 512, PATH_FACTOR = 3 * 6, LINE_BYTES = 64, BRANCH_BYTES = 72 };

struct splitter {
    const struct pp_report *report;
    const char *folder;
    GArray *files; /* of struct pp_covered_file: the document that is being filled */
    size_t bytes;  /* the most that it can take so far */
    unsigned written;
};

static char *document_path(const struct splitter *splitter, unsigned number)
{
    return g_strdup_printf("%s/coverage-%u.xml", splitter->folder, number);
}

static bool write_document(struct splitter *splitter, GError **error)
{
    g_autofree char *path = document_path(splitter, ++splitter->written);
    struct pp_output output;
    if (!pp_output_open(&output, path, error))
        return false;
    pp_write_cobertura_of(splitter->report, (void *)splitter->files->data, splitter->files->len,
                          output.stream);
    g_array_set_size(splitter->files, 0);
    splitter->bytes = HEAD_BYTES;
    return pp_output_commit(&output, error);
}

static bool add_file(struct splitter *splitter, const struct pp_covered_file *file, GError **error)
{
    const size_t class_bytes = CLASS_BYTES + PATH_FACTOR * strlen(file->path);
    for (uint32_t i = 0; i < file->line_count; i++) {
        const struct pp_line *line = &file->lines[i];
        const size_t line_bytes = LINE_BYTES + (line->branch_count ? BRANCH_BYTES : 0);
        if (splitter->bytes + class_bytes + line_bytes > PP_GITLAB_LIMIT && !write_document(splitter, error))
            return false;
        if (i == 0 || !splitter->files->len) {
            g_array_append_vals(splitter->files, &(struct pp_covered_file){.path = file->path, .lines = line},
                                1);
            splitter->bytes += class_bytes;
        }
        struct pp_covered_file *slice =
            &g_array_index(splitter->files, struct pp_covered_file, splitter->files->len - 1);
        slice->line_count++;
        pp_totals_add_line(slice->totals, line);
        splitter->bytes += line_bytes;
    }
    return true;
}

/* GitLab would read what a larger report left behind. */
static bool remove_leftovers(const struct splitter *splitter, GError **error)
{
    for (unsigned number = splitter->written + 1;; number++) {
        g_autofree char *path = document_path(splitter, number);
        if (unlink(path) != 0)
            return errno == ENOENT || pp_fail(error, "cannot remove %s, which an earlier report left: %s",
                                              path, g_strerror(errno));
    }
}

bool pp_write_gitlab(const struct pp_report *report, const char *path, GError **error)
{
    if (strcmp(path, "-") == 0)
        return pp_fail(error, "--gitlab makes a folder; for one file, use --cobertura");
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(struct pp_covered_file));
    struct splitter splitter = {report, path, files, HEAD_BYTES, 0};
    for (uint32_t i = 0; i < report->coverage->file_count; i++)
        if (!add_file(&splitter, &report->coverage->files[i], error))
            return false;
    return write_document(&splitter, error) && remove_leftovers(&splitter, error);
}
