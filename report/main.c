/* profreport: read the options, load the data, check the gates, write the outputs. */
#include "report/data/dataset.h"
#include "report/options.h"
#include "report/text/summary.h"
#include "report/util/error.h"
#include "report/util/output.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum status { FINE, GATE_FAILED, ERROR };

static enum status complain(GError *error)
{
    pp_say("error: %s", error->message);
    g_error_free(error);
    return ERROR;
}

static bool read_configuration(struct pp_cli *options, GError **error)
{
    static const char name[] = "profplug.ini";
    if (pp_cli_typed(options, "config") && !pp_cli_given(options, "config"))
        return true;

    g_autofree char *path = g_strdup(pp_cli_text(options, "config"));
    if (path)
        return pp_cli_read_file(options, path, error);
    path = g_file_test(name, G_FILE_TEST_EXISTS) ? g_strdup(name)
                                                 : g_build_filename(pp_cli_text(options, "root"), name, NULL);
    return !g_file_test(path, G_FILE_TEST_EXISTS) || pp_cli_read_file(options, path, error);
}

static const struct pp_action *action_of(const struct pp_cli_option *row)
{
    return row->data;
}

/* The rows that were given and do something, in the table's order. */
static GPtrArray *given_actions(const struct pp_cli *options)
{
    GPtrArray *rows = g_ptr_array_new();
    for (const struct pp_cli_option *row = pp_report_program.options; row->help; row++)
        if (action_of(row) && pp_cli_given(options, row->name))
            g_ptr_array_add(rows, (void *)row);
    return rows;
}

static bool has_output(const GPtrArray *rows)
{
    for (guint i = 0; i < rows->len; i++)
        if (!action_of(rows->pdata[i])->check)
            return true;
    return false;
}

static bool was_measured(const struct pp_report *report, const struct pp_cli_option *row, GError **error)
{
    if (action_of(row)->needs & PP_NEEDS_COVERAGE && !report->coverage)
        return pp_fail(error,
                       "--%s needs coverage, which was not measured; build with -fplugin-arg-profplug-lines "
                       "(profplug --lines)",
                       row->name);
    if (action_of(row)->needs & PP_NEEDS_PROFILE && !report->profile)
        return pp_fail(error,
                       "--%s needs a profile, which was not measured; build with a policy such as "
                       "-fplugin-arg-profplug-auto-top (profplug --auto-top)",
                       row->name);
    return true;
}

static bool is_complete(const struct pp_report *report, const char *option, GError **error)
{
    bool baseline = report->baseline_dataset && report->baseline_dataset->incomplete;
    if (report->dataset->incomplete || baseline)
        return pp_fail(
            error,
            "--%s refuses incomplete data: %s lost counts or has a damaged file; clear the data with "
            "profreport --reset and run the tests again",
            option, report->dataset->incomplete ? "a run" : "the baseline");
    return true;
}

/* A gate that cannot be judged is recorded as failed, so that no output shows only the gates that passed. */
static enum status check_gates(struct pp_report *report, const GPtrArray *rows)
{
    enum status status = FINE;
    for (guint i = 0; i < rows->len; i++) {
        const struct pp_cli_option *row = rows->pdata[i];
        pp_gate_check *check = action_of(row)->check;
        g_autoptr(GError) error = NULL;
        if (!check || (was_measured(report, row, &error) && is_complete(report, row->name, &error) &&
                       check(report, row->name, &error)))
            continue;
        pp_report_add_gate(report, row->name, false, NAN, NAN, "%s", error->message)->refused = true;
        status = ERROR;
    }
    return status;
}

/* The lists follow all the verdicts, which a long one would hide. */
static void print_faults(const GPtrArray *gates)
{
    for (guint i = 0; i < gates->len; i++) {
        const struct pp_gate *gate = gates->pdata[i];
        if (gate->passed || !gate->faults->len)
            continue;
        if (gates->len > 1)
            fprintf(stderr, "At fault for --%s%s:\n", gate->option, gate->place ? gate->place : "");
        pp_print_gate_details(gate, stderr);
    }
}

/* A summary lists the gates that passed. Without one, a CI log would show no figure at all. */
static enum status announce_gates(const struct pp_report *report, bool summarised)
{
    enum status status = FINE;
    for (guint i = 0; i < report->gates->len; i++) {
        const struct pp_gate *gate = report->gates->pdata[i];
        if (gate->passed && !summarised)
            pp_say("--%s passed: %s", gate->option, gate->message);
        if (gate->passed)
            continue;
        status = GATE_FAILED;
        if (gate->refused)
            pp_say("error: %s", gate->message);
        else
            pp_say("--%s failed: %s", gate->option, gate->message);
    }
    print_faults(report->gates);
    return status;
}

static bool write_stream(const struct pp_report *report, pp_stream_output *write, const char *path,
                         GError **error)
{
    struct pp_output output;
    if (!pp_output_open(&output, path, error))
        return false;
    if (write(report, output.stream, error))
        return pp_output_commit(&output, error);
    pp_output_discard(&output);
    return false;
}

