#include "report/util/format.h"

#include <glib.h>
#include <inttypes.h>
#include <time.h>

struct pp_formatted pp_format(const char *format, ...)
{
    struct pp_formatted result;
    va_list arguments;

    va_start(arguments, format);
    g_vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

struct pp_formatted pp_format_count(uint64_t count)
{
    return pp_format("%" PRIu64, count);
}

static struct pp_formatted scaled(double value, double step, const char *const *suffixes)
{
    struct pp_formatted result = {"0"};
    if (value == 0)
        return result;
    size_t power = 0;
    for (; value >= step && suffixes[power + 1]; power++)
        value /= step;
    int decimals = power == 0 ? 0 : (value < 100) + (value < 10);
    g_snprintf(result.text, sizeof result.text, "%.*f %s", decimals, value, suffixes[power]);
    return result;
}

struct pp_formatted pp_format_duration(double nanoseconds)
{
    static const char *const suffixes[] = {"ns", "µs", "ms", "s", NULL};
    return scaled(nanoseconds, 1000, suffixes);
}

struct pp_formatted pp_format_bytes(uint64_t bytes)
{
    static const char *const suffixes[] = {"B", "KiB", "MiB", "GiB", "TiB", NULL};
    return scaled((double)bytes, 1024, suffixes);
}

struct pp_formatted pp_format_share(uint64_t value, uint64_t whole)
{
    struct pp_formatted result = {"0"};
    if (value > 0 && whole > 0)
        g_snprintf(result.text, sizeof result.text, "%.1f%%", 100 * (double)value / (double)whole);
    return result;
}

struct pp_formatted pp_format_date(int64_t seconds)
{
    struct pp_formatted result = {"unknown"};
    time_t time = seconds;
    struct tm date;
    if (gmtime_r(&time, &date))
        (void)strftime(result.text, sizeof result.text, "%Y-%m-%d %H:%M:%S UTC", &date);
    return result;
}

struct pp_formatted pp_format_growth(uint64_t before, uint64_t after)
{
    if (before == after)
        return pp_format("0");
    return before ? pp_format("%+.1f%%", 100 * ((double)after - (double)before) / (double)before)
                  : pp_format("new");
}
