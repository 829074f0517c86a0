#include "report/model/inputs.h"

#include "report/data/dataset.h"
#include "report/util/error.h"

#define LONGEST_WINDOW (24 * 3600)

static bool check_window(const struct pp_cli *options, GError **error)
{
    const bool timed = pp_cli_given(options, "for");
    const double seconds = pp_cli_number(options, "for");

    if (timed && pp_cli_given(options, "minus"))
        return pp_fail(error, "--for and --minus each say where to start from; give one of them");
    if (timed && pp_cli_given(options, "watch"))
        return pp_fail(error, "--for cannot go with --watch, which goes on until the programs end");
    if (timed && !(seconds > 0 && seconds <= LONGEST_WINDOW))
        return pp_fail(error, "--for takes seconds above 0 and up to %d, not '%s'", LONGEST_WINDOW,
                       pp_cli_text(options, "for"));
    return true;
}

static struct pp_dataset *load_and_wait(const struct pp_load_options *load, double seconds, GError **error)
{
    struct pp_dataset *dataset = pp_dataset_load_running(load, error);

    if (dataset && !dataset->n_live_runs) {
        pp_fail(error, "--for needs a running program, and none is counting into %s%s", dataset->sources[0],
                dataset->n_sources > 1 ? " or the other inputs" : "");
        g_clear_pointer(&dataset, pp_dataset_free);
    }
    if (dataset)
        g_usleep((gulong)(seconds * G_USEC_PER_SEC));
    return dataset;
}

/* The input that an option names. */
static struct pp_dataset *load_named(const struct pp_cli *options, const char *option, enum pp_size_use sizes,
                                     GError **error)
{
    const struct pp_load_options load = {.inputs = (const char *[]){pp_cli_text(options, option), NULL},
                                         .skip_damaged = pp_cli_given(options, "skip-damaged"),
                                         .sizes = sizes};
    struct pp_dataset *dataset = pp_dataset_load(&load, error);

    g_prefix_error(error, "--%s: ", option);
    return dataset;
}

static struct pp_dataset *load_today(const struct pp_cli *options, GError **error)
{
    struct pp_load_options load = {
        .inputs = pp_cli_operands(options),
        .except = pp_cli_text(options, "baseline"),
        .earlier_input = pp_cli_text(options, "minus"),
        .objects = pp_cli_list(options, "objects"),
        .skip_damaged = pp_cli_given(options, "skip-damaged"),
        .sizes = pp_cli_given(options, "merge") ? PP_SIZES_TO_STORE
                 : pp_asks_for_growth(options)  ? PP_SIZES_TO_SUM
                                                : PP_NO_SIZES,
    };
    if (!load.earlier_input && !pp_cli_given(options, "for"))
        return pp_dataset_load(&load, error);

    struct pp_dataset *earlier = load.earlier_input
                                     ? load_named(options, "minus", load.sizes, error)
                                     : load_and_wait(&load, pp_cli_number(options, "for"), error);
    load.earlier = earlier;
    struct pp_dataset *dataset = earlier ? pp_dataset_load(&load, error) : NULL;
    pp_dataset_free(earlier);
    return dataset;
}

bool pp_load_datasets(struct pp_report *report, GError **error)
{
    if (!check_window(report->options, error))
        return false;
    /* The baseline comes first, so that nobody waits for --for to be told that it is missing. */
    if (pp_cli_given(report->options, "baseline")) {
        report->baseline_dataset = load_named(report->options, "baseline", PP_NO_SIZES, error);
        if (!report->baseline_dataset)
            return false;
    }
    report->dataset = load_today(report->options, error);
    return report->dataset != NULL;
}
