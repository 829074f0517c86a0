#include "report/html/pages.h"

#include "core/format/hash.h"
#include "report/html/folder.h"
#include "report/html/tags.h"
#include "report/html/views.h"
#include "report/model/profile/brief_titles.h"

#include <inttypes.h>
#include <string.h>

enum { LONGEST_STEM = 60 };

static const struct {
    const char *name;
    const char *title;
    void (*write)(const struct pp_page *page);
} views[PP_VIEWS] = {
    [PP_VIEW_OVERVIEW] = {"index", "Overview", pp_html_overview},
    [PP_VIEW_GATES] = {"gates", "Gates", pp_html_gates},
    [PP_VIEW_FILES] = {"files", "Files", pp_html_files},
    [PP_VIEW_PATCH] = {"patch", "Patch", pp_html_patch},
    [PP_VIEW_EXCLUSIONS] = {"exclusions", "Exclusions", pp_html_exclusions},
    [PP_VIEW_TESTS] = {"tests", "Tests", pp_html_tests},
    [PP_VIEW_HISTORY] = {"history", "History", pp_html_history},
    [PP_VIEW_CENTRES] = {"centres", "Centres", pp_html_centres},
    [PP_VIEW_CALL_GRAPH] = {"calls", "Call graph", pp_html_call_graph},
    [PP_VIEW_TREE] = {"tree", "Cost tree", pp_html_tree},
    [PP_VIEW_FLAME] = {"flame", "Flame graph", pp_html_flame},
    [PP_VIEW_HEAP] = {"heap", "Heap", pp_html_heap},
    [PP_VIEW_BASELINE] = {"baseline", "Baseline", pp_html_baseline},
    [PP_VIEW_GROWTH] = {"growth", "Growth", pp_html_growth},
    [PP_VIEW_RUNS] = {"runs", "Runs", pp_html_runs},
    [PP_VIEW_LICENCES] = {"licences", "Licences", pp_html_licences},
};

const char *pp_view_title(enum pp_view view)
{
    return views[view].title;
}

pp_ranking pp_html_rank(const struct pp_html *html, struct pp_query query, size_t most)
{
    query.ties = html->rank;
    return pp_rank_centres(html->profile, query, most);
}

uint32_t pp_sheets_of(const struct pp_measured_file *file)
{
    return file->text && file->text->line_count ? (file->text->line_count - 1) / PP_LINES_PER_PAGE + 1 : 1;
}

const struct pp_page *pp_sheet(const struct pp_html *html, const struct pp_measured_file *file,
                               uint32_t sheet)
{
    return html->pages->pdata[html->first_pages[file->index] + sheet];
}

static bool has_many_faults(const GPtrArray *gates)
{
    for (guint i = 0; i < gates->len; i++)
        if (((const struct pp_gate *)gates->pdata[i])->faults->len > PP_FAULTS_AT_A_GLANCE)
            return true;
    return false;
}

/* How many pages a view needs. */
static uint32_t view_sheets(const struct pp_html *html, enum pp_view view)
{
    switch (view) {
    case PP_VIEW_GATES:
        return has_many_faults(html->report->gates);
    case PP_VIEW_FILES:
        return html->files.sorted->len > 0;
    case PP_VIEW_PATCH:
        return html->coverage && html->coverage->patch;
    case PP_VIEW_EXCLUSIONS:
        return html->coverage && (pp_has_exclusions(html->coverage) || html->coverage->unmeasured_count);
    case PP_VIEW_TESTS:
        return html->coverage && html->coverage->test_count;
    case PP_VIEW_HISTORY:
        return html->report->history != NULL;
    case PP_VIEW_CENTRES:
    case PP_VIEW_TREE:
    case PP_VIEW_FLAME:
        return html->profile != NULL;
    case PP_VIEW_CALL_GRAPH:
        return (html->ranked.count + PP_CENTRES_PER_PAGE - 1) / PP_CENTRES_PER_PAGE;
    case PP_VIEW_HEAP:
        return html->profile && html->profile->has_heap;
    case PP_VIEW_BASELINE:
        return html->comparison || (html->coverage && html->report->baseline_coverage);
    case PP_VIEW_GROWTH:
        return html->report->growth != NULL;
    case PP_VIEW_RUNS:
        return html->report->dataset->n_runs > 0;
    default:
        return 1;
    }
}

static struct pp_page *add_page(struct pp_html *html, enum pp_view view, const char *stem, const char *title,
                                uint32_t sheet)
{
    struct pp_page *page = g_new(struct pp_page, 1);
    *page = (struct pp_page){
        .html = html,
        .index = html->pages->len,
        .view = view,
        .tag = views[view].name,
        .name = sheet ? g_strdup_printf("%s-%u.html", stem, sheet + 1) : g_strdup_printf("%s.html", stem),
        .title = sheet ? g_strdup_printf("%s, part %u", title, sheet + 1) : g_strdup(title),
        .write = views[view].write,
        .sheet = sheet,
    };
    g_ptr_array_add(html->pages, page);
    return page;
}

static void free_page(void *data)
{
    struct pp_page *page = data;
    if (page->out)
        g_string_free(page->out, TRUE);
    g_free(page->name);
    g_free(page->title);
    g_free(page);
}

/* The name depends on the path alone, so links hold from one report to the next. The hash keeps files apart
 * whose names differ in their folder, in case, or in what is replaced here. */
