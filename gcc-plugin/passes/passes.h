/* The steps from source to probes. Each registers its own callbacks and passes. */
#ifndef PP_GCC_PASSES_H
#define PP_GCC_PASSES_H

#include "gcc-plugin/base/adapter.h"

extern "C" {
#include "core/plan/purity.h"
#include "core/probes/code_map.h"
}

/* In the front end. */
void pp_gcc_register_initialisers();
void pp_gcc_register_calls();

/* In GIMPLE, while it is still nested. */
void pp_gcc_register_centres();
void pp_gcc_register_tail_calls();
void pp_gcc_register_openmp();

/* After inlining, and at the end of the file. */
void pp_gcc_register_lowering();
void pp_gcc_register_code_maps();
void pp_gcc_register_heap_use();

/* The statements after `test`, up to `last` in the same block, are to run only if it yields true. */
struct pp_gcc_rare_code {
    gimple *test, *last;
};
void pp_gcc_branch(const std::vector<pp_gcc_rare_code> &stretches);

/* For the start of the passes over the whole file. */
void pp_gcc_add_constructor(tree body, int priority);

/* A new scope around `body`, which starts with `marker`. */
gbind *pp_gcc_scope(gcall *marker, gimple_seq body);

/* Gives the call at `at` its own centre and its allocated type, if it is to have them. */
void pp_gcc_mark_call(gimple_stmt_iterator *at, const pp_gcc_function &caller);

using pp_gcc_block_numbers = std::unordered_map<tree, uint32_t>;

/* Adds the current function to an empty graph, and returns the scope of each of its lexical blocks.
 * `unwinding` is what pp_gcc_catch_unwinding gave. */
pp_gcc_block_numbers pp_gcc_describe_function(function *fun, pp_graph *graph, const gimple *unwinding);

/* Has the function's code map written when its instructions are final. */
void pp_gcc_expect_code(function *fun, const pp_plan *plan, pp_gcc_block_numbers scopes);

/* Before GCC seeks tail calls itself, only a front end marks one: for musttail, or where a coroutine hands
 * over to the next. */
inline bool pp_gcc_is_guaranteed_tail_call(const gcall *call)
{
    return gimple_call_must_tail_p(call) || gimple_call_tail_p(call);
}

bool pp_gcc_switches_context(gcall *call);

/* Whether a call of it, with these ECF flags, is a PP_EVENT_LIBRARY. */
bool pp_gcc_is_library_function(tree callee, int flags);

/* A function's symbol, or failing that its name. */
std::string pp_gcc_symbol(tree decl);

/* Adds the calls of heap-use, if that is wanted, to the current function once it is lowered. */
void pp_gcc_watch_heap(function *fun);

/* Whether this file has a body for it, or for what it is a clone of, that is a centre. */
bool pp_gcc_is_centre(tree function);

/* Carries out a plan in the current function. */
void pp_gcc_emit(const pp_plan *plan);

/* Makes every exception that leaves the current function pass a new block, which ends in a resx. Returns that
 * statement, or NULL if no exception can leave. */
gimple *pp_gcc_catch_unwinding();

/* A call of one of the runtime's ordinary entry points; `argument` may be NULL. */
gcall *pp_gcc_runtime_call(const char *name, tree argument);

/* The variable that is this file's pp_unit_state. */
tree pp_gcc_state();

/* Writes the description, the state and the constructor, once every function is lowered. */
void pp_gcc_finish_unit();

#endif
