#include "report/model/coverage/gather.h"

#include "report/model/coverage/join.h"
#include "report/util/parallel.h"

#include <fnmatch.h>
#include <string.h>

/* A file as one unit saw it. */
struct listing {
    struct pp_gathered_file *file;
    bool has_code;
    bool stale;
};

struct gatherer {
    struct pp_gathering *result;
    const struct pp_unit_data **data; /* for each unit */
    struct listing **listings;        /* for each unit, and each of its files */
    bool *selected;                   /* for each test; NULL if all runs count */
    bool accept_outdated;
};

static bool is_imported(const struct pp_gathered_unit *unit)
{
    return unit->description->header.flags & PP_UNIT_IMPORTED;
}

/* Files */

static void free_file(void *pointer)
{
    struct pp_gathered_file *file = pointer;
    g_array_unref(file->sites);
    g_ptr_array_unref(file->imports);
    g_array_unref(file->code_hashes);
    g_clear_pointer(&file->stale_in, g_hash_table_unref);
    g_free(file);
}

static struct pp_gathered_file *file_of(struct pp_gathering *gathering, const struct pp_source *source)
{
    struct pp_gathered_file *file = g_hash_table_lookup(gathering->by_source, source);
    if (!file) {
        file = g_new0(struct pp_gathered_file, 1);
        file->source = source;
        file->sites = g_array_new(FALSE, FALSE, sizeof(struct pp_site_reference));
        file->imports = g_ptr_array_new();
        file->code_hashes = g_array_new(FALSE, FALSE, sizeof(uint64_t));
        g_hash_table_insert(gathering->by_source, (void *)source, file);
        g_ptr_array_add(gathering->files, file);
    }
    return file;
}

static bool had_code_as(const struct pp_gathered_file *file, uint64_t hash)
{
    for (guint i = 0; i < file->code_hashes->len; i++)
        if (g_array_index(file->code_hashes, uint64_t, i) == hash)
            return true;
    return false;
}

static struct listing *list_files(struct pp_gathering *gathering, struct pp_sources *sources,
                                  const struct pp_description *unit)
{
    struct listing *listings = g_new0(struct listing, unit->n_files);
    for (uint32_t i = 0; i < unit->n_functions; i++)
        listings[unit->functions[i].place.file].has_code |= unit->functions[i].tally != PP_NONE;
    for (uint32_t i = 0; i < unit->n_statements; i++)
        listings[unit->statements[i].place.file].has_code = true;
    for (uint32_t i = 0; i < unit->n_unknowns; i++)
        listings[unit->unknowns[i].place.file].has_code = true;

    for (uint32_t i = 0; i < unit->n_files; i++) {
        const struct pp_file_entry *entry = &unit->files[i];
        const char *path = pp_description_string(unit, entry->path);
        struct pp_gathered_file *file =
            file_of(gathering, pp_sources_find(sources, path, entry->hash, entry->flags));
        listings[i].file = file;
        file->has_code |= listings[i].has_code;
        file->switched_off |= (entry->flags & PP_FILE_FILTERED) != 0;
        if (listings[i].has_code && !(entry->flags & PP_FILE_UNREAD) && !had_code_as(file, entry->hash))
            g_array_append_val(file->code_hashes, entry->hash);
    }
    return listings;
}

/* Today's text counts. Where that is missing, or a baseline never saw it, the only text in the data does;
 * between several, nothing tells which is meant. */
static void choose_text(size_t index, void *data)
{
    const struct gatherer *gatherer = data;
    struct pp_gathered_file *file = gatherer->result->files->pdata[index];
    if (!pp_source_is_reported(file->source))
        return;

    const struct pp_text *text = pp_source_text(file->source);
    if (text && (!gatherer->accept_outdated || !file->code_hashes->len || had_code_as(file, text->hash))) {
        file->has_hash = true;
        file->hash = text->hash;
    } else if (file->code_hashes->len == 1) {
        file->has_hash = true;
        file->hash = g_array_index(file->code_hashes, uint64_t, 0);
        file->outdated = text != NULL;
    }
}

