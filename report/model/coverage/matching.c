#include "report/model/coverage/matching.h"

#include <glib.h>

enum { MOST_EDITS = 2000 };

/* A path through both lists has taken x items of the first, and x - diagonal of the second. For each number
 * of edits, `reach` holds the greatest x on each diagonal. */
static int32_t *reach_of(int32_t *reach, int32_t edits, int32_t diagonal)
{
    return &reach[edits * (edits + 1) / 2 + (diagonal + edits) / 2];
}

static int32_t previous_diagonal(int32_t *reach, int32_t edits, int32_t diagonal)
{
    if (diagonal == -edits || diagonal == edits)
        return diagonal < 0 ? diagonal + 1 : diagonal - 1;
    bool skips_second = *reach_of(reach, edits - 1, diagonal - 1) < *reach_of(reach, edits - 1, diagonal + 1);
    return skips_second ? diagonal + 1 : diagonal - 1;
}

/* Where the path stands after its last edit. */
static int32_t start_of(int32_t *reach, int32_t edits, int32_t diagonal)
{
    int32_t previous = edits ? previous_diagonal(reach, edits, diagonal) : 0;
    return edits ? *reach_of(reach, edits - 1, previous) + (previous < diagonal) : 0;
}

static void trace_back(struct pp_sequence a, struct pp_sequence b, int32_t *reach, int32_t edits)
{
    for (int32_t diagonal = a.length - b.length; edits >= 0; edits--) {
        for (int32_t x = start_of(reach, edits, diagonal); x < *reach_of(reach, edits, diagonal); x++)
            a.matched[x] = b.matched[x - diagonal] = true;
        diagonal = edits ? previous_diagonal(reach, edits, diagonal) : 0;
    }
}

static void match_middle(struct pp_sequence a, struct pp_sequence b)
{
    int32_t most = MIN(a.length + b.length, MOST_EDITS);
    g_autofree int32_t *reach = g_new(int32_t, (size_t)(most + 1) * (most + 2) / 2);
    for (int32_t edits = 0; edits <= most; edits++) {
        for (int32_t diagonal = -edits; diagonal <= edits; diagonal += 2) {
            int32_t x = start_of(reach, edits, diagonal);
            while (x < a.length && x - diagonal < b.length && a.hashes[x] == b.hashes[x - diagonal])
                x++;
            *reach_of(reach, edits, diagonal) = x;
            if (x == a.length && x - diagonal == b.length) {
                trace_back(a, b, reach, edits);
                return;
            }
        }
    }
}

void pp_match(struct pp_sequence a, struct pp_sequence b)
{
    for (; a.length && b.length && *a.hashes == *b.hashes; a.length--, b.length--, a.hashes++, b.hashes++)
        *a.matched++ = *b.matched++ = true;
    while (a.length && b.length && a.hashes[a.length - 1] == b.hashes[b.length - 1])
        a.matched[--a.length] = b.matched[--b.length] = true;
    if (a.length && b.length)
        match_middle(a, b);
}
