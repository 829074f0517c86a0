/* Coverage that another tool measured.
 *
 * Note [Imported coverage]
 *
 * Each record of an LCOV or Cobertura file becomes a unit, so that it is added up, merged and compared like
 * any other. Its description lists one file, whose text is unknown. Function 0 is an initialiser, which holds
 * a statement for each line and a case, with only a label, for each branch outcome. The other functions are
 * the tool's. Every site has a tally of its own, and there are no counters.
 */
#ifndef PP_IMPORTED_H
#define PP_IMPORTED_H

#include "report/data/units.h"

/* Whether a file starts as one of the two formats does. */
bool pp_is_import(const char *path);

/* Adds all of a file, or on failure nothing. Errors name the file, and the line if there is one. */
bool pp_import_file(const char *path, struct pp_units *units, GError **error);

/* ---- For the readers. Texts are copied. ---- */

struct pp_import;

/* A folder at which relative paths may start. */
void pp_import_base(struct pp_import *import, const char *folder);

/* Starts the record of a source file, which the next three add to. */
void pp_import_record(struct pp_import *import, const char *path);
void pp_import_line(struct pp_import *import, uint32_t line, uint64_t count);
void pp_import_branch(struct pp_import *import, uint32_t line, const char *label, uint64_t count);
/* `end_line` is 0 if it is not known. */
void pp_import_function(struct pp_import *import, const char *name, uint32_t line, uint32_t end_line,
                        uint64_t count);

bool pp_read_line_number(const char *text, uint32_t *line, GError **error);
bool pp_read_count(const char *text, uint64_t *count, GError **error);

/* A NUL follows the text, which they may change. On failure `line` says where the fault is. */
typedef bool pp_import_reader(struct pp_import *import, char *text, size_t size, size_t *line,
                              GError **error);
pp_import_reader pp_read_lcov, pp_read_cobertura;

#endif
