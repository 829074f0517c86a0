/* Leaks, the peak, and the live heap over time. */
#include "report/model/profile/heap.h"

#include "report/model/profile/holders.h"
#include "report/util/error.h"

#include <stdlib.h>
#include <string.h>

#define MOST_BANDS 64

/* Of equal peaks, the longer run has more history to show. */
static bool outranks(const struct pp_raw_run *a, const struct pp_raw_run *b)
{
    return a->heap_peak != b->heap_peak ? a->heap_peak > b->heap_peak
                                        : a->usage.elapsed_ns > b->usage.elapsed_ns;
}

/* PP_NONE if no run tracked its heap. */
static uint32_t peak_run(const struct pp_raw_profile *raw)
{
    const struct pp_raw_run *runs = PP_RAW_ROWS(raw, PP_RAW_RUNS);
    uint32_t best = PP_NONE;

    for (uint32_t i = 0; i < raw->tables[PP_RAW_RUNS].n_rows; i++)
        if ((runs[i].flags & PP_RUN_HEAP) && (best == PP_NONE || outranks(&runs[i], &runs[best])))
            best = i;
    return best;
}

static void add_blocks(struct pp_blocks *sum, uint64_t bytes, uint64_t count)
{
    sum->bytes = pp_sum(sum->bytes, bytes);
    sum->count = pp_sum(sum->count, count);
}

static bool knows_leaks(const struct pp_raw_run *run)
{
    return (run->flags & PP_RUN_HEAP) && run->ending == PP_ENDING_EXIT;
}

static bool is_shown(const struct pp_profile *profile, const struct pp_raw_holder *holder)
{
    const struct pp_profile_builder *builder = pp_builder_of(profile);
    const struct pp_raw_holder *first = PP_RAW_ROWS(builder->raw, PP_RAW_HOLDERS);

    return builder->shown_holders[holder - first];
}

/* If the centre is folded at the node, its part of what the node holds. */
static void add_folded(struct pp_profile_builder *builder, const struct pp_node *node, uint32_t centre,
                       uint64_t at_peak, uint64_t leaked)
{
    for (uint32_t i = 0; i < node->n_folded; i++) {
        struct pp_folded *folded = &builder->folded[node->folded - builder->folded + i];
        if (folded->centre == centre) {
            folded->at_peak = pp_sum(folded->at_peak, at_peak);
            folded->leaked = pp_sum(folded->leaked, leaked);
        }
    }
}

struct leak_row {
    uint64_t node, centre;
    struct pp_blocks blocks;
};

static int greatest_leak_first(const void *a, const void *b)
{
    const struct pp_leak *x = a;
    const struct pp_leak *y = b;
    int order = pp_compare(y->blocks.bytes, x->blocks.bytes);

    order = order ? order : pp_compare(x->node, y->node);
    return order ? order : pp_compare(x->centre, y->centre);
}

static void list_leaks(struct pp_profile_builder *builder, const struct pp_table *rows)
{
    struct pp_leak *leaks = pp_builder_keep(builder, g_new(struct pp_leak, rows->n_rows + 1));

    for (uint32_t i = 0; i < rows->n_rows; i++) {
        const struct leak_row *row = pp_table_row(rows, i);
        const uint64_t bytes = pp_builder_mean(builder, PP_LEAKED, row->blocks.bytes);
        const uint64_t count = pp_builder_mean(builder, PP_LEAKED, row->blocks.count);
        leaks[i] = (struct pp_leak){(uint32_t)row->node, (uint32_t)row->centre, {bytes, count}};
        add_blocks(&builder->profile.leaked, bytes, count);
        add_blocks(&builder->centres[row->centre].leaked, bytes, count);
        add_blocks(&builder->nodes[row->node].leaked, bytes, count);
        add_folded(builder, &builder->nodes[row->node], leaks[i].centre, 0, bytes);
    }
    qsort(leaks, rows->n_rows, sizeof *leaks, greatest_leak_first);
    builder->profile.leaks = leaks;
    builder->profile.n_leaks = rows->n_rows;
}

