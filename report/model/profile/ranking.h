/* Ranking, filtering and the top N: the rows of every flat table come from here. */
#ifndef PP_RANKING_H
#define PP_RANKING_H

#include "report/model/profile/metrics.h"

#define PP_ALL SIZE_MAX
#define PP_MOST_KEYS 6

/* Indexes of what was ranked, the greatest first. Free it with g_auto(pp_ranking) or pp_ranking_clear(). */
typedef struct pp_ranking {
    uint32_t *rows;
    uint32_t count; /* all that passed the filter */
    uint32_t shown; /* the top N of them */
} pp_ranking;

void pp_ranking_clear(pp_ranking *ranking);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pp_ranking, pp_ranking_clear)

/* The place of each index below `count`, from 0; PP_NONE for those left out. The caller frees them. */
uint32_t *pp_ranking_places(const pp_ranking *ranking, uint32_t count);

/* Sets a row's keys, which start as 0, or returns false to leave the row out. */
typedef bool pp_key_reader(const void *data, uint32_t row, uint64_t *keys);

/* What all the rankings of the model are made with. Later keys break ties, and then the lower row wins. */
pp_ranking pp_rank(uint32_t count, pp_key_reader *read, const void *data, size_t most);

/* ---- Centres ---- */

struct pp_key {
    enum pp_metric metric;
    enum pp_extent extent;
};

struct pp_query {
    struct pp_key keys[PP_MOST_KEYS - 2]; /* which leaves room for `built_in_first` and `ties` */
    size_t n_keys;
    bool skip_zero;       /* leave out those whose first key is 0 */
    bool built_in_first;  /* MAIN and its like come first, even if main() ties with them */
    const uint32_t *ties; /* the places of another ranking, which break the last ties; may be NULL */
};

static inline struct pp_query pp_query_by(enum pp_metric metric, enum pp_extent extent)
{
    return (struct pp_query){.keys = {{metric, extent}}, .n_keys = 1};
}

/* Those that have any of their own. */
static inline struct pp_query pp_query_owners(enum pp_metric metric)
{
    return (struct pp_query){.keys = {{metric, PP_SELF}}, .n_keys = 1, .skip_zero = true};
}

/* The orders that --sort names, and the one in which callers tend to come before their callees. */
enum pp_order { PP_BY_SELF, PP_BY_INHERITED, PP_BY_BYTES, PP_BY_ENTRIES, PP_FROM_THE_ROOT };
#define PP_ORDER_NAMES "self|inherited|bytes|entries"

struct pp_query pp_query_in(enum pp_order order);

/* Of the centres that ran. */
pp_ranking pp_rank_centres(const struct pp_profile *profile, struct pp_query query, size_t most);

/* Of those that allocated blocks which were never used. */
pp_ranking pp_rank_by_unused(const struct pp_profile *profile, size_t most);

/* Of a part's `centres`. */
pp_ranking pp_rank_in_part(const struct pp_part *part, struct pp_query query, size_t most);

/* The same by self time and then entries; of the top N, those that did nothing themselves are left out. */
pp_ranking pp_busiest_in_part(const struct pp_part *part, size_t most);

/* Of the profile's `symbols`: the top N under one centre, of those whose share of the time is worth a row. It
 * leaves out what pp_callees_under() names. */
pp_ranking pp_symbols_under(const struct pp_profile *profile, uint32_t centre, size_t most);

/* Likewise of its `library_callees`, by their share of the time or of the bytes. */
pp_ranking pp_callees_under(const struct pp_profile *profile, uint32_t centre, size_t most);

/* Where a call without a line leads: the library of its callee, or "". */
const char *pp_library_of(const struct pp_profile *profile, const struct pp_library_call *call);

#endif
