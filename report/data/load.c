/* Reads all inputs, on all cores, and decides what a bad file means. */
#include "report/data/difference.h"
#include "report/data/dumps.h"
#include "report/data/folder.h"
#include "report/data/imported.h"
#include "report/data/inputs.h"
#include "report/data/merged.h"
#include "report/data/objects.h"
#include "report/data/samples.h"
#include "report/data/sizes.h"
#include "report/util/error.h"
#include "report/util/parallel.h"
#include "report/util/text.h"

#include <libelf.h>
#include <string.h>

/* Each open folder takes a descriptor. */
#define INPUTS_AT_ONCE 128

#define GRACE_US (2 * G_USEC_PER_SEC)
#define GRACE_RETRY_US 50000

struct job {
    struct pp_folder *folder; /* NULL for a merged file or an object */
    enum pp_file_kind kind;
    const char *name;
    struct pp_object_findings findings;
    GError *error;
};

struct loader {
    const struct pp_load_options *options;
    struct pp_collection *collection;
    struct pp_modules *modules;
    GArray *jobs;
    GHashTable *faults;            /* the messages already turned into warnings */
    struct pp_collection *of_size; /* where folders go instead, or NULL */
};

static void read_data(size_t index, void *data)
{
    const struct loader *loader = data;
    struct job *job = &g_array_index(loader->jobs, struct job, index);

    if (job->folder)
        pp_folder_read(job->folder, job->kind, job->name, &job->error);
    else if (pp_is_import(job->name))
        pp_import_file(job->name, loader->collection->units, &job->error);
    else if (!pp_merged_read_file(job->name, loader->collection, &job->error))
        g_prefix_error(&job->error, "%s: ", job->name);
}

static void read_object(size_t index, void *data)
{
    const struct loader *loader = data;
    struct job *job = &g_array_index(loader->jobs, struct job, index);

    if (!pp_read_object(job->name, loader->collection->units, &job->findings, &job->error))
        g_prefix_error(&job->error, "%s: ", job->name);
}

static const char *cure(const GError *fault)
{
    if (g_error_matches(fault, PP_DATA_ERROR, PP_DATA_ERROR_NEWER))
        return "upgrade profplug";
    if (g_error_matches(fault, PP_DATA_ERROR, PP_DATA_ERROR_FOREIGN))
        return "leave it out";
    if (fault->domain == PP_ERROR)
        return "make it again";
    if (g_error_matches(fault, PP_DATA_ERROR, PP_DATA_ERROR_DUMP))
        return "capture the output again";
    if (g_error_matches(fault, PP_DATA_ERROR, PP_DATA_ERROR_OTHER_BUILD))
        return "name the ELF file that ran with --objects";
    return "restore it, clear the data with --reset and run again";
}

/* Jobs are judged in their order, so that which fault is reported does not depend on timing. */
static bool judge(struct loader *loader, GError **error)
{
    bool ok = true;

    for (uint32_t i = 0; i < loader->jobs->len; i++) {
        g_autoptr(GError) fault = g_steal_pointer(&g_array_index(loader->jobs, struct job, i).error);
        if (!fault || !ok)
            continue;
        ok = loader->options->skip_damaged;
        if (!ok) {
            g_set_error(error, fault->domain, fault->code, "%s; %s, or pass --skip-damaged", fault->message,
                        cure(fault));
        } else if (g_hash_table_add(loader->faults, g_strdup(fault->message))) {
            g_ptr_array_add(loader->collection->warnings, g_strdup_printf("skipped %s", fault->message));
            pp_raw_mark(loader->collection->raw, PP_MARK_INCOMPLETE);
        }
    }
    g_array_set_size(loader->jobs, 0);
    return ok;
}

