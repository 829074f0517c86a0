#include "report/text/grid.h"

#include "report/util/text.h"

#include <string.h>

#define GAP 2
#define NARROWEST_NOTE 18
/* One long name pushes only its own note to the right. */
#define WIDEST_PADDING 48

struct pp_grid {
    const struct pp_column *columns;
    size_t count;
    size_t widths[PP_MOST_COLUMNS]; /* 0 for a column that is left out */
    GPtrArray *cells;
    GArray *styles;
    GStringChunk *texts;
};

struct pp_grid *pp_grid_new(const struct pp_column *columns, size_t count)
{
    struct pp_grid *grid = g_new(struct pp_grid, 1);
    g_autoptr(GStringChunk) texts = g_string_chunk_new(256);
    const char *upper[PP_MOST_COLUMNS] = {0};
    const char *lower[PP_MOST_COLUMNS] = {0};
    bool two_lines = false;

    *grid = (struct pp_grid){columns, count, .cells = g_ptr_array_new(),
                             .styles = g_array_new(false, false, sizeof(enum pp_style)),
                             .texts = g_string_chunk_new(4096)};
    for (size_t i = 0; i < count; i++) {
        const char *heading = columns[i].heading;
        const char *feed = heading ? strchr(heading, '\n') : NULL;
        upper[i] = feed ? g_string_chunk_insert_len(texts, heading, feed - heading) : NULL;
        lower[i] = feed ? feed + 1 : heading;
        two_lines |= feed != NULL;
    }
    if (two_lines)
        pp_grid_add(grid, PP_BOLD, upper);
    pp_grid_add(grid, PP_BOLD, lower);
    return grid;
}

void pp_grid_add(struct pp_grid *grid, enum pp_style style, const char *const *cells)
{
    g_array_append_val(grid->styles, style);
    for (size_t i = 0; i < grid->count; i++) {
        g_autofree char *text = pp_text_printable(grid->columns[i].heading && cells[i] ? cells[i] : "");
        g_strdelimit(text, "\t", ' ');
        grid->widths[i] = MAX(grid->widths[i], pp_text_width(text));
        g_ptr_array_add(grid->cells, g_string_chunk_insert(grid->texts, text));
    }
}

/* Spare columns give way until the name can have a third of the room. */
static size_t least_width(const struct pp_grid *grid, size_t column, size_t room)
{
    const size_t most[] = {[PP_FIGURE] = SIZE_MAX, [PP_NAME] = room / 3 + 1, [PP_NOTE] = NARROWEST_NOTE};
    return MIN(grid->widths[column], most[grid->columns[column].kind]);
}

/* Leaves out spare columns until the rest can be cut to fit, then gives what is left to the name first. */
static void fit(struct pp_grid *grid, size_t room)
{
    size_t needed;

    for (;;) {
        size_t sparest = 0;
        int most = 0;
        needed = 0;
        for (size_t i = 0; i < grid->count; i++) {
            if (!grid->widths[i])
                continue;
            needed += least_width(grid, i, room) + (needed ? GAP : 0);
            if (grid->columns[i].spare > most)
                most = grid->columns[sparest = i].spare;
        }
        if (needed <= room || !most)
            break;
        grid->widths[sparest] = 0;
    }
    for (size_t i = 0; i < grid->count; i++) {
        const size_t least = least_width(grid, i, room);
        if (grid->columns[i].kind == PP_FIGURE || !grid->widths[i])
            continue;
        const size_t others = needed - least;
        grid->widths[i] = MIN(grid->widths[i], room > others ? room - others : 1);
        needed = others + grid->widths[i];
    }
}

static void append_cell(GString *line, const char *text, enum pp_column_kind kind, size_t width,
                        bool unlimited)
{
    const size_t own = pp_text_width(text);

    if (kind == PP_FIGURE) {
        g_string_append_printf(line, "%*s%s", (int)(width - own), "", text);
    } else if (unlimited) {
        const size_t padded = MIN(width, WIDEST_PADDING);
        g_string_append_printf(line, "%s%*s", text, (int)(padded - MIN(own, padded)), "");
    } else {
        g_autofree char *fitted = pp_text_fit(text, width, kind == PP_NAME ? PP_CUT_END : PP_CUT_START);
        g_string_append(line, fitted);
    }
}

void pp_grid_finish(struct pp_grid *grid, FILE *out)
{
    const size_t room = pp_terminal_width(out);
    const char *plain = pp_style(out, PP_PLAIN);
    g_autoptr(GString) line = g_string_new(NULL);

    if (room != PP_UNLIMITED_WIDTH)
        fit(grid, room);
    for (size_t row = 0; row < grid->styles->len; row++) {
        const enum pp_style style = g_array_index(grid->styles, enum pp_style, row);
        g_string_truncate(line, 0);
        for (size_t i = 0; i < grid->count; i++) {
            if (!grid->widths[i])
                continue;
            g_string_append_printf(line, "%*s", line->len ? GAP : 0, "");
            append_cell(line, grid->cells->pdata[row * grid->count + i], grid->columns[i].kind,
                        grid->widths[i], room == PP_UNLIMITED_WIDTH);
        }
        if (style == PP_PLAIN)
            fprintf(out, "%s\n", g_strchomp(line->str));
        else
            fprintf(out, "%s%s%s\n", pp_style(out, style), g_strchomp(line->str), plain);
    }
    g_ptr_array_unref(grid->cells);
    g_array_unref(grid->styles);
    g_string_chunk_free(grid->texts);
    g_free(grid);
}
