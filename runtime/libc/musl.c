/* SPDX-License-Identifier: MIT */
#include "runtime/libc/libc.h"

#include <locale.h>

bool pp_is_libc(const struct pp_object *object)
{
    struct pp_object libc;

    /* A function's address may be that of a stub in the program, but this constant is libc's own. */
    return pp_object_at(localeconv(), &libc) && libc.id == object->id;
}

/* Destructors run after all exit handlers, and those of a library after those of its users. */
void pp_at_exit(void (*handler)(int status, void *unused))
{
    handler(PP_UNKNOWN_STATUS, NULL);
}

/* The standard streams have static buffers. */
void *pp_stream_buffer(const FILE *stream)
{
    (void)stream;
    return NULL;
}
