/* gfortran calls no plugin while it parses. But it parses the whole file before it builds any trees, and it
 * tells the target of each function that it starts to build: that is when signposts are put. The trees are
 * walked once all are built. See Note [Signposts].
 */
#include "gcc-plugin/sites/fortran/fortran.h"

#include "gcc-plugin/base/adapter.h"
#include "gcc-plugin/sites/carriers/carriers.h"
#include "gcc-plugin/sites/fortran/account.h"
#include "gcc-plugin/sites/fortran/procedure.h"

namespace pp::fortran
{
namespace
{

void (*parse_file)();
void (*set_function_for_target)(tree);
bool is_parsing;
std::unique_ptr<outline> source;
signposts planted;

struct procedure {
    tree function;
    footprints found;
    std::vector<int> extents; /* indexes into outline::procedures */
};

void on_function_switch(tree function)
{
    set_function_for_target(function);
    if (!is_parsing || !function)
        return;
    if (!source)
        source = std::make_unique<outline>(fortran_read_lines());
    fortran_visit_new_procedures([](gfc_code **list) { put_signposts(list, *source, planted); });
}

/* A procedure with entry statements keeps its body in a "master", which each entry calls. */
bool is_master(tree function)
{
    return strncmp(IDENTIFIER_POINTER(DECL_NAME(function)), "master.", strlen("master.")) == 0;
}

/* Text belongs to the procedure that has its signposts. Text that has none must not be lost: it goes to the
 * last procedure that starts before its end, or else to the first. */
void share_out_text(std::deque<procedure> &procedures)
{
    std::map<int, procedure *> by_start;
    std::vector<procedure *> owners(source->procedures.size());

    for (procedure &each : procedures) {
        by_start[source->statement_at(DECL_SOURCE_LOCATION(each.function))] = &each;
        if (each.found.first_statement() != none)
            owners[(*source)[each.found.first_statement()].procedure] = &each;
    }
    for (size_t index = 0; index < owners.size() && !by_start.empty(); index++) {
        auto next = by_start.lower_bound(source->procedures[index].end);
        procedure *nearest = (next == by_start.begin() ? next : std::prev(next))->second;
        (owners[index] ? owners[index] : nearest)->extents.push_back(static_cast<int>(index));
    }
}

void count_procedure(procedure &counted)
{
    pp_gcc_function described(counted.function);
    described.facts.traits |= is_master(counted.function) ? PP_IS_INITIALISER : 0;

    pp_body *body = pp_body_begin(pp_gcc_unit(), &described.facts);
    if (!body)
        return;
    for (int index : counted.extents) {
        extent statements = source->procedures[index];
        pp_flow_label(body, &source->procedures[index], 1);
        account_for_text(body, *source, statements, walk_procedure(body, *source, statements, counted.found));
    }
    account_for_trees(body, *source, counted.function);
    counted.found.finish();
    if (!is_master(counted.function))
        count_entry(counted.function,
                    carry_tally(pp_body_entry(body), DECL_SOURCE_LOCATION(counted.function)));
    pp_body_end(body);

    /* gfortran finds functions pure by itself, and their calls would be merged or dropped. */
    DECL_PURE_P(counted.function) = 0;
}

/* Signposts must leave the trees also after an error, and in the procedures that the compiler made. */
void parse_and_walk()
{
    std::deque<procedure> procedures;
    cgraph_node *node = nullptr;

    fortran_check_layout();
    is_parsing = true;
    parse_file();
    is_parsing = false;
    if (!source)
        return;

    FOR_EACH_FUNCTION (node) {
        tree function = node->decl;
        if (!DECL_SAVED_TREE(function))
            continue;
        footprints found(function, planted);
        if (!seen_error() && DECL_NAME(function) &&
            (pp_gcc_function(function).written() || is_master(function)))
            procedures.push_back({function, std::move(found), {}});
    }
    share_out_text(procedures);
    for (procedure &each : procedures)
        count_procedure(each);
    source.reset();
    planted = {};
}

} // namespace
} // namespace pp::fortran

void pp::fortran_register()
{
    fortran::parse_file = std::exchange(lang_hooks.parse_file, fortran::parse_and_walk);
    fortran::set_function_for_target =
        std::exchange(targetm.set_current_function, fortran::on_function_switch);
}
