#include "core/plan/heap_use.h"

#include <glib.h>

static const struct {
    const char *glob;
    enum pp_callee_kind kind;
} known[] = {
    {"malloc", PP_CALLEE_ALLOCATES},
    {"calloc", PP_CALLEE_ALLOCATES},
    {"realloc", PP_CALLEE_ALLOCATES},
    {"reallocarray", PP_CALLEE_ALLOCATES},
    {"aligned_alloc", PP_CALLEE_ALLOCATES},
    {"memalign", PP_CALLEE_ALLOCATES},
    {"valloc", PP_CALLEE_ALLOCATES},
    {"pvalloc", PP_CALLEE_ALLOCATES},
    {"_Znw*", PP_CALLEE_ALLOCATES},
    {"_Zna*", PP_CALLEE_ALLOCATES},
    {"posix_memalign", PP_CALLEE_ALLOCATES_AT},
    {"free", PP_CALLEE_IGNORES},
    {"_Zdl*", PP_CALLEE_IGNORES},
    {"_Zda*", PP_CALLEE_IGNORES},
    {"malloc_usable_size", PP_CALLEE_IGNORES},
    {"__builtin_*object_size", PP_CALLEE_IGNORES},
    {"__builtin_prefetch", PP_CALLEE_IGNORES},
    {"llvm.prefetch*", PP_CALLEE_IGNORES},
    {"__profplug_*", PP_CALLEE_IGNORES},
    {"profplug_*", PP_CALLEE_IGNORES},
};

enum pp_callee_kind pp_kind_of_callee(const char *symbol)
{
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++)
        if (*known[i].glob == *symbol && g_pattern_match_simple(known[i].glob, symbol))
            return known[i].kind;
    return PP_CALLEE_USES;
}
