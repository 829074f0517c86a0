/* By now gfortran has rewritten its codes. One statement may have become several in a row, or a block with
 * temporaries in it; the code that stands for the statement itself is then the last. Codes that it has made
 * up may stand anywhere, so a place is believed only if it comes next in the construct that is being walked.
 */
#include "gcc-plugin/sites/fortran/signposts.h"

namespace pp::fortran
{
namespace
{

/* The statements between two others. */
struct between {
    int after;
    int before;

    bool holds(int index) const
    {
        return index > after && index < before;
    }
};

/* The code of a construct itself, inside any blocks that were put around it. */
gfc_code *unwrapped(gfc_code *code)
{
    while (gfc_code **inner = fortran_block_list(code))
        for (code = *inner; code->next;)
            code = code->next;
    return code;
}

bool is_class_arm(const statement &arm)
{
    return arm.is == kind::case_ && strncasecmp(arm.text.c_str(), "cl", strlen("cl")) == 0;
}

class planter
{
public:
    planter(const outline &text, signposts &planted) : source(text), put(planted) {}

    void walk_list(gfc_code **link, between range);

private:
    int statement_of(const gfc_code *code) const;
    between inside(int arm) const;
    int first_statement(gfc_code *list, between range) const;
    gfc_code *last_code(gfc_code *code, int index) const;
    gfc_code **plant(gfc_code **link, int index, role stands);
    gfc_code **walk_statement(gfc_code **link, int index);
    gfc_code **walk_directive(gfc_code **link, int index, between range);
    gfc_code **walk_governed_loops(gfc_code **link, int index, between range);
    void walk_rigid(gfc_code *directive, gfc_code **before, between range);
    void walk_arm(gfc_code *head, int arm);
    void walk_one_line_if(gfc_code *head, int index);
    void walk_if(gfc_code *head, int index);
    void walk_loop(gfc_code *head, int index);
    bool holds_made_up_if(const gfc_code *head, between construct) const;
    bool is_empty(int arm) const;
    bool walk_case(gfc_code *head, const std::vector<int> &arms, std::set<int> &empty);
    void walk_classes(gfc_code *head, const std::vector<int> &arms);
    bool walk_select(gfc_code *head, int index);

