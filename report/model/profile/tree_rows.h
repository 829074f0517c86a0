/* The tree as rows to show, less what matters least. A node matters by its greatest inherited share of time,
 * bytes or entries, so one that is kept has its parent kept. */
#ifndef PP_TREE_ROWS_H
#define PP_TREE_ROWS_H

#include "report/model/profile/metrics.h"

enum pp_tree_kind {
    PP_TREE_NODE,
    PP_TREE_FOLDED, /* its figures are within those of the node above, and it inherits nothing more */
    PP_TREE_REST,   /* stands for all the children that the node above lost, so that the sums hold */
};

struct pp_tree_row {
    enum pp_tree_kind kind;
    uint32_t depth;
    uint32_t centre; /* PP_NONE for the rest */
    struct pp_figures figures;
    uint64_t folded_time; /* of a node in pp_top_of_tree() */
};

/* Whether it has less than `percent` of the time, of the bytes and of the entries. */
bool pp_row_is_cold(const struct pp_profile *profile, const struct pp_tree_row *row, double percent);

/* Each returns an array of struct pp_tree_row in preorder, for the caller to free. */

/* Without the subtrees and folded centres below `percent`, which it counts in `pruned`. It has no rests. */
GArray *pp_pruned_tree(const struct pp_profile *profile, double percent, size_t *pruned);

/* The top N nodes, each followed by all its folded centres and its rest. Here a node's own figures leave out
 * those of its folded centres, so the rows of a centre add up to its own figures. */
GArray *pp_top_of_tree(const struct pp_profile *profile, uint32_t most);

/* Under MAIN each centre, and under each row its callers. A row inherits what the centre at the top of its
 * branch did itself when it was reached that way; its own figures are those that no row below it has. */
GArray *pp_bottom_up_tree(const struct pp_profile *profile, double percent, size_t *pruned);

#endif
