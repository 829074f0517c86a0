/* Properties of merging and folding, on random walks that keep their own account. */
#include "report/model/profile/profile.h"
#include "tests/data/synthetic.h"

enum { CENTRES = 6, LINES = 5, RUNS = 6, STEPS = 60, SEEDS = 40, ROOT = CENTRES };

static const struct ppt_centre centres[CENTRES] = {{.name = "a"}, {.name = "b"}, {.name = "c"},
                                                   {.name = "d"}, {.name = "e"}, {.name = "f"}};

struct account {
    uint64_t entries[CENTRES + 1], self[CENTRES + 1], inherited[CENTRES + 1], calls[CENTRES + 1][CENTRES];
    uint64_t lines[LINES];
};

static void spend(struct account *account, const uint32_t *stack, int depth, uint64_t bytes)
{
    bool charged[CENTRES + 1] = {false};

    account->self[stack[depth]] += bytes;
    for (int i = 0; i <= depth; i++) {
        account->inherited[stack[i]] += charged[stack[i]] ? 0 : bytes;
        charged[stack[i]] = true;
    }
}

static void walk(GRand *random, struct ppt_live *live, struct account *account)
{
    uint64_t nodes[STEPS + 1] = {PP_NODE_ROOT};
    uint32_t stack[STEPS + 1] = {ROOT};

    for (int step = 0, depth = 0; step < STEPS; step++) {
        if (depth && g_rand_int_range(random, 0, 5) < 2) {
            depth--;
        } else {
            const uint32_t centre = g_rand_int_range(random, 0, CENTRES);
            const uint64_t entries = g_rand_int_range(random, 1, 9);
            account->entries[centre] += entries;
            account->calls[stack[depth]][centre] += entries;
            nodes[depth + 1] = ppt_enter(live, nodes[depth], centre, entries);
            stack[++depth] = centre;
        }
        const uint64_t bytes = g_rand_int_range(random, 0, 1000);
        ppt_spend(live, nodes[depth], g_rand_int_range(random, 0, 4), bytes);
        spend(account, stack, depth, bytes);
    }
}

/* Writes the folders SEED/0, SEED/1... of one run each. */
static struct account generate(uint32_t seed)
{
    static const char *const labels[] = {"x", "y", "z"};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    const GByteArray *description = ppt_describe(centres, CENTRES, LINES);
    struct account account = {0};

    for (int run = 0; run < RUNS; run++) {
        struct ppt_live *live = ppt_begin_run(description, g_rand_int(random));
        const uint64_t label = ppt_add_text(live, labels[g_rand_int_range(random, 0, 3)]);
        uint64_t counters[LINES];

        g_strlcpy(ppt_run_row(live)->program, labels[run % 3], sizeof ppt_run_row(live)->program);
        live->part = PP_PART(g_rand_int_range(random, 0, 3), 0, 0);
        walk(random, live, &account);
        for (int i = 0; i < LINES; i++)
            account.lines[i] += counters[i] = g_rand_int_range(random, 0, 3);
        ppt_add_counters(live, counters, LINES);
        PPT_ROW(live, PP_ROW_TEST, struct pp_test_row, .label = label);
        ppt_save_run(live, ppt_format("%u/%d", seed, run));
    }
    return account;
}

static struct pp_dataset *load(const char *const *inputs)
{
    GError *error = NULL;
    struct pp_dataset *dataset = pp_dataset_load(&(struct pp_load_options){.inputs = inputs}, &error);

    cr_assert(dataset, "%s", error ? error->message : "");
    return dataset;
}

static GBytes *merge(const char *const *inputs)
{
    struct pp_dataset *dataset = load(inputs);
    GBytes *merged = pp_dataset_merged(dataset);

    pp_dataset_free(dataset);
    return merged;
}

Test(merging, order_and_grouping_change_no_byte)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GPtrArray) pool = g_ptr_array_new();

        generate(seed);
        GBytes *whole = merge((const char *[]){ppt_format("%u", seed), NULL});
        for (int run = 0; run < RUNS; run++)
            g_ptr_array_add(pool, ppt_format("%u/%d", seed, run));
        while (pool->len > 1) {
            const char *pair[3] = {0};
            for (int i = 0; i < 2; i++)
                pair[i] = g_ptr_array_remove_index(pool, g_rand_int_range(random, 0, pool->len));
            /* Inputs are read in the order of their names, so the names are random too. */
            char *name = ppt_format("%u/%x.profplug", seed, g_rand_int(random));
            GBytes *merged = merge(pair);
            ppt_write_bytes(name, g_bytes_get_data(merged, NULL), g_bytes_get_size(merged));
            g_ptr_array_add(pool, name);
        }
        cr_expect(g_bytes_equal(whole, merge((const char *[]){pool->pdata[0], NULL})), "seed %u", seed);
    }
}

