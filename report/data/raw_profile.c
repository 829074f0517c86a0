#include "report/data/raw_profile.h"

#include "report/data/errors.h"
#include "report/data/fold.h"

#include <string.h>

const char *const pp_raw_columns[PP_RAW_TABLES] = {
    [PP_RAW_CONTEXTS] = "nn",
    [PP_RAW_RUNS] = "nnsnnnnnnknnnnnnnnnnn+",
    [PP_RAW_MARKS] = "n",
    [PP_RAW_COSTS] = "nkc+++++",
    [PP_RAW_PLACES] = "kcsns++",
    [PP_RAW_HOLDERS] = "rncnnnn",
    [PP_RAW_CENSUSES] = "rnnnnnnn",
    [PP_RAW_HOLDINGS] = "rnnn",
    [PP_RAW_EVENTS] = "rnnncn",
    [PP_RAW_DROPS] = "rnnn",
    [PP_RAW_POOL_COSTS] = "nsc++",
    [PP_RAW_POOLS] = "rsnn",
    [PP_RAW_POOL_HOLDERS] = "rsc+++",
    [PP_RAW_THREADS] = "rns",
    [PP_RAW_CALLS] = "kcnssn++++",
    [PP_RAW_PHASE_CHANGES] = "rnnnnnn",
    [PP_RAW_USES] = "rnnnnnnnnn",
    [PP_RAW_RUN_LABELS] = "rs",
    [PP_RAW_SAMPLES] = "ssnnnskc++",
};

/* New numbers for what rows refer to, by the old ones. */
struct renumbering {
    uint32_t *strings, *contexts, *runs;
};

static void renumbering_clear(struct renumbering *numbers)
{
    g_free(numbers->strings);
    g_free(numbers->contexts);
    g_free(numbers->runs);
}

static void renumber(uint64_t *row, const char *columns, const struct renumbering *numbers)
{
    for (size_t i = 0; columns[i]; i++)
        if (columns[i] == 's')
            row[i] = numbers->strings[row[i]];
        else if (columns[i] == 'c')
            row[i] = numbers->contexts[row[i]];
        else if (columns[i] == 'r')
            row[i] = numbers->runs[row[i]];
}

/* For each of `count` things, whether a column with this letter refers to it. */
static bool *find_used(const struct pp_raw_profile *raw, char letter, uint32_t count)
{
    bool *used = g_new0(bool, count);

    for (int t = 0; t < PP_RAW_TABLES; t++) {
        const struct pp_table *table = &raw->tables[t];
        for (uint32_t column = 0; column < table->keys; column++)
            for (uint32_t row = 0; pp_raw_columns[t][column] == letter && row < table->n_rows; row++)
                used[((const uint64_t *)pp_table_row(table, row))[column]] = true;
    }
    return used;
}

struct pp_raw_profile *pp_raw_new(void)
{
    struct pp_raw_profile *raw = g_new0(struct pp_raw_profile, 1);

    for (int t = 0; t < PP_RAW_TABLES; t++) {
        raw->tables[t].keys = (uint32_t)strcspn(pp_raw_columns[t], "+");
        raw->tables[t].columns = (uint32_t)strlen(pp_raw_columns[t]);
    }
    raw->strings = g_ptr_array_new_with_free_func(g_free);
    raw->numbers = g_hash_table_new(g_str_hash, g_str_equal);
    g_mutex_init(&raw->lock);
    pp_raw_intern(raw, "");
    pp_raw_add(raw, PP_RAW_CONTEXTS, &(struct pp_raw_context){0, 0});
    return raw;
}

void pp_raw_free(struct pp_raw_profile *raw)
{
    if (!raw)
        return;
    for (int t = 0; t < PP_RAW_TABLES; t++)
        pp_table_clear(&raw->tables[t]);
    g_hash_table_unref(raw->numbers);
    g_ptr_array_unref(raw->strings);
    g_mutex_clear(&raw->lock);
    g_free(raw);
}

uint32_t pp_raw_intern(struct pp_raw_profile *raw, const char *text)
{
    void *number;

    if (g_hash_table_lookup_extended(raw->numbers, text, NULL, &number))
        return GPOINTER_TO_UINT(number);
    char *copy = g_strdup(text);
    g_hash_table_insert(raw->numbers, copy, GUINT_TO_POINTER(raw->strings->len));
    g_ptr_array_add(raw->strings, copy);
    return raw->strings->len - 1;
}

void pp_raw_mark(struct pp_raw_profile *raw, enum pp_raw_mark mark)
{
    g_mutex_lock(&raw->lock);
    pp_raw_add(raw, PP_RAW_MARKS, &(uint64_t){mark});
    g_mutex_unlock(&raw->lock);
}

/* Paths, folded. */
struct folding {
    struct pp_table ids; /* numbers the centres */
    struct pp_table stacks;
    struct pp_placement *placements;
};