static char *source_stem(const char *path)
{
    g_autofree char *base = g_path_get_basename(path);
    g_strcanon(base, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-", '_');
    if (base[0] == '.' || base[0] == '-')
        base[0] = '_';
    return g_strdup_printf(PP_HTML_SOURCES "/%.*s.%012" PRIx64, LONGEST_STEM, base,
                           pp_hash(path, strlen(path)) >> 16);
}

static void add_source_pages(struct pp_html *html, const struct pp_measured_file *listing)
{
    g_autofree char *stem = source_stem(listing->path);
    const char *tag = pp_take_tag(html->tags, listing->path);
    html->first_pages[listing->index] = html->pages->len;
    for (uint32_t sheet = 0; sheet < pp_sheets_of(listing); sheet++) {
        struct pp_page *page = add_page(html, PP_VIEW_FILES, stem, listing->path, sheet);
        page->write = pp_html_source;
        page->listing = listing;
        page->tag = tag;
    }
}

/* Centres that agree in all but their lines are told apart by their order in the source. */
static void add_centres(struct pp_html *html, const struct pp_profile *profile)
{
    html->ranked = pp_rank_centres(profile, pp_query_in(PP_FROM_THE_ROOT), PP_ALL);
    html->rank = pp_ranking_places(&html->ranked, profile->n_centres);
    html->brief_titles = pp_brief_titles(profile);
    html->centre_tags = g_new(const char *, profile->n_centres);
    for (uint32_t i = 0; i < profile->n_centres; i++) {
        const struct pp_centre *centre = &profile->centres[i];
        g_autofree char *identity = g_strjoin("\n", centre->file, centre->caller, centre->signature, NULL);
        html->centre_tags[i] = pp_take_tag(html->tags, identity);
    }
    if (html->report->baseline_profile)
        html->comparison = pp_comparison_new(html->report->baseline_profile, profile);
}

struct pp_html *pp_html_new(const struct pp_report *report, bool one_file)
{
    const struct pp_profile *profile = report->profile;
    struct pp_html *html = g_new(struct pp_html, 1);
    *html = (struct pp_html){
        .report = report,
        .coverage = report->coverage,
        .profile = profile,
        .one_file = one_file,
        .timed = profile && pp_known(profile, PP_TIME),
        .has_bytes = profile && pp_known(profile, PP_BYTES),
        .pages = g_ptr_array_new_with_free_func(free_page),
        .tags = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    html->well_sampled = html->timed && pp_enough_samples(&profile->total);
    for (enum pp_view view = 0; view < PP_VIEWS; view++)
        g_hash_table_add(html->tags, g_strdup(views[view].name));
    if (profile)
        add_centres(html, profile);
    const struct pp_measured_files files = pp_find_measured_files(report, &html->ranked);
    html->files = files;
    html->first_pages = g_new(uint32_t, files.sorted->len);

    for (enum pp_view view = 0; view < PP_VIEWS; view++) {
        for (uint32_t sheet = 0; sheet < view_sheets(html, view); sheet++) {
            const struct pp_page *page = add_page(html, view, views[view].name, views[view].title, sheet);
            if (sheet == 0)
                html->views[view] = page;
        }
    }
    for (guint i = 0; i < html->files.sorted->len; i++)
        add_source_pages(html, html->files.sorted->pdata[i]);
    return html;
}

void pp_html_free(struct pp_html *html)
{
    g_ptr_array_unref(html->pages);
    pp_measured_files_clear(&html->files);
    g_free(html->first_pages);
    pp_ranking_clear(&html->ranked);
    g_free(html->rank);
    g_clear_pointer(&html->brief_titles, g_ptr_array_unref);
    g_free(html->centre_tags);
    g_hash_table_unref(html->tags);
    pp_comparison_free(html->comparison);
    g_free(html);
}

struct pp_target pp_view_target(const struct pp_html *html, enum pp_view view)
{
    return (struct pp_target){.page = html->views[view]};
}

struct pp_target pp_sheet_target(const struct pp_page *page, uint32_t sheet)
{
    return (struct pp_target){.page = page->html->pages->pdata[page->index - page->sheet + sheet]};
}

struct pp_target pp_centre_target(const struct pp_html *html, uint32_t centre)
{
    if (centre == PP_NONE || html->rank[centre] == PP_NONE)
        return (struct pp_target){0};
    struct pp_target target =
        pp_sheet_target(html->views[PP_VIEW_CALL_GRAPH], html->rank[centre] / PP_CENTRES_PER_PAGE);
    target.anchor = pp_format("c%s", html->centre_tags[centre]);
    return target;
}

static bool has_row(const struct pp_measured_file *listing, uint32_t line)
{
    return (listing->text && line <= listing->text->line_count) ||
           (listing->covered && pp_covered_line(listing->covered, line));
}

struct pp_target pp_line_target(const struct pp_html *html, const char *path, uint32_t line)
{
    const struct pp_measured_file *listing = g_hash_table_lookup(html->files.by_path, path);
    if (!listing)
        return (struct pp_target){0};
    if (line == 0 || !has_row(listing, line))
        return (struct pp_target){.page = pp_sheet(html, listing, 0)};
    uint32_t sheet = MIN((line - 1) / PP_LINES_PER_PAGE, pp_sheets_of(listing) - 1);
    return (struct pp_target){pp_sheet(html, listing, sheet), .anchor = pp_line_anchor(line)};
}
