#include "report/data/errors.h"

#include <inttypes.h>

G_DEFINE_QUARK(pp_data_error, pp_data_error)

bool pp_data_foreign(GError **error, const char *expected)
{
    g_set_error(error, PP_DATA_ERROR, PP_DATA_ERROR_FOREIGN, "not a profplug %s", expected);
    return false;
}

bool pp_data_newer(GError **error, unsigned version, unsigned known)
{
    g_set_error(error, PP_DATA_ERROR, PP_DATA_ERROR_NEWER,
                "written by a newer profplug, in format %u; this one reads up to %u", version, known);
    return false;
}

bool pp_data_damaged(GError **error, const char *fault)
{
    g_set_error(error, PP_DATA_ERROR, PP_DATA_ERROR_DAMAGED, "damaged: %s", fault);
    return false;
}

bool pp_data_too_large(GError **error, const char *what, uint64_t limit)
{
    g_set_error(error, PP_DATA_ERROR, PP_DATA_ERROR_LIMIT, "past the limit of %" PRIu64 " %s", limit, what);
    return false;
}
