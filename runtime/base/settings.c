/* SPDX-License-Identifier: MIT */
#include "runtime/base/settings.h"

#include <sys/auxv.h>
#include <unistd.h>

#include "runtime/base/text.h"

enum { DEFAULT_TICK_US = 1000, DEFAULT_TRACE_MB = 16 };
enum { DEFAULT_CONTEXT_MB = sizeof(void *) == 8 ? 256 : 64, MOST_MB = sizeof(void *) == 8 ? 1536 : 64 };
enum { HOUR_MS = 3600 * 1000, MINUTE_US = 60 * 1000 * 1000, MOST_RANKS = (1 << 22) - 1 };

struct pp_settings pp_settings = {.context_bytes = DEFAULT_CONTEXT_MB * PP_MIB, .rank = PP_NO_RANK};

const char *pp_variable(const char *name)
{
    for (char **entry = getauxval(AT_SECURE) ? NULL : environ; entry && *entry; entry++) {
        const char *rest = pp_after(*entry, name);
        if (rest && *rest == '=')
            return rest[1] ? rest + 1 : NULL;
    }
    return NULL;
}

static bool is_number(const char *text, uint64_t most, uint64_t *value)
{
    return pp_scan_number(&text, 10, value) && !*text && *value <= most;
}

static uint64_t number(const char *name, uint64_t usual, uint64_t most)
{
    const char *text = pp_variable(name);
    uint64_t value = usual;

    if (!text || is_number(text, most, &value))
        return value;
    pp_say("%s=%s is ignored: give a whole number from 0 to %u", name, text, most);
    return usual;
}

static enum pp_clock named_clock(void)
{
    const char *name = pp_variable("PROFPLUG_CLOCK");
    char known[256] = "";

    if (!name)
        return PP_CLOCK_CPU;
    for (enum pp_clock clock = PP_CLOCK_CPU; clock < PP_CLOCK_COUNT; clock++) {
        size_t length = strlen(known);

        if (pp_equal(name, pp_clock_name(clock)))
            return clock;
        pp_format(known + length, sizeof known - length, " %s", pp_clock_name(clock));
    }
    pp_say("PROFPLUG_CLOCK=%s is unknown, so CPU time is sampled; the clocks are:%s", name, known);
    return PP_CLOCK_CPU;
}

/* Such as 400, 0.5 or 1e6. */
static bool is_size(const char *text)
{
    enum { LONGEST = 30, MOST_EXPONENT = 30 };
    const char *at = text;
    uint64_t exponent = 0;
    bool positive = false;

    for (bool point = false; (*at >= '0' && *at <= '9') || (*at == '.' && !point); at++) {
        point |= *at == '.';
        positive |= *at > '0';
    }
    if (!positive || strlen(text) > LONGEST)
        return false;
    if (*at != 'e' && *at != 'E')
        return !*at;
    return is_number(at + 1 + (at[1] == '+' || at[1] == '-'), MOST_EXPONENT, &exponent);
}

static const char *problem_size(void)
{
    const char *text = pp_variable("PROFPLUG_SIZE");

    if (!text || is_size(text))
        return text;
    pp_say("PROFPLUG_SIZE=%s is ignored: give a positive number", text);
    return NULL;
}

static uint32_t mpi_rank(void)
{
    static const char names[][24] = {"OMPI_COMM_WORLD_RANK", "PMIX_RANK",   "PMI_RANK",
                                     "MV2_COMM_WORLD_RANK",  "PALS_RANKID", "SLURM_PROCID"};

    for (size_t i = 0; i < PP_LENGTH(names); i++) {
        const char *text = pp_variable(names[i]);
        uint64_t rank = 0;

        if (text && is_number(text, MOST_RANKS - 1, &rank))
            return rank;
    }
    return PP_NO_RANK;
}

void pp_read_settings(void)
{
    struct pp_settings *settings = &pp_settings;

    settings->tick_ns = number("PROFPLUG_TICK_US", DEFAULT_TICK_US, MINUTE_US) * PP_NS_PER_US;
    settings->tick_is_default = !pp_variable("PROFPLUG_TICK_US");
    settings->clock = settings->tick_ns ? named_clock() : PP_CLOCK_NONE;
    settings->census_ns = number("PROFPLUG_HEAP_MS", 0, HOUR_MS) * PP_NS_PER_MS;
    settings->context_bytes = number("PROFPLUG_CONTEXT_MB", DEFAULT_CONTEXT_MB, MOST_MB) * PP_MIB;
    settings->trace_bytes = number("PROFPLUG_TRACE_MB", DEFAULT_TRACE_MB, MOST_MB) * PP_MIB;
    settings->size = problem_size();
    settings->rank = mpi_rank();
    settings->heap = number("PROFPLUG_HEAP", 0, 1);
    settings->trace = number("PROFPLUG_TRACE", 0, 1);
    settings->threads = number("PROFPLUG_THREADS", 0, 1);
    settings->summary = number("PROFPLUG_SUMMARY", 0, 1);
}