/* Descriptions do not say which file was compiled and which were included, but names mostly do. */
static const struct pp_gathered_file *main_file(const struct pp_description *unit,
                                                const struct listing *listings)
{
    for (uint32_t i = 0; i < unit->n_files; i++) {
        const char *suffix = strrchr(listings[i].file->source->path, '.');
        if (suffix && (g_ascii_tolower(suffix[1]) == 'c' || g_ascii_tolower(suffix[1]) == 'f'))
            return listings[i].file;
    }
    return listings[0].file;
}

static void find_stale(const struct pp_description *unit, struct listing *listings)
{
    const struct pp_gathered_file *main = unit->n_files ? main_file(unit, listings) : NULL;
    for (uint32_t i = 0; i < unit->n_files; i++) {
        struct pp_gathered_file *file = listings[i].file;
        file->includer = main->source;
        if (!pp_source_is_reported(file->source))
            continue;
        bool current =
            unit->files[i].flags & PP_FILE_UNREAD || (file->has_hash && file->hash == unit->files[i].hash);
        listings[i].stale = !current;
        if (!current && listings[i].has_code) {
            file->stale = true;
            file->stale_in = file->stale_in ? file->stale_in : g_hash_table_new(NULL, NULL);
            g_hash_table_add(file->stale_in, (void *)main);
        }
        file->compiled |= current;
        file->has_mcdc |= current && unit->header.flags & PP_UNIT_MCDC;
    }
}

/* A unit that sees no code in an edited header may just not define the macro that turns the code on. It shows
 * that the code is gone only if it is a new build of a unit that had some. */
static void find_remeasured(const struct pp_description *unit, const struct listing *listings)
{
    for (uint32_t i = 0; i < unit->n_files; i++) {
        struct pp_gathered_file *file = listings[i].file;
        if (file->stale && !listings[i].stale)
            file->remeasured |=
                listings[i].has_code || g_hash_table_contains(file->stale_in, main_file(unit, listings));
    }
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp((*(struct pp_gathered_file *const *)a)->source->path,
                  (*(struct pp_gathered_file *const *)b)->source->path);
}

enum pp_syntax pp_gathered_syntax(const struct pp_gathered_file *file)
{
    enum pp_syntax own = pp_syntax_of(file->source->path);
    return own > PP_SYNTAX_C || file->imports->len || !file->includer
               ? own
               : MAX(pp_syntax_of(file->includer->path), PP_SYNTAX_C);
}

/* Functions */

static void join_functions(const struct gatherer *gatherer)
{
    struct pp_gathering *result = gatherer->result;
    g_autoptr(GArray) copies = g_array_new(FALSE, FALSE, sizeof(struct pp_function_copy));
    for (uint32_t i = 0; i < result->unit_count; i++) {
        struct pp_gathered_unit *unit = &result->units[i];
        unit->functions = g_new0(struct pp_joined_function *, unit->description->n_functions);
        for (uint32_t j = 0; !is_imported(unit) && j < unit->description->n_functions; j++) {
            const struct pp_function_entry *entry = &unit->description->functions[j];
            const struct listing *listing = &gatherer->listings[i][entry->place.file];
            struct pp_function_copy copy = {listing->file->source, unit, entry, .index = j};
            if (!listing->stale)
                g_array_append_val(copies, copy);
        }
    }
    result->functions = pp_join_functions((void *)copies->data, copies->len);
}

/* Sites */

static void add_site(const struct gatherer *gatherer, struct pp_site_reference site, struct pp_place place,
                     uint32_t function)
{
    const struct listing *listing = &gatherer->listings[site.unit][place.file];
    if (place.line && !listing->stale && pp_source_is_reported(listing->file->source) &&
        gatherer->result->units[site.unit].functions[function])
        g_array_append_val(listing->file->sites, site);
}

