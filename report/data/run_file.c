#include "report/data/run_file.h"

#include "report/data/counts.h"
#include "report/data/errors.h"
#include "report/data/row_reader.h"

#include <string.h>

#define DEFINITIONS PP_TABLE_OF(struct pp_definition, value)

struct file {
    struct pp_row_reader reader; /* first, so that a reader leads back here */
    size_t size;
    bool live;
    bool running;
    const struct pp_collection *collection;
    struct pp_table modules;
    GHashTable *units; /* those of the file's modules, by id */
    GArray *counted;
    const char *current_test;
};

bool pp_define(struct pp_table *table, uint64_t id, uint64_t within, uint64_t value)
{
    const struct pp_definition definition = {id, within, value};

    if (pp_table_find(table, &definition) != PP_NONE)
        return false;
    pp_table_add(table, &definition);
    return true;
}

bool pp_defined(const struct pp_table *table, uint64_t id, uint64_t within, uint64_t *value)
{
    const uint32_t row = pp_table_find(table, &(struct pp_definition){id, within, 0});

    if (row == PP_NONE)
        return false;
    *value = ((const struct pp_definition *)pp_table_row(table, row))->value;
    return true;
}

const void *pp_defining_row(const struct pp_row_reader *reader, const struct pp_table *table, uint64_t id,
                            uint64_t within)
{
    uint64_t offset;
    return pp_defined(table, id, within, &offset) ? reader->rows + offset : NULL;
}

bool pp_run_header_check(const struct pp_data_header *header, bool live, uint64_t file_size, size_t *end,
                         GError **error)
{
    const uint32_t size = (uint32_t)header->size;
    const uint32_t length = (uint32_t)header->length;

    if (file_size >= sizeof header->magic && header->magic != (live ? PP_LIVE_MAGIC : PP_TOTALS_MAGIC))
        return pp_data_foreign(error, "data file");
    if (file_size < sizeof *header)
        return pp_data_damaged(error, "it is cut short");
    if (header->version > PP_DATA_VERSION)
        return pp_data_newer(error, header->version, PP_DATA_VERSION);
    if (header->version == 0 || header->size != pp_guarded_size(size) ||
        header->length != pp_guarded_size(length) || size < sizeof *header || size % 8)
        return pp_data_damaged(error, "its header is wrong");
    if (file_size < MAX(size, length))
        return pp_data_damaged(error, "it is cut short");
    *end = size;
    return true;
}

static bool read_run(struct pp_row_reader *reader, const void *bytes)
{
    const struct file *file = (const struct file *)reader;
    const struct pp_run_row *row = bytes;

    if (row->clock >= PP_CLOCK_COUNT || !memchr(row->program, '\0', sizeof row->program) ||
        (file->live && reader->run_states->len))
        return false;
    if (!pp_define(&reader->runs, row->id, 0, reader->run_states->len))
        return true;
    g_array_append_vals(reader->run_states, &(struct pp_run_state){.row = row}, 1);
    pp_raw_add(reader->raw, PP_RAW_RUNS,
               &(struct pp_raw_run){row->started, row->id, pp_raw_intern(reader->raw, row->program), row->pid,
                                    row->rank, row->flags, row->ending,
                                    file->running && row->ending == PP_ENDING_NONE, row->status, row->clock,
                                    row->period, row->usage, row->heap_peak, row->heap_peak_ns, .copies = 1});
    return true;
}

static bool read_text(struct pp_row_reader *reader, const void *bytes)
{
    const struct pp_text_row *row = bytes;

    if (!memchr(row->text, '\0', PP_ROW_HOLDS(row, text)))
        return false;
    pp_define(&reader->texts, row->id, 0, pp_raw_intern(reader->raw, row->text));
    return true;
}

static bool read_thread(struct pp_row_reader *reader, const void *bytes)
{
    const struct pp_thread_row *row = bytes;
    struct pp_raw_thread thread = {.number = row->thread};

    if (!memchr(row->name, '\0', sizeof row->name) || !pp_defined(&reader->runs, row->run, 0, &thread.run))
        return false;
    thread.name = pp_raw_intern(reader->raw, row->name);
    pp_raw_add(reader->raw, PP_RAW_THREADS, &thread);
    return true;
}

static bool read_run_label(struct pp_row_reader *reader, const void *bytes)
{
    const struct pp_run_label_row *row = bytes;
    struct pp_raw_run_label label;

    if (!pp_defined(&reader->runs, row->run, 0, &label.run) ||
        !pp_defined(&reader->texts, row->label, 0, &label.label))
        return false;
    pp_raw_add(reader->raw, PP_RAW_RUN_LABELS, &label);
    return true;
}

