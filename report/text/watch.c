/* --watch: a table, like top's, of what running programs did since the last look. */
#include "report/model/profile/comparison.h"
#include "report/text/figures.h"
#include "report/util/error.h"
#include "report/util/text.h"

#include <errno.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define ROWS 20
#define LINES_AROUND_TABLE 8
#define SHORTEST_PERIOD 0.01
#define LONGEST_PERIOD 3600

static size_t rows_that_fit(void)
{
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > LINES_AROUND_TABLE
               ? (size_t)size.ws_row - LINES_AROUND_TABLE
               : ROWS;
}

static struct pp_formatted show_rate(const struct pp_profile *profile, const struct pp_change *change,
                                     enum pp_metric metric, double seconds)
{
    return pp_format_mean(profile, metric, (double)pp_delta_of(change, metric, PP_SELF).gain / seconds);
}

static void print_table(const struct pp_report *last, const struct pp_report *report, double seconds)
{
    const struct pp_column columns[] = {{"now\nself", PP_FIGURE, 0},
                                        {"entries/s", PP_FIGURE, 0},
                                        {"allocated/s", PP_FIGURE, 1},
                                        {"in all\nself", PP_FIGURE, 0},
                                        {report->profile->has_time ? "samples" : NULL, PP_FIGURE, 3},
                                        {"entries", PP_FIGURE, 2},
                                        {"centre", PP_NAME, 0}};
    const struct pp_profile *profile = report->profile;
    struct pp_comparison *comparison = pp_comparison_new(last->profile, profile);
    const uint64_t time = pp_delta_of(&comparison->total, PP_TIME, PP_SELF).gain;
    struct pp_grid *grid = pp_grid_new(columns, G_N_ELEMENTS(columns));
    g_auto(pp_ranking) busiest = pp_rank_gains(comparison, pp_most_rows(report, rows_that_fit()));

    for (uint32_t i = 0; i < busiest.shown; i++) {
        const struct pp_change *change = &comparison->changes[busiest.rows[i]];
        const struct pp_figures *is = &change->after;
        PP_GRID_ADD(grid, PP_PLAIN,
                    time ? pp_format_share(pp_delta_of(change, PP_TIME, PP_SELF).gain, time).text : "?",
                    show_rate(profile, change, PP_ENTRIES, seconds).text,
                    show_rate(profile, change, PP_BYTES, seconds).text,
                    pp_format_share_of(profile, PP_TIME, is->self.time).text,
                    pp_format_count(is->self.ticks).text, pp_format_count(is->entries).text,
                    change->centre->title);
    }
    pp_grid_finish(grid, stdout);
    pp_comparison_free(comparison);
}

static bool print_frame(const struct pp_report *last, const struct pp_report *report, double seconds,
                        GError **error)
{
    const struct pp_dataset *dataset = report->dataset;
    const bool redraws = isatty(STDOUT_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;

    fputs(redraws ? "\033[H\033[J" : "", stdout);
    pp_print_sentence(stdout, "%zu of %zu run%s running", dataset->n_live_runs, dataset->n_runs,
                      pp_plural(dataset->n_runs));
    pp_print_totals(report->profile, stdout);
    fputc('\n', stdout);
    print_table(last, report, seconds);
    fputs(redraws ? "" : "\n", stdout);
    return fflush(stdout) == 0 || pp_fail(error, "cannot write to standard output: %s", g_strerror(errno));
}

static struct pp_report *look(const struct pp_cli *options, GError **error)
{
    struct pp_report *report = pp_report_load(options, error);

    if (report && !report->profile) {
        pp_fail(error, "--watch needs a profile; build with a policy such as -fplugin-arg-profplug-auto-top");
        g_clear_pointer(&report, pp_report_free);
    }
    return report;
}

static struct pp_report *first_look(const struct pp_cli *options, GError **error)
{
    const struct pp_load_options load = {.inputs = pp_cli_operands(options)};

    pp_dataset_free(pp_dataset_load_running(&load, NULL));
    return look(options, error);
}

bool pp_watch(const struct pp_cli *options, GError **error)
{
    const char *text = pp_cli_text(options, "watch");
    char *end;
    const double period = g_ascii_strtod(text, &end);
    if (*end || !(period >= SHORTEST_PERIOD && period <= LONGEST_PERIOD))
        return pp_fail(error, "--watch takes seconds from %g to %d, not '%s'", SHORTEST_PERIOD,
                       LONGEST_PERIOD, text);

    struct pp_report *last = first_look(options, error);
    g_autoptr(GTimer) timer = g_timer_new();
    bool ok = last != NULL;
    for (bool running = ok; running;) {
        if (last->dataset->n_live_runs)
            g_usleep((gulong)(period * G_USEC_PER_SEC));
        struct pp_report *report = look(options, error);
        const double seconds = MAX(g_timer_elapsed(timer, NULL), SHORTEST_PERIOD);
        g_timer_start(timer);
        ok = report && print_frame(last, report, seconds, error);
        running = ok && report->dataset->n_live_runs;
        pp_report_free(last);
        last = report;
    }
    g_clear_pointer(&last, pp_report_free);
    return ok;
}
