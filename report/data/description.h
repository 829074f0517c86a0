/* A validated description of one compiled file.
 *
 * Every index and string offset in it is in range, but where core/format/description_format.h allows PP_NONE.
 * Strings are NUL-terminated bytes, and need not be UTF-8. It never changes, so threads may share it.
 */
#ifndef PP_DESCRIPTION_H
#define PP_DESCRIPTION_H

#include "core/format/description_format.h"

#include <glib.h>

/* Lower ids are not in any description: they stand for MAIN and for what the runtime could not record. */
#define PP_FIRST_CENTRE_ID 256

struct pp_description {
    struct pp_description_header header;
    GBytes *bytes; /* as stored */
    const char *strings;
    const struct pp_file_entry *files;
    const struct pp_centre_entry *centres;
    const struct pp_type_entry *types;
    const struct pp_function_entry *functions;
    const struct pp_statement_entry *statements;
    const struct pp_condition_entry *conditions;
    const struct pp_case_entry *cases;
    const struct pp_term_entry *terms;
    const struct pp_unknown_entry *unknowns;
    const struct pp_call_entry *calls;
    uint32_t string_bytes, n_files, n_centres, n_types, n_functions, n_statements, n_conditions, n_cases,
        n_terms, n_unknowns, n_calls;
    GPtrArray *copies; /* private: sections whose stored entries have another size than ours */
};

/* Copies and validates the description at the start of `bytes`; header.size says where it ended. */
struct pp_description *pp_description_read(const void *bytes, size_t size, GError **error);
void pp_description_free(struct pp_description *description);

static inline const char *pp_description_string(const struct pp_description *description, uint32_t offset)
{
    return description->strings + offset;
}

#endif
