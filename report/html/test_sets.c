#include "report/html/test_sets.h"

#include "core/format/hash.h"

#include <string.h>

enum { MOST_TESTS = 100 };

struct pp_test_sets {
    const struct pp_page *page;
    GHashTable *by_tests; /* from a set's first line to the set */
    GPtrArray *in_order;  /* a set is an array of its lines */
};

static guint hash_tests(const void *key)
{
    const struct pp_line *line = key;
    return (guint)pp_hash(line->tests, line->test_count * sizeof *line->tests);
}

static gboolean same_tests(const void *left, const void *right)
{
    const struct pp_line *a = left, *b = right;
    return a->test_count == b->test_count &&
           memcmp(a->tests, b->tests, a->test_count * sizeof *a->tests) == 0;
}

struct pp_test_sets *pp_test_sets_new(const struct pp_page *page)
{
    struct pp_test_sets *sets = g_new(struct pp_test_sets, 1);
    *sets = (struct pp_test_sets){page, g_hash_table_new(hash_tests, same_tests),
                                  g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref)};
    return sets;
}

static const struct pp_line *line_at(const GPtrArray *set, guint index)
{
    return set->pdata[index];
}

static struct pp_formatted anchor_of(const GPtrArray *set)
{
    return pp_format("T%u", line_at(set, 0)->number);
}

void pp_put_test_cell(struct pp_test_sets *sets, const struct pp_line *line)
{
    GPtrArray *set = g_hash_table_lookup(sets->by_tests, line);
    if (!set) {
        set = g_ptr_array_new();
        g_ptr_array_add(sets->in_order, set);
        g_hash_table_insert(sets->by_tests, (void *)line, set);
    }
    g_ptr_array_add(set, (void *)line);
    pp_put(sets->page, "<td><a");
    pp_put_href(sets->page, (struct pp_target){sets->page, .anchor = anchor_of(set)});
    pp_putf(sets->page, ">%u</a>", line->test_count);
}

void pp_put_tests(const struct pp_page *page, const uint32_t *tests, uint32_t count)
{
    pp_put(page, "<ul class=tests>");
    for (uint32_t i = 0; i < MIN(count, MOST_TESTS); i++)
        pp_put_element(page, "li", page->html->coverage->tests[tests[i]]);
    if (count > MOST_TESTS)
        pp_putf(page, "<li>and %u more</li>", count - MOST_TESTS);
    pp_put(page, "</ul>");
}

/* Coverable lines that follow each other are one range. */
static void put_ranges(const struct pp_page *page, const GPtrArray *set)
{
    pp_putf(page, "<p class=hint>Line%s ", pp_plural(set->len));
    for (guint first = 0, last = 0; first < set->len; first = ++last) {
        while (last + 1 < set->len && line_at(set, last + 1) == line_at(set, last) + 1)
            last++;
        pp_putf(page, "%s%u", first ? ", " : "", line_at(set, first)->number);
        if (last > first)
            pp_putf(page, "–%u", line_at(set, last)->number);
    }
    pp_put(page, "</p>");
}

static void put_set(const struct pp_page *page, const GPtrArray *set)
{
    const uint32_t all = page->html->coverage->test_count;
    pp_put(page, "<div");
    pp_put_id(page, anchor_of(set).text);
    pp_putf(page, "><h3>Run by %u of %u test%s</h3>", line_at(set, 0)->test_count, all, pp_plural(all));
    pp_put_tests(page, line_at(set, 0)->tests, line_at(set, 0)->test_count);
    put_ranges(page, set);
    pp_put(page, "</div>\n");
}

void pp_test_sets_end(struct pp_test_sets *sets)
{
    if (sets->in_order->len) {
        pp_put(sets->page, "<section class=test-sets><h2>Tests</h2>\n");
        for (guint i = 0; i < sets->in_order->len; i++)
            put_set(sets->page, sets->in_order->pdata[i]);
        pp_put(sets->page, "</section>\n");
    }
    g_hash_table_unref(sets->by_tests);
    g_ptr_array_unref(sets->in_order);
    g_free(sets);
}