static struct folding fold(const struct pp_raw_profile *raw)
{
    const struct pp_raw_context *paths = PP_RAW_ROWS(raw, PP_RAW_CONTEXTS);
    const uint32_t count = raw->tables[PP_RAW_CONTEXTS].n_rows;
    g_autofree uint32_t *centres = g_new(uint32_t, count);
    struct folding folding = {.ids = {.keys = 1, .columns = 1}, .stacks = PP_STACKS};

    for (uint32_t i = 0; i < count; i++)
        centres[i] = pp_table_add(&folding.ids, &paths[i].centre);
    folding.placements = pp_fold(paths, centres, count, &folding.stacks);
    return folding;
}

static bool is_shallow(const struct pp_table *stacks)
{
    g_autofree uint32_t *depths = g_new0(uint32_t, stacks->n_rows);

    for (uint32_t i = 1; i < stacks->n_rows; i++) {
        depths[i] = depths[((const struct pp_stack *)pp_table_row(stacks, i))->parent] + 1;
        if (depths[i] > PP_MAX_DEPTH)
            return false;
    }
    return true;
}

static uint32_t child(struct pp_raw_profile *raw, uint32_t parent, uint64_t centre)
{
    return pp_raw_add(raw, PP_RAW_CONTEXTS, &(struct pp_raw_context){parent, centre});
}

/* Gives each path that a row uses its shortest form: see Note [Contexts]. */
static uint32_t *absorb_contexts(struct pp_raw_profile *sum, const struct pp_raw_profile *part,
                                 const struct folding *folding)
{
    const struct pp_raw_context *paths = PP_RAW_ROWS(part, PP_RAW_CONTEXTS);
    const uint32_t count = part->tables[PP_RAW_CONTEXTS].n_rows;
    const struct pp_stack *stacks = pp_table_row(&folding->stacks, 0);
    g_autofree bool *used = find_used(part, 'c', count);
    g_autofree bool *needed = g_new0(bool, folding->stacks.n_rows);
    g_autofree uint32_t *stack_contexts = g_new0(uint32_t, folding->stacks.n_rows);
    uint32_t *contexts = g_new0(uint32_t, count);

    for (uint32_t i = 1; i < count; i++)
        needed[folding->placements[paths[i].parent].node] |= used[i];
    for (uint32_t i = folding->stacks.n_rows; i-- > 1;)
        needed[stacks[i].parent] |= needed[i];
    for (uint32_t i = 1; i < folding->stacks.n_rows; i++)
        if (needed[i])
            stack_contexts[i] =
                child(sum, stack_contexts[stacks[i].parent], folding->ids.words[stacks[i].centre]);
    for (uint32_t i = 1; i < count; i++) {
        if (!used[i])
            continue;
        const struct pp_placement *from = &folding->placements[paths[i].parent];
        uint32_t caller = stack_contexts[from->node];
        if (from->home != from->node)
            caller = child(sum, caller, folding->ids.words[from->centre]);
        contexts[i] = child(sum, caller, paths[i].centre);
    }
    return contexts;
}

static void absorb_rows(struct pp_raw_profile *sum, const struct pp_raw_profile *part,
                        const struct folding *folding)
{
    struct renumbering numbers = {g_new(uint32_t, part->strings->len), absorb_contexts(sum, part, folding),
                                  g_new(uint32_t, part->tables[PP_RAW_RUNS].n_rows)};

    for (uint32_t i = 0; i < part->strings->len; i++)
        numbers.strings[i] = pp_raw_intern(sum, pp_raw_string(part, i));
    for (int t = PP_RAW_CONTEXTS + 1; t < PP_RAW_TABLES; t++) {
        const struct pp_table *table = &part->tables[t];
        for (uint32_t i = 0; i < table->n_rows; i++) {
            uint64_t row[PP_RAW_MAX_COLUMNS];
            memcpy(row, pp_table_row(table, i), table->columns * sizeof *row);
            renumber(row, pp_raw_columns[t], &numbers);
            const uint32_t number = pp_raw_add(sum, t, row);
            if (t == PP_RAW_RUNS)
                numbers.runs[i] = number;
        }
    }
    renumbering_clear(&numbers);
}

bool pp_raw_absorb(struct pp_raw_profile *sum, const struct pp_raw_profile *part, GError **error)
{
    struct folding folding = fold(part);
    bool ok = is_shallow(&folding.stacks) ||
              pp_data_too_large(error, "different centres on one stack", PP_MAX_DEPTH);

    g_mutex_lock(&sum->lock);
    for (int t = 0; ok && t < PP_RAW_TABLES; t++)
        if ((uint64_t)sum->tables[t].n_rows + part->tables[t].n_rows > PP_MAX_ROWS)
            ok = pp_data_too_large(error, "contexts, costs or events", PP_MAX_ROWS);
    if (ok)
        absorb_rows(sum, part, &folding);
    g_mutex_unlock(&sum->lock);

    pp_table_clear(&folding.ids);
    pp_table_clear(&folding.stacks);
    g_free(folding.placements);
    return ok;
}

