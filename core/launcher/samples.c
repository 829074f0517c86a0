#include "core/launcher/samples.h"

#include <glib.h>
#include <jansson.h>
#include <string.h>

#define NONE "none"

struct pp_sample_line {
    const char *text;
    const char *count;
    const char *branches; /* the count of each outcome */
};

/* clang-format off */
static const struct pp_sample_line c_lines[] = {
    {"static int weigh(int n)",                "5",  NONE},
    {"{",                                      NONE, NONE},
    {"    if (n > 2)",                         "5",  "2 3"},
    {"        return 7;",                      "2",  NONE},
    {"    switch (n) {",                       "3",  "1 0 2"},
    {"    case 0: return 1;",                  "1",  NONE},
    {"    case 9: return 2;",                  "0",  NONE},
    {"    default: return n && n < 2;",        "2",  "2 0 1 1"},
    {"    }",                                  NONE, NONE},
    {"}",                                      NONE, NONE},
    {"int main(void)",                         "1",  NONE},
    {"{",                                      NONE, NONE},
    {"    int i, sum = 0;",                    "1",  NONE},
    {"    for (i = 0; i < 5; i++)",            "6",  "5 1"},
    {"        sum += weigh(i);",               "5",  NONE},
    {"    return !sum;",                       "1",  NONE},
    {"}",                                      NONE, NONE},
    {0},
};

static const struct pp_sample_line cxx_lines[] = {
    {"template <class T> T weigh(T n)",        "5",  NONE},
    {"{",                                      NONE, NONE},
    {"    if (n > 2)",                         "5",  "2 3"},
    {"        throw 7;",                       "2",  NONE},
    {"    return n && n < 2;",                 "3",  "2 1 1 1"},
    {"}",                                      NONE, NONE},
    {"int main()",                             "1",  NONE},
    {"{",                                      NONE, NONE},
    {"    int sum = 0;",                       "1",  NONE},
    {"    for (int i = 0; i < 5; i++)",        "6",  "5 1"},
    {"        try {",                          NONE, NONE},
    {"            sum += weigh(i);",           "5",  NONE},
    {"        } catch (int weight) {",         NONE, NONE},
    {"            sum += weight;",             "2",  NONE},
    {"        }",                              NONE, NONE},
    {"    return !sum;",                       "1",  NONE},
    {"}",                                      NONE, NONE},
    {0},
};

static const struct pp_sample_line fortran_lines[] = {
    {"subroutine weigh(n, total)",             "5",  NONE},
    {"  integer :: n, total",                  NONE, NONE},
    {"  if (n > 2) then",                      "5",  "2 3"},
    {"    total = total + 7",                  "2",  NONE},
    {"  else",                                 NONE, NONE},
    {"    total = total + 1",                  "3",  NONE},
    {"  end if",                               NONE, NONE},
    {"end subroutine",                         NONE, NONE},
    {"program sample",                         "1",  NONE},
    {"  integer :: i, total",                  NONE, NONE},
    {"  total = 0",                            "1",  NONE},
    {"  do i = 0, 4",                          "6",  "5 1"},
    {"    call weigh(i, total)",               "5",  NONE},
    {"  end do",                               NONE, NONE},
    {"  if (total == 0) stop 1",               "1",  "0 1"},
    {"end program",                            NONE, NONE},
    {0},
};
/* clang-format on */

static const struct pp_sample samples[] = {
    {"fortran[^/]*$", "sample.f90", fortran_lines, "sample 1, weigh 5"},
    {"\\+\\+[^/]*$", "sample.cpp", cxx_lines, "main 1, weigh 5"},
    {"", "sample.c", c_lines, "main 1, weigh 5"},
};

const struct pp_sample *pp_sample_for(const char *compiler)
{
    const struct pp_sample *sample = samples;
    while (!g_regex_match_simple(sample->driver_pattern, compiler, G_REGEX_RAW, 0))
        sample++;
    return sample;
}

char *pp_sample_text(const struct pp_sample *sample)
{
    GString *text = g_string_new(NULL);
    for (const struct pp_sample_line *line = sample->lines; line->text; line++)
        g_string_append_printf(text, "%s\n", line->text);
    return g_string_free(text, FALSE);
}

static long long number_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static const json_t *find_line(const json_t *report, int number)
{
    const json_t *file = json_array_get(json_object_get(json_object_get(report, "coverage"), "files"), 0);
    const json_t *lines = json_object_get(file, "lines");
    for (size_t i = 0; i < json_array_size(lines); i++)
        if (number_at(json_array_get(lines, i), "line") == number)
            return json_array_get(lines, i);
    return NULL;
}

static char *count_of(const json_t *line)
{
    if (json_is_true(json_object_get(line, "unknown")))
        return g_strdup("an unknown count");
    return line ? g_strdup_printf("%lld", number_at(line, "count")) : g_strdup(NONE);
}

static char *branches_of(const json_t *line)
{
    const json_t *branches = json_object_get(line, "branches");
    GString *counts = g_string_new(json_array_size(branches) ? "" : NONE);
    for (size_t i = 0; i < json_array_size(branches); i++)
        g_string_append_printf(counts, "%s%lld", i ? " " : "",
                               number_at(json_array_get(branches, i), "count"));
    return g_string_free(counts, FALSE);
}

static int by_text(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static char *entries_of(const json_t *report)
{
    const json_t *centres = json_object_get(report, "centres");
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    /* The first is MAIN. */
    for (size_t i = 1; i < json_array_size(centres); i++) {
        const json_t *centre = json_array_get(centres, i);
        g_ptr_array_add(rows, g_strdup_printf("%s %lld", json_string_value(json_object_get(centre, "name")),
                                              number_at(centre, "entries")));
    }
    g_ptr_array_sort(rows, by_text);
    g_ptr_array_add(rows, NULL);
    return rows->pdata[0] ? g_strjoinv(", ", (char **)rows->pdata) : g_strdup(NONE);
}

static char *first_fault(const struct pp_sample *sample, const json_t *report)
{
    for (int number = 1; sample->lines[number - 1].text; number++) {
        g_autofree char *count = count_of(find_line(report, number));
        if (!g_str_equal(count, sample->lines[number - 1].count))
            return g_strdup_printf("line %d has %s, not %s", number, count, sample->lines[number - 1].count);
    }
    for (int number = 1; sample->lines[number - 1].text; number++) {
        g_autofree char *branches = branches_of(find_line(report, number));
        if (!g_str_equal(branches, sample->lines[number - 1].branches))
            return g_strdup_printf("the branches of line %d have %s, not %s", number, branches,
                                   sample->lines[number - 1].branches);
    }
    g_autofree char *entries = entries_of(report);
    if (!g_str_equal(entries, sample->entries))
        return g_strdup_printf("the centres have the entries %s, not %s", entries, sample->entries);
    return NULL;
}

char *pp_sample_fault(const struct pp_sample *sample, const char *json)
{
    json_auto_t *report = json_loads(json, 0, NULL);
    g_autofree char *fault = first_fault(sample, report);
    return fault ? g_strconcat("miscounts: ", fault, NULL) : NULL;
}
