/* Runs each parallel region under the stack that started it. SPDX-License-Identifier: MIT
 *
 * These are the entry points that GCC's code calls, in libgomp or in LLVM's libomp. Clang's adapter needs
 * none. Threads of the pool stay there afterwards, so that their wait at the barrier is charged to the region
 * too.
 */
#include <dlfcn.h>

#include "core/format/description_format.h"
#include "runtime/hooks/hooks.h"
#include "runtime/profile/nodes.h"
#include "runtime/profile/stacks.h"
#include "runtime/storage/lock.h"

static const struct pp_node *capture(void)
{
    return pp_process.unit_flags & PP_UNIT_CENTRES ? pp_current_node() : NULL;
}

typedef void body_function(void *);

struct region {
    void *reductions; /* libgomp reads them through the first word of the data */
    body_function *body;
    void *data;
    const struct pp_node *stack;
};

static void enter_region(void *argument)
{
    const struct region *region = argument;

    if (region->stack)
        pp_resume(region->stack);
    region->body(region->data);
}

static void *find_from(void *address, const char *name)
{
    Dl_info object;
    void *handle =
        address && dladdr(address, &object) ? dlopen(object.dli_fname, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    void *found = handle ? dlsym(handle, name) : NULL;

    if (handle)
        dlclose(handle);
    return found;
}

/* A library loaded with RTLD_LOCAL has an OpenMP runtime that is not in the global scope. It is the one that
 * defines, for that library, a function with no hook. */
static void *find_original(void **global, const char *name, body_function *body)
{
    void *found = PP_OBSERVE(*global);

    if (!found) {
        found = dlsym(RTLD_NEXT, name);
        PP_PUBLISH(*global, found = found ? found : (void *)global);
    }
    if (found != global)
        return found;
    found = find_from(find_from((void *)body, "GOMP_barrier"), name);
    return found ? found : dlsym(RTLD_NEXT, name);
}

#define UNPACK(...) __VA_ARGS__
#define REGION_HOOK(name, parameters, arguments)                                                             \
    PP_EXPORT void name(body_function *body, void *data, unsigned threads, UNPACK parameters)                \
    {                                                                                                        \
        static void *global;                                                                                 \
        __typeof__(name) *original = find_original(&global, #name, body);                                    \
        struct region region = {NULL, body, data, capture()};                                                \
        original(enter_region, &region, threads, UNPACK arguments);                                          \
    }
#define CHUNKED_LOOP_HOOK(name)                                                                              \
    REGION_HOOK(name, (long start, long end, long step, long chunk, unsigned flags),                         \
                (start, end, step, chunk, flags))
#define LOOP_HOOK(name)                                                                                      \
    REGION_HOOK(name, (long start, long end, long step, unsigned flags), (start, end, step, flags))

REGION_HOOK(GOMP_parallel, (unsigned flags), (flags))
REGION_HOOK(GOMP_parallel_sections, (unsigned count, unsigned flags), (count, flags))
CHUNKED_LOOP_HOOK(GOMP_parallel_loop_static)
CHUNKED_LOOP_HOOK(GOMP_parallel_loop_dynamic)
CHUNKED_LOOP_HOOK(GOMP_parallel_loop_guided)
CHUNKED_LOOP_HOOK(GOMP_parallel_loop_nonmonotonic_dynamic)
CHUNKED_LOOP_HOOK(GOMP_parallel_loop_nonmonotonic_guided)
LOOP_HOOK(GOMP_parallel_loop_runtime)
LOOP_HOOK(GOMP_parallel_loop_nonmonotonic_runtime)
LOOP_HOOK(GOMP_parallel_loop_maybe_nonmonotonic_runtime)

PP_EXPORT unsigned GOMP_parallel_reductions(body_function *body, void *data, unsigned threads, unsigned flags)
{
    static void *global;
    __typeof__(GOMP_parallel_reductions) *original = find_original(&global, __func__, body);
    struct region region = {*(void **)data, body, data, capture()};

    return original(enter_region, &region, threads, flags);
}
