/* Compares a report with a case's directives of the form KEY: SUBJECT = VALUE, and with CENTRES. */
#include "tests/case_runner/case.h"

static const char *const settings[] = {"ABOUT",     "CENTRES", "ENV",    "EXIT", "FLAGS",
                                       "FUNCTIONS", "ONLY",    "PLUGIN", NULL};

static double calls(json_t *report, const char *subject, const char *separator)
{
    char **ends = g_strsplit(subject, separator, 2);
    return (double)ppt_calls(report, ends[0], ends[1]);
}

static double folded(json_t *report, const char *subject, const char *separator)
{
    char **parts = g_strsplit(subject, separator, 2);
    return (double)ppt_folded(report, parts[0], parts[1]);
}

static double coverage_total(json_t *report, const char *subject, const char *kind)
{
    return ppt_number(report, ppt_format("coverage.%s.%s", kind, subject));
}

static const struct figure {
    const char *key;
    double (*read)(json_t *report, const char *subject, const char *detail);
    const char *detail;
    bool is_share_of_time;
} figures[] = {
    {"ENTRIES", ppt_centre_figure, "entries", false},
    {"BYTES", ppt_centre_figure, "self.bytes", false},
    {"ALLOCATIONS", ppt_centre_figure, "self.allocations", false},
    {"INHERITED-BYTES", ppt_centre_figure, "inherited.bytes", false},
    {"LEAKED", ppt_centre_figure, "leaked_bytes", false},
    {"TIME", ppt_centre_figure, "inherited.seconds", true},
    {"NODE", ppt_node_figure, "entries", false},
    {"NODE-BYTES", ppt_node_figure, "self.bytes", false},
    {"NODE-TIME", ppt_node_figure, "inherited.seconds", true},
    {"CALLS", calls, " -> ", false},
    {"FOLDED", folded, " ", false},
    {"MCDC", coverage_total, "mcdc", false},
};

static void check_equation(struct ppt_directive directive, json_t *report, GString *faults)
{
    const struct figure *figure = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        if (g_str_equal(figures[i].key, directive.key))
            figure = &figures[i];
    char **parts = g_regex_split_simple("^(.+) = (\\d+(?:\\.\\d+)?)(?:\\.\\.(\\d+(?:\\.\\d+)?))?$",
                                        directive.value, 0, 0);
    if (!figure || g_strv_length(parts) < 3) {
        g_string_append_printf(faults, "%s: %s is no directive\n", directive.key, directive.value);
        return;
    }

    double low = g_ascii_strtod(parts[2], NULL);
    double high = parts[3] && *parts[3] ? g_ascii_strtod(parts[3], NULL) : low;
    double value = figure->read(report, parts[1], figure->detail);
    if (figure->is_share_of_time)
        value = value > 0 ? 100 * (value / ppt_number(report, "total.seconds")) : 0;
    if (value < low || value > high)
        g_string_append_printf(faults, "%s: %s, but it is %.12g\n", directive.key, directive.value, value);
}

static bool holds_all(char **names, char **wanted)
{
    while (*wanted && g_strv_contains((const char *const *)names, *wanted))
        wanted++;
    return !*wanted;
}

static void check_centres(const char *wanted, json_t *report, GString *faults)
{
    char **wanted_names = g_strsplit(wanted, " ", -1);
    char **names = g_strsplit(ppt_entered(report), " ", -1);
    if (!holds_all(names, wanted_names) || !holds_all(wanted_names, names))
        g_string_append_printf(faults, "CENTRES: %s, but they are %s\n", wanted, ppt_entered(report));
}

void ppt_case_check_figures(const struct ppt_case *sample, json_t *report, GString *faults)
{
    for (unsigned i = 0; i < sample->directives->len; i++) {
        struct ppt_directive directive = g_array_index(sample->directives, struct ppt_directive, i);
        if (!g_strv_contains(settings, directive.key))
            check_equation(directive, report, faults);
    }
    const char *centres = ppt_case_setting(sample, "CENTRES", NULL);
    if (centres)
        check_centres(centres, report, faults);
}
