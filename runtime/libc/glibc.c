/* SPDX-License-Identifier: MIT */
#include "runtime/libc/libc.h"

#include <dlfcn.h>
#include <errno.h>
#include <gnu/libc-version.h>
#include <link.h>
#include <pthread.h>
#include <stdlib.h>
#include <threads.h>

int __clone(int (*function)(void *), void *stack, int flags, void *argument, ...);
void __libc_freeres(void) __attribute__((weak));
void free_libstdcxx_memory(void) __asm__("_ZN9__gnu_cxx9__freeresEv") __attribute__((weak));

/* Only libc.a has this name. A weak reference takes nothing out of an archive, but thrd_create needs it too.
 */
extern __typeof__(pthread_create) __pthread_create __attribute__((weak));
static __typeof__(thrd_create) *const brings_pthread_create __attribute__((used)) = thrd_create;

bool pp_object_at(const void *address, struct pp_object *object)
{
    struct dl_find_object found;

    if (_dl_find_object((void *)address, &found) != 0)
        return false;

    const struct link_map *map = found.dlfo_link_map;
    *object = (struct pp_object){map,       map->l_name,          map->l_addr,
                                 map->l_ld, found.dlfo_map_start, found.dlfo_map_end};
    return true;
}

bool pp_in_one_object(const void *a, const void *b)
{
    struct pp_object first, second;

    return pp_object_at(a, &first) && pp_object_at(b, &second) && first.id == second.id;
}

bool pp_is_libc(const struct pp_object *object)
{
    struct pp_object libc;

    /* A function's address may be that of a stub in the program, but this string is libc's own. */
    return pp_object_at(gnu_get_libc_version(), &libc) && libc.id == object->id;
}

bool pp_in_libstdcxx(const void *address)
{
    return free_libstdcxx_memory && pp_in_one_object(address, (void *)free_libstdcxx_memory);
}

static const struct link_map *first_map(void)
{
    struct pp_object own;
    const struct link_map *map = pp_object_at((void *)first_map, &own) ? own.id : NULL;

    while (map && map->l_prev)
        map = map->l_prev;
    return map;
}

/* An object that another thread is still loading is not found by address. */
bool pp_next_object(struct pp_object *object)
{
    const struct link_map *last = object->id;

    for (const struct link_map *map = last ? last->l_next : first_map(); map; map = map->l_next)
        if (pp_object_at(map->l_ld, object))
            return true;
    return false;
}

const char *pp_invocation_name(void)
{
    return program_invocation_name;
}

void pp_at_exit(void (*handler)(int status, void *unused))
{
    on_exit(handler, NULL);
}

int pp_bare_clone(int (*function)(void *), void *stack, int flags)
{
    return __clone(function, stack, flags, NULL);
}

void *pp_static_pthread_create(void)
{
    return (void *)__pthread_create;
}

void pp_free_libc_memory(void)
{
    if (free_libstdcxx_memory)
        free_libstdcxx_memory();
    if (__libc_freeres)
        __libc_freeres();
}

void *pp_stream_buffer(const FILE *stream)
{
    return stream ? stream->_IO_buf_base : NULL;
}