    const outline &source;
    signposts &put;
};

int planter::statement_of(const gfc_code *code) const
{
    fortran_place place = {0, 0};

    return code && fortran_find_place(code, &place) ? source.statement_at(place) : none;
}

between planter::inside(int arm) const
{
    return {arm, source[arm].next_arm};
}

int planter::first_statement(gfc_code *list, between range) const
{
    for (gfc_code *code = list; code; code = code->next) {
        gfc_code **inner = fortran_block_list(code);
        int index = statement_of(code);
        if (!range.holds(index) && inner)
            index = first_statement(*inner, range);
        if (range.holds(index))
            return index;
    }
    return none;
}

/* Of those in a row that belong to one statement. */
gfc_code *planter::last_code(gfc_code *code, int index) const
{
    while (statement_of(code->next) == index)
        code = code->next;
    return code;
}

gfc_code **planter::plant(gfc_code **link, int index, role stands)
{
    tree label = build_decl(UNKNOWN_LOCATION, LABEL_DECL, NULL_TREE, void_type_node);

    put[label] = {index, stands};
    return fortran_insert_label(link, label, source[index].start.line);
}

void planter::walk_list(gfc_code **link, between range)
{
    while (*link) {
        int index = statement_of(*link);
        kind is = range.holds(index) ? source[index].is : kind::inert;
        if (is == kind::directive) {
            link = walk_directive(link, index, range);
        } else if (is_action(is) || opens_construct(is)) {
            link = walk_statement(link, index);
            range.after = index;
        } else {
            if (gfc_code **inner = fortran_block_list(*link))
                walk_list(inner, range);
            link = &(*link)->next;
        }
    }
}

/* This and the next two return the link behind what they have walked. Nothing can stand inside a where or a
 * forall. */
gfc_code **planter::walk_statement(gfc_code **link, int index)
{
    const statement &walked = source[index];
    gfc_code *last = last_code(*link, statement_of(*link));
    bool has_after = is_loop(walked.is) || is_select(walked.is) || walked.is == kind::computed_go_to;

    plant(fortran_detach_label(link), index, START);
    if (walked.is == kind::block || walked.is == kind::active_block) {
        if (gfc_code **inner = last->block ? &last->block->next : fortran_block_list(last))
            walk_list(inner, inside(index));
    } else if (gfc_code *head = unwrapped(last)->block) {
        if (walked.is_one_line_if)
            walk_one_line_if(head, index);
        else if (walked.is == kind::if_)
            walk_if(head, index);
        else if (is_loop(walked.is))
            walk_loop(head, index);
        else if (is_select(walked.is))
            has_after = walk_select(head, index);
    }

    return has_after ? plant(&last->next, index, AFTER) : &last->next;
}

gfc_code **planter::walk_directive(gfc_code **link, int index, between range)
{
    gfc_code *directive = *link;
    range.after = index;

    if (gfc_code **inner = fortran_block_list(directive)) {
        walk_list(inner, {index - 1, range.before});
    } else if (directive->block && source[index].is_rigid) {
        walk_rigid(directive, link, range);
    } else if (directive->block && source[index].governed_loops) {
        return walk_governed_loops(link, index, range);
    } else {
        for (gfc_code *head = directive->block; head; head = head->block)
            walk_list(&head->next, range);
    }
    return &directive->next;
}

/* Each statement runs once each time that the directive does, so its start goes before that. */
void planter::walk_rigid(gfc_code *directive, gfc_code **before, between range)
{
    for (gfc_code **link = &directive->block->next; *link; link = &(*link)->next) {
        int index = statement_of(*link);
        if (gfc_code **inner = fortran_block_list(*link)) {
            walk_list(inner, range);
        } else if (range.holds(index) && source[index].is != kind::directive) {
            before = plant(before, index, START);
            range.after = index;
        } else if (range.holds(index) && (*link)->block && source[index].is_rigid) {
            walk_rigid(*link, before, range);
        } else if (range.holds(index) && !source[index].governed_loops) {
            walk_directive(link, index, range);
        }
    }
}

/* Loops that a directive collapses are one loop, whose counts each of them gets. */
gfc_code **planter::walk_governed_loops(gfc_code **link, int index, between range)
{
    gfc_code *directive = *link, *head = directive->block, **behind = &directive->next;
    std::vector<int> loops;

    while (loops.size() < source[index].governed_loops && head->next && head->next->block) {
        int inner = statement_of(head->next);
        if (!range.holds(inner) || (source[inner].is != kind::counted_do &&
                                    !(source[inner].is == kind::directive && source[inner].governed_loops)))
            break;
        head = head->next->block;
        if (source[inner].is == kind::counted_do) {
            loops.push_back(inner);
            range = inside(inner);
        }
    }
    walk_list(&head->next, range);
    for (int loop : loops) {
        link = plant(link, loop, START);
        plant(&head->next, loop, ARM);
        behind = plant(behind, loop, AFTER);
    }
    return behind;
}

void planter::walk_arm(gfc_code *head, int arm)
{
    walk_list(plant(&head->next, arm, ARM), inside(arm));
}

void planter::walk_one_line_if(gfc_code *head, int index)
{
    gfc_code **action = plant(&head->next, index, ARM);

    if (*action)
        walk_statement(action, index + 1);
}

/* When it optimises, gfortran turns an else if into an else with an if inside. */
void planter::walk_if(gfc_code *head, int index)
{
    for (int arm = index; head && arm != source[index].end; arm = source[arm].next_arm) {
        if (source[arm].is == kind::else_if && statement_of(head->next) == arm)
            head = unwrapped(last_code(head->next, arm))->block;
        if (!head || statement_of(head) != arm)
            return;
        if (source[arm].is == kind::else_)
            walk_list(&head->next, inside(arm));
        else
            walk_arm(head, arm);
        head = head->block;
    }
}

/* When it optimises, gfortran moves the test of a do while into the body. */
void planter::walk_loop(gfc_code *head, int index)
{
    walk_arm(statement_of(head->next) == index ? last_code(head->next, index) : head, index);
}

bool planter::holds_made_up_if(const gfc_code *head, between construct) const
{
    return head->next && head->next->block && !construct.holds(statement_of(head->next));
}

bool planter::is_empty(int arm) const
{
    for (int index = arm + 1; index < source[arm].next_arm; index++)
        if (source[index].is != kind::inert && source[index].is != kind::directive)
            return false;
    return true;
}

/* The head of a case has no place. It is known by a statement that it holds, or else as the next of the
 * `empty` arms. Returns whether it is known. */
bool planter::walk_case(gfc_code *head, const std::vector<int> &arms, std::set<int> &empty)
{
    int opener = source[arms.front()].opener;
    auto next =
        std::upper_bound(arms.begin(), arms.end(), first_statement(head->next, {opener, source[opener].end}));
    if (next == arms.begin() && empty.empty())
        return false;

    int arm = next == arms.begin() ? *empty.begin() : *std::prev(next);
    empty.erase(arm);
    walk_arm(head, arm);
    return true;
}

/* Each `class is` has become an arm of an if inside the default, and they are in another order. So two that
 * hold no code cannot be told apart. */
void planter::walk_classes(gfc_code *head, const std::vector<int> &arms)
{
    between construct = {source[arms.front()].opener, source[arms.back()].next_arm};
    std::vector<gfc_code *> without_code;
    std::set<int> empty;

    std::copy_if(arms.begin(), arms.end(), std::inserter(empty, empty.end()),
                 [&](int arm) { return is_class_arm(source[arm]) && is_empty(arm); });
    for (; head; head = head->block) {
        if (holds_made_up_if(head, construct))
            head = head->next->block;
        if (first_statement(head->next, construct) == none)
            without_code.push_back(head);
        else
            walk_case(head, arms, empty);
    }
    if (without_code.size() == 1)
        walk_case(without_code.front(), arms, empty);
}

/* Returns whether each head is known, so that an arm with none is one that gfortran has dropped. */
bool planter::walk_select(gfc_code *head, int index)
{
    std::vector<int> arms = source.arms_of(index);
    std::set<int> empty;
    bool is_known = !arms.empty();

    std::copy_if(arms.begin(), arms.end(), std::inserter(empty, empty.end()),
                 [&](int arm) { return !is_class_arm(source[arm]) && is_empty(arm); });
    for (; head && is_known; head = head->block) {
        if (!holds_made_up_if(head, {index, source[index].end})) {
            is_known = walk_case(head, arms, empty);
        } else {
            walk_classes(head->next->block, arms);
            for (int arm : arms)
                if (source[arm].is == kind::default_)
                    empty.erase(arm);
        }
    }
    return is_known;
}

} // namespace

void put_signposts(gfc_code **list, const outline &source, signposts &put)
{
    planter(source, put).walk_list(list, {none, INT_MAX});
}

} // namespace pp::fortran
