/* gfortran calls no plugin while it parses, so its trees are walked once it has finished. The text says what
 * each statement is, and a tree belongs to the statement that its location lies in.
 *
 * The language leaves open which operands of .and. and .or. are evaluated, and gfortran's choice depends on
 * -O. So a whole logical expression is one condition.
 */
#include "gcc-plugin/sites/fortran/fortran.h"

#include "gcc-plugin/base/adapter.h"
#include "gcc-plugin/sites/carriers/carriers.h"
#include "gcc-plugin/sites/fortran/fortran_text.h"

/* A gfc_source_form, in which 1 is fixed form. */
[[gnu::weak]] extern int gfc_current_form;

namespace pp
{
namespace
{

struct fortran_file {
    const char *name;
    std::vector<fortran_statement> statements;
};

/* A statement of a file. */
struct written {
    const fortran_file *file;
    int index;

    const fortran_statement &operator*() const
    {
        return file->statements[index];
    }

    bool follows(const written &other) const
    {
        return file && (file != other.file || index > other.index);
    }

    pp_position position(fortran_place place) const
    {
        return {file->name, 0, place.column, file->name, place.line, false, PP_FROM_MACRO};
    }
};

written written_at(location_t location)
{
    static std::map<std::string, fortran_file> files;
    pp_position position = pp_gcc_position(location);
    if (!position.file)
        return {};

    fortran_file &file = files[position.file];
    if (!file.name)
        file = {position.file,
                read_fortran(pp_unit_text_from(pp_gcc_unit(), position.file, 1),
                             {gfc_current_form == 1, static_cast<size_t>(flag_fixed_line_length)})};
    auto next = std::upper_bound(
        file.statements.begin(), file.statements.end(), fortran_place{position.named_line, position.column},
        [](fortran_place place, const fortran_statement &at) { return place < at.from; });
    return next == file.statements.begin()
               ? written{}
               : written{&file, static_cast<int>(next - file.statements.begin()) - 1};
}

/* A statement of the trees. Steps are listed in the order of the trees, with inner ones after their own. */
struct step {
    tree *slot;
    tree node;
    written source;
    int loop;  /* the step of the innermost loop around it, or -1 */
    int depth; /* in loops */
    int end;   /* the step after those inside it */
};

bool runs(fortran_kind kind)
{
    return kind == fortran_kind::action || kind == fortran_kind::if_action || kind == fortran_kind::if_then ||
           kind == fortran_kind::else_if || kind == fortran_kind::loop || kind == fortran_kind::select;
}

bool is_empty(tree statement)
{
    return !statement || !TREE_SIDE_EFFECTS(statement);
}

/* The label of `if (c) goto label`, or NULL. */
tree exit_of(tree node)
{
    bool only_jumps = TREE_CODE(node) == COND_EXPR && TREE_CODE(COND_EXPR_THEN(node)) == GOTO_EXPR &&
                      is_empty(COND_EXPR_ELSE(node));

    return only_jumps ? GOTO_DESTINATION(COND_EXPR_THEN(node)) : NULL_TREE;
}

/* The labels of a switch, in groups that lead to one body. */
void group_cases(tree node, std::vector<std::vector<tree>> &groups, bool &after_label)
{
    if (TREE_CODE(node) == STATEMENT_LIST) {
        for (tree_stmt_iterator at = tsi_start(node); !tsi_end_p(at); tsi_next(&at))
            group_cases(tsi_stmt(at), groups, after_label);
        return;
    }
    bool is_label = TREE_CODE(node) == CASE_LABEL_EXPR;
    if (is_label && !after_label)
        groups.emplace_back();
    if (is_label)
        groups.back().push_back(node);
    after_label = is_label;
}

std::vector<std::vector<tree>> cases_of(tree switch_node)
{
    std::vector<std::vector<tree>> groups;
    bool after_label = false;

    if (SWITCH_BODY(switch_node))
        group_cases(SWITCH_BODY(switch_node), groups, after_label);
    return groups;
}

/* A switch has the location of its last statement, and its first label that of the select or the case. */
written select_of(tree switch_node)
{
    std::vector<std::vector<tree>> groups = cases_of(switch_node);
    written source = groups.empty() ? written{} : written_at(EXPR_LOCATION(groups[0][0]));

    if (source.file && source.index > 0 && (*source).kind == fortran_kind::case_)
        source.index--;
    return source;
}

/* The statements of one kind that belong to a construct itself, up to the statement `end`. */
std::vector<int> parts_of(written opening, fortran_kind closing, std::initializer_list<fortran_kind> kinds,
                          int end)
{
    fortran_kind nested = closing == fortran_kind::end_if ? fortran_kind::if_then : fortran_kind::select;
    std::vector<int> parts;

    for (int index = opening.index + 1, depth = 0; index < end && depth >= 0; index++) {
        fortran_kind kind = opening.file->statements[index].kind;
        depth += (kind == nested) - (kind == closing);
        if (depth == 0 && std::find(kinds.begin(), kinds.end(), kind) != kinds.end())
            parts.push_back(index);
    }
    return parts;
}

class procedure
{
public:
    procedure(pp_body *counted, tree *trees) : body(counted)
    {
        collect(trees, -1, 0);
    }

