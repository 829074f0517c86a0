/* libxml2's writer, for users' text. Whoever owns the stream checks it for errors. */
#ifndef PP_UTIL_XML_H
#define PP_UTIL_XML_H

#include <libxml/xmlwriter.h>
#include <stdint.h>
#include <stdio.h>

xmlTextWriter *pp_xml_begin(FILE *out);

/* Closes the open elements, and frees the writer. */
void pp_xml_finish(xmlTextWriter *writer);

void pp_xml_open(xmlTextWriter *writer, const char *element);
void pp_xml_close(xmlTextWriter *writer);

/* One element, which `write` makes from `item`, as text to stand inside `depth` others. Any thread may call
 * it, once a document has begun. */
char *pp_xml_piece(unsigned depth, void (*write)(xmlTextWriter *writer, const void *item), const void *item);

/* Adds a piece, and frees it. An element that holds pieces holds nothing else, and ends with
 * pp_xml_close_pieces(). */
void pp_xml_add_piece(xmlTextWriter *writer, char *piece);
void pp_xml_close_pieces(xmlTextWriter *writer, unsigned depth);

/* Attributes of the open element. Texts may be any bytes. */
void pp_xml_text(xmlTextWriter *writer, const char *name, const char *text);
void pp_xml_count(xmlTextWriter *writer, const char *name, uint64_t count);
void pp_xml_decimal(xmlTextWriter *writer, const char *name, double number, int places);

/* An element that holds only text. */
void pp_xml_element(xmlTextWriter *writer, const char *element, const char *text);

#endif
