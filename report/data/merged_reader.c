#include "core/format/hash.h"
#include "report/data/errors.h"
#include "report/data/files.h"
#include "report/data/merged.h"
#include "report/data/sizes.h"

#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

/* Reading past the end, or anything out of range, sets `bad` and gives 0. */
struct cursor {
    const uint8_t *at, *end;
    bool bad;
};

struct file {
    const struct pp_collection *collection;
    struct pp_raw_profile *raw; /* this file's alone */
    GPtrArray *tests;
    GArray *counts; /* scratch */
    bool commit;    /* the second pass: the file has been found sound */
};

static uint64_t number(struct cursor *cursor)
{
    uint64_t value = 0;

    for (unsigned shift = 0; !cursor->bad && cursor->at < cursor->end && shift < 64; shift += 7) {
        const uint8_t byte = *cursor->at++;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    cursor->bad = true;
    return 0;
}

static uint64_t number_below(struct cursor *cursor, uint64_t limit)
{
    const uint64_t value = number(cursor);

    cursor->bad |= value >= limit;
    return cursor->bad ? 0 : value;
}

static struct cursor bytes(struct cursor *cursor)
{
    const uint64_t size = number(cursor);
    const uint8_t *start = cursor->at;

    cursor->bad |= size > (uint64_t)(cursor->end - start);
    cursor->at += cursor->bad ? 0 : size;
    return (struct cursor){start, cursor->at, cursor->bad};
}

static char *text(struct cursor *cursor)
{
    const struct cursor inside = bytes(cursor);
    return g_strndup((const char *)inside.at, (size_t)(inside.end - inside.at));
}

static void read_strings(struct file *file, struct cursor *cursor)
{
    for (uint64_t i = 0, count = number(cursor); i < count && !cursor->bad; i++) {
        g_autofree char *string = text(cursor);
        cursor->bad |= pp_raw_intern(file->raw, string) != i;
    }
}

static void read_tests(struct file *file, struct cursor *cursor)
{
    for (uint64_t count = number(cursor); count && !cursor->bad; count--) {
        g_autofree char *label = text(cursor);
        cursor->bad |= !*label;
        g_ptr_array_add(file->tests, (char *)pp_units_label(file->collection->units, label));
    }
}

static void read_counts(struct file *file, struct cursor *cursor, struct pp_unit_sums *unit,
                        const char *label)
{
    const uint32_t tallies = unit->description->header.tallies;
    const uint32_t length = (uint32_t)number_below(cursor, (uint64_t)tallies + 1);
    struct pp_tally_count *counts = (struct pp_tally_count *)g_array_set_size(file->counts, length)->data;

    for (uint32_t i = 0, next = 0; i < length && !cursor->bad; next = counts[i++].tally + 1) {
        counts[i].tally = next + (uint32_t)number_below(cursor, tallies - next);
        counts[i].count = number(cursor);
        cursor->bad |= !counts[i].count;
    }
    if (file->commit)
        pp_unit_add(unit, label, counts, length);
}

static bool read_unit(struct file *file, struct cursor *cursor, GError **error)
{
    const struct cursor description = bytes(cursor);
    struct pp_unit_sums *unit = pp_units_describe(file->collection->units, description.at,
                                                  (size_t)(description.end - description.at), error);
    if (!unit)
        return false;

    const bool loaded = number(cursor) & 1;
    if (file->commit)
        pp_unit_list(unit, loaded);
    read_counts(file, cursor, unit, NULL);
    for (uint64_t count = number(cursor); count && !cursor->bad; count--) {
        const uint64_t test = number_below(cursor, file->tests->len);
        if (!cursor->bad)
            read_counts(file, cursor, unit, file->tests->pdata[test]);
    }
    return true;
}

static uint64_t cell(const struct pp_raw_profile *raw, struct cursor *cursor, char letter)
{
    switch (letter) {
    case 's':
        return number_below(cursor, raw->strings->len);
    case 'c':
        return number_below(cursor, raw->tables[PP_RAW_CONTEXTS].n_rows);
    case 'r':
        return number_below(cursor, raw->tables[PP_RAW_RUNS].n_rows);
    case 'k':
        return number_below(cursor, PP_CLOCK_COUNT);
    default:
        return number(cursor);
    }
}

static bool context_holds(const uint64_t *row, uint64_t own_number)
{
    const struct pp_raw_context context = {row[0], row[1]};

    if (own_number == 0)
        return true;
    return context.parent < own_number &&
           (context.centre >= PP_FIRST_CENTRE_ID ||
            ((context.centre == PP_RAW_CUT_SHORT || context.centre == PP_RAW_UNKNOWN_CALLERS) &&
             context.parent == 0));
}

static void read_table(struct file *file, struct cursor *cursor)
{
    const uint64_t table = number(cursor);
    if (table >= PP_RAW_SAMPLES)
        return;
    const char *letters = pp_raw_columns[table];
    const uint64_t known = strlen(letters);
    const uint64_t columns = number(cursor);
    const uint64_t rows = number_below(cursor, PP_MAX_ROWS + 1);
    uint64_t row[PP_RAW_MAX_COLUMNS] = {0};

    cursor->bad |= columns < known;
    for (uint64_t i = 0; i < rows && !cursor->bad; i++) {
        for (uint64_t column = 0; column < known; column++)
            row[column] = cell(file->raw, cursor, letters[column]);
        for (uint64_t column = known; column < columns && !cursor->bad; column++)
            number(cursor);
        cursor->bad |= table == PP_RAW_CONTEXTS && !context_holds(row, i);
        cursor->bad |= pp_raw_add(file->raw, table, row) != i;
    }
}

static bool read_sections(struct file *file, struct cursor cursor, GError **error)
{
    while (cursor.at < cursor.end) {
        const uint64_t kind = number(&cursor);
        struct cursor section = bytes(&cursor);

        if (kind == PP_MERGED_UNIT && !section.bad && !read_unit(file, &section, error))
            return false;
        if (kind == PP_MERGED_STRINGS && !file->commit)
            read_strings(file, &section);
        if (kind == PP_MERGED_TESTS && !file->commit)
            read_tests(file, &section);
        if (kind == PP_MERGED_TABLE && !file->commit)
            read_table(file, &section);
        if (section.bad)
            return pp_data_damaged(error, "a section makes no sense");
    }
    return true;
}

static bool check_header(const struct pp_merged_header *header, uint64_t size, GError **error)
{
    if (!size)
        return pp_data_foreign(error, "merged file, nor any other input: it is empty");
    if (header->magic == PP_LIVE_MAGIC || header->magic == PP_TOTALS_MAGIC ||
        header->magic == PP_DESCRIPTION_MAGIC)
        return pp_data_foreign(error, "merged file, but a part of a data folder: name the folder");
    if (header->magic != PP_MERGED_MAGIC)
        return pp_data_foreign(error, "merged file or data folder");
    if (header->version > PP_MERGED_VERSION)
        return pp_data_newer(error, header->version, PP_MERGED_VERSION);
    if (size < sizeof *header || size < header->size)
        return pp_data_damaged(error, "it is cut short");
    if (header->version == 0 || size > header->size)
        return pp_data_damaged(error, "its size or its header is wrong");
    return size <= PP_MERGED_MAX_SIZE ||
           pp_data_too_large(error, "bytes in a merged file", PP_MERGED_MAX_SIZE);
}

static bool read_totals(const void *bytes, size_t size, const struct pp_collection *collection,
                        GError **error)
{
    struct pp_merged_header header = {0};

    memcpy(&header, bytes, MIN(size, sizeof header));
    if (!check_header(&header, size, error))
        return false;
    const struct cursor body = {(const uint8_t *)bytes + sizeof header, (const uint8_t *)bytes + size, false};
    if (!pp_checksum_holds(header.checksum, pp_hash(body.at, size - sizeof header)))
        return pp_data_damaged(error, "its checksum is wrong");

    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    g_autoptr(GArray) counts = g_array_new(false, false, sizeof(struct pp_tally_count));
    struct file file = {collection, pp_raw_new(), tests, counts, false};
    file.commit = read_sections(&file, body, error) && pp_raw_absorb(collection->raw, file.raw, error);
    pp_raw_free(file.raw);
    return file.commit && read_sections(&file, body, error);
}

bool pp_merged_read(const void *contents, size_t size, const struct pp_collection *collection, GError **error)
{
    if (!read_totals(contents, size, collection, error))
        return false;

    const uint8_t *start = contents;
    struct cursor cursor = {start + sizeof(struct pp_merged_header), start + size, false};
    while (collection->sizes && cursor.at < cursor.end) {
        const uint64_t kind = number(&cursor);
        struct cursor section = bytes(&cursor);
        if (kind != PP_MERGED_SIZE)
            continue;
        const uint64_t bits = number(&section);
        const struct cursor inner = bytes(&section);
        double problem_size;
        memcpy(&problem_size, &bits, sizeof bits);
        if (inner.bad || !isfinite(problem_size) || problem_size <= 0)
            return pp_data_damaged(error, "a section makes no sense");
        if (!read_totals(inner.at, (size_t)(inner.end - inner.at),
                         pp_sizes_at(collection->sizes, problem_size), error))
            return false;
    }
    return true;
}

bool pp_merged_read_file(const char *path, const struct pp_collection *collection, GError **error)
{
    struct pp_merged_header header = {0};
    g_autofree void *contents = NULL;
    uint64_t size;

    const int file = pp_open_regular(AT_FDCWD, path, &size, error);
    if (file < 0)
        return false;
    if (pp_read_at(file, &header, MIN(size, sizeof header), 0, error) && check_header(&header, size, error))
        contents = pp_read_new(file, size, 0, error);
    close(file);
    return contents && pp_merged_read(contents, size, collection, error);
}
