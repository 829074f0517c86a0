/* The gates: their verdicts on the overview, and a page for long lists of faults. */
#include "report/html/markup.h"
#include "report/html/views.h"

#include <string.h>

enum { MOST_FAULTS = 5000 };

/* An option such as --fail-over can make several gates. */
static struct pp_target faults_target(const struct pp_html *html, const struct pp_gate *gate)
{
    guint number = 1;
    for (struct pp_gate **other = (struct pp_gate **)html->report->gates->pdata; *other != gate; other++)
        number += strcmp((*other)->option, gate->option) == 0;
    return (struct pp_target){html->views[PP_VIEW_GATES], .anchor = pp_format("%s-%u", gate->option, number)};
}

/* The caller closes the list. */
static void put_faults(const struct pp_page *page, const struct pp_gate *gate, guint most)
{
    g_autoptr(GPtrArray) faults = pp_worst_faults(gate);
    pp_put(page, "<ul class=faults>");
    for (guint i = 0; i < MIN(faults->len, most); i++) {
        const struct pp_fault *fault = faults->pdata[i];
        const char *path = fault->blame.path ? fault->blame.path : "";
        pp_put(page, "\n<li>");
        pp_put_link(page, pp_line_target(page->html, path, fault->blame.line), fault->text);
    }
}

static void put_verdict(const struct pp_page *page, const struct pp_gate *gate)
{
    pp_putf(page, "\n<tr><th><code>--%s</code><td class=\"text %s\">%s<td class=\"text reason\">",
            gate->option, gate->passed ? "pass" : "fail",
            gate->passed    ? "✓ passed"
            : gate->refused ? "✕ not judged"
                            : "✕ failed");
    pp_put_text(page, gate->message);
    if (gate->faults->len == 0)
        return;
    pp_put(page, "<details><summary>Where, the worst first</summary>");
    put_faults(page, gate, PP_FAULTS_AT_A_GLANCE);
    if (gate->faults->len > PP_FAULTS_AT_A_GLANCE) {
        pp_put(page, "\n<li>and ");
        pp_put_link(page, faults_target(page->html, gate),
                    pp_format("%u more", gate->faults->len - PP_FAULTS_AT_A_GLANCE).text);
    }
    pp_put(page, "</ul></details>");
}

void pp_html_verdicts(const struct pp_page *page)
{
    const GPtrArray *gates = page->html->report->gates;
    if (gates->len == 0)
        return;
    pp_put(page, "<h2>Gates</h2>\n");
    pp_begin_table(page, "prose gates", "Gate");
    pp_put(page, "<th class=text>Verdict<th class=text>Reason");
    pp_put_rows(page);
    for (guint i = 0; i < gates->len; i++)
        put_verdict(page, gates->pdata[i]);
    pp_end_table(page);
}

void pp_html_gates(const struct pp_page *page)
{
    const GPtrArray *gates = page->html->report->gates;
    pp_put(page, "<h1>Gates <span>their faults, the worst first</span></h1>\n");
    for (guint i = 0; i < gates->len; i++) {
        const struct pp_gate *gate = gates->pdata[i];
        if (gate->faults->len == 0)
            continue;
        pp_put(page, "<section");
        pp_put_id(page, faults_target(page->html, gate).anchor.text);
        pp_putf(page, "><h2>--%s", gate->option);
        pp_put_cut(page, MOST_FAULTS, gate->faults->len, "faults");
        pp_put(page, "</h2>\n");
        pp_put_element(page, "p", gate->message);
        put_faults(page, gate, MOST_FAULTS);
        pp_put(page, "</ul></section>\n");
    }
}
