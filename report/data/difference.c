#include "report/data/difference.h"

#include "report/util/error.h"

#include <string.h>

/* What the earlier data says of a run. */
struct earlier_run {
    uint64_t id;
    uint64_t ended, running, last_event_ns;
};

static struct pp_table earlier_runs(const struct pp_raw_profile *earlier)
{
    const struct pp_raw_run *runs = PP_RAW_ROWS(earlier, PP_RAW_RUNS);
    const struct pp_raw_event *events = PP_RAW_ROWS(earlier, PP_RAW_EVENTS);
    struct pp_table table = PP_TABLE_OF(struct earlier_run, ended);

    for (uint32_t i = 0; i < earlier->tables[PP_RAW_RUNS].n_rows; i++)
        pp_table_add(&table,
                     &(struct earlier_run){runs[i].id, runs[i].ending != PP_ENDING_NONE, runs[i].running, 0});
    for (uint32_t i = 0; i < earlier->tables[PP_RAW_EVENTS].n_rows; i++) {
        struct earlier_run *run = pp_table_row(&table, pp_table_find(&table, &runs[events[i].run].id));
        run->last_event_ns = MAX(run->last_event_ns, events[i].ns);
    }
    return table;
}

static const struct earlier_run *find_run(const struct pp_table *known, const struct pp_raw_run *run)
{
    const uint32_t row = pp_table_find(known, &run->id);
    return row == PP_NONE ? NULL : pp_table_row(known, row);
}

static void subtract_events(struct pp_raw_profile *raw, const struct pp_table *known)
{
    const struct pp_raw_run *runs = PP_RAW_ROWS(raw, PP_RAW_RUNS);
    struct pp_table *table = &raw->tables[PP_RAW_EVENTS];
    struct pp_raw_event *events = pp_table_row(table, 0);
    uint32_t kept = 0;

    for (uint32_t i = 0; i < table->n_rows; i++) {
        const struct earlier_run *run = find_run(known, &runs[events[i].run]);
        if (!run || events[i].ns > run->last_event_ns)
            events[kept++] = events[i];
    }
    table->n_rows = kept;
}

/* A run that is not seen to be running, and has no ending, may have crashed or be on another machine. It goes
 * only if another stays. Returns false if one of the earlier runs is missing. */
static bool subtract_runs(struct pp_raw_profile *raw, const struct pp_table *known, bool added)
{
    const struct pp_table *table = &raw->tables[PP_RAW_RUNS];
    struct pp_raw_run *runs = pp_table_row(table, 0);
    g_autofree bool *found = g_new0(bool, known->n_rows + 1);
    bool any_stays = false;

    for (uint32_t i = 0; i < table->n_rows; i++) {
        const struct earlier_run *run = find_run(known, &runs[i]);
        any_stays |= !run || run->running;
    }
    for (uint32_t i = 0; i < table->n_rows; i++) {
        const struct earlier_run *run = find_run(known, &runs[i]);
        if (!run)
            continue;
        found[pp_table_find(known, &run->id)] = true;
        runs[i].flags |= PP_RUN_RESET;
        if (run->ended || (!run->running && runs[i].ending == PP_ENDING_NONE && (any_stays || !added)))
            runs[i].copies = 0;
    }
    return !memchr(found, false, known->n_rows);
}

/* Each earlier context's number in `raw`; PP_NONE if it has none. */
static uint32_t *find_contexts(const struct pp_raw_profile *raw, const struct pp_raw_profile *earlier)
{
    const struct pp_raw_context *contexts = PP_RAW_ROWS(earlier, PP_RAW_CONTEXTS);
    const uint32_t count = earlier->tables[PP_RAW_CONTEXTS].n_rows;
    uint32_t *numbers = g_new0(uint32_t, count);

    for (uint32_t i = 1; i < count; i++)
        numbers[i] = pp_table_find(&raw->tables[PP_RAW_CONTEXTS],
                                   &(struct pp_raw_context){numbers[contexts[i].parent], contexts[i].centre});
    return numbers;
}

static void lessen(uint64_t *sum, uint64_t less)
{
    *sum -= MIN(*sum, less);
}

