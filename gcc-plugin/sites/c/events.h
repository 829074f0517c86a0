/* Coverage sites in the C front end. */
#ifndef PP_GCC_C_EVENTS_H
#define PP_GCC_C_EVENTS_H

namespace pp
{

void c_register();

} // namespace pp

#endif
