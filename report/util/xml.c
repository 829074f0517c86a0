#include "report/util/xml.h"

#include "report/util/text.h"

#include <glib.h>
#include <inttypes.h>

/* It hides failures, which libxml2 would announce on standard error by itself. */
static int write_bytes(void *out, const char *bytes, int size)
{
    fwrite(bytes, 1, size, out);
    return size;
}

xmlTextWriter *pp_xml_begin(FILE *out)
{
    xmlTextWriter *writer = xmlNewTextWriter(xmlOutputBufferCreateIO(write_bytes, NULL, out, NULL));
    xmlTextWriterSetIndent(writer, 1);
    xmlTextWriterStartDocument(writer, NULL, "UTF-8", NULL);
    return writer;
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
