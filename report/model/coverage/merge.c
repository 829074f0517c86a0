/* From the sites of all builds to one file's lines: add up each site, then take each line's greatest. */
#include "report/model/coverage/align.h"
#include "report/model/coverage/draft.h"

struct sites {
    struct pp_site *first;
    struct pp_site *end;
};

struct merger {
    struct pp_draft *draft;
    const struct pp_gathering *gathering;
    struct pp_line line;   /* the one being made */
    uint32_t blocks;       /* on it so far */
    uint32_t *test_lines;  /* for each test, the last line that listed it */
    GHashTable *decisions; /* from a unit and its number for a decision to the file's */
    GArray *tests;         /* scratch */
};

/* Hit counts are lower bounds. One run that used a header from five files set five flags, but adds only 1. */
struct sum {
    uint64_t exact;
    uint64_t hits;
};

static void add(struct sum *sum, const struct pp_site *site, uint32_t tally)
{
    uint64_t *kept = site->unit->description->header.flags & PP_UNIT_HIT ? &sum->hits : &sum->exact;
    *kept = pp_saturating_sum(*kept, site->unit->tallies[tally]);
}

static uint64_t total(const struct merger *merger, struct sum sum)
{
    return pp_saturating_sum(sum.exact, MIN(sum.hits, MAX(merger->gathering->dataset->n_runs, 1)));
}

static void note_tests(struct merger *merger, const struct pp_site *site, uint32_t tally)
{
    const struct pp_gathered_unit *unit = site->unit;
    if (!unit->test_starts)
        return;
    for (size_t i = unit->test_starts[tally]; i < unit->test_starts[tally + 1]; i++) {
        if (merger->test_lines[unit->tests[i]] != site->line) {
            merger->test_lines[unit->tests[i]] = site->line;
            g_array_append_val(merger->draft->tests, unit->tests[i]);
            merger->line.test_count++;
        }
    }
}

/* Whatever happened on a line shows that it ran at least so often. */
static uint64_t count_on_line(struct merger *merger, struct sum sum)
{
    uint64_t count = total(merger, sum);
    merger->line.count = MAX(merger->line.count, count);
    return count;
}

