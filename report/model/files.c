#include "report/model/files.h"

#include "report/model/coverage/queries.h"
#include "report/util/text.h"

#include <string.h>

enum { LONGEST_QUOTE = 120 };

static void free_file(void *data)
{
    struct pp_measured_file *file = data;
    g_ptr_array_unref(file->centres);
    g_ptr_array_unref(file->line_times);
    g_ptr_array_unref(file->library_calls);
    g_free(file);
}

static struct pp_measured_file *add_file(struct pp_measured_files *files, const char *path,
                                         const struct pp_text *text)
{
    struct pp_measured_file *file = g_new(struct pp_measured_file, 1);
    *file = (struct pp_measured_file){
        .path = path,
        .text = text,
        .centres = g_ptr_array_new(),
        .line_times = g_ptr_array_new(),
        .library_calls = g_ptr_array_new(),
    };
    g_ptr_array_add(files->sorted, file);
    g_hash_table_insert(files->by_path, (void *)path, file);
    return file;
}

/* A file without coverage is shown for the sake of its centres, but only with the text that was compiled:
 * on any other, their lines would be wrong. */
static void add_profiled_files(struct pp_measured_files *files, const struct pp_report *report,
                               const pp_ranking *ranked)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; i < ranked->count; i++) {
        const struct pp_centre *centre = &report->profile->centres[ranked->rows[i]];
        if (*centre->path && !g_hash_table_contains(files->by_path, centre->file))
            g_hash_table_add(wanted, (void *)centre->path);
    }

    const struct pp_dataset *dataset = report->dataset;
    for (size_t u = 0; u < dataset->n_units; u++) {
        const struct pp_description *unit = dataset->units[u].description;
        for (const struct pp_file_entry *file = unit->files; file < unit->files + unit->n_files; file++) {
            const char *path = pp_description_string(unit, file->path);
            if (!g_hash_table_contains(wanted, path))
                continue;
            const struct pp_source *source = pp_sources_find(report->sources, path, file->hash, file->flags);
            if (source->outside || source->filtered || g_hash_table_contains(files->by_path, source->path))
                continue;
            const struct pp_text *text = pp_source_text(source);
            if (text && text->hash == file->hash)
                add_file(files, source->path, text);
        }
    }
}

static void attach_costs(struct pp_measured_files *files, const struct pp_profile *profile,
                         const pp_ranking *ranked)
{
    for (uint32_t i = 0; i < ranked->count; i++) {
        const struct pp_centre *centre = &profile->centres[ranked->rows[i]];
        struct pp_measured_file *file = g_hash_table_lookup(files->by_path, centre->file);
        if (file) {
            g_ptr_array_add(file->centres, (void *)centre);
            file->time += centre->self.time;
        }
    }
    for (uint32_t i = 0; i < profile->n_lines; i++) {
        struct pp_measured_file *file = g_hash_table_lookup(files->by_path, profile->lines[i].file);
        if (file)
            g_ptr_array_add(file->line_times, (void *)&profile->lines[i]);
    }
    for (uint32_t i = 0; i < profile->library_calls.count; i++) {
        const struct pp_library_call *call = &profile->library_calls.rows[i];
        struct pp_measured_file *file = g_hash_table_lookup(files->by_path, call->file);
        if (file && call->line)
            g_ptr_array_add(file->library_calls, (void *)call);
    }
}

static int by_path(const void *a, const void *b)
{
    return strcmp((*(const struct pp_measured_file *const *)a)->path,
                  (*(const struct pp_measured_file *const *)b)->path);
}

static int centres_by_line(const void *left, const void *right)
{
    uint32_t a = (*(const struct pp_centre *const *)left)->line;
    uint32_t b = (*(const struct pp_centre *const *)right)->line;
    return (a > b) - (a < b);
}

static int times_by_line(const void *left, const void *right)
{
    uint32_t a = (*(const struct pp_line_time *const *)left)->line;
    uint32_t b = (*(const struct pp_line_time *const *)right)->line;
    return (a > b) - (a < b);
}

static int calls_by_line(const void *left, const void *right)
{
    uint32_t a = (*(const struct pp_library_call *const *)left)->line;
    uint32_t b = (*(const struct pp_library_call *const *)right)->line;
    return (a > b) - (a < b);
}

struct pp_measured_files pp_find_measured_files(const struct pp_report *report, const pp_ranking *ranked)
{
    struct pp_measured_files files = {g_ptr_array_new_with_free_func(free_file),
                                      g_hash_table_new(g_str_hash, g_str_equal)};
    for (uint32_t i = 0; report->coverage && i < report->coverage->file_count; i++) {
        const struct pp_covered_file *covered = &report->coverage->files[i];
        add_file(&files, covered->path, covered->text)->covered = covered;
    }
    if (report->profile) {
        add_profiled_files(&files, report, ranked);
        attach_costs(&files, report->profile, ranked);
    }
    g_ptr_array_sort(files.sorted, by_path);
    for (guint i = 0; i < files.sorted->len; i++) {
        struct pp_measured_file *file = files.sorted->pdata[i];
        file->index = i;
        /* The sort is stable. */
        g_ptr_array_sort(file->centres, centres_by_line);
        g_ptr_array_sort(file->line_times, times_by_line);
        g_ptr_array_sort(file->library_calls, calls_by_line);
    }
    return files;
}

void pp_measured_files_clear(struct pp_measured_files *files)
{
    g_ptr_array_unref(files->sorted);
    g_hash_table_unref(files->by_path);
}

GArray *pp_callees_of_line(const struct pp_measured_file *file, uint32_t line, uint32_t *position)
{
    GArray *callees = NULL;
    for (; *position < file->library_calls->len; ++*position) {
        const struct pp_library_call *call = file->library_calls->pdata[*position];
        if (call->line > line)
            break;
        if (call->line < line)
            continue;
        callees = callees ? callees : g_array_new(FALSE, FALSE, sizeof *call);
        guint i = 0;
        while (i < callees->len &&
               strcmp(g_array_index(callees, struct pp_library_call, i).callee, call->callee) != 0)
            i++;
        if (i < callees->len)
            pp_cost_add(&g_array_index(callees, struct pp_library_call, i).cost, call->cost);
        else
            g_array_append_vals(callees, call, 1);
    }
    return callees;
}

char *pp_quote_line(const struct pp_measured_file *file, uint32_t line)
{
    if (!file || !file->text || line == 0 || line > file->text->line_count)
        return g_strdup("");
    g_autofree char *quote = g_strstrip(pp_text_printable(file->text->lines[line - 1]));
    if (g_utf8_strlen(quote, -1) <= LONGEST_QUOTE)
        return g_steal_pointer(&quote);
    *g_utf8_offset_to_pointer(quote, LONGEST_QUOTE) = '\0';
    return g_strconcat(quote, "…", NULL);
}

struct pp_file_sums pp_sum_files(const struct pp_measured_files *files, guint first, guint end)
{
    struct pp_file_sums sums = {0};
    for (guint i = first; i < end; i++) {
        const struct pp_measured_file *file = files->sorted->pdata[i];
        sums.time += file->time;
        if (file->covered)
            pp_totals_add(sums.totals, file->covered->totals);
    }
    sums.missed_lines = sums.totals[PP_COVER_LINES].total - sums.totals[PP_COVER_LINES].hit;
    return sums;
}
