/* Live and totals files: see core/format/data_format.h. */
#ifndef PP_RUN_FILE_H
#define PP_RUN_FILE_H

#include "report/data/collection.h"

/* What a file needs from its folder. */
struct pp_run_source {
    /* The units of a module, as struct pp_unit_sums; not to be freed. */
    const GPtrArray *(*module)(uint64_t name, void *folder, GError **error);
    void *folder;
    struct pp_table *settled; /* the ids of the runs in the folder's totals files */
    GMutex *settled_lock;
    bool running; /* a process still counted into the file just before it was read */
};

/* Checks a header against the size of its file, and gives the offset at which the rows end. */
bool pp_run_header_check(const struct pp_data_header *header, bool live, uint64_t file_size, size_t *end,
                         GError **error);

/* Adds all of a file's rows, which are 8-byte aligned, or on failure nothing. A live file whose run is
 * settled adds nothing either, so a folder's totals files must come first. */
bool pp_run_rows_read(const void *rows, size_t size, bool live, const struct pp_run_source *source,
                      const struct pp_collection *collection, GError **error);

#endif
