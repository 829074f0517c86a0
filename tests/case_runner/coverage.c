/* Compares a report's coverage with the marks at the ends of a case's lines. */
#include "tests/case_runner/case.h"

#define MARK "(?://|!) (?:=(\\d+|[-+?]|unknown))? ?(?:b=(\\d+/\\d+))?\\s*$"
#define NO_CODE "^[\\s{};]*(else[\\s{]*|#(?!pragma).*|(case [^:]+|\\w+):\\s*)?$"
#define MAY_DECIDE "\\b(if|for|while|do|switch|goto)\\b|\\?|&&|\\|\\||[A-Z_]{3}"
#define ENDS_STATEMENT "[;{}:]$"

static bool matches(const char *pattern, const char *text)
{
    return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

/* Group 1 of MARK is the count, and group 2 the branches. NULL where the line has no such mark. */
static const char *mark_of(const char *text, int group)
{
    static GRegex *pattern;
    if (!pattern)
        pattern = g_regex_new(MARK, G_REGEX_RAW, 0, NULL);
    GMatchInfo *match;
    const char *mark = g_regex_match(pattern, text, 0, &match) ? g_match_info_fetch(match, group) : NULL;
    return mark && *mark ? mark : NULL;
}

static bool count_agrees(const char *mark, long long count)
{
    switch (*mark) {
    case '-':
        return count == PPT_NOT_COVERABLE;
    case '+':
        return count > 0;
    case '?':
        return count != 0;
    case 'u':
        return false;
    default:
        return count == g_ascii_strtoll(mark, NULL, 10);
    }
}

static char *branches_taken(json_t *report, const char *file, int line)
{
    g_auto(GStrv) counts = g_strsplit(ppt_branches(report, file, line), " ", -1);
    unsigned taken = 0;
    for (char **count = counts; *count; count++)
        taken += !g_str_equal(*count, "0");
    return ppt_format("%u/%u", taken, g_strv_length(counts));
}

static void check_file(const char *folder, const char *file, json_t *report, GString *faults)
{
    char **lines = g_strsplit(ppt_read(g_build_filename(folder, file, NULL)), "\n", -1);
    const char *previous_code = "";
    for (int line = 1; lines[line - 1]; line++) {
        const char *text = lines[line - 1];
        const char *code = g_strstrip(
            g_strndup(text, strstr(text, "//") ? strstr(text, "//") - text : (ptrdiff_t)strlen(text)));
        const char *wanted_count = mark_of(text, 1);
        const char *wanted_branches = mark_of(text, 2);
        if (wanted_count && !wanted_branches && !matches(MAY_DECIDE, code) &&
            matches(ENDS_STATEMENT, previous_code))
            wanted_branches = "0/0";
        previous_code = code;

        long long count = ppt_line_count(report, file, line);
        if (count != PPT_NOT_COVERABLE && !g_str_has_suffix(file, ".f90") && matches(NO_CODE, code))
            g_string_append_printf(faults, "%s:%d holds no code, but has the count %lld\n", file, line,
                                   count);
        if (ppt_line_is_unknown(report, file, line)) {
            if (g_strcmp0(wanted_count, "unknown") != 0)
                g_string_append_printf(faults, "%s:%d is unknown, and is not marked so\n", file, line);
        } else if (wanted_count && !count_agrees(wanted_count, count)) {
            g_string_append_printf(faults, "%s:%d is =%s, not =%s\n", file, line,
                                   count == PPT_NOT_COVERABLE ? "-" : ppt_format("%lld", count),
                                   wanted_count);
        }
        const char *branches = branches_taken(report, file, line);
        if (wanted_branches && !g_str_equal(branches, wanted_branches))
            g_string_append_printf(faults, "%s:%d is b=%s, not b=%s\n", file, line, branches,
                                   wanted_branches);
    }
}

static void check_listed_once(const char *file, json_t *report, GString *faults)
{
    GHashTable *seen = g_hash_table_new(NULL, NULL);
    json_t *lines = ppt_json(ppt_file(report, file), "lines");
    for (size_t i = 0; i < json_array_size(lines); i++) {
        int line = (int)ppt_number(json_array_get(lines, i), "line");
        if (!g_hash_table_add(seen, GINT_TO_POINTER(line)))
            g_string_append_printf(faults, "%s:%d is listed twice\n", file, line);
    }
}

void ppt_case_check_coverage(const struct ppt_case *sample, json_t *report, GString *faults)
{
    size_t functions_hit = 0;
    size_t functions_total = 0;
    for (unsigned i = 0; i < sample->files->len; i++) {
        const char *file = sample->files->pdata[i];
        check_file(sample->folder, file, report, faults);
        check_listed_once(file, report, faults);

        json_t *functions = ppt_json(ppt_file(report, file), "functions");
        functions_total += json_array_size(functions);
        for (size_t j = 0; j < json_array_size(functions); j++)
            functions_hit += ppt_number(json_array_get(functions, j), "count") > 0;
    }

    const char *functions = ppt_format("%zu/%zu", functions_hit, functions_total);
    const char *wanted = ppt_case_setting(sample, "FUNCTIONS", functions);
    if (!g_str_equal(functions, wanted))
        g_string_append_printf(faults, "FUNCTIONS is %s, not %s\n", functions, wanted);
}

char *ppt_case_coverable_lines(json_t *report)
{
    GString *list = g_string_new(NULL);
    json_t *files = ppt_json(report, "coverage.files");
    for (size_t i = 0; i < json_array_size(files); i++) {
        json_t *file = json_array_get(files, i);
        json_t *lines = ppt_json(file, "lines");
        for (size_t j = 0; j < json_array_size(lines); j++)
            g_string_append_printf(list, "%s:%.0f ", json_string_value(ppt_json(file, "path")),
                                   ppt_number(json_array_get(lines, j), "line"));
    }
    return g_string_free(list, FALSE);
}
