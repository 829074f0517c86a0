#include "report/model/coverage/build.h"

#include "report/model/coverage/changes.h"
#include "report/model/coverage/exclusions.h"
#include "report/model/coverage/expected.h"
#include "report/model/coverage/queries.h"
#include "report/util/error.h"
#include "report/util/parallel.h"
#include "report/util/text.h"

#include <string.h>

/* The model, with what its pointers lead to. */
struct model {
    struct pp_coverage coverage;
    struct pp_patch_coverage patch;
    struct pp_draft *drafts;
    GArray *files;
    GArray *stale;
    GArray *patch_tests;
    GPtrArray *codeless;
    GPtrArray *uncompiled;
    GPtrArray *unmeasured;
    GPtrArray *warnings;
};

struct builder {
    struct model *model;
    const struct pp_gathering *gathering;
    GPtrArray *measured;              /* the gathered files that have sites, one for each draft */
    const struct pp_changes *changes; /* NULL without a patch */
    const pp_exclusion_rules *rules;
    bool with_test_sets;
};

/* One file */

static void count(struct pp_ratio *ratio, bool hit)
{
    ratio->total++;
    ratio->hit += hit;
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const uint32_t *)a > *(const uint32_t *)b) - (*(const uint32_t *)a < *(const uint32_t *)b);
}

static void list_changed_ranges(struct pp_draft *draft, const GArray *added)
{
    g_autoptr(GArray) numbers = g_array_copy((GArray *)added);
    for (guint i = 0; i < draft->lines->len; i++)
        if (g_array_index(draft->lines, struct pp_line, i).changed)
            g_array_append_val(numbers, g_array_index(draft->lines, struct pp_line, i).number);
    g_array_sort(numbers, compare_numbers);

    for (guint i = 0; i < numbers->len; i++) {
        uint32_t number = g_array_index(numbers, uint32_t, i);
        struct pp_line_range range = {number, number};
        if (i && number <= g_array_index(numbers, uint32_t, i - 1) + 1)
            g_array_index(draft->changes, struct pp_line_range, draft->changes->len - 1).last = number;
        else
            g_array_append_val(draft->changes, range);
    }
}

static bool any_between(const GArray *numbers, uint32_t first, uint32_t last)
{
    guint low = 0;
    for (guint high = numbers->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(numbers, uint32_t, middle) < first)
            low = middle + 1;
        else
            high = middle;
    }
    return low < numbers->len && g_array_index(numbers, uint32_t, low) <= last;
}

/* A removed statement or a changed declaration has no count, but may matter to whoever entered its function.
 */
static void list_touched_functions(struct pp_draft *draft, const struct pp_token_changes *changes)
{
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; changes->outline && i < changes->outline->token_count; i++)
        if (changes->changed[i])
            g_array_append_val(lines, changes->outline->tokens[i].line);
    for (uint32_t i = 0; i < draft->functions->len; i++) {
        const struct pp_covered_function *function =
            &g_array_index(draft->functions, struct pp_covered_function, i);
        if (any_between(changes->outline ? lines : changes->added_lines, function->line,
                        function->end_line) ||
            any_between(changes->removed_before, function->line + (function->line < function->end_line),
                        function->end_line))
            g_array_append_val(draft->touched_functions, i);
    }
}

static void mark_changes(struct pp_draft *draft, const struct pp_changes *changes)
{
    struct pp_token_changes tokens;
    if (!pp_changes_in(changes, draft->file.source, &tokens))
        return;
    pp_mark_changed_lines(draft, &tokens);
    list_changed_ranges(draft, tokens.added_lines);
    list_touched_functions(draft, &tokens);
    pp_token_changes_clear(&tokens);
}

static void count_totals(struct pp_covered_file *file)
{
    for (uint32_t i = 0; i < file->function_count; i++)
        count(&file->totals[PP_COVER_FUNCTIONS], file->functions[i].count);
    for (uint32_t i = 0; i < file->line_count; i++) {
        const struct pp_line *line = &file->lines[i];
        pp_totals_add_line(file->totals, line);
        if (line->changed)
            count(&file->patch, !line->change_missed);
    }
}

