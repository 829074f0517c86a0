#include "report/text/figures.h"

#include "report/data/table.h"
#include "report/util/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const struct pp_formatted unknown = {"?"};

struct pp_formatted pp_show_count(uint64_t count)
{
    return pp_format("%" PRIu64, count);
}

struct pp_formatted pp_show_time(const struct pp_profile *profile, double time)
{
    if (!profile->has_time)
        return unknown;
    if (profile->counts_events)
        return pp_format("%.*f", time < 10 && time != floor(time) ? 2 : 0, time);
    return time > 0 && time < 1 ? pp_format("<1 ns") : pp_format_duration(time);
}

struct pp_formatted pp_show_bytes(const struct pp_profile *profile, uint64_t bytes)
{
    return profile->has_allocations ? pp_format_bytes(bytes) : unknown;
}

struct pp_formatted pp_show_time_share(const struct pp_profile *profile, const struct pp_cost *cost)
{
    return profile->total.ticks ? pp_format_share(cost->time, profile->total.time) : unknown;
}

struct pp_formatted pp_show_bytes_share(const struct pp_profile *profile, const struct pp_cost *cost)
{
    return profile->has_allocations ? pp_format_share(cost->bytes, profile->total.bytes) : unknown;
}

char *pp_show_place(const struct pp_centre *centre)
{
    return *centre->file ? g_strdup_printf("%s:%u", centre->file, centre->line) : g_strdup("");
}

void pp_print_sentence(FILE *out, const char *format, ...)
{
    const size_t room = pp_terminal_width(out);
    va_list arguments;
    size_t used = 0;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *printable = pp_text_printable(text);
    g_auto(GStrv) words = g_strsplit(printable, " ", -1);
    for (char **word = words; *word; word++) {
        const size_t width = pp_text_width(*word);
        const bool wraps = used && used + 1 + width > room;
        if (word != words)
            fputc(wraps ? '\n' : ' ', out);
        fputs(*word, out);
        used = wraps || word == words ? width : used + 1 + width;
    }
    fputc('\n', out);
}

static void print_time(const struct pp_profile *profile, FILE *out)
{
    const struct pp_cost *total = &profile->total;

    if (!profile->has_time)
        pp_print_sentence(out, "Time: unknown, as sampling was off");
    else if (!total->ticks)
        pp_print_sentence(out, "Time: unknown, from 0 samples of the %s clock; measure a longer run",
                          profile->clock);
    else
        pp_print_sentence(out, "%s: %s %s%s in %" PRIu64 " sample%s, one every %s%s",
                          profile->counts_events ? "Events" : "Time",
                          pp_show_time(profile, (double)total->time).text, profile->clock,
                          profile->counts_events ? "" : " time", total->ticks, pp_plural(total->ticks),
                          pp_show_time(profile, profile->interval).text,
                          total->ticks < PP_ENOUGH_TICKS ? ": too few samples to tell" : "");
}

void pp_print_totals(const struct pp_profile *profile, FILE *out)
{
    const struct pp_cost *total = &profile->total;

    print_time(profile, out);
    if (profile->has_allocations)
        pp_print_sentence(out, "Allocated: %s in %" PRIu64 " allocation%s",
                          pp_format_bytes(total->bytes).text, total->allocations,
                          pp_plural(total->allocations));
    else
        pp_print_sentence(out, "Allocated: unknown, as the program's allocator could not be seen");
    if (profile->dataset->cut_short)
        pp_print_sentence(out,
                          "The tree was cut short at the cap on its memory. Entries, calls and self costs "
                          "are exact; inherited costs are lower bounds.");
}

enum order { BY_SELF, BY_INHERITED, BY_BYTES, BY_ENTRIES };

struct ranking {
    const struct pp_centre *centres;
    enum order order;
};

static int greatest_first(const void *a, const void *b, void *data)
{
    const struct ranking *ranking = data;
    const struct pp_centre *x = &ranking->centres[*(const uint32_t *)a];
    const struct pp_centre *y = &ranking->centres[*(const uint32_t *)b];
    const int orders[] = {
        [BY_SELF] = pp_compare(y->self.time, x->self.time),
        [BY_INHERITED] = pp_compare(y->inherited.time, x->inherited.time),
        [BY_BYTES] = ranking->order == BY_INHERITED ? pp_compare(y->inherited.bytes, x->inherited.bytes)
                                                    : pp_compare(y->self.bytes, x->self.bytes),
        [BY_ENTRIES] = pp_compare(y->entries, x->entries),
    };
    int order = orders[ranking->order];

    for (size_t i = 0; !order && i < G_N_ELEMENTS(orders); i++)
        order = orders[i];
    return order;
}

GArray *pp_ranked_centres(const struct pp_report *report, const char *fallback)
{
    static const char *const names[] = {"self", "inherited", "bytes", "entries"};
    const struct pp_profile *profile = report->profile;
    const char *sort =
        pp_cli_given(report->options, "sort") ? pp_cli_text(report->options, "sort") : fallback;
    struct ranking ranking = {profile->centres, BY_SELF};
    GArray *ranked = g_array_new(false, false, sizeof(uint32_t));

    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (strcmp(sort, names[i]) == 0)
            ranking.order = (enum order)i;
    for (uint32_t i = 0; i < profile->n_centres; i++)
        if (pp_centre_ran(profile, i))
            g_array_append_val(ranked, i);
    g_array_sort_with_data(ranked, greatest_first, &ranking);
    return ranked;
}

size_t pp_most_rows(const struct pp_report *report, size_t fallback)
{
    const double top = pp_cli_number(report->options, "top");
    return isnan(top) ? fallback : (size_t)fmin(top, UINT32_MAX);
}

void pp_print_remainder(FILE *out, size_t shown, size_t all, const char *option)
{
    if (shown < all)
        pp_print_sentence(out, "%zu more: see %s", all - shown, option);
}
