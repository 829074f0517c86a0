/* All that we take from gfortran's front end, for which GCC installs no headers.
 *
 * That is the lines that it has read, the links and the place of each statement that it has parsed, and the
 * way to put a label between two of those. fortran_check_layout tries these structures on gfortran's own
 * functions before any of them is trusted.
 */
#ifndef PP_GCC_FORTRAN_INTERNALS_H
#define PP_GCC_FORTRAN_INTERNALS_H

#include "gcc-plugin/base/compat.h"

struct gfc_linebuf;
struct gfc_st_label;

struct gfc_locus {
    const uint32_t *character;
    const gfc_linebuf *line;
};

/* The first members of a *code*: a statement, or a piece of one, as gfortran has parsed it. A construct's
 * `block` is the head of its first arm. A head's `next` is the arm's list of codes, and its `block` the next
 * arm's head. */
struct gfc_code {
    int operation;
    gfc_code *block, *next;
    gfc_locus locus;
    gfc_st_label *label;
};

namespace pp
{

/* A line after preprocessing, with no line end. In fixed form it is cut to the form's width, a leading tab is
 * expanded, and a sentinel of conditional compilation that is in force is blank. */
struct fortran_line {
    location_t location;
    std::string text;
};

/* Indexes into the unit's lines, among which those of included files stand where they are included. */
struct fortran_place {
    uint32_t line;
    uint32_t column;

    bool operator<(const fortran_place &other) const
    {
        return std::tie(line, column) < std::tie(other.line, other.column);
    }
};

/* Call it just before parsing. A layout that differs is a fatal error that names the structure. */
void fortran_check_layout();

bool fortran_is_fixed_form();

/* The rest is for the time when gfortran has parsed the whole file, and is turning it into trees. */

std::vector<fortran_line> fortran_read_lines();

/* Visits the list of each procedure in the program unit that gfortran is at, unless it has done so before. */
void fortran_visit_new_procedures(const std::function<void(gfc_code **)> &visit);

/* False if the code has no place. Most codes stand at the end of their statement. */
bool fortran_find_place(const gfc_code *code, fortran_place *place);

/* The list inside a code that is a block or an associate construct; else NULL. */
gfc_code **fortran_block_list(gfc_code *code);

/* Links in a code that only defines this LABEL_DECL, and returns the link behind it. */
gfc_code **fortran_insert_label(gfc_code **link, tree label, uint32_t line);

/* Moves the statement label of the code at this link, if it has one, to an empty code before it. Returns the
 * link between the two. */
gfc_code **fortran_detach_label(gfc_code **link);

} // namespace pp

#endif
