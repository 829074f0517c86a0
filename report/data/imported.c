#include "report/data/imported.h"

#include "core/format/hash.h"
#include "report/data/files.h"
#include "report/util/error.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SNIFFED = 4096, LARGEST_FILE = 1 << 30 };

struct record {
    char *path;
    GString *strings;
    GArray *functions, *statements, *cases;
    GArray *counts; /* of struct pp_tally_count, one for each tally */
};

struct pp_import {
    GPtrArray *records;
    GPtrArray *bases;
    struct record *last;
    uint32_t flags;
};

/* Records */

static void free_record(void *pointer)
{
    struct record *record = pointer;
    g_free(record->path);
    g_string_free(record->strings, TRUE);
    g_array_unref(record->functions);
    g_array_unref(record->statements);
    g_array_unref(record->cases);
    g_array_unref(record->counts);
    g_free(record);
}

static uint32_t add_string(struct record *record, const char *text)
{
    const uint32_t offset = record->strings->len;
    g_string_append_len(record->strings, text, (gssize)strlen(text) + 1);
    return offset;
}

static uint32_t add_tally(struct record *record, uint64_t count)
{
    g_array_append_vals(record->counts, &(struct pp_tally_count){record->counts->len, count}, 1);
    return record->counts->len - 1;
}

void pp_import_base(struct pp_import *import, const char *folder)
{
    g_ptr_array_add(import->bases, g_strdup(folder));
}

void pp_import_record(struct pp_import *import, const char *path)
{
    static const struct pp_function_entry holder = {.flags = PP_FUNCTION_INITIALISER, .tally = PP_NONE};
    import->last = g_new(struct record, 1);
    *import->last = (struct record){
        .path = g_strdup(path),
        .strings = g_string_new_len("", 1),
        .functions = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof holder), &holder, 1),
        .statements = g_array_new(FALSE, FALSE, sizeof(struct pp_statement_entry)),
        .cases = g_array_new(FALSE, FALSE, sizeof(struct pp_case_entry)),
        .counts = g_array_new(FALSE, FALSE, sizeof(struct pp_tally_count)),
    };
    g_ptr_array_add(import->records, import->last);
}

void pp_import_line(struct pp_import *import, uint32_t line, uint64_t count)
{
    const struct pp_statement_entry entry = {.place.line = line, .tally = add_tally(import->last, count)};
    g_array_append_val(import->last->statements, entry);
}

void pp_import_branch(struct pp_import *import, uint32_t line, const char *label, uint64_t count)
{
    const struct pp_case_entry entry = {.place.line = line,
                                        .label = add_string(import->last, label),
                                        .tally = add_tally(import->last, count)};
    g_array_append_val(import->last->cases, entry);
    import->flags &= ~PP_UNIT_NO_BRANCHES;
}

void pp_import_function(struct pp_import *import, const char *name, uint32_t line, uint32_t end_line,
                        uint64_t count)
{
    const struct pp_function_entry entry = {.place.line = line,
                                            .end_line = end_line,
                                            .name = add_string(import->last, name),
                                            .tally = add_tally(import->last, count)};
    g_array_append_val(import->last->functions, entry);
    import->flags &= ~PP_UNIT_NO_FUNCTIONS;
}

bool pp_read_line_number(const char *text, uint32_t *line, GError **error)
{
    guint64 number;
    if (!g_ascii_string_to_unsigned(text, 10, 0, INT32_MAX, &number, NULL))
        return pp_fail(error, "'%.40s' is no line number", text);
    *line = number;
    return true;
}

/* Perl writes a large sum with an exponent. */
bool pp_read_count(const char *text, uint64_t *count, GError **error)
{
    if (g_ascii_string_to_unsigned(text, 10, 0, UINT64_MAX, count, NULL))
        return true;
    char *end;
    const double number = g_ascii_strtod(text, &end);
    if (!g_ascii_isdigit(*text) || *end || strpbrk(text, "xX") || (number > 0 && number < 1))
        return pp_fail(error, "'%.40s' is no count", text);
    *count = number < 0x1p64 ? (uint64_t)number : UINT64_MAX;
    return true;
}

/* Paths */

static bool is_file_in(const char *folder, const char *path)
{
    g_autofree char *joined = g_build_filename(folder, path, NULL);
    return g_file_test(joined, G_FILE_TEST_IS_REGULAR);
}

/* Where the tool ran, which no format records: of the file's own folder, those above it and the working
 * folder, the first that holds the most of the relative paths. NULL if none holds any. */
static char *find_origin(const struct pp_import *import, const char *input)
{
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *file = g_canonicalize_filename(input, NULL);
    for (const char *below = file; strlen(below) > strspn(below, "/");
         below = folders->pdata[folders->len - 1])
        g_ptr_array_add(folders, g_path_get_dirname(below));
    g_ptr_array_add(folders, g_get_current_dir());

    const char *best = NULL;
    for (guint i = 0, most = 0; i < folders->len && most < import->records->len; i++) {
        guint held = 0;
        for (guint j = 0; j < import->records->len; j++) {
            const char *path = ((const struct record *)import->records->pdata[j])->path;
            held += !g_path_is_absolute(path) && is_file_in(folders->pdata[i], path);
        }
        best = held > most ? folders->pdata[i] : best;
        most = MAX(most, held);
    }
    return g_strdup(best);
}