void pp_build_heap(struct pp_profile_builder *builder)
{
    const struct pp_raw_run *runs = PP_RAW_ROWS(builder->raw, PP_RAW_RUNS);
    const struct pp_raw_holder *holders = PP_RAW_ROWS(builder->raw, PP_RAW_HOLDERS);
    const uint32_t peak = peak_run(builder->raw);
    struct pp_profile *profile = &builder->profile;
    struct pp_table leaks = PP_TABLE_OF(struct leak_row, blocks);

    if (peak == PP_NONE)
        return;
    profile->has_heap = true;
    profile->peak.bytes = profile->drops_blocks ? 0 : runs[peak].heap_peak;
    for (size_t i = 0; i < profile->dataset->n_runs; i++) {
        profile->has_leaks |= knows_leaks(&runs[i]);
        profile->runs_without_leaks += !knows_leaks(&runs[i]) && (runs[i].flags & PP_RUN_CENTRES);
        profile->untracked_runs += (runs[i].flags & (PP_RUN_CENTRES | PP_RUN_HEAP)) == PP_RUN_CENTRES;
    }
    for (uint32_t i = 0; i < builder->raw->tables[PP_RAW_HOLDERS].n_rows; i++) {
        const struct pp_raw_holder *holder = &holders[i];
        const struct pp_placement *at = &builder->placements[holder->context];
        struct pp_centre *centre = &builder->centres[at->centre];
        struct pp_node *node = &builder->nodes[at->node];

        if (!is_shown(profile, holder))
            continue;
        if (knows_leaks(&runs[holder->run]) && holder->blocks)
            pp_table_add(&leaks, &(struct leak_row){at->node, at->centre, {holder->bytes, holder->blocks}});
        if (profile->has_biography)
            add_blocks(&centre->unused, builder->unused[i].bytes, builder->unused[i].count);
        if (holder->run == peak) {
            add_blocks(&profile->peak, profile->drops_blocks ? holder->bytes_at_peak : 0, 0);
            add_blocks(&centre->at_peak, holder->bytes_at_peak, 0);
            add_blocks(&node->at_peak, holder->bytes_at_peak, 0);
            add_folded(builder, node, at->centre, holder->bytes_at_peak, 0);
        }
    }
    for (struct pp_centre *centre = builder->centres; centre < builder->centres + profile->n_centres;
         centre++) {
        centre->unused.bytes = pp_builder_mean(builder, PP_BYTES, centre->unused.bytes);
        centre->unused.count = pp_builder_mean(builder, PP_BYTES, centre->unused.count);
        add_blocks(&profile->unused, centre->unused.bytes, centre->unused.count);
    }
    list_leaks(builder, &leaks);
    pp_table_clear(&leaks);
}

/* The rows of one run, in a table whose first column is the run. */
static const void *rows_of_run(const struct pp_table *table, uint32_t run, uint32_t *count)
{
    uint32_t first = 0;

    while (first < table->n_rows && *(const uint64_t *)pp_table_row(table, first) < run)
        first++;
    for (*count = 0; first + *count < table->n_rows; ++*count)
        if (*(const uint64_t *)pp_table_row(table, first + *count) != run)
            break;
    return *count ? pp_table_row(table, first) : NULL;
}

struct history {
    const struct pp_profile *profile;
    const struct pp_raw_holder *holders;
    const struct pp_raw_census *censuses;
    const struct pp_raw_holding *holdings;
    uint32_t n_holders, n_censuses, n_holdings;
};

/* Replays the censuses. Fills in what is not NULL: the bytes of each band at each census, and each holder's
 * bytes summed over the censuses. */
static void replay(const struct history *history, const uint32_t *band_of, struct pp_heap_series *series,
                   double *areas)
{
    g_autofree uint64_t *held = g_new0(uint64_t, history->n_holders);
    uint64_t now[MOST_BANDS] = {0};

    for (uint32_t census = 0, next = 0; census < history->n_censuses; census++) {
        for (; next < history->n_holdings &&
               history->holdings[next].sequence <= history->censuses[census].sequence;
             next++) {
            const struct pp_raw_holding *holding = &history->holdings[next];
            if (holding->number >= history->n_holders ||
                !is_shown(history->profile, &history->holders[holding->number]))
                continue;
            if (areas)
                areas[holding->number] +=
                    ((double)holding->bytes - (double)held[holding->number]) * (history->n_censuses - census);
            if (band_of)
                now[band_of[holding->number]] += holding->bytes - held[holding->number];
            held[holding->number] = holding->bytes;
        }
        if (series && series->n_bands)
            memcpy(&series->bytes[(size_t)census * series->n_bands], now, series->n_bands * sizeof *now);
    }
}

struct band {
    const char *name;
    double area;
};

static int greatest_first(const void *a, const void *b, void *bands)
{
    const struct band *x = (const struct band *)bands + *(const uint32_t *)a;
    const struct band *y = (const struct band *)bands + *(const uint32_t *)b;

    if (x->area != y->area)
        return x->area > y->area ? -1 : 1;
    return strcmp(x->name, y->name);
}

static void split_by_holder(const struct pp_profile *profile, const struct history *history,
                            enum pp_heap_split split, struct pp_heap_series *series)
{
    g_autoptr(GHashTable) types = pp_type_names(profile->dataset);
    g_autoptr(GHashTable) numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree double *areas = g_new0(double, history->n_holders + 1);
    g_autofree uint32_t *band_of = g_new0(uint32_t, history->n_holders + 1);
    g_autofree struct band *bands = g_new0(struct band, history->n_holders + 1);
    uint32_t count = 0;

