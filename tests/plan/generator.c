/* Random functions: nested statements and inlined centres, crossed by some jumps that respect neither. */
#include "tests/plan/function.h"

enum { DEEPEST = 4, CENTRES = 3, CALLEES = 3, MOST_CASES = 15 };

struct generator {
    GRand *random;
    struct ppt_function function;
    struct ppt_block *block; /* that is being filled */
    GPtrArray *jumps;        /* blocks that get one more edge, to anywhere */
    bool has_centres;
};

/* Where a statement stands. */
struct place {
    uint32_t scope, loop;
    struct ppt_block *after_loop;
    int depth;
    bool may_call;
};

static int below(struct generator *generator, int limit)
{
    return g_rand_int_range(generator->random, 0, limit);
}

static struct ppt_block *new_block(uint32_t loop)
{
    struct ppt_block block = {.loop = loop, .events = g_ptr_array_new(), .edges = g_ptr_array_new()};
    return g_memdup2(&block, sizeof block);
}

static void start(struct generator *generator, struct ppt_block *block)
{
    block->number = generator->function.blocks->len;
    g_ptr_array_add(generator->function.blocks, generator->block = block);
}

static void connect(struct ppt_block *from, struct ppt_block *to, enum pp_edge_kind kind)
{
    for (guint i = 0; i < from->edges->len; i++)
        if (((struct ppt_edge *)from->edges->pdata[i])->to == to)
            return;
    g_ptr_array_add(from->edges,
                    g_memdup2(&(struct ppt_edge){.to = to, .kind = kind}, sizeof(struct ppt_edge)));
}

static void branch_to_new(struct generator *generator, struct ppt_block *from, uint32_t loop,
                          enum pp_edge_kind kind)
{
    start(generator, new_block(loop));
    connect(from, generator->block, kind);
}

static void go_on_in(struct generator *generator, struct ppt_block *next)
{
    connect(generator->block, next, PP_EDGE_PLAIN);
    start(generator, next);
}

static void add_event(struct generator *generator, enum pp_event_kind kind, uint32_t scope, uint64_t value)
{
    struct ppt_event *event = g_new0(struct ppt_event, 1);
    event->facts = (struct pp_event){.kind = kind, .scope = scope, .value = value, .handle = event};
    g_ptr_array_add(generator->block->events, event);
}

/* The optimiser copies code, so a tally may have several markers. */
static void add_tally(struct generator *generator)
{
    uint32_t *tallies = &generator->function.tallies;
    add_event(generator, PP_EVENT_TALLY, PP_NONE,
              *tallies && !below(generator, 8) ? (uint32_t)below(generator, (int)*tallies) : (*tallies)++);
}

static void add_work(struct generator *generator, struct place place)
{
    for (int left = below(generator, 10) ? below(generator, 4) : 45; left > 0; left--)
        add_event(generator, below(generator, 4) ? PP_EVENT_WORK : PP_EVENT_MEMORY,
                  below(generator, 10) ? place.scope : PP_NONE, 0);
}

static void add_call(struct generator *generator, struct place place)
{
    static const enum pp_event_kind rare[] = {PP_EVENT_LIBRARY, PP_EVENT_LIBRARY, PP_EVENT_VOLATILE,
                                              PP_EVENT_SWITCH};
    add_event(generator, below(generator, 4) ? PP_EVENT_CALL : rare[below(generator, G_N_ELEMENTS(rare))],
              place.scope, below(generator, CALLEES));
}

static void add_statements(struct generator *generator, struct place place);

/* An `if` or a `switch`, whose arms may fall into the next. */
static void add_choice(struct generator *generator, struct place place)
{
    struct ppt_block *head = generator->block, *join = new_block(place.loop);
    enum pp_edge_kind kind = below(generator, 12) ? PP_EDGE_PLAIN : PP_EDGE_FIXED;
    int arms = 1 + below(generator, below(generator, 10) ? 2 : MOST_CASES);

    if (arms > 2)
        place.depth = DEEPEST;
    if (arms == 1 || !below(generator, 4))
        connect(head, join, kind);
    for (int i = 0; i < arms; i++) {
        struct ppt_block *previous = generator->block;
        branch_to_new(generator, head, place.loop, kind);
        if (i)
            connect(previous, below(generator, 6) ? join : generator->block, PP_EDGE_PLAIN);
        add_statements(generator, place);
    }
    go_on_in(generator, join);
}