/* False if a count is now smaller. */
static bool subtract_costs(struct pp_raw_profile *raw, const struct pp_raw_profile *earlier,
                           const uint32_t *contexts)
{
    const struct pp_raw_cost *rows = PP_RAW_ROWS(earlier, PP_RAW_COSTS);
    const struct pp_table *table = &raw->tables[PP_RAW_COSTS];

    for (uint32_t i = 0; i < earlier->tables[PP_RAW_COSTS].n_rows; i++) {
        struct pp_raw_cost was = rows[i];
        was.context = contexts[was.context];
        const uint32_t row = pp_table_find(table, &was);
        struct pp_raw_cost *is = row == PP_NONE ? NULL : pp_table_row(table, row);
        if (!is || is->entries < was.entries || is->allocations < was.allocations)
            return false;
        is->entries -= was.entries;
        is->allocations -= was.allocations;
        lessen(&is->bytes, was.bytes);
        lessen(&is->ticks, was.ticks);
        lessen(&is->amount, was.amount);
    }
    return true;
}

/* For a table that refers to no run. A binary may have gone since, and its lines with it, so a missing row is
 * no fault. */
static void subtract_rows(struct pp_raw_profile *raw, const struct pp_raw_profile *earlier,
                          const uint32_t *contexts, enum pp_raw_table number)
{
    const struct pp_table *table = &raw->tables[number];
    const char *letters = pp_raw_columns[number];

    for (uint32_t i = 0; i < earlier->tables[number].n_rows; i++) {
        const uint64_t *was = pp_table_row(&earlier->tables[number], i);
        uint64_t key[PP_RAW_MAX_COLUMNS];
        for (uint32_t column = 0; column < table->keys; column++)
            key[column] = letters[column] == 'c'   ? contexts[was[column]]
                          : letters[column] == 's' ? pp_raw_intern(raw, pp_raw_string(earlier, was[column]))
                                                   : was[column];
        const uint32_t row = pp_table_find(table, key);
        for (uint32_t column = table->keys; row != PP_NONE && column < table->columns; column++)
            lessen((uint64_t *)pp_table_row(table, row) + column, was[column]);
    }
}

static bool has_costs(const struct pp_raw_profile *raw)
{
    const struct pp_raw_cost *rows = PP_RAW_ROWS(raw, PP_RAW_COSTS);

    for (uint32_t i = 0; i < raw->tables[PP_RAW_COSTS].n_rows; i++)
        if (rows[i].entries || rows[i].ticks || rows[i].allocations)
            return true;
    return false;
}

static void warn_of_what_stays(struct pp_collection *collection, const struct pp_dataset *earlier)
{
    const struct pp_raw_run *runs = PP_RAW_ROWS(earlier->raw, PP_RAW_RUNS);
    bool heap = false;
    bool hits = false;

    for (size_t i = 0; i < earlier->n_runs; i++)
        heap |= runs[i].running && runs[i].flags & PP_RUN_HEAP;
    for (size_t i = 0; earlier->n_live_runs && i < earlier->n_units; i++)
        hits |= (earlier->units[i].description->header.flags & PP_UNIT_HIT) != 0;
    if (heap)
        g_ptr_array_add(collection->warnings, g_strdup("the peak, the leaks and the heap over time are those "
                                                       "of whole runs, with what came before"));
    if (hits)
        g_ptr_array_add(collection->warnings,
                        g_strdup("lines=hit notes only the first time that a process runs a line, so lines "
                                 "that ran before show as not run; build with exact lines"));
}

bool pp_collection_subtract(struct pp_collection *collection, const struct pp_dataset *earlier,
                            GError **error)
{
    struct pp_raw_profile *raw = collection->raw;
    g_autofree uint32_t *contexts = find_contexts(raw, earlier->raw);
    struct pp_table known = earlier_runs(earlier->raw);
    bool fell = !subtract_costs(raw, earlier->raw, contexts);

    for (size_t i = 0; !fell && i < earlier->n_units; i++)
        fell = !pp_units_subtract(collection->units, &earlier->units[i], earlier->tests);
    subtract_rows(raw, earlier->raw, contexts, PP_RAW_PLACES);
    subtract_rows(raw, earlier->raw, contexts, PP_RAW_POOL_COSTS);
    subtract_rows(raw, earlier->raw, contexts, PP_RAW_CALLS);
    subtract_events(raw, &known);
    const bool lacks_runs = !subtract_runs(raw, &known, has_costs(raw));
    pp_table_clear(&known);
    if (lacks_runs)
        return pp_fail(error, "it holds runs that the data lacks, so it is no earlier state of the data; to "
                              "compare different runs, use --baseline");
    if (fell)
        return pp_fail(error, "some counts were greater then, so it is the later of the two, or the data was "
                              "cleared since");
    if (earlier->incomplete)
        pp_raw_mark(raw, PP_MARK_INCOMPLETE);
    warn_of_what_stays(collection, earlier);
    pp_raw_prune(raw);
    return true;
}