    replay(history, NULL, NULL, areas);
    for (uint32_t i = 0; i < history->n_holders; i++) {
        const char *name = pp_holder_name(profile, &history->holders[i], split, types);
        if (!g_hash_table_contains(numbers, name)) {
            bands[count].name = name;
            g_hash_table_insert(numbers, (char *)name, GUINT_TO_POINTER(count++));
        }
        band_of[i] = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, name));
        bands[band_of[i]].area += areas[i];
    }

    g_autofree uint32_t *order = pp_sorted_numbers(count, greatest_first, bands);
    g_autofree uint32_t *rank = g_new0(uint32_t, count + 1);
    while (count && bands[order[count - 1]].area <= 0)
        count--;
    series->n_bands = MIN(count, MOST_BANDS);
    series->bands = g_new0(char *, series->n_bands + 1);
    for (uint32_t i = 0; i < count; i++)
        rank[order[i]] = MIN(i, MOST_BANDS - 1);
    for (uint32_t i = 0; i < series->n_bands; i++)
        series->bands[i] =
            g_strdup(count > MOST_BANDS && i == MOST_BANDS - 1 ? "(other)" : bands[order[i]].name);
    for (uint32_t i = 0; i < history->n_holders; i++)
        band_of[i] = rank[band_of[i]];
    series->bytes = g_new0(uint64_t, (size_t)series->n_samples * series->n_bands);
    replay(history, band_of, series, NULL);
}

static void split_by_lifetime(const struct history *history, struct pp_heap_series *series)
{
    static const char *const names[] = {
        "under 10 ms", "10 to 100 ms", "100 ms to 1 s", "1 to 10 s", "over 10 s", "never freed", NULL};
    g_autofree uint32_t *band_of = g_new(uint32_t, history->n_holders + 1);

    /* All starts in the last band, and moves to the others. */
    series->n_bands = PP_LIFETIMES + 1;
    series->bands = g_strdupv((char **)names);
    series->bytes = g_new0(uint64_t, (size_t)series->n_samples * series->n_bands);
    for (uint32_t i = 0; i < history->n_holders; i++)
        band_of[i] = PP_LIFETIMES;
    replay(history, band_of, series, NULL);
    for (uint32_t census = 0; census < history->n_censuses; census++) {
        uint64_t *bytes = &series->bytes[(size_t)census * series->n_bands];
        for (int i = 0; i < PP_LIFETIMES; i++) {
            const int64_t live = (int64_t)history->censuses[census].lifetimes[i];
            bytes[i] = MIN((uint64_t)MAX(live, 0), bytes[PP_LIFETIMES]);
            bytes[PP_LIFETIMES] -= bytes[i];
        }
    }
}

const char *pp_heap_split_name(enum pp_heap_split split)
{
    static const char *const names[] = {"centre", "file", "type", "biography", "lifetime"};
    return names[split];
}

struct pp_heap_series *pp_heap_series_new(const struct pp_profile *profile, enum pp_heap_split split)
{
    const struct pp_raw_profile *raw = pp_builder_of(profile)->raw;
    const uint32_t run = peak_run(raw);
    struct history history = {.profile = profile};

    if (run == PP_NONE)
        return NULL;
    history.holders = rows_of_run(&raw->tables[PP_RAW_HOLDERS], run, &history.n_holders);
    history.censuses = rows_of_run(&raw->tables[PP_RAW_CENSUSES], run, &history.n_censuses);
    history.holdings = rows_of_run(&raw->tables[PP_RAW_HOLDINGS], run, &history.n_holdings);

    struct pp_heap_series *series = g_new0(struct pp_heap_series, 1);
    series->run = &profile->dataset->runs[run];
    series->n_samples = history.n_censuses;
    series->time_ns = g_new(uint64_t, history.n_censuses);
    for (uint32_t i = 0; i < history.n_censuses; i++)
        series->time_ns[i] = MAX(history.censuses[i].ns, i ? series->time_ns[i - 1] : 0);
    if (split == PP_HEAP_BY_BIOGRAPHY && !profile->has_biography)
        return series;
    if (split != PP_HEAP_BY_LIFETIME)
        split_by_holder(profile, &history, split, series);
    else if (!profile->drops_blocks)
        split_by_lifetime(&history, series);
    return series;
}

void pp_heap_series_free(struct pp_heap_series *series)
{
    if (!series)
        return;
    g_strfreev(series->bands);
    g_free(series->time_ns);
    g_free(series->bytes);
    g_free(series);
}

bool pp_leaks_are_known(const struct pp_profile *profile, const char *option, GError **error)
{
    if (!profile->has_heap)
        return pp_fail(error, "--%s needs live blocks, which were not tracked; run with PROFPLUG_HEAP=1",
                       option);
    return profile->has_leaks ||
           pp_fail(error, "--%s needs a run that ended by exit() or by returning from main, and none did",
                   option);
}
