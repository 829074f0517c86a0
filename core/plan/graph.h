/* Lowering: an adapter describes a function after inlining, and gets back the code to insert and where.
 *
 * The adapter adds scopes, loops, blocks, edges and events, calls pp_graph_plan(), carries out the actions in
 * order, and deletes its markers. See Note [Records and slots] in core/format/abi.h.
 */
#ifndef PP_GRAPH_H
#define PP_GRAPH_H

#include "core/unit/unit.h"

struct pp_graph;
struct pp_shape;

struct pp_graph *pp_graph_new(struct pp_unit *unit);
void pp_graph_free(struct pp_graph *graph);

/* A scope is the body of a centre, inlined or not; scope 0 is the caller's context. `centre` is 0 for the
 * rest of a block after PROFPLUG_RESUME. Each call adds a scope; those with the same centre and parent share
 * their counts. */
uint32_t pp_graph_scope(struct pp_graph *graph, uint32_t parent, uint64_t centre);

/* Loop 0 is the function itself. A parent is added before the loops inside it. */
uint32_t pp_graph_loop(struct pp_graph *graph, uint32_t parent);

/* Blocks are numbered from 0 as they are added. Block 0 is where the function starts, and no edge leads to
 * it. Reverse post-order gives the best code. `loop` is the innermost loop around the block. Events belong to
 * the block added last. */
uint32_t pp_graph_block(struct pp_graph *graph, uint32_t loop, void *handle);

enum pp_edge_kind {
    PP_EDGE_PLAIN,
    PP_EDGE_FIXED,  /* cannot be split: a computed goto or an asm goto */
    PP_EDGE_UNWIND, /* to a landing pad, or any other abnormal edge from a call */
};

/* At most one edge for each pair of blocks. */
void pp_graph_edge(struct pp_graph *graph, uint32_t from, uint32_t to, enum pp_edge_kind kind, void *handle);

enum pp_event_kind {
    PP_EVENT_WORK,     /* one ordinary instruction: arithmetic, or a built-in that becomes a few of them */
    PP_EVENT_MEMORY,   /* the same, but it loads, stores or may trap */
    PP_EVENT_VOLATILE, /* a volatile or atomic access, or inline assembly */
    PP_EVENT_LIBRARY,  /* a call that surely returns and runs no probe or allocation: memcpy, sin */
    PP_EVENT_CALL,     /* any other call; `value` tells direct callees apart and is 0 for an indirect one */
    PP_EVENT_SWITCH,   /* a call after which the context is unknown: setjmp, vfork, swapcontext */
    PP_EVENT_RETURN,   /* a return, an exception leaving, or a guaranteed tail call with its return */
    PP_EVENT_ENTER,    /* marker: `scope` is entered. A self tail call enters a child with the same centre */
    PP_EVENT_RESUME,   /* `scope` is resumed: follows the call to __profplug_resume, which is no event */
    PP_EVENT_TALLY,    /* marker: `value` is a tally */
};

/* Note [Types that wrappers allocate]
 *
 * A call in a centre has its type in its slot. A function that is no centre, such as a container's allocator,
 * must leave its caller's slot current, since that knows the centre's line. So for a call in scope 0 the
 * adapter gives no `type`, and puts a call of `void __profplug_type(uintptr_t type)` in front, which is no
 * event.
 */

/* `scope` is PP_NONE where the compiler has lost track, as for code that it made itself. */
struct pp_event {
    enum pp_event_kind kind;
    uint32_t scope;
    uint64_t value;
    uint32_t type; /* of a call: pp_unit_type() of what it allocates, or 0 */
    void *handle;

    /* For core/plan/purity.h. */
    bool writes;        /* it may change memory outside the function's frame, or throw */
    bool is_invariant;  /* of a call: its arguments are the same in each round of the loop around it */
    uint64_t arguments; /* of a call: a hash of them */

    uint32_t call; /* pp_unit_call(), or 0 if the callee is known to be a centre */
};

void pp_graph_event(struct pp_graph *graph, const struct pp_event *event);

/* Whether a function of this name is a PP_EVENT_SWITCH although it is not declared to return twice. */
bool pp_switches_context(const char *name);

enum pp_anchor {
    PP_AT_START, /* of a block, after its labels, phis and landing pad; in block 0 after its allocas */
    PP_BEFORE_EVENT,
    PP_AFTER_EVENT, /* of a call that ends its block: on the edge that it returns by */
    PP_ON_EDGE,
};

/* Variables are numbered from 0, are 64-bit integers local to the function, and start as 0. */
enum pp_operation {
    PP_LOOK_UP,       /* `a` = the context; `b` = offset + the record of the function's shape under it */
    PP_DESCEND,       /* the same, and then the context = `b` */
    PP_SAVE_CONTEXT,  /* `a` = the context */
    PP_SET_CONTEXT,   /* the context = `a` + offset */
    PP_FIND_COUNTERS, /* `a` = this thread's counters */
    PP_BUMP,          /* the counter at `a` + offset grows by 1 */
    PP_ADD,           /* the counter at `a` + offset grows by `b` */
    PP_FLAG,          /* the byte at `a` + offset = 1 */
    PP_FLAG_IF,       /* the byte at `a` + offset |= (`b` != 0) */
    PP_TRACE_CONTEXT, /* logs `a` + offset: see Note [Tracing] */

    /* The rest is ordinary arithmetic, which the optimiser should see. */
    PP_CLEAR,      /* `a` = 0 */
    PP_INCREMENT,  /* `a` += 1 */
    PP_ACCUMULATE, /* `a` += `b` */
};

/* Actions with the same anchor and handle keep their order. */
struct pp_action {
    enum pp_anchor anchor;
    void *handle; /* of the block, event or edge */
    enum pp_operation operation;
    uint32_t a, b;
    int32_t offset;
};

struct pp_plan {
    const struct pp_action *actions;
    size_t count;
    uint32_t variables;
    const struct pp_shape *shape; /* NULL if there is no look-up */
    const uint32_t *paths;        /* with a shape: the path of each scope */
};

/* The graph owns the plan. Without `optimise`, counters stay where their markers are. */
const struct pp_plan *pp_graph_plan(struct pp_graph *graph, bool optimise);

#endif