static void add_sites(const struct gatherer *gatherer, uint32_t index)
{
    const struct pp_description *unit = gatherer->result->units[index].description;
    for (uint32_t i = 0; i < unit->n_functions; i++)
        if (!(unit->functions[i].flags & PP_FUNCTION_INITIALISER))
            add_site(gatherer, (struct pp_site_reference){index, i, PP_SITE_FUNCTION},
                     unit->functions[i].place, i);
    for (uint32_t i = 0; i < unit->n_statements; i++)
        add_site(gatherer, (struct pp_site_reference){index, i, PP_SITE_STATEMENT}, unit->statements[i].place,
                 unit->statements[i].function);
    for (uint32_t i = 0; i < unit->n_conditions; i++)
        add_site(gatherer, (struct pp_site_reference){index, i, PP_SITE_CONDITION}, unit->conditions[i].place,
                 unit->conditions[i].function);
    for (uint32_t i = 0; i < unit->n_cases; i++)
        if (unit->cases[i].ordinal == 0)
            add_site(gatherer, (struct pp_site_reference){index, i, PP_SITE_SWITCH}, unit->cases[i].place,
                     unit->cases[i].function);
    for (uint32_t i = 0; i < unit->n_unknowns; i++) {
        struct pp_joined_function *holder =
            gatherer->result->units[index].functions[unit->unknowns[i].function];
        if (holder)
            holder->has_unknown = true;
        add_site(gatherer, (struct pp_site_reference){index, i, PP_SITE_UNKNOWN}, unit->unknowns[i].place,
                 unit->unknowns[i].function);
    }
}

/* Imports */

static bool reaches_past(const struct pp_description *unit, const struct pp_text *text)
{
    /* gcov puts what runs at a file's end on the line after it. */
    for (uint32_t i = 0; text && i < unit->n_statements; i++)
        if (unit->statements[i].place.line > text->line_count + 1)
            return true;
    return false;
}

/* Tools disagree on which lines and branches a file has, so their counts cannot be added to ours. An import
 * holds no hash of its text, and only shows its age by lines that the file no longer has. */
static void add_import(const struct gatherer *gatherer, uint32_t index)
{
    struct pp_gathered_unit *unit = &gatherer->result->units[index];
    struct pp_gathered_file *file = unit->description->n_files ? gatherer->listings[index]->file : NULL;
    if (!file || !pp_source_is_reported(file->source))
        return;
    if (file->sites->len || file->stale_in) {
        file->overruled = true;
        return;
    }
    const bool old = reaches_past(unit->description, pp_source_text(file->source));
    if (old && !gatherer->accept_outdated) {
        file->stale = true;
    } else {
        file->outdated |= old;
        file->compiled = true;
        if (unit->description->n_statements)
            g_ptr_array_add(file->imports, unit);
    }
    file->remeasured = file->stale && file->compiled && file->imports->len;
}

/* Tests */

static bool *select_tests(const struct pp_dataset *dataset, const char *const *globs)
{
    if (!*globs)
        return NULL;
    bool *selected = g_new0(bool, dataset->n_tests + 1);
    for (size_t i = 0; i < dataset->n_tests; i++)
        for (const char *const *glob = globs; *glob; glob++)
            selected[i] |= strcmp(*glob, dataset->tests[i]) == 0 || fnmatch(*glob, dataset->tests[i], 0) == 0;
    return selected;
}

/* Turns the tallies of each test into the tests of each tally. */
static void index_tests(size_t index, void *context)
{
    const struct gatherer *gatherer = context;
    const struct pp_unit_data *data = gatherer->data[index];
    struct pp_gathered_unit *unit = &gatherer->result->units[index];
    size_t tallies = unit->description->header.tallies;

    unit->tallies =
        gatherer->selected ? g_new0(uint64_t, tallies) : g_memdup2(data->tallies, tallies * sizeof(uint64_t));
    if (!data->n_tests)
        return;

    size_t *starts = unit->test_starts = g_new0(size_t, tallies + 2);
    for (const struct pp_test_tallies *test = data->tests; test < data->tests + data->n_tests; test++)
        for (uint32_t i = 0; i < test->n_counts && (!gatherer->selected || gatherer->selected[test->test]);
             i++)
            starts[test->counts[i].tally + 2]++;
    for (size_t i = 2; i < tallies + 2; i++)
        starts[i] += starts[i - 1];

    unit->tests = g_new(uint32_t, starts[tallies + 1]);
    for (const struct pp_test_tallies *test = data->tests; test < data->tests + data->n_tests; test++) {
        for (uint32_t i = 0; i < test->n_counts && (!gatherer->selected || gatherer->selected[test->test]);
             i++) {
            struct pp_tally_count count = test->counts[i];
            unit->tests[starts[count.tally + 1]++] = test->test;
            if (gatherer->selected)
                unit->tallies[count.tally] = pp_saturating_sum(unit->tallies[count.tally], count.count);
        }
    }
}