    void mark();

private:
    void collect(tree *slot, int loop, int depth);
    void mark_statement(written source, const std::vector<int> &own);
    void mark_if(written source, const std::vector<int> &own);
    bool find_loop(const std::vector<int> &own, int *test) const;
    void mark_loop(written source, const std::vector<int> &own, int test);
    void mark_select(written source, const std::vector<int> &own);
    uint32_t report_condition(written source, uint32_t *start);

    pp_body *body;
    std::vector<step> steps;
    std::vector<std::pair<tree *, tree>> insertions; /* made last, since they move the trees */
};

void procedure::collect(tree *slot, int loop, int depth)
{
    tree node = *slot;
    if (!node || (TREE_CODE(node) != STATEMENT_LIST && !EXPR_P(node)) || IS_EMPTY_STMT(node))
        return;

    switch (TREE_CODE(node)) {
    case STATEMENT_LIST:
        for (tree_stmt_iterator at = tsi_start(node); !tsi_end_p(at); tsi_next(&at))
            collect(tsi_stmt_ptr(at), loop, depth);
        return;
    case COMPOUND_EXPR:
        collect(&TREE_OPERAND(node, 0), loop, depth);
        return collect(&TREE_OPERAND(node, 1), loop, depth);
    case BIND_EXPR:
        return collect(&BIND_EXPR_BODY(node), loop, depth);
    case TRY_FINALLY_EXPR:
        return collect(&TREE_OPERAND(node, 0), loop, depth);
    case LABEL_EXPR:
    case CASE_LABEL_EXPR:
    case DECL_EXPR:
        return;
    default:
        if (is_parallel_construct(node))
            return collect(&OMP_BODY(node), loop, depth);
    }

    int own = static_cast<int>(steps.size());
    written source = TREE_CODE(node) == SWITCH_EXPR ? select_of(node) : written_at(EXPR_LOCATION(node));
    steps.push_back({slot, node, source, loop, depth, 0});
    if (TREE_CODE(node) == LOOP_EXPR) {
        collect(&LOOP_EXPR_BODY(node), own, depth + 1);
    } else if (TREE_CODE(node) == SWITCH_EXPR) {
        collect(&SWITCH_BODY(node), loop, depth);
    } else if (TREE_CODE(node) == COND_EXPR && VOID_TYPE_P(TREE_TYPE(node))) {
        collect(&COND_EXPR_THEN(node), loop, depth);
        collect(&COND_EXPR_ELSE(node), loop, depth);
    }
    steps[own].end = static_cast<int>(steps.size());
}

/* Code that comes before a construct may have the location of a statement inside it, so a statement starts
 * at its first step after the start of the one before. */
void procedure::mark()
{
    std::vector<const fortran_file *> files;
    std::map<const fortran_file *, std::map<int, std::vector<int>>> by_statement;

    for (size_t index = 0; index < steps.size(); index++) {
        written source = steps[index].source;
        if (source.file && !by_statement.count(source.file))
            files.push_back(source.file);
        if (source.file)
            by_statement[source.file][source.index].push_back(static_cast<int>(index));
    }
    for (const fortran_file *file : files) {
        int previous = -1;
        for (auto &[index, own] : by_statement[file]) {
            fortran_kind kind = file->statements[index].kind;
            own.erase(own.begin(), std::upper_bound(own.begin(), own.end(), previous));
            if (own.empty() || !runs(kind))
                continue;
            previous = own.front();
            mark_statement({file, index}, own);
        }
    }
    for (auto &[slot, carrier] : insertions)
        put_before(slot, carrier);
}

void procedure::mark_statement(written source, const std::vector<int> &own)
{
    fortran_kind kind = (*source).kind;
    int test = 0;

    /* OpenMP has taken such a loop apart. */
    if (kind == fortran_kind::loop && !find_loop(own, &test))
        return;

    pp_position position = source.position((*source).start);
    const step &first = steps[own.front()];
    insertions.emplace_back(first.slot,
                            carry_tally(pp_body_statement(body, &position), EXPR_LOCATION(first.node)));
    if (kind == fortran_kind::loop)
        mark_loop(source, own, test);
    else if (kind == fortran_kind::select)
        mark_select(source, own);
    else if (kind != fortran_kind::action)
        mark_if(source, own);
}

uint32_t procedure::report_condition(written source, uint32_t *start)
{
    pp_position position = source.position((*source).test);

    pp_token first = {position, position, false};
    pp_leaf_tallies tallies = pp_body_condition(body, &first, (*source).text.c_str());

    *start = tallies.start;
    return tallies.outcome[false];
}

/* The if's own test is the first with a later statement inside. With nothing to do for true, it is inverted.
 */
void procedure::mark_if(written source, const std::vector<int> &own)
{
    for (int index : own) {
        const step &test = steps[index];
        auto inside = std::find_if(steps.begin() + index + 1, steps.begin() + test.end,
                                   [&](const step &inner) { return inner.source.follows(source); });
        if (TREE_CODE(test.node) != COND_EXPR || inside == steps.begin() + test.end)
            continue;

        bool inverted = (*source).kind != fortran_kind::if_action && is_empty(COND_EXPR_ELSE(test.node)) &&
                        inside->source.file == source.file &&
                        !parts_of(source, fortran_kind::end_if, {fortran_kind::else_, fortran_kind::else_if},
                                  inside->source.index + 1)
                             .empty();
        uint32_t start = 0, outcomes = report_condition(source, &start);
        leaf_slots slots = put_carrier(&COND_EXPR_COND(test.node), EXPR_LOCATION(test.node));
        add_to_slot(slots.start, start);
        add_to_slot(slots.outcome(inverted), outcomes);
        add_to_slot(slots.outcome(!inverted), outcomes + 1);
        return;
    }
}

/* The test in the loop itself. Array expressions in its control have loops too, before or inside it. */
bool procedure::find_loop(const std::vector<int> &own, int *test) const
{
    bool found = false;

    for (int index : own)
        if (exit_of(steps[index].node) && steps[index].loop >= own.front() &&
            (!found || steps[index].depth <= steps[*test].depth)) {
            *test = index;
            found = true;
        }
    return found;
}

/* With a step other than 1 or -1, there is a test before the loop and one at the end of its body. */
void procedure::mark_loop(written source, const std::vector<int> &own, int test)
{
    const step &loop = steps[steps[test].loop];
    bool tests_last = steps[test].end == loop.end;
    uint32_t start = 0, outcomes = report_condition(source, &start);

    for (int index : own) {
        tree node = steps[index].node;
        if (exit_of(node) != exit_of(steps[test].node))
            continue;
        leaf_slots slots = put_carrier(&COND_EXPR_COND(node), EXPR_LOCATION(node));
        add_to_slot(slots.outcome(true), outcomes);
        add_to_slot(tests_last ? slots.outcome(true) : slots.start, start);
        if (!tests_last)
            add_to_slot(slots.outcome(false), outcomes + 1);
    }
    if (tests_last)
        for (uint32_t tally : {start, outcomes + 1})
            insertions.emplace_back(&LOOP_EXPR_BODY(loop.node), carry_tally(tally, EXPR_LOCATION(loop.node)));
}

void procedure::mark_select(written source, const std::vector<int> &own)
{
    auto jump = std::find_if(own.begin(), own.end(),
                             [&](int at) { return TREE_CODE(steps[at].node) == SWITCH_EXPR; });
    if (jump == own.end())
        return;

    std::vector<std::vector<tree>> groups = cases_of(steps[*jump].node);
    std::vector<pp_case> labels;
    for (int index : parts_of(source, fortran_kind::end_select, {fortran_kind::case_},
                              static_cast<int>(source.file->statements.size())))
        labels.push_back({source.file->statements[index].text.c_str(), false});
    if (labels.size() != groups.size())
        return;

    bool has_default =
        std::any_of(groups.begin(), groups.end(), [](const auto &group) { return !CASE_LOW(group[0]); });
    if (!has_default)
        labels.push_back({nullptr, false});
    pp_position position = source.position((*source).start);
    uint32_t first = pp_body_switch(body, &position, (*source).text.c_str(), labels.data(), labels.size());
    for (size_t i = 0; i < groups.size(); i++)
        for (tree label : groups[i])
            carry_case(CASE_LABEL(label), first + i, has_default ? PP_NONE : first + groups.size());
}

/* A procedure with ENTRY statements keeps its body in a "master", which each entry calls. */
void walk_procedure(tree function)
{
    pp_gcc_function described(function);
    bool is_master = strncmp(IDENTIFIER_POINTER(DECL_NAME(function)), "master.", strlen("master.")) == 0;
    described.facts.traits |= is_master ? PP_IS_INITIALISER : 0;

    pp_body *body =
        described.written() || is_master ? pp_body_begin(pp_gcc_unit(), &described.facts) : nullptr;
    if (!body)
        return;
    procedure(body, &DECL_SAVED_TREE(function)).mark();
    if (!is_master)
        count_entry(function, pp_body_entry(body));
    pp_body_end(body);

    /* gfortran finds functions pure by itself, and their calls would be merged or dropped. */
    DECL_PURE_P(function) = 0;
}

void (*parse_file)();

void parse_and_walk()
{
    cgraph_node *node = nullptr;

    parse_file();
    if (!seen_error())
        FOR_EACH_FUNCTION (node)
            if (DECL_SAVED_TREE(node->decl) && DECL_NAME(node->decl))
                walk_procedure(node->decl);
}

} // namespace

void fortran_register()
{
    parse_file = std::exchange(lang_hooks.parse_file, parse_and_walk);
}

} // namespace pp
