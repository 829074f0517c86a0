/* Joins lines of Fortran, in free or fixed form, into the text of each statement. */
#ifndef PP_GCC_FORTRAN_JOINED_H
#define PP_GCC_FORTRAN_JOINED_H

#include "gcc-plugin/internals/fortran_internals.h"

namespace pp::fortran
{

constexpr size_t npos = std::string::npos;

/* One statement, or one OpenMP or OpenACC directive less its sentinel. Indexes are into `code`. */
struct joined {
    fortran_place from = {0, 0}; /* all from here to the next statement's is part of it */
    bool is_directive = false;
    std::string written;

    /* In lower case, with neither spaces, which fixed form ignores, nor the insides of strings. */
    std::string code;
    std::vector<size_t> offsets; /* of each of its characters in `written` */
    std::vector<fortran_place> places;

    char operator[](size_t at) const
    {
        return at < code.size() ? code[at] : '\0';
    }

    bool has(size_t at, const char *word) const;
    bool has_any(size_t at, std::initializer_list<const char *> words) const;
    bool has_space_before(size_t at) const;

    /* Each gives the index behind what starts here. Any character but a bracket is its own group. */
    size_t after_group(size_t at) const;
    size_t after_name(size_t at) const;
    size_t after_digits(size_t at) const;

    /* 0 if there are no digits here. */
    uint32_t number(size_t at) const;

    /* As it is written. */
    std::string text(size_t begin, size_t end) const;
};

void join_statements(const std::vector<fortran_line> &lines, const std::function<void(const joined &)> &take);

} // namespace pp::fortran

#endif
