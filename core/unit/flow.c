#include "core/unit/body_private.h"

enum construct_kind { CHOICE, LOOP, SWITCH };

struct construct {
    enum construct_kind kind;
    enum pp_reach other; /* where a choice's other arm, a loop's next round or a switch's case starts from */
    enum pp_reach after; /* of the paths that have left it so far */
    int loop, selection; /* indexes of the innermost loop and switch, itself included, or -1 */
};

struct label {
    enum pp_reach reach;
    unsigned gotos;
};

static struct construct *construct_at(const struct pp_body *body, int index)
{
    return index < 0 ? NULL : &g_array_index(body->constructs, struct construct, index);
}

static struct construct *innermost(const struct pp_body *body)
{
    return body && body->constructs ? construct_at(body, (int)body->constructs->len - 1) : NULL;
}

static void open_construct(struct pp_body *body, enum construct_kind kind, enum pp_reach other,
                           enum pp_reach after)
{
    const struct construct *outer = innermost(body);
    struct construct opened = {kind, other, after, outer ? outer->loop : -1, outer ? outer->selection : -1};

    if (!body->constructs)
        body->constructs = PP_NEW_ARRAY(struct construct);
    if (kind != CHOICE)
        *(kind == LOOP ? &opened.loop : &opened.selection) = (int)body->constructs->len;
    g_array_append_val(body->constructs, opened);
}

static void join(enum pp_reach *into, enum pp_reach path)
{
    *into = MAX(*into, path);
}

static enum pp_reach unless(bool excluded, enum pp_reach reach)
{
    return excluded ? PP_RULED_OUT : reach;
}

bool pp_flow_is_ruled_out(const struct pp_body *body)
{
    return body && body->reach == PP_RULED_OUT;
}

bool pp_flow_is_reached(const struct pp_body *body)
{
    return !body || body->reach == PP_REACHED;
}

void pp_flow_if(struct pp_body *body, enum pp_truth test)
{
    if (!body)
        return;
    open_construct(body, CHOICE, unless(test == PP_ALWAYS, body->reach), PP_BEHIND_JUMP);
    body->reach = unless(test == PP_NEVER, body->reach);
}

void pp_flow_else(struct pp_body *body)
{
    struct construct *choice = innermost(body);
    if (!choice)
        return;

    choice->after = body->reach;
    body->reach = choice->other;
    choice->other = PP_BEHIND_JUMP;
}

void pp_flow_loop(struct pp_body *body, bool has_way_in)
{
    if (!body)
        return;
    open_construct(body, LOOP, PP_BEHIND_JUMP, PP_BEHIND_JUMP);
    if (has_way_in)
        body->reach = PP_REACHED;
}

void pp_flow_test(struct pp_body *body, enum pp_truth test)
{
    struct construct *loop = innermost(body);
    if (!loop)
        return;

    join(&loop->after, unless(test == PP_ALWAYS, body->reach));
    body->reach = unless(test == PP_NEVER, body->reach);
}

void pp_flow_next(struct pp_body *body)
{
    if (innermost(body))
        join(&body->reach, innermost(body)->other);
}

void pp_flow_switch(struct pp_body *body, enum pp_truth misses)
{
    if (!body)
        return;
    open_construct(body, SWITCH, body->reach, misses == PP_NEVER ? PP_BEHIND_JUMP : body->reach);
    pp_flow_leave(body);
}

void pp_flow_case(struct pp_body *body, bool selectable)
{
    const struct construct *selection =
        innermost(body) ? construct_at(body, innermost(body)->selection) : NULL;

    if (selection)
        join(&body->reach, unless(!selectable, selection->other));
}

void pp_flow_end(struct pp_body *body)
{
    const struct construct *closed = innermost(body);
    if (!closed)
        return;

    if (closed->kind == LOOP)
        body->reach = PP_BEHIND_JUMP;
    if (closed->kind == CHOICE)
        join(&body->reach, closed->other);
    join(&body->reach, closed->after);
    g_array_set_size(body->constructs, body->constructs->len - 1);
}

void pp_flow_leave(struct pp_body *body)
{
    if (body && body->reach == PP_REACHED)
        body->reach = PP_BEHIND_JUMP;
}

void pp_flow_unreachable(struct pp_body *body)
{
    if (body)
        body->reach = PP_RULED_OUT;
}

void pp_flow_break(struct pp_body *body)
{
    const struct construct *inner = innermost(body);
    struct construct *left = inner ? construct_at(body, MAX(inner->loop, inner->selection)) : NULL;

    if (left)
        join(&left->after, body->reach);
    pp_flow_leave(body);
}

void pp_flow_continue(struct pp_body *body)
{
    struct construct *loop = innermost(body) ? construct_at(body, innermost(body)->loop) : NULL;

    if (loop)
        join(&loop->other, body->reach);
    pp_flow_leave(body);
}

static struct label *find_label(struct pp_body *body, const void *name)
{
    if (!body->labels)
        body->labels = g_hash_table_new_full(NULL, NULL, NULL, g_free);

    struct label *label = g_hash_table_lookup(body->labels, name);
    if (!label)
        g_hash_table_insert(body->labels, (void *)name, label = g_new0(struct label, 1));
    return label;
}

void pp_flow_goto(struct pp_body *body, const void *label)
{
    if (!body)
        return;

    struct label *target = find_label(body, label);
    join(&target->reach, body->reach);
    target->gotos++;
    pp_flow_leave(body);
}

/* A goto that the walk has yet to meet may be reached. */
void pp_flow_label(struct pp_body *body, const void *label, unsigned uses)
{
    if (!body)
        return;

    const struct label *target = find_label(body, label);
    join(&body->reach, target->gotos < uses ? PP_REACHED : target->reach);
}

void pp_flow_leave_by_constant(struct pp_body *body)
{
    pp_flow_if(body, PP_ALWAYS);
    pp_flow_leave(body);
    pp_flow_else(body);
    pp_flow_end(body);
}
