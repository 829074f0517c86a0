/* See Note [Where ticks land]. */
#include "core/plan/residence.h"
#include "tests/support/support.h"

enum { SCOPES = 500 };

Test(residence, a_loop_goes_to_the_innermost_scope_around_all_of_it)
{
    struct pp_options options = {.flags = PP_AUTO_TOP};
    GRand *random = g_rand_new_with_seed(1);

    for (int round = 0; round < 300; round++) {
        struct pp_graph *graph = pp_graph_new(pp_unit_new(&options, "none"));
        uint32_t parents[SCOPES] = {0};
        for (int i = 1; i < SCOPES; i++) {
            parents[i] = g_rand_int_range(random, MAX(0, i - 1 - round % 20), i);
            pp_graph_scope(graph, parents[i], i);
        }
        uint32_t one = g_rand_int_range(random, 0, SCOPES), other = g_rand_int_range(random, 0, SCOPES);
        pp_graph_block(graph, 0, NULL);
        pp_graph_block(graph, pp_graph_loop(graph, 0), NULL);
        pp_graph_event(graph, &(struct pp_event){.kind = PP_EVENT_WORK, .scope = one});
        pp_graph_event(graph, &(struct pp_event){.kind = PP_EVENT_WORK, .scope = other});
        pp_graph_edge(graph, 0, 1, PP_EDGE_PLAIN, NULL);
        pp_graph_edge(graph, 1, 1, PP_EDGE_PLAIN, NULL);
        pp_graph_plan(graph, true);

        while (one != other) {
            uint32_t *later = one > other ? &one : &other;
            *later = parents[*later];
        }
        PPT_EXPECT_EQ(pp_find_residences(graph, false)[0], one);
    }
}
