/* Registers the front end's events, and the passes that turn its carriers into markers. */
#include "gcc-plugin/sites/sites.h"

#include "gcc-plugin/base/adapter.h"
#include "gcc-plugin/sites/c/events.h"
#include "gcc-plugin/sites/carriers/tallies.h"
#include "gcc-plugin/sites/cxx/events.h"
#include "gcc-plugin/sites/fortran/fortran.h"

void pp_gcc_register_sites()
{
    if (pp_gcc_is_fortran())
        pp::fortran_register();
    else if (pp_gcc_is_cxx())
        pp::cxx_register();
    else
        pp::c_register();
    pp_gcc_add_pass("profplug_carriers", PASS_POS_INSERT_BEFORE, "cfg", pp::lower_carriers);
    pp_gcc_add_pass("profplug_join", PASS_POS_INSERT_AFTER, "cfg", pp::join_markers);
}