/* Sets `label` to NULL if the id names no test. */
static bool find_label(const struct file *file, uint64_t id, const char **label)
{
    uint64_t text = 0;

    if (id > PP_NO_TEST && !pp_defined(&file->reader.texts, id, 0, &text))
        return false;
    *label = text ? pp_units_label(file->collection->units, pp_raw_string(file->reader.raw, text)) : NULL;
    return true;
}

static bool read_test(struct pp_row_reader *reader, const void *bytes)
{
    struct file *file = (struct file *)reader;
    return find_label(file, ((const struct pp_test_row *)bytes)->label, &file->current_test);
}

static bool read_counted(struct pp_row_reader *reader, const void *bytes)
{
    struct file *file = (struct file *)reader;
    const struct pp_counts_row *row = bytes; /* all four kinds start with their unit */
    struct pp_counted counted = {g_hash_table_lookup(file->units, &row->unit), NULL, bytes};

    if (!counted.unit) {
        pp_raw_mark(reader->raw, PP_MARK_INCOMPLETE);
        return true;
    }
    if (!pp_counted_holds(&counted) ||
        (row->row.kind == PP_ROW_COUNTS && !find_label(file, row->label, &counted.label)))
        return false;
    g_array_append_val(file->counted, counted);
    return true;
}

typedef bool row_parser(struct pp_row_reader *reader, const void *bytes);

static const struct {
    size_t size;
    row_parser *read;
} kinds[] = {
    [PP_ROW_RUN] = {sizeof(struct pp_run_row), read_run},
    [PP_ROW_TEXT] = {sizeof(struct pp_text_row), read_text},
    [PP_ROW_MODULE] = {sizeof(struct pp_module_row), NULL},
    [PP_ROW_SHAPE] = {sizeof(struct pp_shape_row), pp_read_shape},
    [PP_ROW_NODE] = {sizeof(struct pp_node_row), pp_read_node},
    [PP_ROW_RECORD] = {sizeof(struct pp_record_row), pp_read_record},
    [PP_ROW_COUNTERS] = {sizeof(struct pp_counters_row), read_counted},
    [PP_ROW_FLAGS] = {sizeof(struct pp_counters_row), read_counted},
    [PP_ROW_TEST] = {sizeof(struct pp_test_row), read_test},
    [PP_ROW_COUNTS] = {sizeof(struct pp_counts_row), read_counted},
    [PP_ROW_HITS] = {sizeof(struct pp_counts_row), read_counted},
    [PP_ROW_BINARY] = {sizeof(struct pp_binary_row), pp_read_binary},
    [PP_ROW_SYMBOL] = {sizeof(struct pp_symbol_row), pp_read_symbol},
    [PP_ROW_SAMPLE] = {sizeof(struct pp_sample_row), pp_read_sample},
    [PP_ROW_HOLDER] = {sizeof(struct pp_holder_row), pp_read_holder},
    [PP_ROW_CENSUS] = {sizeof(struct pp_census_row), pp_read_census},
    [PP_ROW_TRACE] = {sizeof(struct pp_trace_row), pp_read_trace},
    [PP_ROW_POOL] = {sizeof(struct pp_pool_row), pp_read_pool},
    [PP_ROW_POOL_COST] = {sizeof(struct pp_pool_cost_row), pp_read_pool_cost},
    [PP_ROW_POOL_HOLDER] = {sizeof(struct pp_pool_holder_row), pp_read_pool_holder},
    [PP_ROW_THREAD] = {sizeof(struct pp_thread_row), read_thread},
    [PP_ROW_CALL] = {sizeof(struct pp_call_row), pp_read_call},
    [PP_ROW_PHASE_CHANGE] = {sizeof(struct pp_phase_change_row), pp_read_phase_change},
    [PP_ROW_USE] = {sizeof(struct pp_use_row), pp_read_use},
    [PP_ROW_RUN_LABEL] = {sizeof(struct pp_run_label_row), read_run_label},
};

static const struct pp_row *row_at(const struct file *file, size_t offset)
{
    return (const struct pp_row *)(file->reader.rows + offset);
}

static bool bad_row(size_t offset, GError **error)
{
    g_autofree char *fault =
        g_strdup_printf("the row at byte %zu makes no sense", sizeof(struct pp_data_header) + offset);
    return pp_data_damaged(error, fault);
}

