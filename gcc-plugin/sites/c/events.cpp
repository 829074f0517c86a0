/* When C bodies are read and walked. */
#include "gcc-plugin/sites/c/events.h"

#include "gcc-plugin/base/adapter.h"
#include "gcc-plugin/internals/parser_internals.h"
#include "gcc-plugin/sites/c/c_source.h"
#include "gcc-plugin/sites/walk/walk.h"

namespace pp
{
namespace
{

/* Of the outermost function that is being parsed. */
location_t own_name;

/* The parser says so also of what then proves to be no function. */
void on_function_start(void *data, void *)
{
    tree function = static_cast<tree>(data);
    bool is_function = function && TREE_CODE(function) == FUNCTION_DECL;

    if (!current_function_decl)
        own_name = is_function ? DECL_SOURCE_LOCATION(function) : UNKNOWN_LOCATION;
    c_read_body(is_function && is_measured(function));
}

void on_function(void *data, void *)
{
    tree function = static_cast<tree>(data);

    /* An old-style definition takes the place of an earlier prototype in a block. */
    if (!decl_function_context(function) && own_name && !seen_error())
        DECL_SOURCE_LOCATION(function) = own_name;
    if (TREE_CODE(function) == FUNCTION_DECL && DECL_SAVED_TREE(function) && is_measured(function))
        walk_function(function, &DECL_SAVED_TREE(function), c_current_source().get(), false, true);
}

/* A nested function is not genericized on its own. */
void on_function_end(void *function, void *)
{
    if (decl_function_context(static_cast<tree>(function)))
        on_function(function, nullptr);
}

} // namespace

void c_register()
{
    parser_check_layout();
    pp_gcc_add_callback(PLUGIN_START_UNIT, [](void *, void *) { c_prepare_guards(); });
    pp_gcc_add_callback(PLUGIN_START_PARSE_FUNCTION, on_function_start);
    pp_gcc_add_callback(PLUGIN_PRE_GENERICIZE, on_function);
    pp_gcc_add_callback(PLUGIN_FINISH_PARSE_FUNCTION, on_function_end);
}

} // namespace pp
