#ifndef PPT_FORMAT_H
#define PPT_FORMAT_H

#include <glib.h>
#include <stdarg.h>

/* In a function that takes (format, ...): the formatted text. */
#define PPT_FORMATTED(format)                                                                                \
    __extension__({                                                                                          \
        va_list arguments;                                                                                   \
        va_start(arguments, format);                                                                         \
        char *formatted = g_strdup_vprintf(format, arguments);                                               \
        va_end(arguments);                                                                                   \
        formatted;                                                                                           \
    })

#endif
