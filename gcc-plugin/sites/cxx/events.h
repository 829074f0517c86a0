/* Coverage sites in the C++ front end. */
#ifndef PP_GCC_CXX_EVENTS_H
#define PP_GCC_CXX_EVENTS_H

namespace pp
{

void cxx_register();

} // namespace pp

#endif
