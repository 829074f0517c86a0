/* Tallies, and those that stand for several. See Note [Tallies and counters]. */
#include "core/unit/unit_private.h"

uint32_t pp_unit_new_tallies(struct pp_unit *unit, uint32_t count)
{
    unit->tallies += count;
    return unit->tallies - count;
}

/* The plain tallies that a joined one stands for; NULL for a plain one. */
static const GArray *members_of(const struct pp_unit *unit, uint32_t tally)
{
    return tally < PP_FIRST_JOINED ? NULL : unit->joined->pdata[tally - PP_FIRST_JOINED];
}

uint32_t pp_unit_alias_tallies(struct pp_unit *unit, const uint32_t *tallies, size_t count)
{
    GArray *plain = g_array_sized_new(FALSE, FALSE, sizeof(uint32_t), count);

    for (size_t i = 0; i < count; i++) {
        if (tallies[i] == PP_NONE)
            continue;
        const GArray *members = members_of(unit, tallies[i]);
        g_array_append_vals(plain, members ? (const void *)members->data : &tallies[i],
                            members ? members->len : 1);
    }
    g_ptr_array_add(unit->joined, plain);
    return PP_FIRST_JOINED + unit->joined->len - 1;
}

uint32_t pp_unit_join_tallies(struct pp_unit *unit, const uint32_t *tallies, size_t count)
{
    return count == 1 ? tallies[0] : pp_unit_alias_tallies(unit, tallies, count);
}

void pp_unit_add_term(struct pp_unit *unit, uint32_t tally, uint32_t counter)
{
    const GArray *members = members_of(unit, tally);

    for (guint i = 0; i < (members ? members->len : 1); i++) {
        struct pp_term_entry term = {members ? g_array_index(members, uint32_t, i) : tally, counter};
        g_array_append_val(unit->terms, term);
    }
}
