/* The smallest set is a set cover, which is too hard to find. This takes the tests that alone cover
 * something, then each time the one that adds most, and last drops those that later ones made needless. */
#include "report/model/coverage/minimal_tests.h"

/* A goal is a list of tests, of which one must be chosen. */
struct goal {
    const uint32_t *tests;
    size_t count;
    uint32_t chosen;
};

struct search {
    GHashTable *goals;    /* by their lists, as GBytes */
    GPtrArray **goals_of; /* for each test */
    uint64_t *gains;      /* for each test, its goals that are still open */
    GArray *order;
    struct pp_minimal_tests result;
};

static void add_goal(struct search *search, const uint32_t *tests, size_t count)
{
    g_autoptr(GBytes) key = g_bytes_new_static(tests, count * sizeof *tests);
    search->result.unlabelled += !count;
    if (!count || g_hash_table_contains(search->goals, key))
        return;

    struct goal *goal = g_memdup2(&(struct goal){tests, count, 0}, sizeof *goal);
    g_hash_table_insert(search->goals, g_steal_pointer(&key), goal);
    for (size_t i = 0; i < count; i++) {
        g_ptr_array_add(search->goals_of[tests[i]], goal);
        search->gains[tests[i]]++;
    }
}

static void add_set(struct search *search, GBytes *set)
{
    gsize size = 0;
    const uint32_t *tests = set ? g_bytes_get_data(set, &size) : NULL;
    add_goal(search, tests, size / sizeof *tests);
}

static void add_file(struct search *search, const struct pp_covered_file *file)
{
    for (uint32_t i = 0; i < file->function_count; i++)
        if (file->functions[i].count)
            add_set(search, file->functions[i].tests);
    for (const struct pp_line *line = file->lines; line < file->lines + file->line_count; line++) {
        if (line->count)
            add_goal(search, line->tests, line->test_count);
        for (uint32_t i = 0; i < line->branch_count; i++)
            if (line->branches[i].count)
                add_set(search, line->branches[i].tests);
        for (uint32_t i = 0; i < line->condition_count; i++)
            for (int value = 0; value < 2 && pp_mcdc_met(&line->conditions[i]); value++)
                add_set(search, line->conditions[i].tests[value]);
    }
}

static void choose(struct search *search, uint32_t test)
{
    search->result.chosen[test] = true;
    g_array_append_val(search->order, test);
    for (guint i = 0; i < search->goals_of[test]->len; i++) {
        struct goal *goal = search->goals_of[test]->pdata[i];
        for (size_t j = 0; !goal->chosen && j < goal->count; j++)
            search->gains[goal->tests[j]]--;
        goal->chosen++;
    }
}

static bool is_alone_in_a_goal(const GPtrArray *goals, bool among_chosen)
{
    for (guint i = 0; i < goals->len; i++) {
        const struct goal *goal = goals->pdata[i];
        if ((among_chosen ? goal->chosen : goal->count) == 1)
            return true;
    }
    return false;
}

static void drop_needless(struct search *search)
{
    for (guint i = 0; i < search->order->len; i++) {
        const uint32_t test = g_array_index(search->order, uint32_t, i);
        const GPtrArray *goals = search->goals_of[test];
        if (is_alone_in_a_goal(goals, true))
            continue;
        search->result.chosen[test] = false;
        for (guint j = 0; j < goals->len; j++)
            ((struct goal *)goals->pdata[j])->chosen--;
    }
}

struct pp_minimal_tests pp_find_minimal_tests(const struct pp_coverage *coverage)
{
    const uint32_t count = coverage->test_count;
    g_autoptr(GHashTable) goals =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, g_free);
    g_autoptr(GPtrArray) goals_of = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    g_autofree uint64_t *gains = g_new0(uint64_t, count + 1);
    for (uint32_t i = 0; i < count; i++)
        g_ptr_array_add(goals_of, g_ptr_array_new());
    struct search search = {
        goals, (GPtrArray **)goals_of->pdata, gains, order, {.chosen = g_new0(bool, count + 1)}};

    for (uint32_t i = 0; i < coverage->file_count; i++)
        add_file(&search, &coverage->files[i]);
    for (uint32_t i = 0; i < count; i++)
        if (is_alone_in_a_goal(search.goals_of[i], false))
            choose(&search, i);
    for (;;) {
        uint32_t best = 0;
        for (uint32_t i = 1; i < count; i++)
            best = gains[i] > gains[best] ? i : best;
        if (!gains[best])
            break;
        choose(&search, best);
    }
    drop_needless(&search);
    for (uint32_t i = 0; i < count; i++)
        search.result.count += search.result.chosen[i];
    return search.result;
}
