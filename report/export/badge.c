/* --badge: line coverage as a small SVG image. Each text is given its length, so that any font fits. */
#include "report/export/coverage.h"
#include "report/util/error.h"

#include <string.h>

enum { HEIGHT = 20, MARGIN = 6, LABEL_LENGTH = 50, CHARACTER = 7 };

/* White text has a contrast of 4.5 or more on each. */
static const char *colour_of(double percent)
{
    return percent >= 90 ? "#1a7f37" : percent >= 75 ? "#9a6700" : "#cf222e";
}

bool pp_write_badge(const struct pp_report *report, FILE *out, GError **error)
{
    const struct pp_ratio lines = report->coverage->totals[PP_COVER_LINES];
    if (!lines.total)
        return pp_fail(error, "--badge has no code to show; check --root, --map, --include and --exclude");

    const struct pp_percent_text figure = pp_ratio_text(lines);
    const int length = (int)strlen(figure.text) * CHARACTER;
    const int left = LABEL_LENGTH + 2 * MARGIN;
    const int right = length + 2 * MARGIN;
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" role=\"img\">\n"
            "<title>coverage: %s</title>\n",
            left + right, HEIGHT, figure.text);
    fprintf(out, "<rect width=\"%d\" height=\"%d\" fill=\"#555\"/>\n", left, HEIGHT);
    fprintf(out, "<rect x=\"%d\" width=\"%d\" height=\"%d\" fill=\"%s\"/>\n", left, right, HEIGHT,
            colour_of(pp_ratio_percent(lines)));
    fprintf(out,
            "<g fill=\"#fff\" font-family=\"Verdana, DejaVu Sans, sans-serif\" font-size=\"11\">\n"
            "<text x=\"%d\" y=\"14\" textLength=\"%d\">coverage</text>\n"
            "<text x=\"%d\" y=\"14\" textLength=\"%d\">%s</text>\n"
            "</g>\n</svg>\n",
            MARGIN, LABEL_LENGTH, left + MARGIN, length, figure.text);
    return true;
}