static void gather_units(struct gatherer *gatherer, struct pp_sources *sources)
{
    struct pp_gathering *result = gatherer->result;
    for (uint32_t i = 0; i < result->unit_count; i++)
        gatherer->listings[i] = list_files(result, sources, result->units[i].description);
    g_ptr_array_sort(result->files, compare_paths);
    pp_parallel_for("Reading sources", result->files->len, choose_text, gatherer);
    pp_parallel_for("Sorting tests", result->unit_count, index_tests, gatherer);

    for (uint32_t i = 0; i < result->unit_count; i++)
        if (!is_imported(&result->units[i]))
            find_stale(result->units[i].description, gatherer->listings[i]);
    join_functions(gatherer);
    for (uint32_t i = 0; i < result->unit_count; i++) {
        if (is_imported(&result->units[i]))
            continue;
        find_remeasured(result->units[i].description, gatherer->listings[i]);
        add_sites(gatherer, i);
    }
    for (uint32_t i = 0; i < result->unit_count; i++) {
        if (is_imported(&result->units[i]))
            add_import(gatherer, i);
        g_free(gatherer->listings[i]);
    }
}

struct pp_gathering *pp_gather(const struct pp_dataset *dataset, struct pp_sources *sources,
                               const char *const *tests, bool accept_outdated)
{
    struct pp_gathering *result = g_new(struct pp_gathering, 1);
    *result = (struct pp_gathering){
        .units = g_new0(struct pp_gathered_unit, dataset->n_units),
        .files = g_ptr_array_new_with_free_func(free_file),
        .by_source = g_hash_table_new(NULL, NULL),
        .dataset = dataset,
    };
    g_autofree const struct pp_unit_data **data = g_new(const struct pp_unit_data *, dataset->n_units);
    for (size_t i = 0; i < dataset->n_units; i++) {
        const struct pp_description *description = dataset->units[i].description;
        if (!(description->header.flags & (PP_UNIT_LINES | PP_UNIT_HIT | PP_UNIT_MCDC)))
            continue;
        data[result->unit_count] = &dataset->units[i];
        result->units[result->unit_count++] = (struct pp_gathered_unit){
            .description = description,
            .compiler = pp_description_string(description, description->header.compiler),
        };
    }
    if (!result->unit_count) {
        pp_gathering_free(result);
        return NULL;
    }
    g_autofree struct listing **listings = g_new(struct listing *, result->unit_count);
    g_autofree bool *selected = select_tests(dataset, tests);
    result->selects_nothing = selected && !memchr(selected, true, dataset->n_tests);
    gather_units(&(struct gatherer){result, data, listings, selected, accept_outdated}, sources);
    return result;
}

void pp_gathering_free(struct pp_gathering *gathering)
{
    for (uint32_t i = 0; i < gathering->unit_count; i++) {
        g_free(gathering->units[i].tallies);
        g_free(gathering->units[i].functions);
        g_free(gathering->units[i].test_starts);
        g_free(gathering->units[i].tests);
    }
    g_clear_pointer(&gathering->functions, g_ptr_array_unref);
    g_hash_table_unref(gathering->by_source);
    g_ptr_array_unref(gathering->files);
    g_free(gathering->units);
    g_free(gathering);
}
