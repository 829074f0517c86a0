/* Decides when each body and initialiser is walked. */
#include "gcc-plugin/sites/sites.h"

#include "gcc-plugin/base/adapter.h"
#include "gcc-plugin/sites/carriers/tallies.h"
#include "gcc-plugin/sites/fortran/fortran.h"
#include "gcc-plugin/sites/walk/walker.h"

namespace pp
{
namespace
{

bool is_measured(tree declaration)
{
    pp_position position = pp_gcc_position(DECL_SOURCE_LOCATION(declaration));

    return !seen_error() && position.file && pp_unit_includes(pp_gcc_unit(), &position);
}

/* A consteval function never runs, and a constructor's variants are copies of its marked body. */
bool has_own_body(tree function)
{
    return TREE_CODE(function) == FUNCTION_DECL && DECL_SAVED_TREE(function) &&
           !(pp_gcc_is_cxx() && (DECL_IMMEDIATE_FUNCTION_P(function) || DECL_CLONED_FUNCTION_P(function) ||
                                 DECL_OMP_DECLARE_REDUCTION_P(function)));
}

/* What was written in a coroutine moves to its *actor*, and its own body only starts that. Before GCC 15 the
 * actor is complete when the coroutine is, and has no event of its own; since then it is built afterwards. */
tree actor_of(tree function)
{
    return pp_gcc_is_cxx() && DECL_COROUTINE_P(function) ? coro_get_actor_function(function) : NULL_TREE;
}

tree written_as(tree function)
{
    tree coroutine = pp_gcc_is_cxx() && flag_coroutines ? coro_get_ramp_function(function) : NULL_TREE;

    return coroutine && actor_of(coroutine) == function ? coroutine : function;
}

void walk_function(tree finished, bool is_template)
{
    if (!has_own_body(finished))
        return;
    tree function = written_as(finished);
    if (!is_measured(function))
        return;

    pp_gcc_function described(function);
    described.facts.traits |= is_template ? PP_IS_TEMPLATE | PP_IS_PATTERN : 0;
    pp_body *body = described.written() ? pp_body_begin(pp_gcc_unit(), &described.facts) : nullptr;
    if (!body)
        return;

    tree holder = !is_template && actor_of(function) ? actor_of(function) : function;
    std::shared_ptr<const source> text =
        pp_gcc_is_cxx() ? cxx_body_source(function, is_template) : c_current_source();
    if (text)
        walker({body, *text, is_template}, function).visit_body(&DECL_SAVED_TREE(holder));
    if (!is_template && finished == function)
        count_entry(function, pp_body_entry(body));
    pp_body_end(body);

    /* Else the front end would use what it folded before the carriers were there. */
    if (pp_gcc_is_cxx())
        clear_fold_cache();
}

/* Walks the initialiser of a global or a member, and returns its own carrier, or NULL. */
tree walk_declarator(tree declaration, tree *initialiser)
{
    std::string name = pp_gcc_name(declaration);
    pp_function_facts facts = {};
    facts.name = name.c_str();
    facts.position = pp_gcc_position(DECL_SOURCE_LOCATION(declaration));
    facts.traits = PP_IS_INITIALISER;

    pp_body *body = pp_body_begin(pp_gcc_unit(), &facts);
    if (!body)
        return NULL_TREE;

    tree carrier = carry_tally(pp_body_statement(body, &facts.position), DECL_SOURCE_LOCATION(declaration));
    if (std::shared_ptr<const source> text = cxx_declarator_source(declaration))
        walker({body, *text, false}, NULL_TREE).visit_expression(initialiser);
    pp_body_end(body);
    clear_fold_cache();
    return carrier;
}

/* The front end has just queued a global's dynamic initialiser, if it has one. */
void walk_global(tree variable)
{
    tree queued = CP_DECL_THREAD_LOCAL_P(variable) ? tls_aggregates : static_aggregates;

    if (queued && TREE_VALUE(queued) == variable && TREE_PURPOSE(queued))
        if (tree carrier = walk_declarator(variable, &TREE_PURPOSE(queued)))
            TREE_PURPOSE(queued) = build2(COMPOUND_EXPR, void_type_node, carrier, TREE_PURPOSE(queued));
}

/* Each constructor takes a copy of the initialiser that has lost its locations, so the original is marked. */
void walk_member(tree field)
{
    static std::unordered_set<unsigned> walked;
    tree *initialiser = &DECL_INITIAL(field);
    if (!*initialiser || !EXPR_P(*initialiser) || !walked.insert(DECL_UID(field)).second ||
        !is_measured(field) || TREE_CONSTANT(maybe_constant_value(*initialiser)))
        return;

    tree carrier = walk_declarator(field, initialiser);
    if (TREE_CODE(*initialiser) == TARGET_EXPR)
        initialiser = &TARGET_EXPR_INITIAL(*initialiser);
    if (carrier)
        *initialiser = build2(COMPOUND_EXPR, TREE_TYPE(*initialiser), carrier, *initialiser);
}

/* The initialisers are parsed when the outermost class ends, and then the methods written inside it. */
void walk_members(tree type)
{
    if (!type || !CLASS_TYPE_P(type) || processing_template_decl || CLASSTYPE_TEMPLATE_INSTANTIATION(type))
        return;
    for (tree member = TYPE_FIELDS(type); member; member = DECL_CHAIN(member)) {
        if (TREE_CODE(member) == FIELD_DECL)
            walk_member(member);
        else if (DECL_IMPLICIT_TYPEDEF_P(member))
            walk_members(TREE_TYPE(member));
    }
}

void on_c_unit(void *, void *)
{
    c_prepare_guards();
}

void on_c_function_start(void *function, void *)
{
    c_read_body(is_measured(static_cast<tree>(function)));
}

void on_c_function(void *function, void *)
{
    walk_function(static_cast<tree>(function), false);
}

/* A nested function is not genericized on its own. */
void on_c_function_end(void *function, void *)
{
    if (decl_function_context(static_cast<tree>(function)))
        walk_function(static_cast<tree>(function), false);
}

/* The settings from before a function's walk, which its end restores. Ending one may instantiate another. */
struct ending_function {
    tree function;
    int no_inline;
    enum cxx_dialect dialect;
};

std::vector<ending_function> ending;

void on_cxx_function(void *data, void *)
{
    tree function = static_cast<tree>(data);

    walk_function(function, false);
    ending.push_back({function, flag_no_inline, cxx_dialect});
    if (!is_measured(function))
        return;

    /* Unless inlining is off, the folder evaluates a constexpr call with constant arguments, uncounted. */
    flag_no_inline = 1;

    /* Later versions check only now that a C++11 constexpr function is a single return. */
    if (cxx_dialect == cxx11 && DECL_DECLARED_CONSTEXPR_P(function))
        cxx_dialect = cxx14;
}

/* For a template, this is the only event. */
void on_cxx_function_end(void *data, void *)
{
    tree function = static_cast<tree>(data);

    if (ending.empty() || ending.back().function != function) {
        walk_function(function, true);
        return;
    }
    flag_no_inline = ending.back().no_inline;
    cxx_dialect = ending.back().dialect;
    ending.pop_back();
}

void on_cxx_declaration(void *data, void *)
{
    tree variable = static_cast<tree>(data);
    if (processing_template_decl || !VAR_P(variable) || !is_measured(variable))
        return;

    cxx_remember_originals(variable);
    if (!DECL_FUNCTION_SCOPE_P(variable))
        walk_global(variable);
}

void on_cxx_type(void *data, void *)
{
    walk_members(static_cast<tree>(data));
}

void (*set_function_for_target)(tree);

/* No plugin event comes before a constructor that is written inside its class. */
void on_cxx_function_switch(tree function)
{
    set_function_for_target(function);
    if (function && DECL_CONSTRUCTOR_P(function) && !DECL_SAVED_TREE(function) && symtab->state == PARSING)
        walk_members(DECL_CONTEXT(function));
}

} // namespace
} // namespace pp

