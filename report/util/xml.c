#include "report/util/xml.h"

#include "report/util/text.h"

#include <glib.h>
#include <inttypes.h>
#include <libxml/parser.h>
#include <string.h>

/* It hides failures, which libxml2 would announce on standard error by itself. */
static int write_bytes(void *out, const char *bytes, int size)
{
    fwrite(bytes, 1, size, out);
    return size;
}

static int append_bytes(void *text, const char *bytes, int size)
{
    g_string_append_len(text, bytes, size);
    return size;
}

static xmlTextWriter *begin(xmlOutputWriteCallback write, void *target)
{
    xmlTextWriter *writer = xmlNewTextWriter(xmlOutputBufferCreateIO(write, NULL, target, NULL));
    xmlTextWriterSetIndent(writer, 1);
    xmlTextWriterStartDocument(writer, NULL, "UTF-8", NULL);
    return writer;
}

xmlTextWriter *pp_xml_begin(FILE *out)
{
    xmlInitParser(); /* libxml2 needs this before a second thread uses it */
    return begin(write_bytes, out);
}

void pp_xml_finish(xmlTextWriter *writer)
{
    xmlTextWriterEndDocument(writer);
    xmlFreeTextWriter(writer);
}

void pp_xml_open(xmlTextWriter *writer, const char *element)
{
    xmlTextWriterStartElement(writer, BAD_CAST element);
}

void pp_xml_close(xmlTextWriter *writer)
{
    xmlTextWriterEndElement(writer);
}

/* The writer takes its encoding and indentation from what surrounds an element. So a piece is cut from a
 * document of its own, where the declaration and each outer tag take one line. */
char *pp_xml_piece(unsigned depth, void (*write)(xmlTextWriter *writer, const void *item), const void *item)
{
    GString *text = g_string_new(NULL);
    xmlTextWriter *writer = begin(append_bytes, text);

    for (unsigned i = 0; i < depth; i++)
        pp_xml_open(writer, "outer");
    write(writer, item);
    xmlTextWriterFlush(writer);
    const size_t last_newline = text->len - 1;
    pp_xml_finish(writer);

    const char *start = strchr(text->str, '\n');
    for (unsigned i = 0; i < depth; i++)
        start = strchr(start + 1, '\n');
    g_string_truncate(text, last_newline);
    g_string_erase(text, 0, start - text->str);
    return g_string_free(text, FALSE);
}

void pp_xml_add_piece(xmlTextWriter *writer, char *piece)
{
    xmlTextWriterWriteRaw(writer, BAD_CAST piece);
    g_free(piece);
}

void pp_xml_close_pieces(xmlTextWriter *writer, unsigned depth)
{
    xmlTextWriterWriteFormatRaw(writer, "\n%*s", (int)depth - 1, "");
    pp_xml_close(writer);
}

void pp_xml_text(xmlTextWriter *writer, const char *name, const char *text)
{
    g_autofree char *safe = pp_text_printable(text);
    xmlTextWriterWriteAttribute(writer, BAD_CAST name, BAD_CAST safe);
}

void pp_xml_count(xmlTextWriter *writer, const char *name, uint64_t count)
{
    char text[24];
    snprintf(text, sizeof text, "%" PRIu64, count);
    xmlTextWriterWriteAttribute(writer, BAD_CAST name, BAD_CAST text);
}

void pp_xml_decimal(xmlTextWriter *writer, const char *name, double number, int places)
{
    char text[48];
    snprintf(text, sizeof text, "%.*f", places, number);
    xmlTextWriterWriteAttribute(writer, BAD_CAST name, BAD_CAST text);
}

void pp_xml_element(xmlTextWriter *writer, const char *element, const char *text)
{
    g_autofree char *safe = pp_text_printable(text);
    xmlTextWriterWriteElement(writer, BAD_CAST element, BAD_CAST safe);
}
