#include "core/format/hash.h"
#include "report/data/merged.h"

#include <string.h>

static void put_number(GString *out, uint64_t number)
{
    for (; number >= 0x80; number >>= 7)
        g_string_append_c(out, (char)(number | 0x80));
    g_string_append_c(out, (char)number);
}

static void put_bytes(GString *out, const void *bytes, size_t size)
{
    put_number(out, size);
    g_string_append_len(out, bytes, (gssize)size);
}

/* Moves `body` into the file. */
static void put_section(GString *file, enum pp_merged_section kind, GString *body)
{
    put_number(file, kind);
    put_bytes(file, body->str, body->len);
    g_string_truncate(body, 0);
}

static void put_texts(GString *out, const char *const *texts, size_t count)
{
    put_number(out, count);
    for (size_t i = 0; i < count; i++)
        put_bytes(out, texts[i], strlen(texts[i]));
}

static void put_counts(GString *out, const struct pp_tally_count *counts, size_t count)
{
    put_number(out, count);
    for (size_t i = 0; i < count; i++) {
        put_number(out, counts[i].tally - (i ? counts[i - 1].tally + 1 : 0));
        put_number(out, counts[i].count);
    }
}

static void put_unit(GString *out, const struct pp_unit_data *unit)
{
    const struct pp_description *description = unit->description;
    g_autofree struct pp_tally_count *counts = g_new(struct pp_tally_count, description->header.tallies);
    size_t count = 0;

    for (uint32_t tally = 0; tally < description->header.tallies; tally++)
        if (unit->tallies[tally])
            counts[count++] = (struct pp_tally_count){tally, unit->tallies[tally]};
    put_bytes(out, g_bytes_get_data(description->bytes, NULL), description->header.size);
    put_number(out, unit->loaded);
    put_counts(out, counts, count);
    put_number(out, unit->n_tests);
    for (uint32_t i = 0; i < unit->n_tests; i++) {
        put_number(out, unit->tests[i].test);
        put_counts(out, unit->tests[i].counts, unit->tests[i].n_counts);
    }
}

static void put_table(GString *out, enum pp_raw_table number, const struct pp_table *table)
{
    put_number(out, number);
    put_number(out, table->columns);
    put_number(out, table->n_rows);
    for (size_t i = 0; i < (size_t)table->n_rows * table->columns; i++)
        put_number(out, table->words[i]);
}

/* All but its sizes, and with its header yet to be sealed. */
static GString *begin_file(const struct pp_dataset *dataset)
{
    const struct pp_raw_profile *raw = dataset->raw;
    GString *file = g_string_set_size(g_string_new(NULL), sizeof(struct pp_merged_header));
    g_autoptr(GString) body = g_string_new(NULL);

    put_texts(body, (const char *const *)raw->strings->pdata, raw->strings->len);
    put_section(file, PP_MERGED_STRINGS, body);
    put_texts(body, dataset->tests, dataset->n_tests);
    put_section(file, PP_MERGED_TESTS, body);
    for (size_t i = 0; i < dataset->n_units; i++) {
        put_unit(body, &dataset->units[i]);
        put_section(file, PP_MERGED_UNIT, body);
    }
    for (int t = 0; t < PP_RAW_SAMPLES; t++) {
        put_table(body, t, &raw->tables[t]);
        put_section(file, PP_MERGED_TABLE, body);
    }
    return file;
}

static GBytes *seal(GString *file)
{
    struct pp_merged_header header = {.magic = PP_MERGED_MAGIC, .version = PP_MERGED_VERSION};

    header.size = file->len;
    header.checksum = pp_hash(file->str + sizeof header, file->len - sizeof header);
    memcpy(file->str, &header, sizeof header);
    return g_string_free_to_bytes(file);
}

GBytes *pp_dataset_merged(const struct pp_dataset *dataset)
{
    GString *file = begin_file(dataset);
    g_autoptr(GString) body = g_string_new(NULL);

    for (size_t i = 0; i < dataset->n_sizes; i++) {
        g_autoptr(GBytes) inner = seal(begin_file(dataset->sizes[i].dataset));
        uint64_t bits;
        memcpy(&bits, &dataset->sizes[i].size, sizeof bits);
        put_number(body, bits);
        put_bytes(body, g_bytes_get_data(inner, NULL), g_bytes_get_size(inner));
        put_section(file, PP_MERGED_SIZE, body);
    }
    return seal(file);
}
