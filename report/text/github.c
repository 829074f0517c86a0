/* --github: workflow commands that GitHub Actions shows beside the code. */
#include "report/model/coverage/misses.h"
#include "report/text/coverage.h"
#include "report/util/text.h"

#include <string.h>

/* GitHub drops those of a level that a step prints after these. */
enum { ANNOTATIONS_PER_LEVEL = 10 };

/* Printable text has no line ends left to escape. */
static void print_escaped(const char *text, const char *special, FILE *out)
{
    g_autofree char *safe = pp_text_printable(text);
    for (const char *at = safe; *at; at++)
        if (strchr(special, *at))
            fprintf(out, "%%%02X", *at);
        else
            fputc(*at, out);
}

static void print_message(const char *message, FILE *out)
{
    fputs("::", out);
    print_escaped(message, "%", out);
    fputc('\n', out);
}

static void print_miss(const struct pp_miss *miss, FILE *out)
{
    fputs("::warning file=", out);
    print_escaped(miss->path, "%:,", out);
    fprintf(out, ",line=%u,endLine=%u,title=Not covered", miss->lines.first, miss->lines.last);
    print_message(miss->message, out);
}

static void print_misses(const struct pp_coverage *coverage, FILE *out)
{
    size_t count = 0;
    for (uint32_t i = 0; i < coverage->file_count; i++) {
        g_autoptr(GArray) misses = pp_file_misses(&coverage->files[i], coverage->patch);
        for (guint j = 0; j < misses->len; j++)
            if (count++ < ANNOTATIONS_PER_LEVEL)
                print_miss(&g_array_index(misses, struct pp_miss, j), out);
    }
    if (count > ANNOTATIONS_PER_LEVEL)
        fprintf(out, "::notice title=Not covered::%zu more; profreport --misses lists them all\n",
                count - ANNOTATIONS_PER_LEVEL);
}

bool pp_print_github(const struct pp_report *report, FILE *out, GError **error)
{
    (void)error;
    for (guint i = 0; i < report->gates->len; i++) {
        const struct pp_gate *gate = report->gates->pdata[i];
        if (!gate->passed) {
            fprintf(out, "::error title=%s", gate->option);
            print_message(gate->message, out);
        }
    }
    if (report->coverage)
        print_misses(report->coverage, out);
    return true;
}
