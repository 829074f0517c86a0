/* SPDX-License-Identifier: MIT */
#include "runtime/storage/merge_counts.h"

#include <fcntl.h>
#include <sys/mman.h>

#include "runtime/base/descriptions.h"
#include "runtime/storage/folder.h"

#define MOST_INDEXES (UINT64_C(1) << 24)

/* The rows that one output row is the sum of. */
struct sum {
    struct sum *next;
    struct source {
        struct source *next;
        const struct pp_row *row;
        int sign;
    } * sources;
    enum pp_row_kind kind;
    uint64_t unit;
    uint64_t label;
    struct pp_entries terms; /* if the sources are flags, to be turned into hits */
};

struct pp_count_merger {
    struct pp_arena *arena;
    struct pp_table by_key;
    struct sum *sums;
    uint64_t test;    /* the one in progress */
    uint64_t indexes; /* above all that occur */
    size_t bound;
    uint64_t *dense; /* zero between sums */
};

static uint64_t key_of(enum pp_row_kind kind, uint64_t unit, uint64_t label)
{
    return pp_mix(pp_mix(kind, unit), label);
}

static size_t sparse_count(const struct pp_row *row)
{
    return (row->size - sizeof(struct pp_counts_row)) / sizeof(struct pp_count);
}

static bool add_source(struct pp_count_merger *merger, enum pp_row_kind kind, uint64_t label,
                       const struct pp_row *row, int sign)
{
    uint64_t unit = ((const struct pp_counts_row *)row)->unit;
    uint64_t key = key_of(kind, unit, label);
    struct sum *sum = pp_table_find(&merger->by_key, key);
    struct source *source = pp_allocate(merger->arena, sizeof *source);

    if (label == PP_NO_TEST)
        return true;
    if (!sum && (sum = pp_allocate(merger->arena, sizeof *sum))) {
        *sum = (struct sum){.next = merger->sums, .kind = kind, .unit = unit, .label = label};
        merger->sums = sum;
        if (!pp_table_add(&merger->by_key, merger->arena, key, sum))
            return false;
    }
    if (!sum || !source)
        return false;
    *source = (struct source){sum->sources, row, sign};
    sum->sources = source;
    return true;
}

static void cover(struct pp_count_merger *merger, uint64_t indexes)
{
    merger->indexes = indexes > merger->indexes ? indexes : merger->indexes;
}

static bool gather_dense(struct pp_count_merger *merger, const struct pp_counters_row *row)
{
    bool flags = row->row.kind == PP_ROW_FLAGS;

    if (row->count > (row->row.size - sizeof *row) / (flags ? 1 : sizeof(uint64_t)))
        return false;
    cover(merger, row->count);
    return add_source(merger, flags ? PP_ROW_HITS : PP_ROW_COUNTS, 0, &row->row, 1) &&
           add_source(merger, PP_ROW_COUNTS, merger->test, &row->row, 1);
}

static bool gather_sparse(struct pp_count_merger *merger, const struct pp_counts_row *row)
{
    /* The counters of the test in progress include those of earlier tests. Flags tell them apart. */
    bool in_counters =
        merger->test != PP_NO_TEST && !pp_table_find(&merger->by_key, key_of(PP_ROW_HITS, row->unit, 0));

    for (size_t i = 0; i < sparse_count(&row->row); i++) {
        if (row->counts[i].index >= MOST_INDEXES)
            return false;
        cover(merger, row->counts[i].index + 1);
    }
    return add_source(merger, row->row.kind, row->label, &row->row, 1) &&
           (!in_counters || add_source(merger, PP_ROW_COUNTS, merger->test, &row->row, -1));
}

static bool holds_flags(const struct sum *sum)
{
    return sum->kind == PP_ROW_HITS && sum->sources->row->kind == PP_ROW_FLAGS;
}

/* The terms are copied, so that the file need not stay mapped. */
static void take_terms(struct pp_count_merger *merger, const struct pp_description_header *unit)
{
    struct sum *sum = pp_table_find(&merger->by_key, key_of(PP_ROW_HITS, PP_FIELD(unit->id), 0));
    struct pp_entries terms = pp_description_entries(unit, PP_SECTION_TERMS, sizeof(struct pp_term_entry));
    struct pp_term_entry *copy = sum ? pp_allocate(merger->arena, terms.count * sizeof *copy) : NULL;

    for (uint32_t i = 0; copy && i < terms.count; i++)
        copy[i] = *(const struct pp_term_entry *)pp_entry(terms, i);
    if (copy)
        sum->terms = (struct pp_entries){(const char *)copy, terms.count, sizeof *copy};
}

static void read_terms(struct pp_count_merger *merger, int folder, uint64_t units)
{
    size_t size = 0;
    long fd = pp_open_plain(folder, pp_units_name(units).text, O_RDONLY, &size);

    if (fd < 0)
        return;

    const char *start = pp_map(NULL, size, PROT_READ, MAP_PRIVATE, (int)fd);
    pp_sys(close, fd);
    if (!start)
        return;
    for (const struct pp_description_header *unit = NULL;
         (unit = pp_next_description(start, start + size, unit));)
        take_terms(merger, unit);
    pp_sys(munmap, start, size);
}