static bool write_output(const struct pp_report *report, const struct pp_cli_option *row, GError **error)
{
    const struct pp_action *action = action_of(row);
    const char *path = action->print ? "-" : pp_cli_text(report->options, row->name);
    if (!was_measured(report, row, error))
        return false;

    bool written = action->make
                       ? action->make(report, path, error)
                       : write_stream(report, action->print ? action->print : action->write, path, error);
    if (written && strcmp(path, "-") != 0 && isatty(STDERR_FILENO))
        pp_say("wrote %s", path);
    return written;
}

static bool has_file_on_standard_output(const struct pp_cli *options, const GPtrArray *rows)
{
    for (guint i = 0; i < rows->len; i++) {
        const struct pp_cli_option *row = rows->pdata[i];
        const char *path = action_of(row)->write ? pp_cli_text(options, row->name) : "";
        if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
            return true;
    }
    return false;
}

/* One output that fails does not cost the others. */
static enum status write_outputs(const struct pp_report *report, const GPtrArray *rows)
{
    enum status status = FINE;
    bool printed = false;
    GError *error = NULL;

    for (guint i = 0; i < rows->len; i++) {
        const struct pp_action *action = action_of(rows->pdata[i]);
        if (action->check ||
            (action->also_shapes_others && has_file_on_standard_output(report->options, rows)))
            continue;
        if (action->print && printed)
            putchar('\n');
        printed |= action->print != NULL;
        if (!write_output(report, rows->pdata[i], &error))
            status = complain(g_steal_pointer(&error));
    }
    if (!has_output(rows) && !write_stream(report, pp_print_summary, "-", &error))
        status = complain(error);
    return status;
}

static bool is_input(const struct pp_cli *options, const char *absolute)
{
    for (const char *const *operand = pp_cli_operands(options); *operand; operand++) {
        g_autofree char *input = g_canonicalize_filename(*operand, NULL);
        if (strcmp(input, absolute) == 0 && g_file_test(input, G_FILE_TEST_IS_REGULAR))
            return true;
    }
    return false;
}

static bool check_destinations(const struct pp_cli *options, const GPtrArray *rows, GError **error)
{
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < rows->len; i++) {
        const struct pp_cli_option *row = rows->pdata[i];
        if (!action_of(row)->write && !action_of(row)->make)
            continue;
        const char *path = pp_cli_text(options, row->name);
        if (strcmp(path, "-") == 0 || g_str_has_prefix(path, "/dev/"))
            continue;
        g_autofree char *absolute = g_canonicalize_filename(path, NULL);
        const char *other = g_hash_table_lookup(taken, absolute);
        if (other)
            return pp_fail(error, "--%s and --%s would both write %s; give each its own file", other,
                           row->name, path);
        if (action_of(row)->needs & PP_NEEDS_COVERAGE && is_input(options, absolute))
            return pp_fail(error, "--%s would write over the input %s; name another file, as in --%s=FILE",
                           row->name, path, row->name);
        g_hash_table_insert(taken, g_steal_pointer(&absolute), (void *)row->name);
    }
    return true;
}

/* `--html out` makes `out` an input, which then fails to load. */
static void suggest_equals_sign(const struct pp_cli *options, const GError *error)
{
    for (const char *const *operand = pp_cli_operands(options); *operand; operand++) {
        const char *option = pp_cli_option_before(options, *operand);
        if (option && error->domain != PP_ERROR && strstr(error->message, *operand))
            pp_say("%s was taken as an input; to give it to --%s, write --%s=%s", *operand, option, option,
                   *operand);
    }
}

static enum status make_report(const struct pp_cli *options, const GPtrArray *rows)
{
    GError *error = NULL;
    if (!check_destinations(options, rows, &error))
        return complain(error);

    struct pp_report *report = pp_report_load(options, &error);
    if (!report) {
        pp_say("error: %s", error->message);
        suggest_equals_sign(options, error);
        g_error_free(error);
        return ERROR;
    }
    bool summarised = pp_cli_given(options, "summary") || !has_output(rows);
    pp_report_warn(report, summarised);

    enum status gates = check_gates(report, rows);
    enum status outputs = write_outputs(report, rows);
    enum status verdict = announce_gates(report, summarised);
    pp_report_free(report);
    return MAX(MAX(gates, outputs), verdict);
}

static bool answer(const struct pp_cli *options, bool *answered, GError **error)
{
    struct pp_output output;
    if (!pp_output_open(&output, "-", error))
        return false;
    *answered = pp_cli_answer(options, output.stream);
    return pp_output_commit(&output, error);
}

static enum status run(struct pp_cli *options)
{
    GError *error = NULL;
    bool answered = false;
    if (!answer(options, &answered, &error) || (!answered && !read_configuration(options, &error)))
        return complain(error);
    if (answered)
        return FINE;

    g_autoptr(GPtrArray) rows = given_actions(options);
    for (guint i = 0; i < rows->len; i++) {
        pp_command *command = action_of(rows->pdata[i])->run;
        if (command)
            return command(options, &error) ? FINE : complain(error);
    }
    return make_report(options, rows);
}

int main(int argc, char **argv)
{
    (void)argc;
    GError *error = NULL;
    struct pp_cli *options = pp_cli_parse(&pp_report_program, argv, &error);
    if (!options)
        return complain(error);

    enum status status = run(options);
    pp_cli_free(options);
    return status;
}
