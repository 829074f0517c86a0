/* When C++ bodies and initialisers are walked. */
#include "gcc-plugin/sites/cxx/events.h"

#include "gcc-plugin/base/adapter.h"
#include "gcc-plugin/internals/parser_internals.h"
#include "gcc-plugin/sites/cxx/cxx_source.h"
#include "gcc-plugin/sites/cxx/initialisers.h"
#include "gcc-plugin/sites/cxx/modules.h"
#include "gcc-plugin/sites/walk/constant_calls.h"

namespace pp
{
namespace
{

/* A constructor's variants are copies of its marked body. */
bool has_own_body(tree function)
{
    return TREE_CODE(function) == FUNCTION_DECL && DECL_SAVED_TREE(function) &&
           !DECL_CLONED_FUNCTION_P(function) && !DECL_OMP_DECLARE_REDUCTION_P(function);
}

/* What was written in a coroutine moves to its *actor*, and its own body only starts that. Before GCC 15 the
 * actor is complete when the coroutine is, and has no event of its own; since then it is built afterwards. */
tree actor_of(tree function)
{
    return DECL_COROUTINE_P(function) ? coro_get_actor_function(function) : NULL_TREE;
}

tree written_as(tree function)
{
    tree coroutine = flag_coroutines ? coro_get_ramp_function(function) : NULL_TREE;

    return coroutine && actor_of(coroutine) == function ? coroutine : function;
}

std::shared_ptr<const source> source_of(tree function, bool is_pattern)
{
    std::shared_ptr<const source> text = cxx_body_source(function, is_pattern);

    return text ? text : cxx_imported_source(function);
}

void walk_finished(tree finished, bool is_pattern)
{
    tree function = has_own_body(finished) ? written_as(finished) : NULL_TREE;
    if (!function || !is_measured(function))
        return;

    std::shared_ptr<const source> text =
        pp_gcc_function(function).written() ? source_of(function, is_pattern) : nullptr;
    if (DECL_IMMEDIATE_FUNCTION_P(function))
        return;

    tree holder = !is_pattern && DECL_COROUTINE_P(function) ? actor_of(function) : function;
    walked_function walked =
        walk_function(function, holder && DECL_SAVED_TREE(holder) ? &DECL_SAVED_TREE(holder) : nullptr,
                      text.get(), is_pattern, !is_pattern && finished == function);
    if (text && (is_pattern || walked.entry))
        cxx_export(function, *text, is_pattern ? nullptr : &walked);
    if (!is_pattern && DECL_CONSTRUCTOR_P(function))
        cxx_walk_instantiated_members(function, text.get());
    if (!is_pattern)
        cxx_walk_default_arguments(function);

    /* Else the front end would use what it folded before the carriers were there. */
    clear_fold_cache();
}

/* The settings from before a function's walk, which its end restores. Ending one may instantiate another. */
struct ending_function {
    tree function;
    int no_inline;
    enum cxx_dialect dialect;
};

std::vector<ending_function> ending;

void on_function(void *data, void *)
{
    tree function = static_cast<tree>(data);

    walk_finished(function, false);
    ending.push_back({function, flag_no_inline, cxx_dialect});
    if (!is_measured(function))
        return;

    /* Unless inlining is off, the folder evaluates a constexpr call with constant arguments, uncounted. */
    flag_no_inline = 1;

    /* Later versions check only now that a C++11 constexpr function is a single return. */
    if (cxx_dialect == cxx11 && DECL_DECLARED_CONSTEXPR_P(function))
        cxx_dialect = cxx14;
}

/* For a pattern, this is the only event. */
void on_function_end(void *data, void *)
{
    tree function = static_cast<tree>(data);

    if (ending.empty() || ending.back().function != function)
        return walk_finished(function, true);

    flag_no_inline = ending.back().no_inline;
    cxx_dialect = ending.back().dialect;
    ending.pop_back();
    if (is_measured(function) && pp_gcc_function(function).written())
        keep_calls_of(function);
    end_initialiser(NULL_TREE);
}

void on_declaration(void *data, void *)
{
    tree declaration = static_cast<tree>(data);
    if (processing_template_decl)
        return;

    if (TREE_CODE(declaration) == FUNCTION_DECL && is_measured(declaration))
        cxx_walk_default_arguments(declaration);
    if (!VAR_P(declaration))
        return;

    end_initialiser(declaration);
    if (!is_measured(declaration))
        return;
    cxx_restore_initialiser(declaration);
    if (!DECL_FUNCTION_SCOPE_P(declaration))
        cxx_walk_global(declaration);
}

void (*set_function_for_target)(tree);

/* No plugin event comes before a constructor that is written inside its class. */
void on_function_switch(tree function)
{
    set_function_for_target(function);
    if (function && DECL_CONSTRUCTOR_P(function) && !DECL_SAVED_TREE(function) && symtab->state == PARSING)
        cxx_walk_members(DECL_CONTEXT(function));
}

unsigned report_imported(function *lowered)
{
    if (flag_modules)
        cxx_report_imported(lowered->decl);
    return 0;
}

} // namespace

void cxx_register()
{
    parser_check_layout();
    set_function_for_target = std::exchange(targetm.set_current_function, on_function_switch);
    pp_gcc_add_callback(PLUGIN_START_UNIT, [](void *, void *) { prepare_constant_calls(); });
    pp_gcc_add_callback(PLUGIN_PRE_GENERICIZE, on_function);
    pp_gcc_add_callback(PLUGIN_FINISH_PARSE_FUNCTION, on_function_end);
    pp_gcc_add_callback(PLUGIN_FINISH_DECL, on_declaration);
    pp_gcc_add_callback(PLUGIN_FINISH_TYPE,
                        [](void *type, void *) { cxx_walk_members(static_cast<tree>(type)); });
    pp_gcc_add_pass("profplug_imported", PASS_POS_INSERT_BEFORE, "eh", report_imported);
}

} // namespace pp
