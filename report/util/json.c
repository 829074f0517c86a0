#include "report/util/json.h"

#include "report/util/text.h"

#include <glib.h>
#include <math.h>

json_t *pp_json_text(const char *text)
{
    g_autofree char *valid = pp_text_utf8(text);
    return json_string_nocheck(valid);
}

json_t *pp_json_count(uint64_t count)
{
    return json_integer((json_int_t)MIN(count, INT64_MAX));
}

json_t *pp_json_real(double number)
{
    return isfinite(number) ? json_real(number) : json_null();
}

/* Whoever owns the stream checks it for errors. */
static void write_and_release(json_t *value, FILE *out, size_t flags)
{
    json_dumpf(value, out, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15) | flags);
    json_decref(value);
}

void pp_json_write(json_t *value, FILE *out)
{
    write_and_release(value, out, 0);
}

void pp_json_write_members(json_t *container, FILE *out)
{
    write_and_release(container, out, JSON_EMBED);
}
