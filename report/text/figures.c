#include "report/text/figures.h"

#include "report/util/text.h"

#include <inttypes.h>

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
    g_autofree char *runs = pp_describe_runs(profile, profile->runs_with_time);

    if (!profile->has_time)
        pp_print_sentence(out, "Time: unknown, as sampling was off");
    else if (!total->ticks)
        pp_print_sentence(out, "Time: unknown, from 0 samples of the %s clock; measure a longer run",
                          profile->clock);
    else
        pp_print_sentence(out, "%s: %s %s%s in %" PRIu64 " sample%s, one every %s%s%s",
                          profile->counts_events ? "Events" : "Time",
                          pp_format_metric(profile, PP_TIME, total->time).text, profile->clock,
                          profile->counts_events ? "" : " time", total->ticks, pp_plural(total->ticks),
                          pp_format_mean(profile, PP_TIME, profile->interval).text, runs,
                          pp_enough_samples(total) ? "" : ": too few samples to tell");
    if (profile->measuring.ticks)
        pp_print_sentence(out, "Measuring: %s more, in probes and the runtime; no share includes it",
                          pp_format_metric(profile, PP_TIME, profile->measuring.time).text);
    if (profile->unsampled_matters)
        pp_print_sentence(out,
                          "Not sampled: %s%s of CPU time, as in threads that never entered measured code",
                          profile->unsampled_is_bound ? "at least " : "",
                          pp_format_duration((double)profile->unsampled_ns).text);
}

void pp_print_notes(const struct pp_profile *profile, FILE *out)
{
    for (size_t i = 0; i < profile->n_notes; i++)
        pp_print_sentence(out, "%s", profile->notes[i]);
}

void pp_print_totals(const struct pp_profile *profile, FILE *out)
{
    const struct pp_cost *total = &profile->total;
    g_autofree char *runs = pp_describe_runs(profile, profile->runs_with_allocations);

    pp_print_notes(profile, out);
    print_time(profile, out);
    if (profile->has_allocations)
        pp_print_sentence(out, "Allocated: %s in %" PRIu64 " allocation%s%s",
                          pp_format_bytes(total->bytes).text, total->allocations,
                          pp_plural(total->allocations), runs);
    else
        pp_print_sentence(out, "Allocated: unknown, as the program's allocator could not be seen");
    if (profile->dataset->cut_short)
        pp_print_sentence(out,
                          "The tree was cut short at the cap on its memory. Entries, calls and self costs "
                          "are exact; inherited costs are lower bounds.");
}

void pp_print_remainder(FILE *out, size_t shown, size_t all, const char *option)
{
    if (shown < all)
        pp_print_sentence(out, "%zu more: see %s", all - shown, option);
}
