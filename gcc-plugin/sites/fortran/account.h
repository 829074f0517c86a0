/* The check of Note [Account for everything], for Fortran. */
#ifndef PP_GCC_FORTRAN_ACCOUNT_H
#define PP_GCC_FORTRAN_ACCOUNT_H

#include "gcc-plugin/sites/fortran/outline.h"

namespace pp::fortran
{

/* Reports as unknown each statement that does something and is not settled. */
void account_for_text(pp_body *body, const outline &source, extent statements,
                      const std::unordered_set<int> &settled);

/* Reports as unknown each call, store and jump whose location lies in no statement that we can name. */
void account_for_trees(pp_body *body, const outline &source, tree function);

} // namespace pp::fortran

#endif
