/* Logs that hold the output of profplug_dump() among other text. See Note [Dumps]. */
#ifndef PP_LOG_H
#define PP_LOG_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

struct pp_dumped_unit {
    uint64_t id;
    size_t first, count; /* of its values */
};

/* The last that the log has of one run. */
struct pp_dump {
    size_t line; /* where it begins */
    uint64_t number;
    GArray *units;  /* of struct pp_dumped_unit */
    GArray *values; /* of uint64_t */
};

/* Returns a struct pp_dump for each run, in their order. A dump that is cut or garbled is left out, and adds
 * a GError to `faults`. NULs and line ends count for nothing, also inside a sentence. */
GPtrArray *pp_log_read(const char *text, size_t size, GPtrArray *faults);

#endif