static uint32_t own_index(const struct pp_profile *profile, uint32_t centre)
{
    return centre ? (uint32_t)(profile->centres[centre].name[0] - 'a') : ROOT;
}

static void check_centre(const struct pp_profile *profile, uint32_t index, const struct account *account)
{
    const struct pp_centre *centre = &profile->centres[index];
    const uint32_t own = own_index(profile, index);
    uint64_t calls = 0;
    uint64_t self = 0;
    uint64_t inherited = 0;

    PPT_EXPECT_EQ(centre->entries, account->entries[own]);
    PPT_EXPECT_EQ(centre->self.bytes, account->self[own]);
    PPT_EXPECT_EQ(centre->inherited.bytes, account->inherited[own]);
    for (uint32_t i = 0; i < centre->n_callers; i++) {
        const struct pp_call *call = &profile->calls[centre->callers[i]];
        PPT_EXPECT_EQ(call->count, account->calls[own_index(profile, call->caller)][own]);
        calls += call->count;
        self += call->self.bytes;
        inherited += call->inherited.bytes;
    }
    if (index)
        cr_expect(calls == centre->entries && self == centre->self.bytes &&
                  inherited == centre->inherited.bytes);
}

Test(merging, the_profile_agrees_with_the_walk_and_self_costs_add_up)
{
    for (uint32_t seed = 0; seed < SEEDS; seed++) {
        const struct account account = generate(seed);
        const struct pp_dataset *dataset = load((const char *[]){ppt_format("%u", seed), NULL});
        const struct pp_profile *profile = pp_profile_new(dataset, &(struct pp_profile_options){0});
        uint64_t of_centres = 0;
        uint64_t of_nodes = 0;

        for (uint32_t i = 0; i < profile->n_centres; i++) {
            check_centre(profile, i, &account);
            of_centres += profile->centres[i].self.time;
        }
        for (uint32_t i = 0; i < profile->n_nodes; i++) {
            const struct pp_node *node = &profile->nodes[i];
            uint64_t below = 0;
            for (uint32_t child = i + 1; child < node->end; child = profile->nodes[child].end)
                below += profile->nodes[child].inherited.time;
            cr_assert(node->inherited.time == node->self.time + below && node->depth <= CENTRES);
            of_nodes += node->self.time;
        }
        cr_expect(profile->total.time && of_centres == profile->total.time &&
                  of_nodes == profile->total.time);
        cr_expect_arr_eq(dataset->units[0].tallies, account.lines, sizeof account.lines);
    }
}

Test(merging, a_merged_file_gives_the_same_report)
{
    generate(1);
    ppt_ok("profreport 1 --merge=all.profplug");
    PPT_EXPECT_TEXT(ppt_ok("profreport all.profplug --tree --call-graph --by=rank --tests --lcov=-"),
                    ppt_ok("profreport 1 --tree --call-graph --by=rank --tests --lcov=-"));
    ppt_ok("cp all.profplug again && profreport again --merge=again && cmp again all.profplug");
}

Test(merging, sums_stop_at_the_top)
{
    const GByteArray *description = ppt_describe(centres, CENTRES, 1);

    for (int run = 1; run <= 2; run++) {
        struct ppt_live *live = ppt_begin_run(description, run);
        ppt_add_counters(live, &(uint64_t){UINT64_C(1) << 63}, 1);
        ppt_save_run(live, "data");
    }
    cr_expect_eq(load(NULL)->units[0].tallies[0], UINT64_MAX);
}

Test(merging, a_run_that_comes_twice_is_pointed_out)
{
    generate(1);
    const struct ppt_result result = ppt_run("profreport 1/0 --merge=copy && profreport 1 copy --flat");
    PPT_EXPECT_EQ(result.status, 0);
    PPT_EXPECT_HAS(result.err, "1 of the runs came from more than one input");
}
