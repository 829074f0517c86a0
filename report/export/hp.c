/* The live heap over time, as hp2ps reads it. */
#include "report/export/profile.h"
#include "report/model/choices.h"
#include "report/model/programs.h"
#include "report/util/error.h"
#include "report/util/format.h"
#include "report/util/text.h"

#include <inttypes.h>

enum { LONGEST_NAME = 120 };

/* hp2ps copies names into PostScript strings as they are, where an odd parenthesis would end the string. */
static char *postscript_safe(const char *text)
{
    g_autofree char *printable = pp_text_printable(text);
    char *safe = g_utf8_substring(printable, 0, MIN(g_utf8_strlen(printable, -1), LONGEST_NAME));
    int depth = 0;
    for (const char *at = safe; *at && depth >= 0; at++)
        depth += (*at == '(') - (*at == ')');
    if (depth != 0)
        g_strdelimit(g_strdelimit(safe, "(", '['), ")", ']');
    return g_strdelimit(g_strdelimit(safe, "\\", '/'), "\"", '\'');
}

/* A band's name is one word, which must not read as a number or a keyword. */
static char *band_name(const char *text)
{
    static const char *const keywords[] = {
        "JOB", "DATE", "SAMPLE_UNIT", "VALUE_UNIT", "BEGIN_SAMPLE", "END_SAMPLE", "MARK", "", NULL};
    g_autofree char *name = g_strdelimit(postscript_safe(text), " \t", '_');
    return g_strconcat(g_ascii_isdigit(*name) || g_strv_contains(keywords, name) ? "_" : "", name, NULL);
}

bool pp_write_hp(const struct pp_report *report, FILE *out, GError **error)
{
    struct pp_heap_series *series = pp_heap_series_new(report->profile, pp_chosen_heap_split(report));
    if (!series)
        return pp_fail(error, "--hp needs the live heap; run the program with PROFPLUG_HEAP=1");

    g_autofree char *job = postscript_safe(pp_program_name(series->run));
    fprintf(out, "JOB \"%s\"\nDATE \"%s\"\nSAMPLE_UNIT \"seconds\"\nVALUE_UNIT \"bytes\"\n", job,
            pp_format_date((int64_t)(series->run->started_ns / 1000000000)).text);
    /* The heap starts empty, and hp2ps cannot draw a single sample. */
    fputs("BEGIN_SAMPLE 0.000000\nEND_SAMPLE 0.000000\n", out);

    g_auto(GStrv) names = g_new0(char *, series->n_bands + 1);
    for (uint32_t band = 0; band < series->n_bands; band++)
        names[band] = band_name(series->bands[band]);
    for (size_t sample = 0; sample < series->n_samples; sample++) {
        double seconds = (double)series->time_ns[sample] / 1e9;
        const uint64_t *bytes = series->bytes + sample * series->n_bands;
        fprintf(out, "BEGIN_SAMPLE %.6f\n", seconds);
        for (uint32_t band = 0; band < series->n_bands; band++)
            if (bytes[band])
                fprintf(out, "%s\t%" PRIu64 "\n", names[band], bytes[band]);
        fprintf(out, "END_SAMPLE %.6f\n", seconds);
    }
    pp_heap_series_free(series);
    return true;
}
