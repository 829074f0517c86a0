/* The PROFPLUG_ variables. SPDX-License-Identifier: MIT */
#ifndef PP_SETTINGS_H
#define PP_SETTINGS_H

#include "core/format/data_format.h"
#include "runtime/base/system.h"

struct pp_settings {
    enum pp_clock clock;
    uint64_t tick_ns;
    bool tick_is_default;
    uint64_t census_ns; /* 0 if the runtime chooses */
    size_t context_bytes;
    size_t trace_bytes;
    const char *size; /* of the problem: a positive number as the user wrote it, or NULL */
    uint32_t rank;
    bool heap;
    bool trace;
    bool threads;
    bool summary;
};

/* The defaults, until the first module registers. */
extern PP_HIDDEN struct pp_settings pp_settings;

/* A bad value costs one line on standard error, and leaves the default. */
void pp_read_settings(void);

/* NULL if it is unset or empty, or if the program is set-uid. */
const char *pp_variable(const char *name);

#endif