/* A path that is left relative starts at the root. */
static char *locate(const struct pp_import *import, const char *input, const char *origin, const char *path)
{
    g_autofree char *file = g_canonicalize_filename(input, NULL);
    g_autofree char *beside = g_path_get_dirname(file);
    if (g_path_is_absolute(path))
        return g_strdup(path);
    for (guint i = 0; i < import->bases->len; i++) {
        g_autofree char *base = g_canonicalize_filename(import->bases->pdata[i], beside);
        if (is_file_in(base, path))
            return g_canonicalize_filename(path, base);
    }
    if (origin)
        return g_canonicalize_filename(path, origin);
    const char *only = import->bases->len == 1 ? import->bases->pdata[0] : "";
    return g_path_is_absolute(only) ? g_canonicalize_filename(path, only) : g_strdup(path);
}

/* Descriptions */

static GByteArray *describe(struct record *record, const char *path, uint32_t flags)
{
    static const guint8 padding[8];
    const struct pp_file_entry file = {.path = add_string(record, path), .flags = PP_FILE_UNREAD};
    const void *contents[] = {record->strings->str, &file, record->functions->data, record->statements->data,
                              record->cases->data};
    struct pp_section sections[] = {
        {PP_SECTION_STRINGS, 0, record->strings->len, 1},
        {PP_SECTION_FILES, 0, 1, sizeof file},
        {PP_SECTION_FUNCTIONS, 0, record->functions->len, sizeof(struct pp_function_entry)},
        {PP_SECTION_STATEMENTS, 0, record->statements->len, sizeof(struct pp_statement_entry)},
        {PP_SECTION_CASES, 0, record->cases->len, sizeof(struct pp_case_entry)},
    };
    GByteArray *bytes =
        g_byte_array_set_size(g_byte_array_new(), sizeof(struct pp_description_header) + sizeof sections);
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        sections[i].offset = bytes->len;
        if (sections[i].count)
            g_byte_array_append(bytes, contents[i], sections[i].count * sections[i].entry_size);
        g_byte_array_append(bytes, padding, -bytes->len % 8);
    }

    const size_t hashed = offsetof(struct pp_description_header, size);
    struct pp_description_header *header = (void *)bytes->data;
    *header = (struct pp_description_header){.magic = PP_DESCRIPTION_MAGIC,
                                             .version = PP_DESCRIPTION_VERSION,
                                             .sections = G_N_ELEMENTS(sections),
                                             .size = bytes->len,
                                             .flags = flags,
                                             .tallies = record->counts->len};
    memcpy(header + 1, sections, sizeof sections);
    header->id = pp_hash(bytes->data + hashed, bytes->len - hashed);
    return bytes;
}

static bool add_units(const struct pp_import *import, const char *input, struct pp_units *units,
                      GError **error)
{
    g_autofree char *origin = find_origin(import, input);
    for (guint i = 0; i < import->records->len; i++) {
        struct record *record = import->records->pdata[i];
        g_autofree char *path = locate(import, input, origin, record->path);
        g_autoptr(GByteArray) bytes = describe(record, path, import->flags);
        struct pp_unit_sums *unit = pp_units_describe(units, bytes->data, bytes->len, error);
        if (!unit)
            return false;
        pp_unit_list(unit, true);
        pp_unit_add(unit, NULL, (void *)record->counts->data, record->counts->len);
    }
    return true;
}

/* Files */

static pp_import_reader *reader_for(const char *path, uint64_t *size)
{
    char start[SNIFFED] = "";
    const int file = pp_open_regular(AT_FDCWD, path, size, NULL);
    if (file < 0)
        return NULL;
    pp_read_at(file, start, MIN(*size, sizeof start - 1), 0, NULL);
    close(file);

    const char *text = start + (g_str_has_prefix(start, "\uFEFF") ? strlen("\uFEFF") : 0);
    if (g_regex_match_simple("^\\s*<(\\?xml|!DOCTYPE coverage|coverage)\\b", text, G_REGEX_RAW, 0))
        return pp_read_cobertura;
    return g_regex_match_simple("^(\\s++|#[^\\r\\n]*+)*+(TN|SF):", text, G_REGEX_RAW, 0) ? pp_read_lcov
                                                                                         : NULL;
}

bool pp_is_import(const char *path)
{
    return reader_for(path, &(uint64_t){0}) != NULL;
}

static bool read_import(struct pp_import *import, const char *path, size_t *line, GError **error)
{
    uint64_t stored = 0;
    pp_import_reader *reader = reader_for(path, &stored);
    g_autofree char *text = NULL;
    gsize size;

    if (!reader)
        return pp_fail(error, "it is neither LCOV nor Cobertura");
    if (stored > LARGEST_FILE)
        return pp_fail(error, "it is over the limit of 1 GiB");
    if (!g_file_get_contents(path, &text, &size, error) || !reader(import, text, size, line, error))
        return false;
    *line = 0;
    return import->records->len ||
           pp_fail(error, "it holds the coverage of no file, as LCOV or as Cobertura");
}

bool pp_import_file(const char *path, struct pp_units *units, GError **error)
{
    g_autoptr(GPtrArray) records = g_ptr_array_new_with_free_func(free_record);
    g_autoptr(GPtrArray) bases = g_ptr_array_new_with_free_func(g_free);
    struct pp_import import = {records, bases, NULL,
                               PP_UNIT_LINES | PP_UNIT_IMPORTED | PP_UNIT_NO_BRANCHES | PP_UNIT_NO_FUNCTIONS};
    size_t line = 0;

    if (read_import(&import, path, &line, error) && add_units(&import, path, units, error))
        return true;
    if (line)
        g_prefix_error(error, "%s:%zu: ", path, line);
    else
        g_prefix_error(error, "%s: ", path);
    return false;
}