static void build_file(size_t index, void *data)
{
    const struct builder *builder = data;
    const struct pp_gathered_file *gathered = builder->measured->pdata[index];
    struct pp_draft *draft = &builder->model->drafts[index];
    *draft = (struct pp_draft){
        .file.path = gathered->source->path,
        .file.source = gathered->source,
        .file.text = gathered->outdated ? NULL : pp_source_text(gathered->source),
        .file.outdated = gathered->outdated,
        .file.has_mcdc = gathered->has_mcdc && !gathered->imports->len,
        .syntax = pp_gathered_syntax(gathered),
        .starts = g_array_new(FALSE, FALSE, sizeof(struct pp_start)),
        .lines = g_array_new(FALSE, FALSE, sizeof(struct pp_line)),
        .branches = g_array_new(FALSE, FALSE, sizeof(struct pp_branch)),
        .conditions = g_array_new(FALSE, FALSE, sizeof(struct pp_mcdc_condition)),
        .tests = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .functions = g_array_new(FALSE, FALSE, sizeof(struct pp_covered_function)),
        .excluded_lines = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .exclusions = g_array_new(FALSE, FALSE, sizeof(struct pp_exclusion)),
        .strings = g_string_chunk_new(256),
        .changes = g_array_new(FALSE, FALSE, sizeof(struct pp_line_range)),
        .touched_functions = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .warnings = g_ptr_array_new(),
    };
    struct pp_covered_file *file = &draft->file;

    if (builder->with_test_sets)
        draft->test_sets =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    if (gathered->imports->len)
        pp_merge_imports(draft, gathered);
    else
        pp_merge_sites(draft, builder->gathering, gathered);
    if (!file->text)
        g_ptr_array_add(draft->warnings,
                        g_strdup_printf("cannot read %s, so its counts appear without its text; if it "
                                        "moved, use --map, and if it is gone, --reset",
                                        file->path));
    if (!file->outdated)
        pp_apply_exclusions(builder->rules, draft);
    if (builder->changes)
        mark_changes(draft, builder->changes);
    g_clear_pointer(&draft->starts, g_array_unref);

    file->lines = (void *)draft->lines->data;
    file->line_count = draft->lines->len;
    file->functions = (void *)draft->functions->data;
    file->function_count = draft->functions->len;
    file->excluded_lines = (void *)draft->excluded_lines->data;
    file->excluded_line_count = draft->excluded_lines->len;
    file->exclusions = (void *)draft->exclusions->data;
    file->exclusion_count = draft->exclusions->len;
    file->changes = (void *)draft->changes->data;
    file->change_count = draft->changes->len;
    count_totals(file);
}

/* The patch */

static void note_tests(const struct pp_line *line, bool *touched)
{
    for (uint32_t i = 0; line && i < line->test_count; i++)
        touched[line->tests[i]] = true;
}

static void note_touched_tests(const struct pp_draft *draft, bool *touched)
{
    const struct pp_covered_file *file = &draft->file;
    for (uint32_t i = 0; i < file->line_count; i++)
        if (file->lines[i].changed)
            note_tests(&file->lines[i], touched);
    for (guint i = 0; i < draft->touched_functions->len; i++)
        note_tests(
            pp_covered_line(file, file->functions[g_array_index(draft->touched_functions, uint32_t, i)].line),
            touched);
}

static bool has_uncompiled_code(const struct builder *builder, const struct pp_source *source)
{
    const struct pp_gathered_file *listed = g_hash_table_lookup(builder->gathering->by_source, source);
    struct pp_token_changes tokens;
    if ((listed && (listed->compiled || listed->switched_off)) ||
        !pp_changes_in(builder->changes, source, &tokens))
        return false;
    bool any = tokens.any;
    pp_token_changes_clear(&tokens);
    return any;
}

