/* Tables of text that fit the terminal. Cells may hold any bytes. */
#ifndef PP_GRID_H
#define PP_GRID_H

#include "report/util/terminal.h"

#include <glib.h>
#include <stdbool.h>

enum pp_column_kind {
    PP_FIGURE, /* aligned to the right, and never cut */
    PP_NAME,   /* cut at its end; a grid has one */
    PP_NOTE,   /* after the name; cut at its start, or left out */
};

struct pp_column {
    const char *heading; /* NULL leaves the column out. A line feed in it makes two lines */
    enum pp_column_kind kind;
    int spare; /* on a narrow terminal the columns with the greatest go first; 0 never does */
};

struct pp_grid;

/* The columns must outlive the grid. */
struct pp_grid *pp_grid_new(const struct pp_column *columns, size_t count);

/* Copies one cell for each column; NULL is an empty one. */
void pp_grid_add(struct pp_grid *grid, enum pp_style style, const char *const *cells);
#define PP_GRID_ADD(grid, style, ...)                                                                        \
    pp_grid_add(grid, style, (const char *const[PP_MOST_COLUMNS]){__VA_ARGS__})
#define PP_MOST_COLUMNS 24

/* Prints and frees. */
void pp_grid_finish(struct pp_grid *grid, FILE *out);

#endif
