#ifndef PPT_CLANG_EACH_H
#define PPT_CLANG_EACH_H

#include "tests/support/support.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name to declare
#define EACH_CLANG(cc)                                                                                       \
    for (const struct ppt_compiler *cc = ppt_clang(); cc->name; cc++)                                        \
        if (cc->family == PPT_CLANG)
// NOLINTEND(bugprone-macro-parentheses)

#endif
