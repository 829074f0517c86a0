/* Coverage sites in Fortran. */
#ifndef PP_GCC_FORTRAN_H
#define PP_GCC_FORTRAN_H

namespace pp
{

void fortran_register();

} // namespace pp

#endif
