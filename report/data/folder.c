#include "report/data/folder.h"

#include "report/data/byte_order.h"
#include "report/data/errors.h"
#include "report/data/files.h"
#include "report/data/inputs.h"
#include "report/data/running.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define MAX_UNITS_FILE (UINT64_C(1) << 31)
#define LOCK_WAIT_US (20 * G_USEC_PER_SEC)
#define LOCK_RETRY_US 500

struct pp_modules {
    GMutex lock;
    GHashTable *by_name; /* to a GPtrArray of struct pp_unit_sums */
};

struct pp_modules *pp_modules_new(void)
{
    struct pp_modules *modules = g_new0(struct pp_modules, 1);

    g_mutex_init(&modules->lock);
    modules->by_name =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    return modules;
}

void pp_modules_free(struct pp_modules *modules)
{
    g_hash_table_unref(modules->by_name);
    g_mutex_clear(&modules->lock);
    g_free(modules);
}

/* Returns the descriptor that holds the lock, or -1. A file system without locks is no failure: there, no
 * process settles anything. */
static int lock_folder(const char *path, int operation, GError **error)
{
    const int64_t deadline = g_get_monotonic_time() + LOCK_WAIT_US;
    const int descriptor = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

    if (descriptor < 0) {
        pp_system_error(error);
        g_prefix_error(error, "%s: ", path);
        return -1;
    }
    while (flock(descriptor, operation | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (g_get_monotonic_time() > deadline) {
            g_set_error(error, G_FILE_ERROR, G_FILE_ERROR_AGAIN,
                        "%s: another process keeps this folder locked; resume or end it, and try again",
                        path);
            close(descriptor);
            return -1;
        }
        g_usleep(LOCK_RETRY_US);
    }
    return descriptor;
}

static GPtrArray *ending_in(const GPtrArray *names, const char *suffix)
{
    GPtrArray *chosen = g_ptr_array_new_with_free_func(g_free);

    for (uint32_t i = 0; names && i < names->len; i++) {
        const char *name = names->pdata[i];
        if (name[0] != '.' && g_str_has_suffix(name, suffix))
            g_ptr_array_add(chosen, g_strdup(name));
    }
    return chosen;
}

struct pp_folder *pp_folder_open(const char *path, const struct pp_collection *collection,
                                 struct pp_modules *modules, GError **error)
{
    const int descriptor = lock_folder(path, LOCK_SH, error);
    if (descriptor < 0)
        return NULL;
    g_autoptr(GPtrArray) names = pp_list_folder(path, error);
    if (!names) {
        close(descriptor);
        return NULL;
    }

    g_autofree char *units_path = g_build_filename(path, PP_UNITS_FOLDER, NULL);
    g_autoptr(GPtrArray) units = pp_list_folder(units_path, NULL);
    g_autoptr(GPtrArray) lost = ending_in(names, PP_LOST_SUFFIX);
    struct pp_folder *folder = g_new(struct pp_folder, 1);
    *folder = (struct pp_folder){
        .path = g_strdup(path),
        .names = {ending_in(units, PP_UNITS_SUFFIX), ending_in(names, PP_TOTALS_SUFFIX),
                  ending_in(names, PP_LIVE_SUFFIX)},
        .descriptor = descriptor,
        .collection = collection,
        .modules = modules,
        .settled = {.keys = 1, .columns = 1},
    };
    g_mutex_init(&folder->settled_lock);
    if (lost->len)
        pp_raw_mark(collection->raw, PP_MARK_INCOMPLETE);
    return folder;
}

void pp_folder_close(struct pp_folder *folder)
{
    close(folder->descriptor);
    for (int kind = 0; kind < PP_FILE_KINDS; kind++)
        g_ptr_array_unref(folder->names[kind]);
    pp_table_clear(&folder->settled);
    g_mutex_clear(&folder->settled_lock);
    g_free(folder->path);
    g_free(folder);
}

static GPtrArray *read_units(const struct pp_folder *folder, const char *name, uint64_t id, GError **error)
{
    uint64_t size;
    const int file = pp_open_regular(folder->descriptor, name, &size, error);
    if (file < 0)
        return NULL;
    g_autofree void *bytes = NULL;
    if (size <= MAX_UNITS_FILE || pp_data_too_large(error, "bytes of descriptions", MAX_UNITS_FILE))
        bytes = pp_read_new(file, size, 0, error);
    close(file);
    g_autoptr(GPtrArray) units =
        bytes ? pp_units_describe_all(folder->collection->units, bytes, size, error) : NULL;
    if (!units)
        return NULL;

    uint64_t sum = PP_CHECKSUM_SEED;
    for (uint32_t i = 0; i < units->len; i++)
        sum = pp_checksum_word(sum, ((const struct pp_unit_sums *)units->pdata[i])->description->header.id);
    if (pp_checksum_holds(id, sum))
        return g_steal_pointer(&units);
    pp_data_damaged(error, "it does not hold the descriptions that it is named after");
    return NULL;
}

static const GPtrArray *find_module(struct pp_folder *folder, uint64_t id, char **path, GError **error)
{
    struct pp_modules *modules = folder->modules;

    g_mutex_lock(&modules->lock);
    const GPtrArray *known = g_hash_table_lookup(modules->by_name, &id);
    g_mutex_unlock(&modules->lock);
    if (known)
        return known;

    g_autofree char *name = g_strdup_printf(PP_UNITS_FOLDER "/%016" PRIx64 PP_UNITS_SUFFIX, id);
    g_autoptr(GPtrArray) units = read_units(folder, name, id, error);
    if (!units) {
        *path = g_build_filename(folder->path, name, NULL);
        return NULL;
    }
    g_mutex_lock(&modules->lock);
    if (!g_hash_table_contains(modules->by_name, &id))
        g_hash_table_insert(modules->by_name, g_memdup2(&id, sizeof id), g_steal_pointer(&units));
    known = g_hash_table_lookup(modules->by_name, &id);
    g_mutex_unlock(&modules->lock);
    return known;
}

/* One file being read. */
struct reading {
    struct pp_folder *folder;
    char *at_fault; /* a units file's path, if the fault is there */
};

static const GPtrArray *module_of_run(uint64_t id, void *context, GError **error)
{
    struct reading *reading = context;
    return find_module(reading->folder, id, &reading->at_fault, error);
}

/* See Note [Reading a running process]. */
static void *read_rows(int file, bool live, size_t *size, GError **error)
{
    struct pp_data_header header = {0};
    struct pp_data_header again;
    size_t end;

    /* The header comes first: a live file grows before its header says so. */
    const off_t length = pread(file, &header, sizeof header, 0) < 0 ? -1 : lseek(file, 0, SEEK_END);
    if (length < 0) {
        pp_system_error(error);
        return NULL;
    }
    const bool is_foreign = pp_turn_header(&header);
    if (!pp_run_header_check(&header, live, (uint64_t)length, &end, error))
        return NULL;
    *size = end - sizeof header;
    g_autofree void *rows = pp_read_new(file, *size, sizeof header, error);
    if (!rows || !pp_read_at(file, &again, sizeof again, 0, error))
        return NULL;

    pp_turn_header(&again);
    const bool sealed = !live || (header.checksum && again.checksum == header.checksum);
    if (sealed &&
        !pp_checksum_holds(header.checksum, is_foreign ? pp_foreign_checksum(rows, *size)
                                                       : pp_checksum(PP_CHECKSUM_SEED, rows, *size))) {
        pp_data_damaged(error, "its checksum is wrong");
        return NULL;
    }
    if (is_foreign)
        pp_turn_rows(rows, *size);
    return g_steal_pointer(&rows);
}

static bool read_runs(struct reading *reading, const char *name, bool live, GError **error)
{
    struct pp_folder *folder = reading->folder;
    uint64_t length;
    size_t size;

    const int file = pp_open_regular(folder->descriptor, name, &length, error);
    if (file < 0)
        return false;
    const struct pp_run_source source = {module_of_run, reading, &folder->settled, &folder->settled_lock,
                                         live && pp_is_running(file)};
    g_autofree void *rows = read_rows(file, live, &size, error);
    close(file);
    return rows && pp_run_rows_read(rows, size, live, &source, folder->collection, error);
}

bool pp_folder_read(struct pp_folder *folder, enum pp_file_kind kind, const char *name, GError **error)
{
    struct reading reading = {folder, NULL};
    bool ok = true;

    /* A units file is only read ahead here. Its faults count when a run names it. */
    if (kind == PP_UNITS_FILES)
        module_of_run(g_ascii_strtoull(name, NULL, 16), &reading, NULL);
    else
        ok = read_runs(&reading, name, kind == PP_LIVE_FILES, error);
    if (!ok && !reading.at_fault)
        reading.at_fault = g_build_filename(folder->path, name, NULL);
    if (!ok)
        g_prefix_error(error, "%s: ", reading.at_fault);
    g_free(reading.at_fault);
    return ok;
}

static bool names_running_process(int folder, const char *name)
{
    uint64_t size;
    const int file = g_str_has_suffix(name, PP_LIVE_SUFFIX) ? pp_open_regular(folder, name, &size, NULL) : -1;
    const bool running = file >= 0 && pp_is_running(file);

    if (file >= 0)
        close(file);
    return running;
}

/* Units files stay, for a process that is running or starting may still name them. */
bool pp_folder_reset(const char *path, GError **error)
{
    const int descriptor = lock_folder(path, LOCK_EX, error);
    if (descriptor < 0)
        return false;

    g_autoptr(GPtrArray) names = pp_list_folder(path, error);
    bool ok = names != NULL;
    for (uint32_t i = 0; ok && i < names->len; i++) {
        const char *name = names->pdata[i];
        if (names_running_process(descriptor, name)) {
            ok = pp_clear_running(descriptor, name, error);
            if (!ok)
                g_prefix_error(error, "cannot clear %s/%s: ", path, name);
        } else if ((pp_is_run_file(name) || g_str_has_suffix(name, PP_NEW_SUFFIX)) &&
                   unlinkat(descriptor, name, 0) != 0 && errno != ENOENT) {
            ok = pp_system_error(error);
            g_prefix_error(error, "cannot remove %s/%s: ", path, name);
        }
    }
    close(descriptor);
    return ok;
}
