#include "report/util/terminal.h"

#include <glib.h>
#include <stdbool.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { USUAL_WIDTH = 80, FIRST_PROGRESS_US = 500000, NEXT_PROGRESS_US = 100000 };

static GMutex progress_lock;
static gint64 progress_due;
static bool progress_shown;

static bool takes_escapes(FILE *out)
{
    return isatty(fileno(out)) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

size_t pp_terminal_width(FILE *out)
{
    struct winsize size;
    if (ioctl(fileno(out), TIOCGWINSZ, &size) != 0)
        return PP_UNLIMITED_WIDTH;

    const char *columns = g_getenv("COLUMNS");
    guint64 width;
    if (columns && g_ascii_string_to_unsigned(columns, 10, 1, PP_UNLIMITED_WIDTH, &width, NULL))
        return width;
    return size.ws_col ? size.ws_col : USUAL_WIDTH;
}

const char *pp_style(FILE *out, enum pp_style style)
{
    static const char *const escapes[] = {
        [PP_PLAIN] = "\033[0m", [PP_BOLD] = "\033[1m",   [PP_DIM] = "\033[2m",
        [PP_RED] = "\033[31m",  [PP_GREEN] = "\033[32m", [PP_YELLOW] = "\033[33m",
    };
    const char *no_color = g_getenv("NO_COLOR");
    return (no_color && *no_color) || !takes_escapes(out) ? "" : escapes[style];
}

void pp_progress(const char *task, size_t done, size_t total)
{
    gint64 now = g_get_monotonic_time();

    g_mutex_lock(&progress_lock);
    if (!progress_due)
        progress_due = now + FIRST_PROGRESS_US;
    if (now >= progress_due) {
        progress_due = now + NEXT_PROGRESS_US;
        progress_shown = takes_escapes(stderr);
        if (progress_shown)
            fprintf(stderr, "\r%s %zu/%zu\033[K", task, done, total);
    }
    g_mutex_unlock(&progress_lock);
}

void pp_progress_end(void)
{
    g_mutex_lock(&progress_lock);
    if (progress_shown)
        fputs("\r\033[K", stderr);
    progress_shown = false;
    g_mutex_unlock(&progress_lock);
}
