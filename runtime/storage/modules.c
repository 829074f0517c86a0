/* SPDX-License-Identifier: MIT */
#include "runtime/storage/modules.h"

#include "runtime/base/descriptions.h"
#include "runtime/base/memory.h"
#include "runtime/libc/libc.h"
#include "runtime/storage/folder.h"
#include "runtime/storage/run.h"
#include "runtime/storage/store.h"

/* One per build of a module, where it was last loaded. Nothing tells the runtime of a dlclose. */
struct module {
    struct module *next;
    uint64_t units;
    const char *start;
    const char *end;
    struct pp_object object;
};

static struct module *modules;

struct pp_module_facts pp_survey_module(const struct pp_module *module)
{
    struct pp_module_facts facts = {0};

    for (const struct pp_description_header *unit = NULL;
         (unit = pp_next_description(module->descriptions, module->descriptions_end, unit));) {
        facts.units = pp_checksum_word(facts.units ? facts.units : PP_CHECKSUM_SEED, PP_FIELD(unit->id));
        facts.flags |= PP_FIELD(unit->flags);
        facts.most_counters =
            PP_FIELD(unit->counters) > facts.most_counters ? PP_FIELD(unit->counters) : facts.most_counters;
        if (!facts.data_dir && PP_FIELD(unit->data_dir) &&
            *pp_description_string(unit, PP_FIELD(unit->data_dir)))
            facts.data_dir = pp_description_string(unit, PP_FIELD(unit->data_dir));
    }
    return facts;
}

static struct module *store_module(const struct pp_module *module, uint64_t units)
{
    long written = pp_folder_add_units(pp_run, units, module->descriptions, module->descriptions_end);
    struct pp_module_row *row = written < 0 ? NULL : pp_store_add(PP_ROW_MODULE, sizeof *row, NULL);
    struct module *known = pp_allocate(&pp_lasting, sizeof *known);

    if (written < 0)
        pp_store_fail(written);
    else
        pp_run_discount_io(written);
    if (row) {
        row->units = units;
        pp_store_publish();
    }
    if (known) {
        *known = (struct module){.next = modules, .units = units};
        PP_PUBLISH(modules, known);
    }
    return known;
}

void pp_add_module(const struct pp_module *module, uint64_t units)
{
    struct module *known = modules;

    while (known && known->units != units)
        known = known->next;
    if (!known && !(known = store_module(module, units)))
        return;
    PP_PUBLISH(known->start, NULL);
    known->end = module->descriptions_end;
    if (pp_object_at(module->descriptions, &known->object))
        PP_PUBLISH(known->start, module->descriptions);
}

static bool is_loaded(const struct module *module)
{
    const char *start = PP_OBSERVE(module->start);
    struct pp_object now;

    return start && pp_object_at(start, &now) && now.id == module->object.id &&
           now.start == module->object.start && now.end == module->object.end;
}

bool pp_is_instrumented(const void *object_id)
{
    for (const struct module *module = PP_OBSERVE(modules); module; module = module->next)
        if (module->object.id == object_id && is_loaded(module))
            return true;
    return false;
}

const struct pp_centre_entry *pp_find_centre(uint64_t id, const struct pp_description_header **unit)
{
    for (const struct module *module = PP_OBSERVE(modules); module; module = module->next) {
        if (!is_loaded(module))
            continue;
        for (*unit = NULL; (*unit = pp_next_description(module->start, module->end, *unit));) {
            struct pp_entries centres =
                pp_description_entries(*unit, PP_SECTION_CENTRES, sizeof(struct pp_centre_entry));

            for (uint32_t i = 0; i < centres.count; i++)
                if (PP_FIELD(((const struct pp_centre_entry *)pp_entry(centres, i))->id) == id)
                    return pp_entry(centres, i);
        }
    }
    return NULL;
}