static int compare_strings(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void judge_patch(const struct builder *builder)
{
    struct model *model = builder->model;
    g_autofree bool *touched = g_new0(bool, model->coverage.test_count + 1);
    g_autoptr(GList) sources = pp_changed_sources(builder->changes);

    for (const GList *each = sources; each; each = each->next) {
        const struct pp_source *source = each->data;
        const struct pp_covered_file *file = pp_coverage_file(&model->coverage, source->path);
        if (file) {
            pp_ratio_add(&model->patch.lines, file->patch);
            note_touched_tests(&model->drafts[file - model->coverage.files], touched);
        } else if (has_uncompiled_code(builder, source)) {
            g_ptr_array_add(model->uncompiled, (void *)source->path);
        }
    }
    g_ptr_array_sort(model->uncompiled, compare_strings);
    for (uint32_t i = 0; i < model->coverage.test_count; i++)
        if (touched[i])
            g_array_append_val(model->patch_tests, i);

    model->patch.uncompiled = (const char **)model->uncompiled->pdata;
    model->patch.uncompiled_count = model->uncompiled->len;
    model->patch.tests = (void *)model->patch_tests->data;
    model->patch.test_count = model->patch_tests->len;
    model->coverage.patch = &model->patch;
}

/* The whole */

static void note_stale(struct model *model, const struct pp_gathered_file *file)
{
    struct pp_stale_file stale = {file->source->path, file->remeasured, file->source};
    const char *reason = "changed after it was measured, so it is left out; rebuild, and run the tests again";
    if (file->remeasured)
        reason = "has counts from an older text too, which are left out; profreport --reset clears them";
    else if (!pp_source_text(file->source))
        reason =
            "cannot be read and was measured with several texts, so it is left out; use --map or --reset";
    g_array_append_val(model->stale, stale);
    g_ptr_array_add(model->warnings, g_strdup_printf("%s %s", stale.path, reason));
}

static void sort_out_files(struct builder *builder)
{
    struct model *model = builder->model;
    const char *outsider = NULL;
    const char *first_overruled = NULL;
    unsigned overruled = 0;
    bool any_inside = false;

    for (guint i = 0; i < builder->gathering->files->len; i++) {
        struct pp_gathered_file *file = builder->gathering->files->pdata[i];
        any_inside |= file->has_code && !file->source->outside;
        if (file->has_code && file->source->outside && !model->coverage.outside_count++)
            outsider = file->source->path;
        if (file->stale)
            note_stale(model, file);
        if (file->overruled && !overruled++)
            first_overruled = file->source->path;
        if (file->sites->len || file->imports->len)
            g_ptr_array_add(builder->measured, file);
        else if (file->compiled && !file->switched_off)
            g_ptr_array_add(model->codeless, (void *)file->source->path);
    }
    if (overruled)
        g_ptr_array_add(model->warnings,
                        g_strdup_printf("the imported counts of %u file%s are left out, such as %s, since "
                                        "profplug measured %s too",
                                        overruled, pp_plural(overruled), first_overruled,
                                        overruled == 1 ? "it" : "them"));
    if (outsider && !any_inside)
        g_ptr_array_add(
            model->warnings,
            g_strdup_printf("coverage is empty: it leaves out %u file%s outside the root, such as %s; name "
                            "the sources' folder with --root, or use --map if they moved",
                            model->coverage.outside_count, pp_plural(model->coverage.outside_count),
                            outsider));
}

static void collect_drafts(struct model *model, guint count)
{
    struct pp_coverage *coverage = &model->coverage;
    for (struct pp_draft *draft = model->drafts; draft < model->drafts + count; draft++) {
        g_array_append_val(model->files, draft->file);
        g_ptr_array_extend_and_steal(model->warnings, g_steal_pointer(&draft->warnings));
        pp_totals_add(coverage->totals, draft->file.totals);
        coverage->has_mcdc |= draft->file.has_mcdc;
        coverage->lower_bounds |= draft->lower_bounds;
    }
    coverage->unmeasured = (const struct pp_source **)model->unmeasured->pdata;
    coverage->unmeasured_count = model->unmeasured->len;
    coverage->files = (void *)model->files->data;
    coverage->file_count = model->files->len;
    coverage->codeless = (const char **)model->codeless->pdata;
    coverage->codeless_count = model->codeless->len;
    coverage->stale = (void *)model->stale->data;
    coverage->stale_count = model->stale->len;
}

/* Takes both arrays. */
static struct pp_coverage *build(struct builder builder, GPtrArray *unmeasured, GPtrArray *warnings)
{
    struct model *model = builder.model = g_new(struct model, 1);
    *model = (struct model){
        .coverage.tests = (const char **)builder.gathering->dataset->tests,
        .coverage.test_count = builder.gathering->dataset->n_tests,
        .files = g_array_new(FALSE, FALSE, sizeof(struct pp_covered_file)),
        .stale = g_array_new(FALSE, FALSE, sizeof(struct pp_stale_file)),
        .patch_tests = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .uncompiled = g_ptr_array_new(),
        .codeless = g_ptr_array_new(),
        .unmeasured = unmeasured,
        .warnings = warnings,
    };
    g_autoptr(GPtrArray) measured = builder.measured = g_ptr_array_new();

    sort_out_files(&builder);
    model->drafts = g_new(struct pp_draft, measured->len + 1);
    pp_parallel_for("Merging coverage", measured->len, build_file, &builder);
    collect_drafts(model, measured->len);
    if (builder.changes)
        judge_patch(&builder);
    pp_warn_of_exclusions(builder.rules, &model->coverage, warnings);
    g_ptr_array_add(warnings, NULL);
    model->coverage.warnings = (const char **)warnings->pdata;
    return &model->coverage;
}

static struct pp_coverage *build_present(const struct pp_gathering *gathering, struct pp_sources *sources,
                                         const struct pp_cli *options, GError **error)
{
    if (gathering->selects_nothing) {
        pp_fail(error, "--test matches no label in the data; profreport --tests lists them");
        return NULL;
    }
    g_autoptr(pp_exclusion_rules) rules = pp_exclusion_rules_new(options, error);
    g_autoptr(GPtrArray) unmeasured =
        rules ? pp_find_unmeasured(gathering, sources, pp_cli_list(options, "sources"), error) : NULL;
    if (!unmeasured)
        return NULL;

    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    struct pp_changes *changes = NULL;
    if ((pp_cli_given(options, "patch") || pp_cli_given(options, "since")) &&
        !(changes = pp_changes_load(options, sources, gathering, warnings, error)))
        return NULL;
    const struct builder builder = {.gathering = gathering,
                                    .changes = changes,
                                    .rules = rules,
                                    .with_test_sets = pp_cli_given(options, "minimal-tests") ||
                                                      pp_cli_given(options, "html") ||
                                                      pp_cli_given(options, "html-file")};
    struct pp_coverage *coverage = build(builder, g_steal_pointer(&unmeasured), g_steal_pointer(&warnings));
    g_clear_pointer(&changes, pp_changes_free);
    return coverage;
}

bool pp_coverage_new(const struct pp_dataset *dataset, struct pp_sources *sources,
                     const struct pp_cli *options, struct pp_coverage **coverage, GError **error)
{
    *coverage = NULL;
    struct pp_gathering *gathering = pp_gather(dataset, sources, pp_cli_list(options, "test"), false);
    if (!gathering)
        return true;
    *coverage = build_present(gathering, sources, options, error);
    pp_gathering_free(gathering);
    return *coverage;
}

/* Wrong rules are reported for the present data. */
struct pp_coverage *pp_baseline_coverage_new(const struct pp_dataset *dataset, struct pp_sources *sources,
                                             const struct pp_cli *options)
{
    g_autoptr(pp_exclusion_rules) rules = pp_exclusion_rules_new(options, NULL);
    struct pp_gathering *gathering =
        rules ? pp_gather(dataset, sources, pp_cli_list(options, "test"), true) : NULL;
    if (!gathering)
        return NULL;
    struct pp_coverage *coverage = build((struct builder){.gathering = gathering, .rules = rules},
                                         g_ptr_array_new(), g_ptr_array_new_with_free_func(g_free));
    pp_gathering_free(gathering);
    return coverage;
}

void pp_coverage_free(struct pp_coverage *coverage)
{
    struct model *model = (struct model *)coverage;
    for (struct pp_draft *draft = model->drafts; draft < model->drafts + coverage->file_count; draft++) {
        g_array_unref(draft->lines);
        g_array_unref(draft->branches);
        g_array_unref(draft->conditions);
        g_array_unref(draft->tests);
        g_array_unref(draft->functions);
        g_array_unref(draft->excluded_lines);
        g_array_unref(draft->exclusions);
        g_string_chunk_free(draft->strings);
        g_clear_pointer(&draft->test_sets, g_hash_table_unref);
        g_array_unref(draft->changes);
        g_array_unref(draft->touched_functions);
    }
    g_array_unref(model->files);
    g_array_unref(model->stale);
    g_array_unref(model->patch_tests);
    g_ptr_array_unref(model->codeless);
    g_ptr_array_unref(model->uncompiled);
    g_ptr_array_unref(model->unmeasured);
    g_ptr_array_unref(model->warnings);
    g_free(model->drafts);
    g_free(model);
}
