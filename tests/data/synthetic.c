#include "tests/data/synthetic.h"

#include "core/format/hash.h"

#include <inttypes.h>

#define APPEND(array, type, ...) g_byte_array_append(array, (const void *)&(type){__VA_ARGS__}, sizeof(type))

static void append(GByteArray *array, const void *bytes, size_t size)
{
    static const uint8_t zeros[8];

    g_byte_array_append(array, bytes, size);
    g_byte_array_append(array, zeros, -size % 8);
}

static uint32_t string(GByteArray *strings, const char *text)
{
    g_byte_array_append(strings, (const uint8_t *)text, strlen(text) + 1);
    return strings->len - strlen(text) - 1;
}

static uint32_t file(GByteArray *files, GByteArray *strings, const char *name)
{
    APPEND(files, struct pp_file_entry, 0, string(strings, ppt_format("%s/%s", ppt_scratch(), name)),
           PP_FILE_UNREAD);
    return files->len / sizeof(struct pp_file_entry) - 1;
}

void ppt_reseal(GByteArray *description)
{
    struct pp_description_header *header = (void *)description->data;
    header->id = pp_hash(&header->size, description->len - offsetof(struct pp_description_header, size));
}

uint64_t ppt_unit_id(const GByteArray *description)
{
    return ((const struct pp_description_header *)description->data)->id;
}

GByteArray *ppt_assemble(GByteArray *const *parts, uint32_t flags, uint32_t lines)
{
    static const uint32_t sizes[] = {0,
                                     1,
                                     sizeof(struct pp_file_entry),
                                     sizeof(struct pp_centre_entry),
                                     sizeof(struct pp_type_entry),
                                     sizeof(struct pp_function_entry),
                                     sizeof(struct pp_statement_entry),
                                     sizeof(struct pp_condition_entry),
                                     sizeof(struct pp_case_entry),
                                     sizeof(struct pp_term_entry),
                                     sizeof(struct pp_unknown_entry)};
    struct {
        struct pp_description_header header;
        struct pp_section sections[PP_SECTION_UNKNOWNS];
    } head = {.header = {PP_DESCRIPTION_MAGIC, PP_DESCRIPTION_VERSION, PP_SECTION_UNKNOWNS, .flags = flags,
                         .counters = lines, .tallies = lines}};
    GByteArray *description = g_byte_array_new();

    append(description, &head, sizeof head);
    for (uint32_t kind = PP_SECTION_STRINGS; kind <= PP_SECTION_UNKNOWNS; kind++) {
        head.sections[kind - 1] =
            (struct pp_section){kind, description->len, parts[kind]->len / sizes[kind], sizes[kind]};
        append(description, parts[kind]->data, parts[kind]->len);
    }
    head.header.size = description->len;
    memcpy(description->data, &head, sizeof head);
    ppt_reseal(description);
    return description;
}

GByteArray *ppt_describe(const struct ppt_centre *centres, size_t count, uint32_t lines)
{
    GByteArray *parts[PP_SECTION_UNKNOWNS + 1];

    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        parts[i] = g_byte_array_new();
    GByteArray *strings = parts[PP_SECTION_STRINGS];
    string(strings, "");
    file(parts[PP_SECTION_FILES], strings, "a.c");
    APPEND(parts[PP_SECTION_TYPES], struct pp_type_entry, 7, string(strings, "Widget"));
    for (uint32_t i = 0; i < count; i++) {
        const struct ppt_centre *centre = &centres[i];
        const uint32_t in = centre->file ? file(parts[PP_SECTION_FILES], strings, centre->file) : 0;
        APPEND(parts[PP_SECTION_CENTRES], struct pp_centre_entry, PPT_CENTRE(i),
               {in, centre->line ? centre->line : i + 1, 1}, centre->kind, string(strings, centre->name),
               string(strings, centre->signature ? centre->signature : centre->name),
               string(strings, centre->caller ? centre->caller : ""), 0);
    }
    if (lines)
        APPEND(parts[PP_SECTION_FUNCTIONS], struct pp_function_entry, {0, 1, 1}, lines, string(strings, "f"),
               0, 0, 0, 0);
    for (uint32_t i = 0; i < lines; i++) {
        APPEND(parts[PP_SECTION_STATEMENTS], struct pp_statement_entry, {0, i + 1, 1}, 0, i);
        APPEND(parts[PP_SECTION_TERMS], struct pp_term_entry, i, i);
    }
    return ppt_assemble(parts, (count ? PP_UNIT_CENTRES : 0) | (lines ? PP_UNIT_LINES : 0), lines);
}

void ppt_add_row(struct ppt_live *live, enum pp_row_kind kind, const void *row, size_t size, const void *tail,
                 size_t tail_size)
{
    const uint32_t start = live->rows->len;

    append(live->rows, row, size);
    append(live->rows, tail, tail_size);
    const uint32_t length = live->rows->len - start;
    *(struct pp_row *)(live->rows->data + start) = (struct pp_row){length, kind, pp_row_check(length, kind)};
}

