/* The statements of a Fortran unit, and how they nest in constructs and procedures. */
#ifndef PP_GCC_FORTRAN_OUTLINE_H
#define PP_GCC_FORTRAN_OUTLINE_H

#include "gcc-plugin/sites/fortran/statement.h"

namespace pp::fortran
{

/* The statements from one end or contains to the next. They hold the executable part of at most one
 * procedure. */
struct extent {
    int begin;
    int end;
};

class outline
{
public:
    explicit outline(std::vector<fortran_line> read);

    const statement &operator[](int index) const
    {
        return statements[index];
    }

    /* Each gives `none` where there is no statement, and for the action of a one-line if gives the if. */
    int statement_at(fortran_place place) const;
    int statement_at(location_t location) const;

    /* What divides a construct, in order. */
    std::vector<int> arms_of(int opener) const;

    pp_position position(fortran_place place) const;
    location_t location_of(int index) const;

    std::vector<extent> procedures;

private:
    struct open_construct {
        int opener;
        int last_arm;
    };

    void add_line(const joined &line);
    void add(statement added);
    void add_end(fortran_place place);
    void link(int index);
    void link_jump(statement &jump);
    void end_procedure(fortran_place place);

    std::vector<fortran_line> lines;
    std::vector<statement> statements;
    std::vector<std::pair<fortran_place, int>> starts;

    /* Only while it is built */
    std::vector<open_construct> open;
    int interface_depth = 0;
};

} // namespace pp::fortran

#endif