void pp_gcc_register_sites()
{
    using namespace pp;

    if (pp_gcc_is_fortran()) {
        fortran_register();
    } else if (pp_gcc_is_cxx()) {
        set_function_for_target = std::exchange(targetm.set_current_function, on_cxx_function_switch);
        pp_gcc_add_callback(PLUGIN_PRE_GENERICIZE, on_cxx_function);
        pp_gcc_add_callback(PLUGIN_FINISH_PARSE_FUNCTION, on_cxx_function_end);
        pp_gcc_add_callback(PLUGIN_FINISH_DECL, on_cxx_declaration);
        pp_gcc_add_callback(PLUGIN_FINISH_TYPE, on_cxx_type);
        pp_gcc_add_callback(PLUGIN_GGC_MARKING, [](void *, void *) { cxx_mark_originals(); });
    } else {
        pp_gcc_add_callback(PLUGIN_START_UNIT, on_c_unit);
        pp_gcc_add_callback(PLUGIN_START_PARSE_FUNCTION, on_c_function_start);
        pp_gcc_add_callback(PLUGIN_PRE_GENERICIZE, on_c_function);
        pp_gcc_add_callback(PLUGIN_FINISH_PARSE_FUNCTION, on_c_function_end);
    }
    pp_gcc_add_pass("profplug_carriers", PASS_POS_INSERT_BEFORE, "cfg", lower_carriers);
    pp_gcc_add_pass("profplug_join", PASS_POS_INSERT_AFTER, "cfg", join_markers);
}
