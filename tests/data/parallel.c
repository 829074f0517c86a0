/* Loops that run on all cores. */
#include "report/util/parallel.h"
#include "tests/support/support.h"

enum { OUTER = 4, INNER = 50 };

struct outer_step {
    GThread *thread;
    int calls[INNER];
    int strays;
};

static void inner_work(size_t index, void *data)
{
    struct outer_step *step = data;
    g_usleep(100);
    g_atomic_int_inc(&step->calls[index]);
    g_atomic_int_add(&step->strays, g_thread_self() != step->thread);
}

static void outer_work(size_t index, void *steps)
{
    struct outer_step *step = (struct outer_step *)steps + index;
    step->thread = g_thread_self();
    pp_parallel_for("inner", INNER, inner_work, step);
}

Test(parallel, a_loop_inside_a_shared_one_starts_no_threads)
{
    struct outer_step steps[OUTER] = {0};
    pp_parallel_for("outer", OUTER, outer_work, steps);
    for (size_t i = 0; i < OUTER; i++) {
        PPT_EXPECT_EQ(steps[i].strays, 0);
        for (size_t j = 0; j < INNER; j++)
            PPT_EXPECT_EQ(steps[i].calls[j], 1);
    }
}

static void *make_even_ones_slowly(size_t index, void *data)
{
    (void)data;
    g_usleep(index % 2 ? 0 : 5000);
    return ppt_format("%zu", index * index);
}

static void append(size_t index, void *made, void *text)
{
    g_string_append_printf(text, "%zu:%s ", index, (const char *)made);
}

Test(parallel, results_are_used_in_order)
{
    GString *text = g_string_new(NULL);
    pp_parallel_in_order("squares", 6, make_even_ones_slowly, append, text);
    PPT_EXPECT_TEXT(text->str, "0:0 1:1 2:4 3:9 4:16 5:25 ");
}
