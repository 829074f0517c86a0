/* Cobertura XML. It says how many of a line's outcomes were taken, but neither which nor how often. */
#include "report/data/imported.h"
#include "report/util/error.h"

#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <string.h>

/* A few bytes of text stand for any number of outcomes, and each takes memory. */
enum { SPARE_OUTCOMES = 100000 };

struct reader {
    struct pp_import *import;
    xmlParserCtxt *parser;
    GError *error;
    size_t fault_line;
    size_t outcomes_left;
    GString *source; /* the text of an open <source>, or NULL */
    bool in_class;
    char *method; /* the name of an open <method>, or NULL */
    uint32_t first, last;
    uint64_t calls;
};

/* SAX2 gives five pointers for each. */
struct attributes {
    const xmlChar **cells;
    int count;
};

/* "" if there is none. Without entities, the parser leaves each & as a reference. */
static char *attribute(struct attributes attributes, const char *name)
{
    GString *value = g_string_new(NULL);
    for (const xmlChar **cell = attributes.cells; cell < attributes.cells + 5 * (size_t)attributes.count;
         cell += 5)
        if (strcmp((const char *)cell[0], name) == 0)
            g_string_append_len(value, (const char *)cell[3], cell[4] - cell[3]);
    g_string_replace(value, "&#38;", "&", 0);
    return g_string_free(value, FALSE);
}

/* Such as "50% (1/2)". */
static bool read_branches(struct reader *reader, uint32_t line, const char *text)
{
    g_auto(GStrv) parts = g_strsplit_set(text, "(/)", 4);
    guint64 taken;
    guint64 total;
    if (g_strv_length(parts) != 4 || !g_ascii_string_to_unsigned(parts[2], 10, 0, UINT32_MAX, &total, NULL) ||
        !g_ascii_string_to_unsigned(parts[1], 10, 0, total, &taken, NULL))
        return pp_fail(&reader->error, "condition-coverage is '%.40s', and should be like '50%% (1/2)'",
                       text);
    if (total > reader->outcomes_left)
        return pp_fail(&reader->error, "it claims far more branches than it has lines");
    reader->outcomes_left -= total;
    for (guint64 i = 0; i < total; i++)
        pp_import_branch(reader->import, line, "a branch", i < taken);
    return true;
}

/* A method's lines are listed again in its class. Its count is that of the first. */
static bool read_line(struct reader *reader, struct attributes attributes)
{
    g_autofree char *number = attribute(attributes, "number");
    g_autofree char *hits = attribute(attributes, "hits");
    g_autofree char *branches = attribute(attributes, "condition-coverage");
    uint32_t line;
    uint64_t count;
    if (!pp_read_line_number(number, &line, &reader->error) || !pp_read_count(hits, &count, &reader->error))
        return false;
    if (!line)
        return true;
    if (!reader->method) {
        pp_import_line(reader->import, line, count);
        return !*branches || read_branches(reader, line, branches);
    }
    if (!reader->first || line < reader->first) {
        reader->first = line;
        reader->calls = count;
    }
    reader->last = MAX(reader->last, line);
    return true;
}

static bool begin_class(struct reader *reader, struct attributes attributes)
{
    g_autofree char *path = attribute(attributes, "filename");
    if (!*path)
        return pp_fail(&reader->error, "a class has no filename, so this is no Cobertura file");
    pp_import_record(reader->import, path);
    return reader->in_class = true;
}

static void open_element(void *data, const xmlChar *element, const xmlChar *prefix G_GNUC_UNUSED,
                         const xmlChar *uri G_GNUC_UNUSED, int n_namespaces G_GNUC_UNUSED,
                         const xmlChar **namespaces G_GNUC_UNUSED, int count, int defaulted G_GNUC_UNUSED,
                         const xmlChar **cells)
{
    struct reader *reader = data;
    const struct attributes attributes = {cells, count};
    const char *name = (const char *)element;
    bool ok = true;

    if (reader->error)
        return;
    if (strcmp(name, "source") == 0 && !reader->source) {
        reader->source = g_string_new(NULL);
    } else if (strcmp(name, "class") == 0) {
        ok = begin_class(reader, attributes);
    } else if (strcmp(name, "method") == 0 && reader->in_class && !reader->method) {
        reader->method = attribute(attributes, "name");
        reader->first = reader->last = 0;
    } else if (strcmp(name, "line") == 0 && reader->in_class) {
        ok = read_line(reader, attributes);
    }
    if (!ok)
        reader->fault_line = xmlSAX2GetLineNumber(reader->parser);
}

static void close_element(void *data, const xmlChar *element, const xmlChar *prefix G_GNUC_UNUSED,
                          const xmlChar *uri G_GNUC_UNUSED)
{
    struct reader *reader = data;
    const char *name = (const char *)element;

    if (strcmp(name, "source") == 0 && reader->source) {
        g_autofree char *folder = g_string_free(g_steal_pointer(&reader->source), FALSE);
        pp_import_base(reader->import, g_strstrip(folder));
    } else if (strcmp(name, "class") == 0) {
        reader->in_class = false;
    } else if (strcmp(name, "method") == 0 && reader->method) {
        g_autofree char *method = g_steal_pointer(&reader->method);
        if (reader->first)
            pp_import_function(reader->import, method, reader->first, reader->last, reader->calls);
    }
}

static void read_characters(void *data, const xmlChar *text, int length)
{
    struct reader *reader = data;
    if (reader->source)
        g_string_append_len(reader->source, (const char *)text, length);
}

static void note_fault(void *data, const xmlError *fault)
{
    struct reader *reader = data;
    if (reader->error || fault->level == XML_ERR_WARNING)
        return;
    g_autofree char *message = g_strdup(fault->message ? fault->message : "");
    pp_fail(&reader->error, "the XML is damaged (%s)", g_strstrip(g_strdelimit(message, "\n", ' ')));
    reader->fault_line = fault->line;
}

/* With no handlers for them, neither a DTD nor an entity is ever fetched. */
bool pp_read_cobertura(struct pp_import *import, char *text, size_t size, size_t *line, GError **error)
{
    enum { CHUNK = 1 << 16 };
    static GMutex first_use;
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                             .startElementNs = open_element,
                             .endElementNs = close_element,
                             .characters = read_characters,
                             .serror = (xmlStructuredErrorFunc)note_fault};
    struct reader reader = {.import = import, .outcomes_left = size + SPARE_OUTCOMES};

    g_mutex_lock(&first_use);
    xmlInitParser();
    g_mutex_unlock(&first_use);
    reader.parser = xmlCreatePushParserCtxt(&handler, &reader, NULL, 0, NULL);
    xmlCtxtUseOptions(reader.parser, XML_PARSE_NONET);
    for (size_t at = 0; at < size && !reader.error; at += CHUNK)
        xmlParseChunk(reader.parser, text + at, (int)MIN(CHUNK, size - at), size - at <= CHUNK);
    if (!reader.error && !reader.parser->wellFormed)
        pp_fail(&reader.error, "the XML is damaged");
    xmlFreeDoc(reader.parser->myDoc);
    xmlFreeParserCtxt(reader.parser);
    if (reader.source)
        g_string_free(reader.source, TRUE);
    g_free(reader.method);

    *line = reader.fault_line;
    if (reader.error)
        g_propagate_error(error, reader.error);
    return !reader.error;
}
