#include "report/html/chart.h"

enum { WIDTH = 1000, HEIGHT = 300, LEFT = 70, RIGHT = 970, TOP = 12, BOTTOM = 276 };

double pp_chart_x(double part)
{
    return LEFT + (RIGHT - LEFT) * part;
}

double pp_chart_y(double part)
{
    return BOTTOM - (BOTTOM - TOP) * part;
}

unsigned pp_chart_hue(uint32_t series)
{
    return (215 + series * 137) % 360;
}

void pp_begin_chart(const struct pp_page *page, const char *description)
{
    pp_putf(
        page,
        "<div class=scroll tabindex=0><svg class=chart viewBox=\"0 0 %d %d\" role=img aria-label=\"%s\">\n",
        WIDTH, HEIGHT, description);
}

void pp_put_grid_line(const struct pp_page *page, double y, const char *label)
{
    pp_putf(page, "<line x1=\"%d\" x2=\"%d\" y1=\"%.1f\" y2=\"%.1f\"></line>", LEFT, RIGHT, y, y);
    pp_putf(page, "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%s</text>\n", LEFT - 8, y + 4, label);
}

void pp_put_axis_label(const struct pp_page *page, double x, const char *alignment, const char *label)
{
    pp_putf(page, "<text class=below x=\"%.1f\" y=\"%d\" text-anchor=\"%s\">%s</text>\n", x, BOTTOM + 17,
            alignment, label);
}

void pp_end_chart(const struct pp_page *page)
{
    pp_put(page, "</svg></div>\n");
}
