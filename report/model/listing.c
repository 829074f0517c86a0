#include "report/model/listing.h"

#include "report/model/profile/profile.h"

#include <string.h>

static void free_listing(void *pointer)
{
    g_array_unref(((struct pp_listing *)pointer)->centres);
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
    return true;
}
