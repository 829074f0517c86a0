#include "report/model/profile/ranking.h"

#include "report/data/table.h"

#include <string.h>

#define LEAST_SYMBOL_SHARE 0.005

void pp_ranking_clear(pp_ranking *ranking)
{
    g_clear_pointer(&ranking->rows, g_free);
}

uint32_t *pp_ranking_places(const pp_ranking *ranking, uint32_t count)
{
    uint32_t *places = g_new(uint32_t, count);

    for (uint32_t i = 0; i < count; i++)
        places[i] = PP_NONE;
    for (uint32_t i = 0; i < ranking->count; i++)
        places[ranking->rows[i]] = i;
    return places;
}

static int greatest_first(const void *a, const void *b, void *keys)
{
    const uint64_t *x = (const uint64_t *)keys + (size_t) * (const uint32_t *)a * PP_MOST_KEYS;
    const uint64_t *y = (const uint64_t *)keys + (size_t) * (const uint32_t *)b * PP_MOST_KEYS;

    for (size_t i = 0; i < PP_MOST_KEYS; i++)
        if (x[i] != y[i])
            return pp_compare(y[i], x[i]);
    return 0;
}

/* GLib's sort is stable. */
pp_ranking pp_rank(uint32_t count, pp_key_reader *read, const void *data, size_t most)
{
    g_autofree uint64_t *keys = g_new0(uint64_t, (size_t)count * PP_MOST_KEYS);
    pp_ranking ranking = {.rows = g_new(uint32_t, (size_t)count + 1)};

    for (uint32_t row = 0; row < count; row++)
        if (read(data, row, keys + (size_t)row * PP_MOST_KEYS))
            ranking.rows[ranking.count++] = row;
    g_qsort_with_data(ranking.rows, (int)ranking.count, sizeof *ranking.rows, greatest_first, keys);
    ranking.shown = MIN(ranking.count, most);
    return ranking;
}

struct pp_query pp_query_in(enum pp_order order)
{
    const struct pp_key self = {PP_TIME, PP_SELF}, inherited = {PP_TIME, PP_INHERITED};
    const struct pp_key bytes = {PP_BYTES, PP_SELF}, inherited_bytes = {PP_BYTES, PP_INHERITED};
    const struct pp_key entries = {PP_ENTRIES, PP_SELF};
    const struct pp_query queries[] = {
        [PP_BY_SELF] = {{self, inherited, bytes, entries}, .n_keys = 4},
        [PP_BY_INHERITED] = {{inherited, self, inherited_bytes, entries}, .n_keys = 4},
        [PP_BY_BYTES] = {{bytes, self, inherited, entries}, .n_keys = 4},
        [PP_BY_ENTRIES] = {{entries, self, inherited, bytes}, .n_keys = 4},
        [PP_FROM_THE_ROOT] = {{inherited, inherited_bytes, entries}, .n_keys = 3, .built_in_first = true},
    };
    return queries[order];
}

struct question {
    struct pp_query query;
    const struct pp_profile *profile;
    const struct pp_part *part;
};

static bool read_keys(const struct pp_query *query, const struct pp_figures *figures, uint32_t row,
                      uint64_t *keys)
{
    for (size_t i = 0; i < query->n_keys; i++)
        keys[i] = pp_read(figures, query->keys[i].metric, query->keys[i].extent);
    if (query->ties)
        keys[query->n_keys] = PP_NONE - query->ties[row];
    return keys[0] || !query->skip_zero;
}

static bool read_centre(const void *data, uint32_t row, uint64_t *keys)
{
    const struct question *question = data;
    const struct pp_figures figures = pp_centre_figures(question->profile, row);

    keys[0] = question->query.built_in_first && !*question->profile->centres[row].file;
    return pp_centre_ran(question->profile, row) && read_keys(&question->query, &figures, row, keys + 1);
}

pp_ranking pp_rank_centres(const struct pp_profile *profile, struct pp_query query, size_t most)
{
    return pp_rank(profile->n_centres, read_centre, &(struct question){query, .profile = profile}, most);
}

static bool read_unused(const void *data, uint32_t row, uint64_t *keys)
{
    const struct pp_blocks *unused = &((const struct pp_profile *)data)->centres[row].unused;

    keys[0] = unused->bytes;
    return unused->count;
}

