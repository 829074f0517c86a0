/* SPDX-License-Identifier: MIT */
#include "runtime/libc/libc.h"

#include <gnu/libc-version.h>
#include <stdlib.h>

bool pp_is_libc(const struct pp_object *object)
{
    struct pp_object libc;

    /* A function's address may be that of a stub in the program, but this string is libc's own. */
    return pp_object_at(gnu_get_libc_version(), &libc) && libc.id == object->id;
}

/* A handler registered during exit runs after the one in progress, which is the one that runs all
 * destructors. So it comes last however the runtime was linked or loaded. */
void pp_at_exit(void (*handler)(int status, void *unused))
{
    on_exit(handler, NULL);
}

void *pp_stream_buffer(const FILE *stream)
{
    return stream ? stream->_IO_buf_base : NULL;
}