static size_t most_counts(const struct pp_count_merger *merger, const struct sum *sum)
{
    size_t count = 0;

    if (holds_flags(sum))
        return sum->terms.count;
    for (const struct source *source = sum->sources; source; source = source->next)
        count += source->row->kind == PP_ROW_COUNTERS || source->row->kind == PP_ROW_FLAGS
                     ? ((const struct pp_counters_row *)source->row)->count
                     : sparse_count(source->row);
    return count < merger->indexes ? count : merger->indexes;
}

struct pp_count_merger *pp_gather_counts(int folder, struct pp_arena *arena, struct pp_rows input)
{
    struct pp_count_merger *merger = pp_allocate(arena, sizeof *merger);
    bool any_flags = false;

    if (!merger)
        return NULL;
    *merger = (struct pp_count_merger){.arena = arena, .test = PP_NO_TEST};
    for (const struct pp_row *row = NULL; (row = pp_next_row(input, row));) {
        if (row->kind == PP_ROW_TEST)
            merger->test = ((const struct pp_test_row *)row)->label;
        any_flags |= row->kind == PP_ROW_FLAGS;
    }
    for (const struct pp_row *row = NULL; (row = pp_next_row(input, row));) {
        if ((row->kind == PP_ROW_COUNTERS || row->kind == PP_ROW_FLAGS) &&
            !gather_dense(merger, (const void *)row))
            return NULL;
        if ((row->kind == PP_ROW_COUNTS || row->kind == PP_ROW_HITS) &&
            !gather_sparse(merger, (const void *)row))
            return NULL;
    }
    for (const struct pp_row *row = NULL; any_flags && (row = pp_next_row(input, row));)
        if (row->kind == PP_ROW_MODULE)
            read_terms(merger, folder, ((const struct pp_module_row *)row)->units);
    for (const struct sum *sum = merger->sums; sum; sum = sum->next)
        merger->bound += sizeof(struct pp_counts_row) + most_counts(merger, sum) * sizeof(struct pp_count);
    merger->dense = pp_allocate(arena, merger->indexes * sizeof *merger->dense);
    return merger->dense ? merger : NULL;
}

size_t pp_merged_counts_bound(const struct pp_count_merger *merger)
{
    return merger->bound;
}

/* Returns an index above all that it changed. */
static size_t spread(uint64_t *dense, const struct sum *sum, const struct source *source)
{
    const struct pp_counters_row *counters = (const void *)source->row;
    const struct pp_counts_row *sparse = (const void *)source->row;
    const uint8_t *flags = (const void *)counters->values;
    size_t end = 0;

    if (source->row->kind == PP_ROW_COUNTERS) {
        for (; end < counters->count; end++)
            dense[end] += counters->values[end];
    } else if (source->row->kind == PP_ROW_FLAGS) {
        for (; end < counters->count; end++)
            dense[end] += sum->label ? flags[end] == 1 : flags[end] != 0;
    } else {
        for (const struct pp_count *count = sparse->counts;
             count < sparse->counts + sparse_count(source->row); count++) {
            dense[count->index] += source->sign < 0 ? -count->count : count->count;
            end = count->index < end ? end : count->index + 1;
        }
    }
    return end;
}

static size_t collect_hits(const uint64_t *dense, size_t end, struct pp_entries terms, struct pp_count *hits)
{
    size_t count = 0;

    for (uint32_t i = 0; i < terms.count; i++) {
        const struct pp_term_entry *term = pp_entry(terms, i);

        if (PP_FIELD(term->counter) < end && dense[PP_FIELD(term->counter)] &&
            !(count && hits[count - 1].index == PP_FIELD(term->tally)))
            hits[count++] = (struct pp_count){PP_FIELD(term->tally), 1};
    }
    return count;
}

static void write_sum(uint64_t *dense, const struct sum *sum, struct pp_rows *output)
{
    struct pp_counts_row *row = (void *)(output->bytes + output->size);
    size_t end = 0, count = 0;

    for (const struct source *source = sum->sources; source; source = source->next) {
        size_t reached = spread(dense, sum, source);
        end = reached > end ? reached : end;
    }
    if (holds_flags(sum))
        count = collect_hits(dense, end, sum->terms, row->counts);
    for (size_t i = 0; i < end; i++) {
        if (!holds_flags(sum) && (int64_t)dense[i] > 0)
            row->counts[count++] = (struct pp_count){i, dense[i]};
        dense[i] = 0;
    }
    if (count) {
        size_t size = sizeof *row + count * sizeof *row->counts;

        row->row = (struct pp_row){size, sum->kind, pp_row_check(size, sum->kind)};
        row->unit = sum->unit;
        row->label = sum->label;
        output->size += size;
    }
}

bool pp_write_merged_counts(struct pp_count_merger *merger, struct pp_rows *output)
{
    for (const struct sum *sum = merger->sums; sum; sum = sum->next) {
        if (holds_flags(sum) && !sum->terms.first)
            return false;
        write_sum(merger->dense, sum, output);
    }
    return true;
}
