/* One data folder: see core/format/data_format.h. */
#ifndef PP_FOLDER_H
#define PP_FOLDER_H

#include "report/data/run_file.h"

/* The units files read so far, so that each build is read once however many folders hold it. */
struct pp_modules;

struct pp_modules *pp_modules_new(void);
void pp_modules_free(struct pp_modules *modules);

/* A folder's files are read kind by kind, in this order. Those of one kind may be read at the same time. */
enum pp_file_kind { PP_UNITS_FILES, PP_TOTALS_FILES, PP_LIVE_FILES, PP_FILE_KINDS };

struct pp_folder {
    char *path;
    GPtrArray *names[PP_FILE_KINDS];

    /* Private. */
    int descriptor; /* holds the lock */
    const struct pp_collection *collection;
    struct pp_modules *modules;
    struct pp_table settled;
    GMutex settled_lock;
};

/* Lists the folder, and keeps starting processes from moving counts between its files until it is closed. */
struct pp_folder *pp_folder_open(const char *path, const struct pp_collection *collection,
                                 struct pp_modules *modules, GError **error);
void pp_folder_close(struct pp_folder *folder);

/* Adds one file to the collection. An error starts with the path of the file at fault. */
bool pp_folder_read(struct pp_folder *folder, enum pp_file_kind kind, const char *name, GError **error);

/* Removes a folder's counts. A process that is running counts on from 0. */
bool pp_folder_reset(const char *path, GError **error);

#endif
