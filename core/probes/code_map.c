#include "core/probes/code_map.h"

#include "core/probes/machine.h"

#include <glib.h>

bool pp_code_step(struct pp_code_walk *walk, uint32_t path, const char *assembly, bool is_movable_call)
{
    bool keeps_path = path == PP_NONE || (walk->after_division && !walk->at_target);
    uint32_t role = keeps_path ? walk->role & PP_CODE_PATH : path;

    if (assembly && g_str_has_suffix(assembly, PP_PROBE_TAG))
        role |= PP_CODE_PROBE;
    if (is_movable_call)
        role |= PP_CODE_MOVABLE;

    bool starts =
        !walk->started || role != (walk->role & ~PP_CODE_TARGET) || (walk->at_target && role & PP_CODE_PROBE);
    *walk = (struct pp_code_walk){role | (walk->at_target ? PP_CODE_TARGET : 0), true, false, false};
    return starts;
}

size_t pp_code_shape_words(const struct pp_shape *shape)
{
    return (sizeof *shape + shape->paths * sizeof(struct pp_shape_path)) / sizeof(uint64_t);
}