static bool read_inputs(struct loader *loader, const struct pp_input *inputs, size_t count, GError **error)
{
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func((GDestroyNotify)pp_folder_close);

    for (size_t i = 0; i < count; i++) {
        if (!inputs[i].is_folder) {
            g_array_append_vals(loader->jobs, &(struct job){.name = inputs[i].path}, 1);
            continue;
        }
        struct pp_folder *folder = pp_folder_open(
            inputs[i].path, loader->of_size ? loader->of_size : loader->collection, loader->modules, error);
        if (!folder)
            return false;
        g_ptr_array_add(folders, folder);
    }
    for (int kind = 0; kind < PP_FILE_KINDS; kind++) {
        for (uint32_t i = 0; i < folders->len; i++) {
            struct pp_folder *folder = folders->pdata[i];
            for (uint32_t j = 0; j < folder->names[kind]->len; j++)
                g_array_append_vals(loader->jobs,
                                    &(struct job){folder, kind, .name = folder->names[kind]->pdata[j]}, 1);
        }
        pp_parallel_for("Reading data", loader->jobs->len, read_data, loader);
        if (!judge(loader, error))
            return false;
    }
    return true;
}

/* Reads the folders that have a size, and leaves the other inputs. They come first, since a merged file's
 * sizes are in its totals already, and must not be added up again. */
static bool read_by_size(const struct loader *all, GArray *inputs, GError **error)
{
    bool ok = true;

    for (guint i = inputs->len; ok && i-- > 0;) {
        const struct pp_input *input = &g_array_index(inputs, struct pp_input, i);
        const double size = input->is_folder ? pp_size_of_folder(input->path) : 0;
        if (size == 0)
            continue;
        struct loader loader = *all;
        loader.of_size = pp_sizes_at(all->collection->sizes, size);
        loader.modules = pp_modules_new();
        ok = read_inputs(&loader, input, 1, error);
        pp_modules_free(loader.modules);
        g_array_remove_index(inputs, i);
    }
    return ok && pp_sizes_add_up(all->collection->sizes, all->collection, error);
}

static bool read_objects(struct loader *loader, const char *path, GError **error)
{
    struct pp_object_findings sum = {0};
    g_autoptr(GPtrArray) files = pp_find_objects(path, error);

    if (!files) {
        g_prefix_error(error, "--objects=%s: ", path);
        return false;
    }
    for (uint32_t i = 0; i < files->len; i++)
        g_array_append_vals(loader->jobs, &(struct job){.name = files->pdata[i]}, 1);
    pp_parallel_for("Reading objects", files->len, read_object, loader);
    for (uint32_t i = 0; i < files->len; i++) {
        sum.units += g_array_index(loader->jobs, struct job, i).findings.units;
        sum.intermediate += g_array_index(loader->jobs, struct job, i).findings.intermediate;
    }
    if (!judge(loader, error))
        return false;

    if (sum.intermediate)
        g_ptr_array_add(loader->collection->warnings,
                        g_strdup_printf("--objects=%s: the code of %zu object%s built with -flto counts only "
                                        "where a program or shared library links it",
                                        path, sum.intermediate, pp_plural(sum.intermediate)));
    if (sum.units || sum.intermediate || loader->options->skip_damaged)
        return true;
    g_set_error(error, PP_DATA_ERROR, PP_DATA_ERROR_NONE_FOUND,
                "--objects=%s: nothing there was built with profplug; name a program, library, object or "
                "archive that was, or a folder of them (for a thin archive, its objects)",
                path);
    return false;
}

/* Takes the logs out of the inputs. They are read last, since the objects describe their counts. */
static GPtrArray *take_logs(GArray *inputs)
{
    GPtrArray *logs = g_ptr_array_new_with_free_func(g_free);

    for (guint i = inputs ? inputs->len : 0; i-- > 0;) {
        const struct pp_input *input = &g_array_index(inputs, struct pp_input, i);
        if (input->is_folder || pp_is_import(input->path) || !pp_is_log(input->path))
            continue;
        g_ptr_array_insert(logs, 0, g_strdup(input->path));
        g_array_remove_index(inputs, i);
    }
    return logs;
}

static bool read_log(struct loader *loader, const char *path, GError **error)
{
    g_autoptr(GPtrArray) faults = g_ptr_array_new();
    const char *const *objects = loader->options->objects;

    pp_dumps_read(path, loader->collection, objects && *objects, faults);
    for (guint i = 0; i < faults->len; i++) {
        struct job job = {.name = path, .error = faults->pdata[i]};
        g_prefix_error(&job.error, "%s: ", path);
        g_array_append_val(loader->jobs, job);
    }
    return judge(loader, error);
}