pp_ranking pp_rank_by_unused(const struct pp_profile *profile, size_t most)
{
    return pp_rank(profile->n_centres, read_unused, profile, most);
}

static bool read_part_centre(const void *data, uint32_t row, uint64_t *keys)
{
    const struct question *question = data;
    const struct pp_part_centre *own = &question->part->centres[row];
    const struct pp_figures figures = pp_plain_figures(own->entries, own->self, own->inherited);

    return read_keys(&question->query, &figures, row, keys);
}

pp_ranking pp_rank_in_part(const struct pp_part *part, struct pp_query query, size_t most)
{
    return pp_rank(part->n_centres, read_part_centre, &(struct question){query, .part = part}, most);
}

pp_ranking pp_busiest_in_part(const struct pp_part *part, size_t most)
{
    const struct pp_query query = {{{PP_TIME, PP_SELF}, {PP_ENTRIES, PP_SELF}}, .n_keys = 2};
    pp_ranking ranking = pp_rank_in_part(part, query, most);
    uint32_t kept = 0;

    for (uint32_t i = 0; i < ranking.shown; i++) {
        const struct pp_part_centre *own = &part->centres[ranking.rows[i]];
        if (own->entries || own->self.ticks || own->self.bytes)
            ranking.rows[kept++] = ranking.rows[i];
    }
    ranking.count = ranking.shown = kept;
    return ranking;
}

pp_ranking pp_callees_under(const struct pp_profile *profile, uint32_t centre, size_t most)
{
    const struct pp_library_calls *callees = &profile->library_callees;
    const struct pp_cost *self = &profile->centres[centre].self;
    const bool matters = pp_share_of(profile, PP_TIME, self->time) >= LEAST_SYMBOL_SHARE ||
                         pp_share_of(profile, PP_BYTES, self->bytes) >= LEAST_SYMBOL_SHARE;
    pp_ranking ranking = {.rows = g_new(uint32_t, MIN(callees->count, most))};

    for (uint32_t i = 0; matters && i < callees->count && ranking.count < most; i++) {
        const struct pp_library_call *call = &callees->rows[i];
        if (call->centre == centre &&
            (pp_share_of(profile, PP_TIME, call->cost.time) >= LEAST_SYMBOL_SHARE ||
             pp_share_of(profile, PP_BYTES, call->cost.bytes) >= LEAST_SYMBOL_SHARE))
            ranking.rows[ranking.count++] = i;
    }
    ranking.shown = ranking.count;
    return ranking;
}

/* A library's nameless functions are those behind the calls, if there are any with time. */
static bool is_among(const struct pp_profile *profile, const pp_ranking *callees,
                     const struct pp_symbol_time *symbol)
{
    for (uint32_t i = 0; i < callees->count; i++) {
        const struct pp_library_call *call = &profile->library_callees.rows[callees->rows[i]];
        if (call->cost.ticks && (!*symbol->symbol || strcmp(call->callee, symbol->symbol) == 0))
            return true;
    }
    return false;
}

/* The symbols are in order already, so at most 1 / LEAST_SYMBOL_SHARE of them are looked at. */
pp_ranking pp_symbols_under(const struct pp_profile *profile, uint32_t centre, size_t most)
{
    g_auto(pp_ranking) callees = pp_callees_under(profile, centre, most);
    pp_ranking ranking = {.rows = g_new(uint32_t, MIN(profile->n_symbols, most))};

    for (uint32_t i = 0; profile->centres[centre].self.ticks && i < profile->n_symbols; i++) {
        const struct pp_symbol_time *symbol = &profile->symbols[i];
        if (ranking.count == most || pp_share_of(profile, PP_TIME, symbol->time) < LEAST_SYMBOL_SHARE)
            break;
        if (symbol->centre == centre && !is_among(profile, &callees, symbol))
            ranking.rows[ranking.count++] = i;
    }
    ranking.shown = ranking.count;
    return ranking;
}

const char *pp_library_of(const struct pp_profile *profile, const struct pp_library_call *call)
{
    for (uint32_t i = 0; i < profile->n_symbols; i++)
        if (profile->symbols[i].centre == call->centre &&
            strcmp(profile->symbols[i].symbol, call->callee) == 0)
            return profile->symbols[i].library;
    return "";
}
