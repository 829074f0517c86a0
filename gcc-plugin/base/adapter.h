/* What all parts of the GCC back end share: the unit, places and names in core's terms, and passes. */
#ifndef PP_GCC_ADAPTER_H
#define PP_GCC_ADAPTER_H

#include "gcc-plugin/base/compat.h"
#include "gcc-plugin/base/markers.h"

pp_unit *pp_gcc_unit();

/* Whether any of these pp_option_flag is on. */
bool pp_gcc_wants(unsigned flags);

/* Keeps a tree from the garbage collector, and returns it. */
tree pp_gcc_keep(tree node);

/* `line` is always 0, and `file` is NULL if the location is unknown. */
pp_position pp_gcc_position(location_t location);

/* The path of a file that gfortran has read under this name. */
const char *pp_gcc_fortran_path(const char *name);

/* The use of a macro that a location came out of last, or NULL. */
const line_map_macro *pp_gcc_macro_of(location_t location);

/* Of a location from a macro: where its token came from, and where it stands in the definition. They differ
 * for a token of an argument, which stands at the parameter. */
std::pair<location_t, location_t> pp_gcc_origins_of(location_t location);

location_t pp_gcc_outermost_use(location_t location);

/* Tells the unit of every file that was read and is no system header. */
void pp_gcc_note_files();

/* The name of a declaration or type, by Note [Names] in core/unit/unit.h. */
std::string pp_gcc_name(tree node);

/* A function in core's terms. Ask for the symbol only once parsing is over: mangling freezes a name. */
class pp_gcc_function
{
public:
    explicit pp_gcc_function(tree decl, bool with_symbol = false);
    pp_gcc_function(const pp_gcc_function &) = delete;
    pp_gcc_function &operator=(const pp_gcc_function &) = delete;

    /* Whether it is a body written in the source. The facts are filled in either way. */
    bool written() const
    {
        return is_written;
    }

    pp_function_facts facts{};

private:
    std::string name;
    bool is_written;
};

/* A GIMPLE pass that runs `body` on each function, next to the first instance of another pass. `body` returns
 * TODO flags. */
void pp_gcc_add_pass(const char *name, pass_positioning_ops where, const char *neighbour,
                     unsigned (*body)(function *));

void pp_gcc_add_pass(opt_pass *pass, pass_positioning_ops where, const char *neighbour);
void pp_gcc_add_callback(plugin_event event, plugin_callback_func callback);

#endif
