#include "report/data/sizes.h"

#include "report/data/difference.h"
#include "report/data/samples.h"

#include <math.h>
#include <string.h>

struct entry {
    double size;
    struct pp_collection *collection;
};

struct pp_sizes {
    enum pp_size_use use;
    GMutex lock;
    GArray *entries; /* the smallest first */
    struct pp_sized_runs *published;
};

static struct entry *entry_at(const struct pp_sizes *sizes, guint index)
{
    return &g_array_index(sizes->entries, struct entry, index);
}

struct pp_sizes *pp_sizes_new(enum pp_size_use use)
{
    struct pp_sizes *sizes = g_new0(struct pp_sizes, 1);

    sizes->use = use;
    g_mutex_init(&sizes->lock);
    sizes->entries = g_array_new(false, false, sizeof(struct entry));
    return sizes;
}

void pp_sizes_free(struct pp_sizes *sizes)
{
    if (!sizes)
        return;
    for (guint i = 0; i < sizes->entries->len; i++)
        pp_collection_free_alone(entry_at(sizes, i)->collection);
    g_array_unref(sizes->entries);
    g_mutex_clear(&sizes->lock);
    g_free(sizes->published);
    g_free(sizes);
}

double pp_size_of_folder(const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autofree char *name = g_path_get_basename(absolute);
    char *end;

    if (!g_str_has_prefix(name, PP_SIZE_FOLDER))
        return 0;
    const double size = g_ascii_strtod(name + strlen(PP_SIZE_FOLDER), &end);
    return !*end && isfinite(size) && size > 0 ? size : 0;
}

struct pp_collection *pp_sizes_at(struct pp_sizes *sizes, double size)
{
    guint place = 0;

    g_mutex_lock(&sizes->lock);
    while (place < sizes->entries->len && entry_at(sizes, place)->size < size)
        place++;
    if (place == sizes->entries->len || entry_at(sizes, place)->size != size)
        g_array_insert_vals(sizes->entries, place, &(struct entry){size, pp_collection_new()}, 1);
    struct pp_collection *collection = entry_at(sizes, place)->collection;
    g_mutex_unlock(&sizes->lock);
    return collection;
}

bool pp_sizes_add_up(const struct pp_sizes *sizes, struct pp_collection *totals, GError **error)
{
    for (guint i = 0; i < sizes->entries->len; i++) {
        const struct pp_collection *one = entry_at(sizes, i)->collection;
        if (!pp_raw_absorb(totals->raw, one->raw, error) ||
            !pp_units_absorb(totals->units, one->units, error))
            return false;
    }
    return true;
}

void pp_sizes_resolve_samples(struct pp_sizes *sizes)
{
    for (guint i = 0; i < sizes->entries->len; i++)
        pp_resolve_samples(entry_at(sizes, i)->collection->raw);
}

bool pp_sizes_subtract(struct pp_sizes *sizes, const struct pp_dataset *earlier, GError **error)
{
    for (size_t i = 0; i < earlier->n_sizes; i++)
        if (!pp_collection_subtract(pp_sizes_at(sizes, earlier->sizes[i].size), earlier->sizes[i].dataset,
                                    error))
            return false;
    return true;
}

void pp_sizes_publish(struct pp_sizes *sizes, struct pp_dataset *dataset)
{
    dataset->sizes = sizes->published = g_new(struct pp_sized_runs, sizes->entries->len);
    for (guint i = 0; i < sizes->entries->len; i++) {
        const struct entry *entry = entry_at(sizes, i);
        if (entry->collection->raw->tables[PP_RAW_RUNS].n_rows)
            sizes->published[dataset->n_sizes++] = (struct pp_sized_runs){
                entry->size, pp_collection_finish_alone(entry->collection, sizes->use == PP_SIZES_TO_STORE)};
    }
}
