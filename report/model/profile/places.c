/* Time by source line and by library symbol. */
#include "report/model/profile/builder.h"

#include <string.h>

static int by_line(const void *a, const void *b)
{
    const struct pp_line_time *x = a;
    const struct pp_line_time *y = b;
    int order = strcmp(x->file, y->file);

    order = order ? order : pp_compare(x->line, y->line);
    return order ? order : pp_compare(x->centre, y->centre);
}

static int by_symbol(const void *a, const void *b)
{
    const struct pp_symbol_time *x = a;
    const struct pp_symbol_time *y = b;
    int order = pp_compare(x->centre, y->centre);

    order = order ? order : strcmp(x->library, y->library);
    return order ? order : strcmp(x->symbol, y->symbol);
}

static int hottest_line_first(const void *a, const void *b)
{
    return pp_compare(((const struct pp_line_time *)b)->time, ((const struct pp_line_time *)a)->time);
}

static int hottest_symbol_first(const void *a, const void *b)
{
    return pp_compare(((const struct pp_symbol_time *)b)->time, ((const struct pp_symbol_time *)a)->time);
}

/* GLib's sort is stable, so equal times stay in the order of the first sort. */
static void join_lines(GArray *array, bool by_centre)
{
    struct pp_line_time *lines = (struct pp_line_time *)array->data;
    uint32_t count = 0;
    uint64_t of_centre = 0;
    uint64_t most = 0;
    uint32_t centre = PP_NONE;

    g_array_sort(array, by_line);
    for (uint32_t i = 0; i < array->len; i++) {
        const struct pp_line_time next = lines[i];
        if (!count || next.line != lines[count - 1].line || strcmp(next.file, lines[count - 1].file) != 0 ||
            (by_centre && next.centre != centre)) {
            lines[count++] = (struct pp_line_time){next.file, next.path, next.line, next.centre, 0, 0};
            of_centre = most = 0;
        }
        struct pp_line_time *line = &lines[count - 1];
        line->time = pp_sum(line->time, next.time);
        line->ticks = pp_sum(line->ticks, next.ticks);
        of_centre = pp_sum(next.centre == centre ? of_centre : 0, next.time);
        centre = next.centre;
        if (of_centre > most) {
            most = of_centre;
            line->centre = centre;
        }
    }
    g_array_sort(g_array_set_size(array, count), hottest_line_first);
}

static void join_symbols(GArray *array)
{
    struct pp_symbol_time *symbols = (struct pp_symbol_time *)array->data;
    uint32_t count = 0;

    g_array_sort(array, by_symbol);
    for (uint32_t i = 0; i < array->len; i++) {
        if (!count || by_symbol(&symbols[count - 1], &symbols[i]) != 0) {
            symbols[count++] = symbols[i];
        } else {
            symbols[count - 1].time = pp_sum(symbols[count - 1].time, symbols[i].time);
            symbols[count - 1].ticks = pp_sum(symbols[count - 1].ticks, symbols[i].ticks);
        }
    }
    g_array_sort(g_array_set_size(array, count), hottest_symbol_first);
}

static const struct pp_line_time *keep_lines(struct pp_profile_builder *builder, GArray *lines,
                                             bool by_centre, uint32_t *count)
{
    join_lines(lines, by_centre);
    for (guint i = 0; i < lines->len; i++) {
        uint64_t *time = &g_array_index(lines, struct pp_line_time, i).time;
        *time = pp_builder_mean(builder, PP_TIME, *time);
    }
    *count = lines->len;
    return pp_builder_keep(builder, g_array_free(lines, false));
}

void pp_build_places(struct pp_profile_builder *builder, GArray *lines)
{
    const struct pp_raw_profile *raw = builder->raw;
    const struct pp_raw_place *places = PP_RAW_ROWS(raw, PP_RAW_PLACES);
    g_autofree const char **names = g_new0(const char *, raw->strings->len);
    GArray *symbols = g_array_new(false, false, sizeof(struct pp_symbol_time));

    for (uint32_t i = 0; builder->profile.has_time && i < raw->tables[PP_RAW_PLACES].n_rows; i++) {
        const struct pp_raw_place *place = &places[i];
        const uint32_t centre = builder->placements[place->context].centre;
        const char *path = pp_raw_string(raw, place->path);

        if (!place->path || place->clock != builder->clock || builder->fates[place->context] == PP_DROPPED)
            continue;
        if (place->line) {
            const struct pp_line_time line = {pp_builder_show_path(builder, path),
                                              path,
                                              (uint32_t)place->line,
                                              centre,
                                              place->amount,
                                              place->ticks};
            g_array_append_val(lines, line);
            builder->profile.has_own_lines = true;
            continue;
        }
        if (!names[place->symbol])
            names[place->symbol] = pp_builder_show_symbol(builder, pp_raw_string(raw, place->symbol));
        const char *slash = strrchr(path, '/');
        const struct pp_symbol_time symbol = {centre, names[place->symbol], slash ? slash + 1 : path,
                                              place->amount, place->ticks};
        g_array_append_val(symbols, symbol);
    }
    join_symbols(symbols);
    for (guint i = 0; i < symbols->len; i++) {
        uint64_t *time = &g_array_index(symbols, struct pp_symbol_time, i).time;
        *time = pp_builder_mean(builder, PP_TIME, *time);
    }
    builder->profile.centre_lines =
        keep_lines(builder, g_array_copy(lines), true, &builder->profile.n_centre_lines);
    builder->profile.lines = keep_lines(builder, lines, false, &builder->profile.n_lines);
    builder->profile.n_symbols = symbols->len;
    builder->profile.symbols = pp_builder_keep(builder, g_array_free(symbols, false));
}