static int order_of(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

static int compare_numbers(const void *a, const void *b)
{
    return order_of(*(const uint32_t *)a, *(const uint32_t *)b);
}

/* The tests that added to a tally of any of the sites. `offset` is where their entries have that tally. */
static GBytes *tests_of(struct merger *merger, struct sites same, size_t offset)
{
    GArray *tests = g_array_set_size(merger->tests, 0);
    for (const struct pp_site *site = same.first; merger->draft->test_sets && site < same.end; site++) {
        const struct pp_description *unit = site->unit->description;
        const void *entry = site->kind == PP_SITE_FUNCTION ? (const void *)&unit->functions[site->index]
                            : site->kind == PP_SITE_CASE   ? (const void *)&unit->cases[site->index]
                                                           : (const void *)&unit->conditions[site->index];
        const uint32_t tally = G_STRUCT_MEMBER(uint32_t, entry, offset);
        const size_t *starts = site->unit->test_starts;
        if (starts && tally != PP_NONE && starts[tally + 1] > starts[tally])
            g_array_append_vals(tests, site->unit->tests + starts[tally], starts[tally + 1] - starts[tally]);
    }
    if (!tests->len)
        return NULL;

    g_array_sort(tests, compare_numbers);
    uint32_t *numbers = (void *)tests->data;
    size_t kept = 1;
    for (guint i = 1; i < tests->len; i++)
        if (numbers[i] != numbers[kept - 1])
            numbers[kept++] = numbers[i];
    g_autoptr(GBytes) set = g_bytes_new(numbers, kept * sizeof *numbers);
    if (!g_hash_table_contains(merger->draft->test_sets, set))
        g_hash_table_add(merger->draft->test_sets, g_bytes_ref(set));
    return g_hash_table_lookup(merger->draft->test_sets, set);
}

/* Takes the leading sites that share a match. */
static struct sites next_match(struct sites *rest)
{
    struct sites match = {rest->first, rest->first};
    while (match.end < rest->end && match.end->match == match.first->match)
        match.end++;
    rest->first = match.end;
    return match;
}

static void add_start(struct merger *merger, const struct pp_site *site, bool ran)
{
    struct pp_start start = {site->line, site->column, .ran = ran};
    g_array_append_val(merger->draft->starts, start);
}

static void merge_function(struct merger *merger, struct sites same)
{
    const struct pp_site *first = same.first;
    struct pp_covered_function function = {
        .name = first->unit->functions[first->index]->name,
        .line = first->line,
        .end_line = first->line,
        .column = first->column,
        .has_unknown = first->unit->functions[first->index]->has_unknown,
        .tests = tests_of(merger, same, offsetof(struct pp_function_entry, tally)),
    };
    struct sum sum = {0};
    for (const struct pp_site *site = same.first; site < same.end; site++) {
        const struct pp_function_entry *entry = &site->unit->description->functions[site->index];
        function.end_line = MAX(function.end_line, entry->end_line);
        add(&sum, site, entry->tally);
        note_tests(merger, site, entry->tally);
    }
    function.count = count_on_line(merger, sum);
    g_array_append_val(merger->draft->functions, function);
    add_start(merger, first, function.count);
}

static void merge_statement(struct merger *merger, struct sites same)
{
    struct sum sum = {0};
    for (const struct pp_site *site = same.first; site < same.end; site++) {
        uint32_t tally = site->unit->description->statements[site->index].tally;
        add(&sum, site, tally);
        note_tests(merger, site, tally);
    }
    add_start(merger, same.first, count_on_line(merger, sum));
}

/* The reason that sorts first is the same whichever unit comes first. */
static void merge_unknown(struct merger *merger, struct sites same)
{
    for (const struct pp_site *site = same.first; site < same.end; site++) {
        if (!merger->line.unknown || strcmp(site->text, merger->line.unknown) < 0)
            merger->line.unknown = site->text;
        add_start(merger, site, false);
    }
}

/* Data from an older plugin names none. */
static const char *macros_of(struct sites same)
{
    const char *macros = "";
    for (const struct pp_site *site = same.first; !*macros && site < same.end; site++) {
        const struct pp_description *unit = site->unit->description;
        macros =
            pp_description_string(unit, site->kind == PP_SITE_CONDITION ? unit->conditions[site->index].macros
                                                                        : unit->cases[site->index].macros);
    }
    return macros;
}

static void add_branch(struct merger *merger, struct sites same, const char *outcome, struct sum sum,
                       GBytes *tests)
{
    const struct pp_site *site = same.first;
    struct pp_branch branch = {site->text,    outcome,        count_on_line(merger, sum),
                               site->column,  merger->blocks, .macros = macros_of(same),
                               .tests = tests};
    g_array_append_val(merger->draft->branches, branch);
    merger->line.branch_count++;
}

static uint32_t decision_number(struct merger *merger, const struct pp_site *site)
{
    uint64_t unit = site->unit - merger->gathering->units;
    uint64_t key = unit << 32 | site->unit->description->conditions[site->index].decision;
    const uint32_t *known = g_hash_table_lookup(merger->decisions, &key);
    uint32_t number = known ? *known : g_hash_table_size(merger->decisions);
    if (!known)
        g_hash_table_insert(merger->decisions, g_memdup2(&key, sizeof key),
                            g_memdup2(&number, sizeof number));
    return number;
}

static void merge_condition(struct merger *merger, struct sites same)
{
    struct sum taken[2] = {0};
    struct sum decided[2] = {0};
    const struct pp_site *in_decision = NULL;
    const char *needs[2] = {"", ""};
    bool possible[2] = {false, false};

    for (const struct pp_site *site = same.first; site < same.end; site++) {
        const struct pp_condition_entry *entry = &site->unit->description->conditions[site->index];
        for (int value = 0; value < 2; value++) {
            add(&taken[value], site, entry->taken[value]);
            possible[value] |= !(entry->impossible >> value & 1) || site->unit->tallies[entry->taken[value]];
            if (!*needs[value])
                needs[value] = pp_description_string(site->unit->description, entry->needs[value]);
            if (entry->decided[value] != PP_NONE)
                add(&decided[value], site, entry->decided[value]);
        }
        if (!in_decision && entry->decision != PP_NONE)
            in_decision = site;
    }
    if (possible[true])
        add_branch(merger, same, "true", taken[true],
                   tests_of(merger, same, offsetof(struct pp_condition_entry, taken[true])));
    if (possible[false])
        add_branch(merger, same, "false", taken[false],
                   tests_of(merger, same, offsetof(struct pp_condition_entry, taken[false])));
    merger->blocks++;
    if (!in_decision || !possible[true] || !possible[false])
        return;

    struct pp_mcdc_condition condition = {
        .text = same.first->text,
        .decided = {total(merger, decided[false]), total(merger, decided[true])},
        .column = same.first->column,
        .decision = decision_number(merger, in_decision),
        .macros = macros_of(same),
        .needs = {needs[false], needs[true]},
        .tests = {tests_of(merger, same, offsetof(struct pp_condition_entry, decided[false])),
                  tests_of(merger, same, offsetof(struct pp_condition_entry, decided[true]))},
    };
    g_array_append_val(merger->draft->conditions, condition);
    merger->line.condition_count++;
}

/* Builds may differ in their cases too, which are aligned by their labels. */
static void merge_switch(struct merger *merger, struct sites same)
{
    g_autoptr(GArray) cases = g_array_new(FALSE, FALSE, sizeof(struct pp_site));
    for (const struct pp_site *site = same.first; site < same.end; site++) {
        const struct pp_description *unit = site->unit->description;
        for (uint32_t i = site->index; i < unit->n_cases && unit->cases[i].ordinal == i - site->index; i++) {
            struct pp_site outcome = {.unit = site->unit,
                                      .text = pp_description_string(unit, unit->cases[i].label),
                                      .copy = site->copy,
                                      .index = i,
                                      .kind = PP_SITE_CASE};
            g_array_append_val(cases, outcome);
        }
    }
    struct sites rest = {(void *)cases->data, &g_array_index(cases, struct pp_site, cases->len)};
    pp_align(rest.first, cases->len);
    while (rest.first < rest.end) {
        struct sites outcome = next_match(&rest);
        struct sum sum = {0};
        for (const struct pp_site *site = outcome.first; site < outcome.end; site++)
            add(&sum, site, site->unit->description->cases[site->index].tally);
        add_branch(merger, same, outcome.first->text, sum,
                   tests_of(merger, outcome, offsetof(struct pp_case_entry, tally)));
    }
    merger->blocks++;
}

static void merge_group(struct merger *merger, struct sites group)
{
    static void (*const merge[])(struct merger *, struct sites) = {
        [PP_SITE_FUNCTION] = merge_function,   [PP_SITE_STATEMENT] = merge_statement,
        [PP_SITE_CONDITION] = merge_condition, [PP_SITE_SWITCH] = merge_switch,
        [PP_SITE_UNKNOWN] = merge_unknown,
    };
    enum pp_site_kind kind = group.first->kind;
    if (kind != PP_SITE_FUNCTION && kind != PP_SITE_UNKNOWN)
        pp_align(group.first, group.end - group.first);
    while (group.first < group.end)
        merge[kind](merger, next_match(&group));
}

static int compare_columns(const void *a, const void *b, void *offset)
{
    size_t column = *(const size_t *)offset;
    return order_of(G_STRUCT_MEMBER(uint32_t, a, column), G_STRUCT_MEMBER(uint32_t, b, column));
}

/* Sorts the last `count` entries, stably, by the number at that offset in each. */
static void sort_tail(GArray *array, uint32_t count, size_t offset)
{
    size_t size = g_array_get_element_size(array);
    if (count > 1)
        g_qsort_with_data(array->data + (array->len - count) * size, (int)count, size, compare_columns,
                          &offset);
}

static void finish_line(struct merger *merger, uint32_t functions)
{
    struct pp_draft *draft = merger->draft;
    sort_tail(draft->functions, functions, offsetof(struct pp_covered_function, column));
    sort_tail(draft->branches, merger->line.branch_count, offsetof(struct pp_branch, column));
    sort_tail(draft->conditions, merger->line.condition_count, offsetof(struct pp_mcdc_condition, column));
    sort_tail(draft->tests, merger->line.test_count, 0);

    uint32_t blocks = 0;
    uint32_t previous = PP_NONE;
    for (guint i = draft->branches->len - merger->line.branch_count; i < draft->branches->len; i++) {
        struct pp_branch *branch = &g_array_index(draft->branches, struct pp_branch, i);
        blocks += branch->block != previous;
        previous = branch->block;
        branch->block = blocks - 1;
    }
    if (merger->line.unknown)
        merger->line.count = 0;
    g_array_append_val(draft->lines, merger->line);
}

static int compare_groups(const struct pp_site *a, const struct pp_site *b)
{
    if (a->line != b->line)
        return order_of(a->line, b->line);
    return a->function != b->function ? order_of(a->function, b->function) : order_of(a->kind, b->kind);
}

static int compare_sites(const void *left, const void *right, void *data)
{
    (void)data;
    const struct pp_site *a = left;
    const struct pp_site *b = right;
    int order = compare_groups(a, b);
    order = order ? order : (a->unit > b->unit) - (a->unit < b->unit);
    return order ? order : order_of(a->copy, b->copy);
}

static void merge_line(struct merger *merger, struct sites *rest)
{
    guint functions = merger->draft->functions->len;
    merger->line = (struct pp_line){.number = rest->first->line};
    merger->blocks = 0;

    while (rest->first < rest->end && rest->first->line == merger->line.number) {
        struct sites group = {rest->first, rest->first};
        while (group.end < rest->end && compare_groups(group.first, group.end) == 0)
            group.end++;
        rest->first = group.end;
        merge_group(merger, group);
    }
    finish_line(merger, merger->draft->functions->len - functions);
}

static struct pp_site look_up(const struct pp_gathering *gathering, struct pp_site_reference reference)
{
    const struct pp_gathered_unit *unit = &gathering->units[reference.unit];
    const struct pp_description *description = unit->description;
    uint32_t index = reference.index;
    uint32_t function = index;
    uint32_t text = 0;
    struct pp_place place;

    if (reference.kind == PP_SITE_FUNCTION) {
        place = description->functions[index].place;
    } else if (reference.kind == PP_SITE_STATEMENT) {
        place = description->statements[index].place;
        function = description->statements[index].function;
    } else if (reference.kind == PP_SITE_CONDITION) {
        place = description->conditions[index].place;
        function = description->conditions[index].function;
        text = description->conditions[index].text;
    } else if (reference.kind == PP_SITE_UNKNOWN) {
        place = description->unknowns[index].place;
        function = description->unknowns[index].function;
        text = description->unknowns[index].reason;
    } else {
        place = description->cases[index].place;
        function = description->cases[index].function;
        text = description->cases[index].text;
    }
    return (struct pp_site){
        .unit = unit,
        .text = pp_description_string(description, text),
        .line = place.line,
        .column = place.column,
        .function = unit->functions[function]->id,
        .copy = function,
        .index = index,
        .kind = reference.kind,
    };
}

guint pp_lines_before(const struct pp_draft *draft, uint32_t number)
{
    guint low = 0;
    for (guint high = draft->lines->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (pp_draft_line(draft, middle)->number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void pp_point_lines_into_arrays(struct pp_draft *draft)
{
    size_t branches = 0;
    size_t conditions = 0;
    size_t tests = 0;

    for (guint i = 0; i < draft->lines->len; i++) {
        struct pp_line *line = &g_array_index(draft->lines, struct pp_line, i);
        if (line->branch_count)
            line->branches = &g_array_index(draft->branches, struct pp_branch, branches);
        if (line->condition_count)
            line->conditions = &g_array_index(draft->conditions, struct pp_mcdc_condition, conditions);
        if (line->test_count)
            line->tests = &g_array_index(draft->tests, uint32_t, tests);
        branches += line->branch_count;
        conditions += line->condition_count;
        tests += line->test_count;
    }
}

void pp_merge_sites(struct pp_draft *draft, const struct pp_gathering *gathering,
                    const struct pp_gathered_file *file)
{
    guint count = file->sites->len;
    g_autofree struct pp_site *sites = g_new(struct pp_site, count);
    for (guint i = 0; i < count; i++) {
        sites[i] = look_up(gathering, g_array_index(file->sites, struct pp_site_reference, i));
        draft->lower_bounds |= (sites[i].unit->description->header.flags & PP_UNIT_HIT) != 0;
    }
    g_qsort_with_data(sites, (int)count, sizeof *sites, compare_sites, NULL);

    g_autofree uint32_t *test_lines = g_new0(uint32_t, gathering->dataset->n_tests);
    g_autoptr(GHashTable) decisions = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    struct merger merger = {.draft = draft,
                            .gathering = gathering,
                            .test_lines = test_lines,
                            .decisions = decisions,
                            .tests = tests};
    for (struct sites rest = {sites, sites + count}; rest.first < rest.end;)
        merge_line(&merger, &rest);
    pp_point_lines_into_arrays(draft);
}
