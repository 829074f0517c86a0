#include "report/data/dumps.h"

#include "core/format/hash.h"
#include "report/data/counts.h"
#include "report/data/errors.h"
#include "report/data/files.h"
#include "report/data/log.h"
#include "report/data/merged.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_LOG_SIZE (UINT64_C(1) << 32)

struct log {
    const char *path;
    struct stat status;
    const struct pp_collection *collection;
};

bool pp_is_log(const char *path)
{
    uint32_t magic;
    uint64_t size;

    const int file = pp_open_regular(AT_FDCWD, path, &size, NULL);
    if (file < 0)
        return false;
    const bool is_log = pp_read_at(file, &magic, sizeof magic, 0, NULL) && magic != PP_MERGED_MAGIC &&
                        magic != PP_LIVE_MAGIC && magic != PP_TOTALS_MAGIC;
    close(file);
    return is_log;
}

/* As a live file would hold the counters. */
static struct pp_row *counters_row(const struct pp_description_header *header, const uint64_t *values)
{
    const bool has_flags = header->flags & PP_UNIT_HIT;
    const size_t size = sizeof(struct pp_counters_row) + header->counters * sizeof *values;
    struct pp_counters_row *row = g_malloc0(size);

    row->row = (struct pp_row){size, has_flags ? PP_ROW_FLAGS : PP_ROW_COUNTERS, 0};
    row->count = header->counters;
    for (uint32_t i = 0; i < header->counters; i++)
        if (has_flags)
            ((uint8_t *)row->values)[i] = values[i] != 0;
        else
            row->values[i] = values[i];
    return &row->row;
}

static void add_entries(struct pp_raw_profile *raw, const struct pp_description *description,
                        const uint64_t *values)
{
    for (uint32_t i = 0; i < description->n_centres; i++) {
        const uint64_t entries = values[description->n_centres - 1 - i];
        if (!entries)
            continue;
        const uint32_t unknown =
            pp_raw_add(raw, PP_RAW_CONTEXTS, &(struct pp_raw_context){0, PP_RAW_UNKNOWN_CALLERS});
        const uint32_t context =
            pp_raw_add(raw, PP_RAW_CONTEXTS, &(struct pp_raw_context){unknown, description->centres[i].id});
        pp_raw_add(raw, PP_RAW_COSTS, &(struct pp_raw_cost){.context = context, .entries = entries});
    }
}

/* Two runs may dump the very same text, so a run is known by where it stands in which file. */
static void add_run(struct pp_raw_profile *raw, const struct log *log, size_t index, uint32_t unit_flags)
{
    g_autofree char *name = g_path_get_basename(log->path);
    const uint64_t written =
        (uint64_t)log->status.st_mtim.tv_sec * G_USEC_PER_SEC * 1000 + (uint64_t)log->status.st_mtim.tv_nsec;
    const uint64_t identity[] = {log->status.st_ino, written, index};

    pp_raw_add(raw, PP_RAW_RUNS,
               &(struct pp_raw_run){.started = written,
                                    .id = pp_hash(identity, sizeof identity),
                                    .program = pp_raw_intern(raw, name),
                                    .rank = PP_NO_RANK,
                                    .flags = PP_RUN_FREESTANDING |
                                             (unit_flags & PP_UNIT_CENTRES ? PP_RUN_CENTRES : 0),
                                    .ending = PP_ENDING_IMMEDIATE,
                                    .copies = 1});
}

static bool add_dump(const struct log *log, const struct pp_dump *dump, size_t index, GError **error)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    g_autofree struct pp_counted *counted = g_new0(struct pp_counted, dump->units->len);
    const struct pp_dumped_unit *dumped = (const void *)dump->units->data;
    uint32_t unit_flags = 0;

    for (guint i = 0; i < dump->units->len; i++) {
        const struct pp_unit_sums *unit = counted[i].unit =
            pp_units_find(log->collection->units, dumped[i].id);
        if (!unit ||
            dumped[i].count != (size_t)unit->description->n_centres + unit->description->header.counters) {
            g_set_error(error, PP_DATA_ERROR, PP_DATA_ERROR_OTHER_BUILD,
                        "the dump at line %zu is from another build than any that --objects names",
                        dump->line);
            return false;
        }
    }

    struct pp_raw_profile *raw = pp_raw_new();
    for (guint i = 0; i < dump->units->len; i++) {
        const struct pp_description *description = counted[i].unit->description;
        const uint64_t *values = &g_array_index(dump->values, uint64_t, dumped[i].first);

        add_entries(raw, description, values);
        g_ptr_array_add(rows, counters_row(&description->header, values + description->n_centres));
        counted[i].row = rows->pdata[i];
        unit_flags |= description->header.flags;
    }
    add_run(raw, log, index, unit_flags);

    const bool ok = pp_raw_absorb(log->collection->raw, raw, error);
    pp_raw_free(raw);
    for (guint i = 0; ok && i < dump->units->len; i++)
        pp_unit_list(counted[i].unit, true);
    if (ok)
        pp_add_counted(counted, dump->units->len, NULL);
    return ok;
}

static GPtrArray *read_log(struct log *log, GPtrArray *faults, GError **error)
{
    g_autofree char *text = NULL;
    uint64_t size;

    const int file = pp_open_regular(AT_FDCWD, log->path, &size, error);
    if (file < 0)
        return NULL;
    if ((fstat(file, &log->status) == 0 || pp_system_error(error)) &&
        (size <= MAX_LOG_SIZE || pp_data_too_large(error, "bytes in a log", MAX_LOG_SIZE)))
        text = pp_read_new(file, size, 0, error);
    close(file);
    return text ? pp_log_read(text, size, faults) : NULL;
}

void pp_dumps_read(const char *path, const struct pp_collection *collection, bool has_objects,
                   GPtrArray *faults)
{
    struct log log = {.path = path, .collection = collection};
    const guint earlier = faults->len;
    GError *fault = NULL;
    g_autoptr(GPtrArray) dumps = read_log(&log, faults, &fault);

    if (dumps && !dumps->len && faults->len == earlier)
        pp_data_foreign(&fault, "merged file or data folder, nor a log that holds a dump");
    else if (dumps && dumps->len && !has_objects)
        g_set_error_literal(&fault, PP_DATA_ERROR, PP_DATA_ERROR_OTHER_BUILD, "a dump holds counts alone");
    if (fault) {
        g_ptr_array_add(faults, fault);
        return;
    }
    for (guint i = 0; dumps && i < dumps->len; i++)
        if (!add_dump(&log, dumps->pdata[i], i, &fault))
            g_ptr_array_add(faults, g_steal_pointer(&fault));
}
