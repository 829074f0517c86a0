/* --history. The line is appended by one write, so that jobs which share the file lose nothing. */
#include "report/model/coverage/history.h"
#include "report/export/coverage.h"
#include "report/util/error.h"
#include "report/util/output.h"

#include <errno.h>
#include <string.h>

bool pp_write_history(const struct pp_report *report, const char *path, GError **error)
{
    const char *line = report->history->line;
    if (strcmp(path, "-") == 0)
        return pp_output_bytes(path, line, strlen(line), error);

    g_autofree char *folder = g_path_get_dirname(path);
    FILE *out = g_mkdir_with_parents(folder, 0777) == 0 ? fopen(path, "ae") : NULL;
    if (out)
        fputs(line, out);
    return (out && fclose(out) == 0) || pp_fail(error, "cannot write %s: %s", path, g_strerror(errno));
}
