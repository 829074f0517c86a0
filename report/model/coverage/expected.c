#include "report/model/coverage/expected.h"

#include "core/unit/unit.h"
#include "report/util/error.h"

#include <string.h>

/* A folder holds other files too. Those of another language count where the glob names their suffix. */
static bool is_wanted(const struct pp_source *source, const char *glob)
{
    const char *suffix = strrchr(source->path, '.');
    const bool named = suffix && !strchr(suffix, '/') && g_str_has_suffix(glob, suffix);
    return (named || pp_syntax_of(source->path)) && pp_source_matches(source, glob) &&
           !pp_is_configure_check(&(struct pp_options){0}, source->location);
}

static int by_path(const void *a, const void *b)
{
    return strcmp((*(const struct pp_source *const *)a)->path, (*(const struct pp_source *const *)b)->path);
}

GPtrArray *pp_find_unmeasured(const struct pp_gathering *gathering, struct pp_sources *sources,
                              const char *const *globs, GError **error)
{
    g_autoptr(GPtrArray) unmeasured = g_ptr_array_new();
    g_autoptr(GPtrArray) all = *globs ? pp_sources_in_root(sources) : NULL;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);

    for (; *globs; globs++) {
        bool any = false;
        for (guint i = 0; i < all->len; i++) {
            struct pp_source *source = all->pdata[i];
            if (!is_wanted(source, *globs))
                continue;
            const struct pp_gathered_file *file = g_hash_table_lookup(gathering->by_source, source);
            any = true;
            if (pp_source_is_reported(source) &&
                !(file && (file->compiled || file->switched_off || file->stale)) &&
                g_hash_table_add(seen, source))
                g_ptr_array_add(unmeasured, source);
        }
        if (!any) {
            pp_fail(error, "--sources=%s matches no source file under %s", *globs, pp_sources_root(sources));
            return NULL;
        }
    }
    g_ptr_array_sort(unmeasured, by_path);
    return g_steal_pointer(&unmeasured);
}
