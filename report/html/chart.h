/* The frame and the axes that charts share. Labels are markup. */
#ifndef PP_HTML_CHART_H
#define PP_HTML_CHART_H

#include "report/html/markup.h"

/* The chart's own coordinates, from a part of its width or height. */
double pp_chart_x(double part);
double pp_chart_y(double part);

/* Neighbours are far apart on the colour wheel. */
unsigned pp_chart_hue(uint32_t series);

void pp_begin_chart(const struct pp_page *page, const char *description);
void pp_put_grid_line(const struct pp_page *page, double y, const char *label);

/* Under the chart. `alignment` is "start", "middle" or "end". */
void pp_put_axis_label(const struct pp_page *page, double x, const char *alignment, const char *label);
void pp_end_chart(const struct pp_page *page);

#endif
