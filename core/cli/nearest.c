/* Suggestions for mistyped words. */
#include "core/cli/cli.h"

#include <string.h>

enum { LONGEST_WORD = 64, SHORTEST_PREFIX = 3 };

/* Insertions, deletions, replacements and swaps of neighbours each cost one. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t a_length = strnlen(a, LONGEST_WORD);
    size_t b_length = strnlen(b, LONGEST_WORD);
    size_t cost[LONGEST_WORD + 1][LONGEST_WORD + 1];

    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            size_t best = cost[i - 1][j - 1] + (g_ascii_tolower(a[i - 1]) != b[j - 1]);
            best = MIN(best, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

const char *pp_cli_nearest(const char *word, const char *const *candidates)
{
    const char *nearest = NULL;
    size_t least = strlen(word) / 3 + 1;

    for (const char *const *candidate = candidates; *candidate; candidate++) {
        size_t distance = edit_distance(word, *candidate);
        if (distance < least) {
            nearest = *candidate;
            least = distance;
        }
    }
    for (; !nearest && *candidates && strlen(word) >= SHORTEST_PREFIX; candidates++)
        if (g_str_has_prefix(*candidates, word) || g_str_has_prefix(word, *candidates))
            nearest = *candidates;
    return nearest;
}
