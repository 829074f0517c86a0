/* Figures for people to read, to three digits. The results need no freeing. */
#ifndef PP_FORMAT_H
#define PP_FORMAT_H

#include <glib.h>
#include <stdint.h>

struct pp_formatted {
    char text[40];
};

struct pp_formatted pp_format(const char *format, ...) G_GNUC_PRINTF(1, 2);
struct pp_formatted pp_format_count(uint64_t count);

/* Such as "1.25 ms", "48.0 KiB" and "12.5%". Nothing is "0", with no suffix. */
struct pp_formatted pp_format_duration(double nanoseconds);
struct pp_formatted pp_format_bytes(uint64_t bytes);
struct pp_formatted pp_format_share(uint64_t value, uint64_t whole);

/* Such as "+12.5%", "-3.0%", "0" or "new". */
struct pp_formatted pp_format_growth(uint64_t before, uint64_t after);

/* Such as "2024-05-01 09:30:00 UTC". */
struct pp_formatted pp_format_date(int64_t seconds);

#endif