static bool is_spent(const struct pp_table *table, const uint64_t *row)
{
    for (uint32_t column = table->keys; column < table->columns; column++)
        if (row[column])
            return false;
    return table->keys < table->columns;
}

static void prune_rows(struct pp_raw_profile *raw)
{
    g_autofree uint32_t *runs = g_new(uint32_t, raw->tables[PP_RAW_RUNS].n_rows);

    for (int t = PP_RAW_RUNS; t < PP_RAW_TABLES; t++) {
        struct pp_table *table = &raw->tables[t];
        const bool of_run = pp_raw_columns[t][0] == 'r';
        uint32_t kept = 0;
        for (uint32_t i = 0; i < table->n_rows; i++) {
            uint64_t *row = pp_table_row(table, i);
            row[0] = of_run ? runs[row[0]] : row[0];
            const bool goes = is_spent(table, row) || (of_run && row[0] == UINT32_MAX);
            if (t == PP_RAW_RUNS)
                runs[i] = goes ? UINT32_MAX : kept;
            if (!goes)
                memmove(pp_table_row(table, kept++), row, table->columns * sizeof *row);
        }
        table->n_rows = kept;
    }
}

void pp_raw_prune(struct pp_raw_profile *raw)
{
    struct pp_table *table = &raw->tables[PP_RAW_CONTEXTS];
    struct pp_raw_context *contexts = pp_table_row(table, 0);
    g_autofree uint32_t *numbers = g_new0(uint32_t, table->n_rows);
    uint32_t kept = 1;

    prune_rows(raw);
    g_autofree bool *used = find_used(raw, 'c', table->n_rows);
    for (uint32_t i = table->n_rows; i-- > 1;)
        used[contexts[i].parent] |= used[i];
    for (uint32_t i = 1; i < table->n_rows; i++) {
        if (!used[i])
            continue;
        numbers[i] = kept;
        contexts[kept++] = (struct pp_raw_context){numbers[contexts[i].parent], contexts[i].centre};
    }
    table->n_rows = kept;
    for (int t = PP_RAW_RUNS; t < PP_RAW_TABLES; t++) {
        const char *column = strchr(pp_raw_columns[t], 'c');
        for (uint32_t i = 0; column && i < raw->tables[t].n_rows; i++) {
            uint64_t *context = (uint64_t *)pp_table_row(&raw->tables[t], i) + (column - pp_raw_columns[t]);
            *context = numbers[*context];
        }
    }
}

static int by_text(const void *a, const void *b, void *strings)
{
    return strcmp(((char **)strings)[*(const uint32_t *)a], ((char **)strings)[*(const uint32_t *)b]);
}

static uint32_t *sort_strings(struct pp_raw_profile *raw)
{
    g_autoptr(GPtrArray) old = raw->strings;
    g_autofree bool *used = find_used(raw, 's', old->len);
    g_autofree uint32_t *order = pp_sorted_numbers(old->len, by_text, old->pdata);
    uint32_t *numbers = g_new0(uint32_t, old->len);

    g_hash_table_remove_all(raw->numbers);
    raw->strings = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = 0; i < old->len; i++)
        if (i == 0 || used[order[i]])
            numbers[order[i]] = pp_raw_intern(raw, old->pdata[order[i]]);
    return numbers;
}

static uint32_t *sort_contexts(struct pp_table *table)
{
    struct pp_raw_context *contexts = pp_table_row(table, 0);
    g_autofree uint32_t *order = pp_table_order(table);
    g_autofree uint32_t *parents = g_new(uint32_t, table->n_rows);

    for (uint32_t i = 0; i < table->n_rows; i++)
        parents[i] = (uint32_t)contexts[i].parent;
    uint32_t *places = pp_preorder(parents, order, table->n_rows);
    for (uint32_t i = 0; i < table->n_rows; i++)
        contexts[i].parent = places[parents[i]];
    pp_table_rearrange(table, places);
    return places;
}

void pp_raw_sort(struct pp_raw_profile *raw)
{
    struct renumbering numbers = {sort_strings(raw), sort_contexts(&raw->tables[PP_RAW_CONTEXTS]), NULL};

    for (int t = PP_RAW_CONTEXTS + 1; t < PP_RAW_TABLES; t++) {
        struct pp_table *table = &raw->tables[t];
        for (uint32_t i = 0; i < table->n_rows; i++)
            renumber(pp_table_row(table, i), pp_raw_columns[t], &numbers);

        g_autofree uint32_t *order = pp_table_order(table);
        g_autofree uint32_t *places = g_new(uint32_t, table->n_rows);
        for (uint32_t i = 0; i < table->n_rows; i++)
            places[order[i]] = i;
        pp_table_rearrange(table, places);
        if (t == PP_RAW_RUNS)
            numbers.runs = g_steal_pointer(&places);
    }
    renumbering_clear(&numbers);
}
