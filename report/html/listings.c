/* Joins the coverage and the profile by source file. */
#include "report/html/plan.h"

#include <string.h>

static void free_listing(void *data)
{
    struct pp_listing *listing = data;
    g_ptr_array_unref(listing->centres);
    g_ptr_array_unref(listing->line_times);
    g_free(listing);
}

static struct pp_listing *add_listing(struct pp_html *html, const char *path, const struct pp_text *text)
{
    struct pp_listing *listing = g_new(struct pp_listing, 1);
    *listing = (struct pp_listing){
        .path = path,
        .text = text,
        .centres = g_ptr_array_new(),
        .line_times = g_ptr_array_new(),
        .parts = text && text->line_count ? (text->line_count - 1) / PP_LINES_PER_PAGE + 1 : 1,
    };
    g_ptr_array_add(html->listings, listing);
    g_hash_table_insert(html->listing_by_path, (void *)path, listing);
    return listing;
}

/* A file without coverage is shown for the sake of its centres, but only with the text that was compiled:
 * on any other, their lines would be wrong. */
static void add_profiled_files(struct pp_html *html)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < html->ranked->len; i++) {
        const struct pp_centre *centre = html->ranked->pdata[i];
        if (*centre->path && !g_hash_table_contains(html->listing_by_path, centre->file))
            g_hash_table_add(wanted, (void *)centre->path);
    }

    const struct pp_dataset *dataset = html->report->dataset;
    for (size_t u = 0; u < dataset->n_units; u++) {
        const struct pp_description *unit = dataset->units[u].description;
        for (const struct pp_file_entry *file = unit->files; file < unit->files + unit->n_files; file++) {
            const char *path = pp_description_string(unit, file->path);
            if (!g_hash_table_contains(wanted, path))
                continue;
            const struct pp_source *source =
                pp_sources_find(html->report->sources, path, file->hash, file->flags);
            if (source->outside || source->filtered ||
                g_hash_table_contains(html->listing_by_path, source->path))
                continue;
            const struct pp_text *text = pp_source_text(source);
            if (text && text->hash == file->hash)
                add_listing(html, source->path, text);
        }
    }
}

static void attach_costs(struct pp_html *html)
{
    const struct pp_profile *profile = html->profile;
    for (guint i = 0; i < html->ranked->len; i++) {
        const struct pp_centre *centre = html->ranked->pdata[i];
        struct pp_listing *listing = g_hash_table_lookup(html->listing_by_path, centre->file);
        if (listing) {
            g_ptr_array_add(listing->centres, (void *)centre);
            listing->time += centre->self.time;
        }
    }
    for (uint32_t i = 0; i < profile->n_lines; i++) {
        struct pp_listing *listing = g_hash_table_lookup(html->listing_by_path, profile->lines[i].file);
        if (listing)
            g_ptr_array_add(listing->line_times, (void *)&profile->lines[i]);
    }
}

static int by_path(const void *a, const void *b)
{
    return strcmp((*(const struct pp_listing *const *)a)->path, (*(const struct pp_listing *const *)b)->path);
}

static int centres_by_line(const void *left, const void *right)
{
    uint32_t a = (*(const struct pp_centre *const *)left)->line;
    uint32_t b = (*(const struct pp_centre *const *)right)->line;
    return (a > b) - (a < b);
}

static int times_by_line(const void *left, const void *right)
{
    uint32_t a = (*(const struct pp_line_time *const *)left)->line;
    uint32_t b = (*(const struct pp_line_time *const *)right)->line;
    return (a > b) - (a < b);
}

void pp_html_find_listings(struct pp_html *html)
{
    html->listings = g_ptr_array_new_with_free_func(free_listing);
    html->listing_by_path = g_hash_table_new(g_str_hash, g_str_equal);
    for (uint32_t i = 0; html->coverage && i < html->coverage->file_count; i++) {
        const struct pp_covered_file *file = &html->coverage->files[i];
        add_listing(html, file->path, file->text)->covered = file;
    }
    if (!html->profile)
        return;

    add_profiled_files(html);
    attach_costs(html);
    g_ptr_array_sort(html->listings, by_path);
    for (guint i = 0; i < html->listings->len; i++) {
        struct pp_listing *listing = html->listings->pdata[i];
        /* The sort is stable, so the centres of one line stay dearest first. */
        g_ptr_array_sort(listing->centres, centres_by_line);
        g_ptr_array_sort(listing->line_times, times_by_line);
    }
}
