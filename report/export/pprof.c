/* pprof's gzipped protocol buffer.
 *
 * Messages that follow each other read as one, with their repeated fields joined. So each sample and centre
 * is packed as a profile of its own, and the whole never has to be in memory.
 */
#include "report/export/profile.h"
#include "report/model/profile/stacks.h"
#include "report/model/programs.h"
#include "report/util/error.h"
#include "report/util/text.h"

#include "pprof.pb-c.h"
#include "report/model/choices.h"

#include <errno.h>
#include <unistd.h>
#include <zlib.h>

enum { MAPPING_ID = 1 };

struct writer {
    ProtobufCBuffer buffer; /* first, so that append() can find the rest */
    gzFile file;
    const struct pp_profile *profile;
    GHashTable *strings; /* to their indexes */
};

/* gzclose() reports a failure. */
static void append(ProtobufCBuffer *buffer, size_t size, const uint8_t *bytes)
{
    (void)gzfwrite(bytes, 1, size, ((struct writer *)buffer)->file);
}

static int64_t string(struct writer *writer, const char *text)
{
    char *printable = pp_text_printable(text);
    void *index;
    if (g_hash_table_lookup_extended(writer->strings, printable, NULL, &index)) {
        g_free(printable);
        return GPOINTER_TO_UINT(index);
    }
    Pprof__Profile piece = PPROF__PROFILE__INIT;
    piece.n_string_table = 1;
    piece.string_table = &printable;
    pprof__profile__pack_to_buffer(&piece, &writer->buffer);
    guint next = g_hash_table_size(writer->strings);
    g_hash_table_insert(writer->strings, printable, GUINT_TO_POINTER(next));
    return next;
}

static Pprof__ValueType value_type(struct writer *writer, enum pp_metric weight)
{
    static const char *const measures[] = {
        [PP_AS_COUNT] = "count", [PP_IN_BYTES] = "bytes", [PP_IN_NANOSECONDS] = "nanoseconds"};
    const struct pp_metric_row *row = pp_metric(writer->profile, weight);
    Pprof__ValueType type = PPROF__VALUE_TYPE__INIT;
    type.type = string(writer, row->pprof ? row->pprof : writer->profile->clock);
    type.unit = string(writer, measures[row->measure]);
    return type;
}

static void write_header(struct writer *writer, enum pp_metric chosen)
{
    const struct pp_profile *profile = writer->profile;
    Pprof__Profile header = PPROF__PROFILE__INIT;
    Pprof__ValueType types[PP_WEIGHTS], *type_list[PP_WEIGHTS];
    header.sample_type = type_list;
    string(writer, "");
    for (enum pp_metric weight = 0; weight < PP_WEIGHTS; weight++) {
        if (!pp_measured(profile, weight))
            continue;
        types[weight] = value_type(writer, weight);
        type_list[header.n_sample_type++] = &types[weight];
    }
    header.default_sample_type = value_type(writer, chosen).type;
    header.period_type = type_list[0];
    header.period = MAX((int64_t)profile->interval, 1);
    header.time_nanos = profile->dataset->n_runs ? (int64_t)profile->dataset->runs[0].started_ns : 0;
    header.duration_nanos = (int64_t)profile->resources.elapsed_ns;

    /* A mapping that has its names keeps pprof from looking for the binary. */
    g_autofree char *program = pp_programs_name(profile->dataset);
    Pprof__Mapping mapping = PPROF__MAPPING__INIT;
    mapping.id = MAPPING_ID;
    mapping.filename = string(writer, program);
    mapping.has_functions = mapping.has_filenames = mapping.has_line_numbers = true;
    header.n_mapping = 1;
    header.mapping = (Pprof__Mapping *[]){&mapping};
    pprof__profile__pack_to_buffer(&header, &writer->buffer);
}

/* pprof shortens a name that equals its system name, and would join overloads: so there is none. */
static void write_centre(struct writer *writer, uint32_t index)
{
    const struct pp_centre *centre = &writer->profile->centres[index];
    Pprof__Function function = PPROF__FUNCTION__INIT;
    Pprof__Line line = PPROF__LINE__INIT;
    Pprof__Location location = PPROF__LOCATION__INIT;
    function.id = line.function_id = location.id = index + 1;
    function.name = string(writer, centre->title);
    function.filename = string(writer, centre->file);
    function.start_line = line.line = centre->line;
    location.mapping_id = MAPPING_ID;
    location.n_line = 1;
    location.line = (Pprof__Line *[]){&line};

    Pprof__Profile piece = PPROF__PROFILE__INIT;
    piece.n_function = piece.n_location = 1;
    piece.function = (Pprof__Function *[]){&function};
    piece.location = (Pprof__Location *[]){&location};
    pprof__profile__pack_to_buffer(&piece, &writer->buffer);
}

static void write_sample(const struct pp_call_stack *stack, void *data)
{
    struct writer *writer = data;
    int64_t values[PP_WEIGHTS];
    g_autofree uint64_t *locations = g_new(uint64_t, stack->length);
    Pprof__Sample sample = PPROF__SAMPLE__INIT;
    sample.value = values;
    sample.location_id = locations;
    for (enum pp_metric weight = 0; weight < PP_WEIGHTS; weight++)
        if (pp_measured(writer->profile, weight))
            values[sample.n_value++] = (int64_t)MIN(pp_read(&stack->figures, weight, PP_SELF), INT64_MAX);
    for (uint32_t i = stack->length; i-- > 0;)
        locations[sample.n_location_id++] = stack->centres[i] + 1;

    Pprof__Profile piece = PPROF__PROFILE__INIT;
    piece.n_sample = 1;
    piece.sample = (Pprof__Sample *[]){&sample};
    pprof__profile__pack_to_buffer(&piece, &writer->buffer);
}

bool pp_write_pprof(const struct pp_report *report, FILE *out, GError **error)
{
    const struct pp_profile *profile = report->profile;
    enum pp_metric chosen;
    if (!pp_chosen_weight(report, &chosen, error))
        return false;

    g_autoptr(GHashTable) strings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct writer writer = {{append}, gzdopen(dup(fileno(out)), "wb"), profile, strings};
    if (writer.file) {
        write_header(&writer, chosen);
        for (uint32_t i = 0; i < profile->n_centres; i++)
            write_centre(&writer, i);
        pp_each_stack(profile, write_sample, &writer);
    }
    return gzclose(writer.file) == Z_OK ||
           pp_fail(error, "cannot write %s: %s", pp_cli_text(report->options, "pprof"), g_strerror(errno));
}
