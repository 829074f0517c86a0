/* The source of C bodies. See Note [Guards]. */
#ifndef PP_GCC_C_SOURCE_H
#define PP_GCC_C_SOURCE_H

#include "gcc-plugin/sites/walk/source.h"

namespace pp
{

void c_prepare_guards();

/* Reads the body that the parser is about to, if it is `wanted`. A nested function is part of its parent. */
void c_read_body(bool wanted);

/* NULL if the last body was not read. */
std::shared_ptr<const source> c_current_source();

} // namespace pp

#endif