static void add_loop(struct generator *generator, struct place place)
{
    place.after_loop = new_block(place.loop);
    place.loop = g_array_append_val(generator->function.loop_parents, place.loop)->len - 1;
    place.may_call &= below(generator, 2);

    struct ppt_block *head = new_block(place.loop);
    bool tests_first = below(generator, 2);
    go_on_in(generator, head);
    if (tests_first) {
        add_tally(generator);
        connect(head, place.after_loop, below(generator, 12) ? PP_EDGE_PLAIN : PP_EDGE_FIXED);
        branch_to_new(generator, head, place.loop, PP_EDGE_PLAIN);
    }
    add_statements(generator, place);
    connect(generator->block, head, PP_EDGE_PLAIN);
    if (!tests_first)
        connect(generator->block, place.after_loop, PP_EDGE_PLAIN);
    start(generator, place.after_loop);
}

static void add_scope(struct generator *generator, struct place place)
{
    struct ppt_scope scope = {place.scope, below(generator, 8) ? 1 + below(generator, CENTRES) : 0};
    place.scope = g_array_append_val(generator->function.scopes, scope)->len - 1;
    add_event(generator, scope.centre ? PP_EVENT_ENTER : PP_EVENT_RESUME, place.scope, 0);
    add_statements(generator, place);
}

static void add_handled_call(struct generator *generator, struct place place)
{
    struct ppt_block *caller = generator->block, *join = new_block(place.loop);
    add_event(generator, PP_EVENT_CALL, place.scope, below(generator, CALLEES));
    if (below(generator, 4))
        connect(caller, join, PP_EDGE_PLAIN);
    branch_to_new(generator, caller, place.loop, PP_EDGE_UNWIND);
    add_statements(generator, place);
    go_on_in(generator, join);
}

/* A conditional `break`, `return` or `goto`. */
static void add_escape(struct generator *generator, struct place place)
{
    struct ppt_block *head = generator->block;
    if (place.after_loop && below(generator, 2)) {
        connect(head, place.after_loop, PP_EDGE_PLAIN);
    } else if (below(generator, 2)) {
        g_ptr_array_add(generator->jumps, head);
    } else {
        branch_to_new(generator, head, 0, PP_EDGE_PLAIN);
        add_tally(generator);
        add_event(generator, PP_EVENT_RETURN, PP_NONE, 0);
    }
    branch_to_new(generator, head, place.loop, PP_EDGE_PLAIN);
}

static void add_new_block(struct generator *generator, struct place place)
{
    go_on_in(generator, new_block(place.loop));
}

static void add_statements(struct generator *generator, struct place place)
{
    static void (*const simple[])(struct generator *, struct place) = {add_work, add_work,   add_call,
                                                                       add_call, add_escape, add_new_block};
    static void (*const nested[])(struct generator *, struct place) = {
        add_choice, add_choice, add_loop, add_scope, add_scope, add_handled_call};

    place.depth++;
    for (int left = place.depth == 1 ? 4 : below(generator, 4); left > 0; left--) {
        void (*add)(struct generator *, struct place) = place.depth < DEEPEST && below(generator, 2)
                                                            ? nested[below(generator, G_N_ELEMENTS(nested))]
                                                            : simple[below(generator, G_N_ELEMENTS(simple))];
        if (below(generator, 3))
            add_tally(generator);
        bool calls = add == add_call || add == add_handled_call;
        if (calls ? place.may_call : add != add_scope || generator->has_centres)
            add(generator, place);
    }
}

struct ppt_function ppt_random_function(GRand *random)
{
    struct ppt_function function = {g_ptr_array_new(), g_array_new(FALSE, TRUE, sizeof(struct ppt_scope)),
                                    g_array_new(FALSE, TRUE, sizeof(uint32_t)), 0};
    struct generator generator = {random, function, NULL, g_ptr_array_new(), g_rand_int_range(random, 0, 8)};
    struct place place = {.may_call = true};

    g_array_set_size(function.scopes, 1);
    g_array_set_size(function.loop_parents, 1);
    start(&generator, new_block(0));
    if (generator.has_centres && below(&generator, 4)) {
        struct ppt_scope own = {0, 1};
        place.scope = g_array_append_val(function.scopes, own)->len - 1;
        add_event(&generator, PP_EVENT_ENTER, place.scope, 0);
    }
    add_statements(&generator, place);
    add_event(&generator, PP_EVENT_RETURN, PP_NONE, 0);

    for (guint i = 0; i < generator.jumps->len; i++)
        connect(generator.jumps->pdata[i],
                function.blocks->pdata[1 + below(&generator, (int)function.blocks->len - 1)], PP_EDGE_PLAIN);
    return generator.function;
}
