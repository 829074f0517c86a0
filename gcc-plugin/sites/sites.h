/* Coverage sites in GCC's front ends. By the end of the `cfg` pass each is a tally marker. */
#ifndef PP_GCC_SITES_H
#define PP_GCC_SITES_H

void pp_gcc_register_sites();

#endif