/* An import tells of no run. */
static bool holds_data(const struct pp_collection *collection, GError **error)
{
    for (size_t i = 0; i < collection->dataset.n_units; i++)
        if (collection->dataset.units[i].description->header.flags & PP_UNIT_IMPORTED)
            return true;
    if (collection->dataset.n_runs)
        return true;
    const GPtrArray *warnings = collection->warnings;
    g_set_error(error, PP_DATA_ERROR, PP_DATA_ERROR_NONE_FOUND, "%s: no data: %s; run the program again",
                (const char *)collection->sources->pdata[0],
                warnings->len ? (const char *)warnings->pdata[0] : "no run could store its counts");
    return false;
}

static bool take_out_earlier(const struct loader *loader, GError **error)
{
    const struct pp_load_options *options = loader->options;
    const char *name = options->earlier_input ? options->earlier_input : "the first look";

    if (!pp_collection_subtract(loader->collection, options->earlier, error) ||
        (options->sizes && !pp_sizes_subtract(loader->collection->sizes, options->earlier, error))) {
        g_prefix_error(error, "cannot take %s out of the data: ", name);
        return false;
    }
    if (loader->collection->raw->tables[PP_RAW_RUNS].n_rows)
        return true;
    g_set_error(error, PP_DATA_ERROR, PP_DATA_ERROR_NONE_FOUND, "no data: nothing has run since %s", name);
    return false;
}

struct pp_dataset *pp_dataset_load(const struct pp_load_options *options, GError **error)
{
    g_autoptr(GArray) jobs = g_array_new(false, false, sizeof(struct job));
    g_autoptr(GHashTable) faults = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct loader loader = {options, pp_collection_new(), pp_modules_new(), jobs, faults, NULL};
    g_autoptr(GArray) inputs = pp_find_inputs(options, true, loader.collection->warnings, error);
    bool ok = inputs != NULL;

    elf_version(EV_CURRENT);
    struct pp_sizes *sizes = loader.collection->sizes = options->sizes ? pp_sizes_new(options->sizes) : NULL;
    for (size_t i = 0; ok && i < inputs->len; i++)
        g_ptr_array_add(loader.collection->sources, g_strdup(g_array_index(inputs, struct pp_input, i).path));
    g_autoptr(GPtrArray) logs = take_logs(inputs);
    ok = ok && (!sizes || read_by_size(&loader, inputs, error));
    for (size_t i = 0; ok && i < inputs->len; i += INPUTS_AT_ONCE)
        ok = read_inputs(&loader, &g_array_index(inputs, struct pp_input, i),
                         MIN(INPUTS_AT_ONCE, inputs->len - i), error);
    for (const char *const *path = options->objects; ok && path && *path; path++)
        ok = read_objects(&loader, *path, error);
    for (guint i = 0; ok && i < logs->len; i++)
        ok = read_log(&loader, logs->pdata[i], error);
    pp_modules_free(loader.modules);
    if (ok)
        pp_resolve_samples(loader.collection->raw);
    if (ok && options->sizes == PP_SIZES_TO_STORE)
        pp_sizes_resolve_samples(sizes);
    if (!ok || (options->earlier && !take_out_earlier(&loader, error))) {
        pp_dataset_free(&loader.collection->dataset);
        return NULL;
    }
    struct pp_dataset *dataset = pp_collection_finish(loader.collection);
    if (!holds_data(loader.collection, error))
        g_clear_pointer(&dataset, pp_dataset_free);
    return dataset;
}

struct pp_dataset *pp_dataset_load_running(const struct pp_load_options *options, GError **error)
{
    for (const int64_t deadline = g_get_monotonic_time() + GRACE_US; g_get_monotonic_time() < deadline;
         g_usleep(GRACE_RETRY_US)) {
        struct pp_dataset *dataset = pp_dataset_load(options, NULL);
        if (dataset && dataset->n_live_runs)
            return dataset;
        pp_dataset_free(dataset);
    }
    return pp_dataset_load(options, error);
}
