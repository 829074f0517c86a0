#include "report/model/coverage/align.h"

#include <string.h>

/* See Note [Aligning builds]. */
enum round { BY_COLUMN_AND_TEXT, BY_TEXT, BY_COLUMN, BY_ORDER, ROUNDS };

struct pairing {
    GPtrArray *matches; /* the first site of each */
    bool *taken;        /* for each match: the present layout has its site */
    struct pp_site *layout;
    size_t length;
};

static bool is_literal_case(const char *label)
{
    const char *value = label + strcspn(label, " ('");

    value += *value == ' ';
    return *value && !g_ascii_isalpha(*value) && *value != '_';
}

/* Equal for a match with a literal and an unpaired site with a name, and the other way round. */
static int expansion_key(const struct pp_site *site)
{
    return is_literal_case(site->text) != (site->match == PP_NONE);
}

static int compare_sites(const void *left, const void *right, void *data)
{
    const struct pp_site *a = *(const struct pp_site *const *)left;
    const struct pp_site *b = *(const struct pp_site *const *)right;
    enum round round = *(const enum round *)data;

    if (round == BY_ORDER && a->kind == PP_SITE_CASE)
        return expansion_key(a) - expansion_key(b);
    if ((round == BY_COLUMN_AND_TEXT || round == BY_COLUMN) && a->column != b->column)
        return a->column < b->column ? -1 : 1;
    return round == BY_COLUMN_AND_TEXT || round == BY_TEXT ? strcmp(a->text, b->text) : 0;
}

static bool may_pair(const struct pp_site *match, const struct pp_site *layout, enum round round)
{
    if (round == BY_COLUMN)
        return match->column != 0;
    return round != BY_ORDER || strcmp(match->unit->compiler, layout->unit->compiler) != 0;
}

/* The sorts are stable, so equal sites pair up in source order. */
static void pair_up(struct pairing *pairing, enum round round)
{
    g_autoptr(GPtrArray) matches = g_ptr_array_new();
    g_autoptr(GPtrArray) sites = g_ptr_array_new();
    for (guint i = 0; i < pairing->matches->len; i++)
        if (!pairing->taken[i] && may_pair(pairing->matches->pdata[i], pairing->layout, round))
            g_ptr_array_add(matches, pairing->matches->pdata[i]);
    for (size_t i = 0; i < pairing->length; i++)
        if (pairing->layout[i].match == PP_NONE)
            g_ptr_array_add(sites, &pairing->layout[i]);
    g_ptr_array_sort_with_data(matches, compare_sites, &round);
    g_ptr_array_sort_with_data(sites, compare_sites, &round);

    for (guint i = 0, j = 0; i < matches->len && j < sites->len;) {
        int order = compare_sites(&matches->pdata[i], &sites->pdata[j], &round);
        if (order == 0) {
            uint32_t match = ((struct pp_site *)matches->pdata[i])->match;
            ((struct pp_site *)sites->pdata[j])->match = match;
            pairing->taken[match] = true;
        }
        i += order <= 0;
        j += order >= 0;
    }
}

static bool same_layout(const struct pp_site *a, const struct pp_site *b, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (a[i].column != b[i].column || strcmp(a[i].text, b[i].text) != 0)
            return false;
    return true;
}

static void add_layout(GPtrArray *matches, struct pp_site *layout, size_t length)
{
    g_autofree bool *taken = g_new0(bool, matches->len);
    struct pairing pairing = {matches, taken, layout, length};

    for (size_t i = 0; i < length; i++)
        layout[i].match = PP_NONE;
    for (enum round round = 0; round < ROUNDS && matches->len; round++)
        pair_up(&pairing, round);
    for (size_t i = 0; i < length; i++) {
        if (layout[i].match == PP_NONE) {
            layout[i].match = matches->len;
            g_ptr_array_add(matches, &layout[i]);
        }
    }
}

static int compare_matches(const void *a, const void *b, void *data)
{
    (void)data;
    uint32_t left = ((const struct pp_site *)a)->match;
    uint32_t right = ((const struct pp_site *)b)->match;
    return (left > right) - (left < right);
}

static bool same_copy(const struct pp_site *a, const struct pp_site *b)
{
    return a->unit == b->unit && a->copy == b->copy;
}

void pp_align(struct pp_site *sites, size_t count)
{
    if (same_copy(&sites[0], &sites[count - 1])) {
        for (size_t i = 0; i < count; i++)
            sites[i].match = i;
        return;
    }
    g_autoptr(GPtrArray) matches = g_ptr_array_new();
    for (size_t start = 0, length = 0, previous = 0; start < count; start += length, previous = length) {
        struct pp_site *layout = sites + start;
        for (length = 1; start + length < count && same_copy(&layout[length], layout);)
            length++;

        /* Most units that include a header see it as the one before did. */
        if (length == previous && same_layout(layout - length, layout, length)) {
            for (size_t i = 0; i < length; i++)
                layout[i].match = (layout - length)[i].match;
        } else {
            add_layout(matches, layout, length);
        }
    }
    g_qsort_with_data(sites, (int)count, sizeof *sites, compare_matches, NULL);
}