static uint64_t module_of(const struct ppt_live *live)
{
    return pp_checksum_word(PP_CHECKSUM_SEED, ppt_unit_id(live->description));
}

struct ppt_live *ppt_begin_run(const GByteArray *description, uint64_t id)
{
    struct ppt_live *live = g_new(struct ppt_live, 1);

    *live = (struct ppt_live){g_byte_array_new(), description, 0, PP_NODE_CUT};
    PPT_ROW(live, PP_ROW_RUN, struct pp_run_row, .id = id, .started = id * PPT_MS, .program = "app", .pid = 1,
            .rank = PP_NO_RANK, .flags = PP_RUN_CENTRES | PP_RUN_ALLOCATIONS, .ending = PP_ENDING_EXIT,
            .clock = PP_CLOCK_CPU);
    PPT_ROW(live, PP_ROW_MODULE, struct pp_module_row, .units = module_of(live));
    return live;
}

struct pp_run_row *ppt_run_row(struct ppt_live *live)
{
    return (struct pp_run_row *)live->rows->data;
}

uint64_t ppt_enter(struct ppt_live *live, uint64_t node, uint32_t centre, uint64_t entries)
{
    const uint64_t key = PPT_CENTRE(centre);
    const struct pp_shape_path paths[] = {{0}, {.centre = key}};
    const uint64_t counts[] = {0, entries};

    ppt_add_row(live, PP_ROW_SHAPE, &(struct pp_shape_row){.shape = {key, 2, 0}}, sizeof(struct pp_shape_row),
                paths, sizeof paths);
    ppt_add_row(live, PP_ROW_RECORD, &(struct pp_record_row){.part = live->part, node, key, .paths = 2},
                sizeof(struct pp_record_row), counts, sizeof counts);
    PPT_ROW(live, PP_ROW_NODE, struct pp_node_row, .id = ++live->last_id, .parent = node, .centre = key);
    return live->last_id;
}

void ppt_spend(struct ppt_live *live, uint64_t node, uint64_t ticks, uint64_t bytes)
{
    const uint32_t clock = ppt_run_row(live)->clock;

    PPT_ROW(live, PP_ROW_NODE, struct pp_node_row, .id = node, .part = live->part, .clock = clock,
            .ticks = ticks, .amount = ticks * 10 * (clock > PP_CLOCK_TASK ? 1 : PPT_MS), .bytes = bytes,
            .allocations = bytes != 0);
}

void ppt_add_counters(struct ppt_live *live, const uint64_t *values, size_t count)
{
    ppt_add_row(live, PP_ROW_COUNTERS,
                &(struct pp_counters_row){.unit = ppt_unit_id(live->description), count},
                sizeof(struct pp_counters_row), values, count * sizeof *values);
}

uint64_t ppt_add_text(struct ppt_live *live, const char *text)
{
    ppt_add_row(live, PP_ROW_TEXT, &(struct pp_text_row){.id = ++live->last_id}, sizeof(struct pp_text_row),
                text, strlen(text) + 1);
    return live->last_id;
}

void ppt_write_bytes(const char *path, const void *bytes, size_t size)
{
    ppt_write(path, "");
    cr_assert(g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0644, NULL));
}

GByteArray *ppt_read_bytes(const char *path)
{
    char *bytes;
    size_t size;

    cr_assert(g_file_get_contents(path, &bytes, &size, NULL), "cannot read %s", path);
    return g_byte_array_new_take((uint8_t *)bytes, size);
}

char *ppt_save_run(const struct ppt_live *live, const char *folder)
{
    const uint64_t size = pp_guarded_size(sizeof(struct pp_data_header) + live->rows->len);
    const struct pp_run_row *run = (const struct pp_run_row *)live->rows->data;
    char *path = ppt_format("%s/%016" PRIx64 PP_LIVE_SUFFIX, folder, run->id);
    g_autoptr(GByteArray) bytes = g_byte_array_new();

    APPEND(bytes, struct pp_data_header, PP_LIVE_MAGIC, PP_DATA_VERSION, size, size,
           .checksum = pp_checksum(PP_CHECKSUM_SEED, live->rows->data, live->rows->len));
    append(bytes, live->rows->data, live->rows->len);
    ppt_write_bytes(path, bytes->data, bytes->len);
    ppt_write_bytes(ppt_format("%s/" PP_UNITS_FOLDER "/%016" PRIx64 PP_UNITS_SUFFIX, folder, module_of(live)),
                    live->description->data, live->description->len);
    return path;
}

char *ppt_row_with(const char *text, const char *part)
{
    for (char **line = g_strsplit(text, "\n", -1); *line; line++)
        if (strstr(*line, part))
            return g_strjoinv(" ", g_regex_split_simple(" +", g_strstrip(*line), 0, 0));
    return ppt_format("(no row holds \"%s\" in)\n%s", part, text);
}
