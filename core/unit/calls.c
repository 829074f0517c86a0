/* See Note [Calls that leave the centres]. */
#include "core/unit/unit_private.h"

uint32_t pp_unit_call(struct pp_unit *unit, const struct pp_position *position, const char *callee)
{
    struct pp_call_entry call = {.callee = pp_unit_string(unit, callee)};
    g_autofree char *path =
        position->file ? pp_unit_stored_path(unit, pp_sources_locate(&unit->sources, position, &call.line))
                       : NULL;

    call.path = pp_unit_string(unit, path);
    call.id = pp_key_text(pp_key_text(pp_key_number(PP_SECTION_CALLS, call.line), path ? path : ""),
                          callee ? callee : "");
    if (pp_unit_recall(unit, call.id) == PP_NONE)
        pp_unit_remember(unit, call.id, g_array_append_val(unit->written_calls, call)->len);
    return pp_unit_recall(unit, call.id);
}

uint64_t pp_unit_call_key(const struct pp_unit *unit, uint32_t call)
{
    return g_array_index(unit->written_calls, struct pp_call_entry, call - 1).id;
}

void pp_unit_place_call(struct pp_unit *unit, uint32_t call, uint64_t id)
{
    struct pp_call_entry placed = g_array_index(unit->written_calls, struct pp_call_entry, call - 1);

    placed.id = id;
    g_array_append_val(unit->calls, placed);
}
