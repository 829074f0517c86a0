/* The statements of a Fortran file, in free or fixed form, read from its text. */
#ifndef PP_GCC_FORTRAN_TEXT_H
#define PP_GCC_FORTRAN_TEXT_H

#include "gcc-plugin/base/compat.h"

namespace pp
{

enum class fortran_kind {
    other, /* nothing that runs */
    action,
    if_action, /* the `if (c)` before an action, which is a statement of its own */
    if_then,
    else_if,
    else_,
    end_if,
    loop, /* a counted do or a do while */
    select,
    case_,
    end_select,
};

struct fortran_place {
    uint32_t line;
    uint32_t column;

    bool operator<(const fortran_place &other) const
    {
        return std::tie(line, column) < std::tie(other.line, other.column);
    }
};

struct fortran_statement {
    fortran_kind kind;
    fortran_place from;  /* all from here to the next statement's belongs to it */
    fortran_place start; /* past its label and name */
    fortran_place test;  /* where `text` starts */
    std::string text;    /* the condition, loop control or selector; of a case, all of it */
};

struct fortran_form {
    bool is_fixed;
    size_t fixed_width; /* 0 for no limit */
};

std::vector<fortran_statement> read_fortran(const char *text, fortran_form form);

} // namespace pp

#endif
