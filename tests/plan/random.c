/* The planner, without a compiler. PPT_FUNCTIONS=N tries more functions. */
#include "tests/plan/function.h"
#include "tests/support/support.h"

static struct ppt_plan_census walk_functions(unsigned flags, bool optimise)
{
    const char *wanted = g_getenv("PPT_FUNCTIONS");
    guint32 functions = wanted ? g_ascii_strtoull(wanted, NULL, 10) : 10000;
    struct ppt_plan_census census = {0};

    for (guint32 seed = 0; seed < functions; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        struct ppt_function function = ppt_random_function(random);
        const char *fault = ppt_walk(&function, flags, optimise, random, &census);
        if (fault)
            cr_assert_fail("function %u: %s", seed, fault);
    }
    cr_expect(census.stops > functions && census.returns > functions);
    return census;
}

Test(planner, counts_are_true_at_every_call_and_return)
{
    struct ppt_plan_census census = walk_functions(PP_AUTO_TOP | PP_LINES, true);
    cr_expect(census.sums && census.operations[PP_ADD] && census.operations[PP_DESCEND] &&
              census.operations[PP_SAVE_CONTEXT]);
}

Test(planner, counts_are_true_without_optimisation)
{
    PPT_EXPECT_EQ(walk_functions(PP_AUTO_TOP | PP_LINES, false).operations[PP_ADD], 0);
}

Test(planner, flags_are_set_exactly_where_code_ran)
{
    cr_expect(walk_functions(PP_AUTO_TOP | PP_LINES | PP_HIT, true).operations[PP_FLAG_IF]);
}

Test(planner, counts_are_true_under_tracing)
{
    cr_expect(walk_functions(PP_AUTO_TOP | PP_LINES | PP_TRACE, true).operations[PP_TRACE_CONTEXT]);
}
