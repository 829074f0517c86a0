/* --annotate: each source line with its count, and under it what it missed and what it and its centres cost.
 */
#include "report/model/coverage/misses.h"
#include "report/model/listing.h"
#include "report/model/profile/metrics.h"
#include "report/model/profile/statistics.h"
#include "report/text/coverage.h"
#include "report/util/error.h"
#include "report/util/format.h"
#include "report/util/terminal.h"
#include "report/util/text.h"

#include <inttypes.h>

enum { COUNT_WIDTH = 10, NUMBER_WIDTH = 6, MARGIN = COUNT_WIDTH + NUMBER_WIDTH + 4, TAB_STOP = 8 };

struct printer {
    FILE *out;
    const struct pp_profile *profile;
    size_t room; /* for text, after the margin */
    const char *red;
    const char *yellow;
    const char *dim;
    const char *plain;
};

/* The margin would shift the tab stops. */
static char *without_tabs(const char *text)
{
    g_autofree char *safe = pp_text_printable(text);
    g_auto(GStrv) pieces = g_strsplit(safe, "\t", -1);
    GString *result = g_string_new(NULL);
    for (size_t i = 0; pieces[i]; i++) {
        int padding = pieces[i + 1] ? TAB_STOP - (int)(pp_text_width(pieces[i]) % TAB_STOP) : 0;
        g_string_append_printf(result, "%s%*s", pieces[i], padding, "");
    }
    return g_string_free(result, FALSE);
}

static void print_row(const struct printer *printer, const char *style, const char *count, const char *number,
                      const char *text)
{
    g_autofree char *flat = without_tabs(text);
    g_autofree char *cut =
        pp_text_width(flat) > printer->room ? pp_text_fit(flat, printer->room, PP_CUT_END) : NULL;
    fprintf(printer->out, "%s%*s %*s |%s%s%s\n", style, COUNT_WIDTH, count, NUMBER_WIDTH, number,
            *flat ? " " : "", cut ? cut : flat, *style ? printer->plain : "");
}

static void print_line(const struct printer *printer, const struct pp_listed_line *listed)
{
    char count[24] = "";
    char number[12];
    const char *style = "";

    g_snprintf(number, sizeof number, "%u", listed->number);
    if (listed->excluded) {
        g_strlcpy(count, "excluded", sizeof count);
        style = printer->dim;
    } else if (listed->line && listed->line->count) {
        g_snprintf(count, sizeof count, "%" PRIu64, listed->line->count);
    } else if (listed->line) {
        g_strlcpy(count, listed->line->unknown ? "?" : "#####", sizeof count);
        style = printer->red;
    }
    print_row(printer, style, count, number, listed->text ? listed->text : "");
}

static void print_note(const struct printer *printer, const char *style, const char *text)
{
    g_autofree char *note = g_strconcat("^ ", text, NULL);
    print_row(printer, style, "", "", note);
}

static void print_centre(const struct printer *printer, const struct pp_centre *centre)
{
    const struct pp_profile *profile = printer->profile;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s: %" PRIu64 " %s", centre->name, centre->entries,
                    centre->entries == 1 ? "entry" : "entries");
    if (profile->has_time && centre->inherited.ticks)
        g_string_append_printf(text, ", %s of time inherited (%" PRIu64 " sample%s)",
                               pp_format_share_of(profile, PP_TIME, centre->inherited.time).text,
                               centre->inherited.ticks, pp_plural(centre->inherited.ticks));
    if (profile->has_allocations && centre->inherited.bytes)
        g_string_append_printf(text, ", %s allocated", pp_format_bytes(centre->inherited.bytes).text);
    print_note(printer, printer->dim, text->str);
}

static void print_cost(const struct printer *printer, const struct pp_cost *cost)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (pp_enough_samples(cost))
        g_string_printf(text, "%s of time (%" PRIu64 " samples)",
                        pp_format_share_of(printer->profile, PP_TIME, cost->time).text, cost->ticks);
    if (cost->allocations)
        g_string_append_printf(text, "%s%" PRIu64 " byte%s allocated in %" PRIu64 " block%s",
                               text->len ? ", " : "", cost->bytes, pp_plural(cost->bytes), cost->allocations,
                               pp_plural(cost->allocations));
    if (text->len)
        print_note(printer, printer->dim, text->str);
}

static void print_heading(const struct printer *printer, const struct pp_listing *listing)
{
    const struct pp_covered_file *file = listing->coverage;
    g_autofree char *path = pp_text_printable(listing->source->path);
    fprintf(printer->out, "%s%s%s", pp_style(printer->out, PP_BOLD), path, printer->plain);
    for (unsigned metric = 0; file && metric < pp_metrics_with(file->has_mcdc); metric++)
        fprintf(printer->out, "%s %s %" PRIu64 "/%" PRIu64, metric ? "," : ":",
                pp_coverage_metric_key(metric), file->totals[metric].hit, file->totals[metric].total);
    fputc('\n', printer->out);
}

static void print_listing(const struct printer *printer, const struct pp_listing *listing)
{
    g_autoptr(GArray) misses = listing->coverage ? pp_file_misses(listing->coverage, false) : pp_misses_new();
    guint miss = 0;
    guint centre = 0;

    print_heading(printer, listing);
    for (struct pp_listed_line listed = {0}; pp_listing_next(listing, &listed);) {
        print_line(printer, &listed);
        print_cost(printer, &listed.cost);
        for (; miss < misses->len && g_array_index(misses, struct pp_miss, miss).lines.first <= listed.number;
             miss++)
            if (listed.line && (listed.line->count || listed.line->unknown))
                print_note(printer, printer->yellow, g_array_index(misses, struct pp_miss, miss).message);
        for (; centre < listing->centres->len; centre++) {
            const struct pp_centre *here =
                &printer->profile->centres[g_array_index(listing->centres, uint32_t, centre)];
            if (here->line > listed.number)
                break;
            if (here->entries)
                print_centre(printer, here);
        }
    }
}

static bool is_wanted(const struct pp_listing *listing, const char *glob)
{
    g_autofree char *anywhere = g_strconcat("*/", glob, NULL);
    return (listing->text || listing->coverage) &&
           (pp_source_matches(listing->source, glob) || pp_source_matches(listing->source, anywhere));
}

bool pp_print_annotated(const struct pp_report *report, FILE *out, GError **error)
{
    const char *glob = pp_cli_text(report->options, "annotate");
    struct printer printer = {
        .out = out,
        .profile = report->profile,
        .room = MAX(pp_terminal_width(out), 2 * (size_t)MARGIN) - MARGIN,
        .red = pp_style(out, PP_RED),
        .yellow = pp_style(out, PP_YELLOW),
        .dim = pp_style(out, PP_DIM),
        .plain = pp_style(out, PP_PLAIN),
    };
    g_autoptr(GPtrArray) listings = pp_listings_new(report);
    bool any = false;

    for (guint i = 0; i < listings->len; i++) {
        if (!is_wanted(listings->pdata[i], glob))
            continue;
        fputs(any ? "\n" : "", out);
        print_listing(&printer, listings->pdata[i]);
        any = true;
    }
    if (any && report->coverage && report->coverage->lower_bounds)
        fputs("\nCounts are lower bounds: some code was built with lines=hit.\n", out);
    return any ||
           pp_fail(error,
                   "--annotate=%s matches no measured file under the root; profreport --files lists them",
                   glob);
}