static bool check_sizes(const struct file *file, GError **error)
{
    for (size_t at = 0; at < file->size; at += row_at(file, at)->size) {
        const struct pp_row *row = row_at(file, at);
        if (row->size < sizeof *row || row->size % 8 || row->size > file->size - at ||
            !pp_checksum_holds(row->check, pp_row_check(row->size, row->kind)) ||
            (row->kind < G_N_ELEMENTS(kinds) && row->size < kinds[row->kind].size))
            return bad_row(at, error);
    }
    if (file->live && (!file->size || row_at(file, 0)->kind != PP_ROW_RUN))
        return bad_row(0, error);
    return true;
}

/* Modules come first, because probes can run before their module's constructor. */
static bool read_modules(struct file *file, const struct pp_run_source *source, GError **error)
{
    for (size_t at = 0; at < file->size; at += row_at(file, at)->size) {
        const struct pp_module_row *row = (const void *)row_at(file, at);
        if (row->row.kind != PP_ROW_MODULE || !pp_define(&file->modules, row->units, 0, 0))
            continue;
        const GPtrArray *units = source->module(row->units, source->folder, error);
        if (!units)
            return false;
        for (uint32_t i = 0; i < units->len; i++) {
            struct pp_unit_sums *unit = units->pdata[i];
            g_hash_table_insert(file->units, &unit->description->header.id, unit);
        }
    }
    return true;
}

static bool read_pass(struct file *file, bool traces, GError **error)
{
    for (size_t at = 0; at < file->size; at += row_at(file, at)->size) {
        const struct pp_row *row = row_at(file, at);
        row_parser *read = row->kind < G_N_ELEMENTS(kinds) ? kinds[row->kind].read : NULL;
        if (read && (row->kind == PP_ROW_TRACE) == traces && !read(&file->reader, row))
            return bad_row(at, error);
    }
    return true;
}

/* Traces come last: a piece is filled after it is added, so its events may name nodes that follow it. */
static bool read_rows(struct file *file, GError **error)
{
    struct pp_row_reader *reader = &file->reader;

    pp_define(&reader->nodes, PP_NODE_ROOT, 0, 0);
    pp_define(&reader->nodes, PP_NODE_CUT, 0,
              pp_raw_add(reader->raw, PP_RAW_CONTEXTS, &(struct pp_raw_context){0, PP_RAW_CUT_SHORT}));
    return read_pass(file, false, error) && read_pass(file, true, error);
}

static bool is_settled(const struct file *file, const struct pp_run_source *source)
{
    return file->live &&
           pp_table_find(source->settled, &((const struct pp_run_row *)row_at(file, 0))->id) != PP_NONE;
}

static void commit(struct file *file, const struct pp_run_source *source)
{
    GHashTableIter each;
    void *unit;

    for (g_hash_table_iter_init(&each, file->units); g_hash_table_iter_next(&each, NULL, &unit);)
        pp_unit_list(unit, true);
    pp_add_counted((struct pp_counted *)file->counted->data, file->counted->len, file->current_test);
    if (file->live)
        return;
    g_mutex_lock(source->settled_lock);
    for (uint32_t i = 0; i < file->reader.runs.n_rows; i++)
        pp_table_add(source->settled, pp_table_row(&file->reader.runs, i));
    g_mutex_unlock(source->settled_lock);
}

bool pp_run_rows_read(const void *rows, size_t size, bool live, const struct pp_run_source *source,
                      const struct pp_collection *collection, GError **error)
{
    g_autoptr(GArray) run_states = g_array_new(false, false, sizeof(struct pp_run_state));
    g_autoptr(GArray) steps = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GArray) counted = g_array_new(false, false, sizeof(struct pp_counted));
    g_autoptr(GHashTable) units = g_hash_table_new(g_int64_hash, g_int64_equal);
    struct file file = {
        .reader = {.rows = rows, .raw = pp_raw_new(), .run_states = run_states, .steps = steps},
        .size = size,
        .live = live,
        .running = source->running,
        .collection = collection,
        .units = units,
        .counted = counted};
    struct pp_row_reader *reader = &file.reader;
    struct pp_table *tables[] = {&reader->shapes, &reader->binaries, &reader->texts, &reader->symbols,
                                 &reader->nodes,  &reader->runs,     &reader->pools, &file.modules};

    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        *tables[i] = DEFINITIONS;
    bool ok = check_sizes(&file, error);
    if (ok && !is_settled(&file, source)) {
        ok = read_modules(&file, source, error) && read_rows(&file, error) &&
             pp_raw_absorb(collection->raw, reader->raw, error);
        if (ok)
            commit(&file, source);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        pp_table_clear(tables[i]);
    pp_raw_free(reader->raw);
    return ok;
}
