#include "report/data/fold.h"

struct walk {
    const struct pp_raw_context *paths;
    const uint32_t *centres;
    struct pp_placement *placements;
    struct pp_table *stacks;
    uint32_t *pushed_by; /* for each centre on the current stack, the path that pushed it; else 0 */
    uint32_t cut;        /* the path to PP_RAW_CUT_SHORT while the walk is under it; else 0 */
};

static void enter(struct walk *walk, uint32_t path)
{
    const struct pp_placement *from = &walk->placements[walk->paths[path].parent];
    const uint32_t centre = walk->centres[path];
    const uint32_t pusher = walk->pushed_by[centre];

    if (pusher || centre == from->centre) {
        const uint32_t home = pusher ? walk->placements[pusher].node : from->home;
        walk->placements[path] = (struct pp_placement){centre, from->node, home, true};
        return;
    }
    const uint32_t parent = walk->cut ? walk->placements[walk->cut].node : from->node;
    const uint32_t node = pp_table_add(walk->stacks, &(struct pp_stack){parent, centre});
    walk->placements[path] = (struct pp_placement){centre, node, node, false};
    if (walk->cut)
        return;
    walk->pushed_by[centre] = path;
    if (walk->paths[path].centre == PP_RAW_CUT_SHORT)
        walk->cut = path;
}

static void leave(struct walk *walk, uint32_t path)
{
    if (walk->pushed_by[walk->centres[path]] == path)
        walk->pushed_by[walk->centres[path]] = 0;
    if (walk->cut == path)
        walk->cut = 0;
}

struct pp_placement *pp_fold(const struct pp_raw_context *paths, const uint32_t *centres, uint32_t count,
                             struct pp_table *stacks)
{
    g_autofree uint32_t *first_child = g_new0(uint32_t, count);
    g_autofree uint32_t *next_sibling = g_new0(uint32_t, count);
    uint32_t last_centre = 0;

    for (uint32_t path = count; path-- > 1;) {
        next_sibling[path] = first_child[paths[path].parent];
        first_child[paths[path].parent] = path;
        last_centre = MAX(last_centre, centres[path]);
    }

    g_autofree uint32_t *pushed_by = g_new0(uint32_t, (size_t)last_centre + 1);
    struct walk walk = {paths, centres, g_new0(struct pp_placement, count), stacks, pushed_by, 0};
    pp_table_add(stacks, &(struct pp_stack){0, 0});
    for (uint32_t path = 0; path || first_child[0];) {
        const uint32_t child = first_child[path];
        if (child) {
            first_child[path] = next_sibling[child];
            enter(&walk, child);
            path = child;
        } else {
            leave(&walk, path);
            path = (uint32_t)paths[path].parent;
        }
    }
    return walk.placements;
}
