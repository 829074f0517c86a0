#include "report/model/coverage/history.h"

#include "report/model/coverage/git.h"
#include "report/util/error.h"
#include "report/util/json.h"

#include <stdlib.h>
#include <string.h>

static bool read_ratio(json_t *value, struct pp_ratio *ratio)
{
    json_int_t hit = 0, total = 0;
    if (value && !json_is_null(value) && json_unpack(value, "{sI sI}", "hit", &hit, "total", &total) != 0)
        return false;
    *ratio = (struct pp_ratio){.hit = hit, .total = total};
    return hit >= 0 && hit <= total && total <= INT64_MAX / 10000;
}

static bool read_entry(const char *text, struct pp_history_entry *entry, GError **error)
{
    json_error_t fault;
    json_auto_t *object = json_loads(text, 0, &fault);
    if (!object)
        return pp_fail(error, "it is no JSON (%s)", fault.text);

    const char *time = json_string_value(json_object_get(object, "time"));
    const char *commit = json_string_value(json_object_get(object, "commit"));
    g_autoptr(GDateTime) date = time ? g_date_time_new_from_iso8601(time, NULL) : NULL;
    if (!date)
        return pp_fail(error, "it has no \"time\" such as \"2030-01-31T12:00:00Z\"");
    entry->time = g_date_time_to_unix(date);
    if (commit && !commit[strspn(commit, "0123456789abcdef")])
        g_strlcpy(entry->commit, commit, sizeof entry->commit);
    for (int metric = 0; metric < PP_COVER_METRICS; metric++)
        if (!read_ratio(json_object_get(object, pp_coverage_metric_key(metric)), &entry->totals[metric]))
            return pp_fail(error, "its \"%s\" is not like {\"hit\": 9, \"total\": 10}",
                           pp_coverage_metric_key(metric));
    return true;
}

static bool read_entries(const char *path, const char *text, GArray *entries, GError **error)
{
    g_auto(GStrv) lines = g_regex_split_simple("\r\n|\r|\n", text, G_REGEX_RAW, 0);
    for (size_t i = 0; lines[i]; i++) {
        struct pp_history_entry entry = {0};
        char *line = g_strstrip(lines[i] + (g_str_has_prefix(lines[i], "\uFEFF") ? strlen("\uFEFF") : 0));
        if (!*line)
            continue;
        if (!read_entry(line, &entry, error)) {
            g_prefix_error(error, "--history: mend or remove %s:%zu: ", path, i + 1);
            return false;
        }
        g_array_append_val(entries, entry);
    }
    return true;
}

static char *entry_text(const struct pp_history_entry *entry, unsigned metrics)
{
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(entry->time);
    g_autofree char *time = g_date_time_format_iso8601(date);
    json_auto_t *object =
        json_pack("{ss ss?}", "time", time, "commit", *entry->commit ? entry->commit : NULL);
    for (unsigned metric = 0; metric < PP_COVER_METRICS; metric++)
        json_object_set_new(object, pp_coverage_metric_key(metric),
                            metric < metrics
                                ? json_pack("{so so}", "hit", pp_json_count(entry->totals[metric].hit),
                                            "total", pp_json_count(entry->totals[metric].total))
                                : json_null());
    return json_dumps(object, JSON_COMPACT);
}

struct pp_history *pp_history_load(const char *path, const struct pp_coverage *coverage, int64_t time,
                                   const char *root, GError **error)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(struct pp_history_entry));
    g_autofree char *text = NULL;
    gsize size = 0;
    if (strcmp(path, "-") != 0 && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        !g_file_get_contents(path, &text, &size, error))
        return NULL;
    if (text && strlen(text) != size) {
        pp_fail(error, "--history: %s holds NUL bytes; name a file of JSON lines in UTF-8", path);
        return NULL;
    }
    if (text && !read_entries(path, text, entries, error))
        return NULL;

    struct pp_history_entry now = {.time = time};
    g_autofree char *commit = pp_git_head(root);
    g_strlcpy(now.commit, commit ? commit : "", sizeof now.commit);
    memcpy(now.totals, coverage->totals, sizeof now.totals);
    g_array_append_val(entries, now);

    g_autofree char *own = entry_text(&now, pp_measured_metrics(coverage));
    struct pp_history *history = g_new(struct pp_history, 1);
    *history =
        (struct pp_history){g_steal_pointer(&entries),
                            g_strconcat(text && size && text[size - 1] != '\n' ? "\n" : "", own, "\n", NULL)};
    return history;
}

void pp_history_free(struct pp_history *history)
{
    g_array_unref(history->entries);
    g_free(history->line);
    g_free(history);
}

unsigned pp_history_metrics(const struct pp_history *history)
{
    bool has_mcdc = false;
    for (guint i = 0; i < history->entries->len; i++)
        has_mcdc |=
            g_array_index(history->entries, struct pp_history_entry, i).totals[PP_COVER_MCDC].total != 0;
    return pp_metrics_with(has_mcdc);
}

unsigned pp_history_floor(const struct pp_history *history)
{
    uint64_t tenths = 9;
    for (guint i = 0; i < history->entries->len; i++) {
        const struct pp_ratio *totals = g_array_index(history->entries, struct pp_history_entry, i).totals;
        for (int metric = 0; metric < PP_COVER_METRICS; metric++)
            if (totals[metric].total)
                tenths = MIN(tenths, 10 * totals[metric].hit / totals[metric].total);
    }
    return 10 * (unsigned)tenths;
}
