/* The instrumented programs and libraries of this process. SPDX-License-Identifier: MIT */
#ifndef PP_MODULES_H
#define PP_MODULES_H

#include <stdbool.h>

#include "core/format/abi.h"
#include "core/format/description_format.h"

struct pp_module_facts {
    uint64_t units; /* the name of its units file; 0 if it has no description */
    uint32_t flags;
    uint32_t most_counters; /* of any one unit */
    const char *data_dir;   /* or NULL */
};

struct pp_module_facts pp_survey_module(const struct pp_module *module);

/* With the lock held: stores its descriptions. */
void pp_add_module(const struct pp_module *module, uint64_t units);

/* The rest take no lock, and are safe in a signal handler. They see only modules that are still loaded. */

bool pp_is_instrumented(const void *object_id);

/* A centre's entry, or NULL, and the description that it stands in. */
const struct pp_centre_entry *pp_find_centre(uint64_t id, const struct pp_description_header **unit);

#endif
