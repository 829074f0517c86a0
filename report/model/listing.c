#include "report/model/listing.h"

#include "report/data/table.h"

#include <string.h>

static void free_listing(void *pointer)
{
    g_array_unref(((struct pp_listing *)pointer)->centres);
    g_array_unref(((struct pp_listing *)pointer)->costs);
    g_free(pointer);
}

static struct pp_listing *listing_of(GHashTable *by_path, GPtrArray *listings, const struct pp_source *source)
{
    struct pp_listing *listing = g_hash_table_lookup(by_path, source->path);
    if (!listing) {
        listing = g_new0(struct pp_listing, 1);
        listing->source = source;
        listing->text = source->outside || source->filtered ? NULL : pp_source_text(source);
        listing->centres = g_array_new(FALSE, FALSE, sizeof(uint32_t));
        listing->costs = g_array_new(FALSE, FALSE, sizeof(struct pp_line_cost));
        g_hash_table_insert(by_path, (void *)source->path, listing);
        g_ptr_array_add(listings, listing);
    }
    return listing;
}

static int compare_listings(const void *a, const void *b)
{
    return strcmp((*(struct pp_listing *const *)a)->source->path,
                  (*(struct pp_listing *const *)b)->source->path);
}

static int compare_line_costs(const void *a, const void *b)
{
    return pp_compare(((const struct pp_line_cost *)a)->line, ((const struct pp_line_cost *)b)->line);
}

/* Only files that are listed already get costs. */
static void add_cost(GHashTable *by_path, const char *file, struct pp_line_cost cost)
{
    struct pp_listing *listing = g_hash_table_lookup(by_path, file);
    if (listing)
        g_array_append_val(listing->costs, cost);
}

static void add_costs(GHashTable *by_path, const GPtrArray *listings, const struct pp_profile *profile)
{
    for (const struct pp_line_time *line = profile->lines; line < profile->lines + profile->n_lines; line++)
        add_cost(by_path, line->file,
                 (struct pp_line_cost){line->line, {.time = line->time, .ticks = line->ticks}});
    for (uint32_t i = 0; i < profile->allocating_lines.count; i++) {
        const struct pp_library_call *line = &profile->allocating_lines.rows[i];
        add_cost(by_path, line->file, (struct pp_line_cost){line->line, line->cost});
    }
    for (guint i = 0; i < listings->len; i++)
        g_array_sort(((struct pp_listing *)listings->pdata[i])->costs, compare_line_costs);
}

GPtrArray *pp_listings_new(const struct pp_report *report)
{
    GPtrArray *listings = g_ptr_array_new_with_free_func(free_listing);
    g_autoptr(GHashTable) by_path = g_hash_table_new(g_str_hash, g_str_equal);
    const struct pp_coverage *coverage = report->coverage;
    const struct pp_profile *profile = report->profile;

    for (uint32_t i = 0; coverage && i < coverage->file_count; i++)
        listing_of(by_path, listings, coverage->files[i].source)->coverage = &coverage->files[i];
    for (uint32_t i = 0; profile && i < profile->n_centres; i++) {
        if (!*profile->centres[i].path)
            continue;
        const struct pp_source *source =
            pp_sources_find(report->sources, profile->centres[i].path, 0, PP_FILE_UNREAD);
        g_array_append_val(listing_of(by_path, listings, source)->centres, i);
    }
    for (uint32_t i = 0; coverage && i < coverage->stale_count; i++) {
        struct pp_listing *listing = g_hash_table_lookup(by_path, coverage->stale[i].path);
        if (listing && !coverage->stale[i].has_current_data)
            listing->text = NULL;
    }
    if (profile)
        add_costs(by_path, listings, profile);
    g_ptr_array_sort(listings, compare_listings);
    return listings;
}

bool pp_listing_next(const struct pp_listing *listing, struct pp_listed_line *cursor)
{
    const struct pp_covered_file *file = listing->coverage;
    const struct pp_line *next =
        file && cursor->next_line < file->line_count ? &file->lines[cursor->next_line] : NULL;
    bool in_text = listing->text && cursor->number < listing->text->line_count;
    if (!in_text && !next)
        return false;

    cursor->number = in_text ? cursor->number + 1 : next->number;
    cursor->text = in_text ? listing->text->lines[cursor->number - 1] : NULL;
    cursor->line = next && next->number == cursor->number ? next : NULL;
    cursor->next_line += cursor->line != NULL;
    cursor->excluded = file && cursor->next_excluded < file->excluded_line_count &&
                       file->excluded_lines[cursor->next_excluded] == cursor->number;
    cursor->next_excluded += cursor->excluded;
    cursor->cost = (struct pp_cost){0};
    for (; cursor->next_cost < listing->costs->len; cursor->next_cost++) {
        const struct pp_line_cost *more =
            &g_array_index(listing->costs, struct pp_line_cost, cursor->next_cost);
        if (more->line > cursor->number)
            break;
        if (more->line == cursor->number)
            pp_cost_add(&cursor->cost, more->cost);
    }
    return true;
}
