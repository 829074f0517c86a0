/* Live and totals files of a processor with the other byte order. */
#ifndef PP_BYTE_ORDER_H
#define PP_BYTE_ORDER_H

#include "core/format/data_format.h"

#include <stdbool.h>

/* Turns the header round if it is such a file's, and says whether it was. */
bool pp_turn_header(struct pp_data_header *header);

/* pp_checksum() of rows that are not yet turned, as their writer worked it out. */
uint64_t pp_foreign_checksum(const void *rows, size_t size);

/* It stops at a row whose size makes no sense. */
void pp_turn_rows(void *rows, size_t size);

#endif
