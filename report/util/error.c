#include "report/util/error.h"

#include "report/util/terminal.h"
#include "report/util/text.h"

GQuark pp_error_quark(void)
{
    return g_quark_from_static_string("profreport-error");
}

bool pp_fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(PP_ERROR, 0, format, arguments));
    va_end(arguments);
    return false;
}

G_GNUC_PRINTF(2, 0) static void print_line(const char *prefix, const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *safe = pp_text_printable(message);

    pp_progress_end();
    fprintf(stderr, "profreport: %s%s\n", prefix, safe);
}

void pp_warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("warning: ", format, arguments);
    va_end(arguments);
}

void pp_say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("", format, arguments);
    va_end(arguments);
}
