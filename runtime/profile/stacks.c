/* SPDX-License-Identifier: MIT */
#include "runtime/profile/stacks.h"

#include "runtime/base/descriptions.h"
#include "runtime/base/text.h"
#include "runtime/profile/nodes.h"
#include "runtime/storage/lock.h"
#include "runtime/storage/modules.h"

/* A profplug_stack is a node, which never moves or changes. */
PP_EXPORT const struct pp_node *profplug_capture(void)
{
    return pp_current_node();
}

void pp_resume(const struct pp_node *node)
{
    struct pp_local *local = &__profplug_thread;
    struct pp_node *own = node && local->self ? pp_find_twin(local->self, node) : NULL;

    if (!own) {
        uint64_t mask = pp_lock();
        struct pp_thread *thread = pp_this_thread();

        own = thread ? pp_twin(thread, node) : NULL;
        pp_unlock(mask);
    }
    if (own)
        local->head.current = &own->slot;
}

PP_EXPORT void __profplug_resume(const struct pp_node *node)
{
    pp_resume(node);
}

static void print_centre(int fd, uint64_t id, const char *remark)
{
    const struct pp_description_header *unit = NULL;
    const struct pp_centre_entry *centre = pp_find_centre(id, &unit);
    char line[512] = "(in a library that is unloaded)";

    if (centre) {
        struct pp_entries files =
            pp_description_entries(unit, PP_SECTION_FILES, sizeof(struct pp_file_entry));
        const struct pp_file_entry *file =
            PP_FIELD(centre->place.file) < files.count ? pp_entry(files, PP_FIELD(centre->place.file)) : NULL;

        pp_format(line, sizeof line, file ? "%s%s (%s:%u)" : "%s%s",
                  pp_description_string(unit, PP_FIELD(centre->name)), remark,
                  file ? pp_description_string(unit, PP_FIELD(file->path)) : "",
                  (uint64_t)PP_FIELD(centre->place.line));
    }

    size_t length = strlen(line);
    for (size_t i = 0; i < length; i++)
        if ((unsigned char)line[i] < ' ')
            line[i] = '?';
    line[length] = '\n';
    pp_write_all(fd, line, length + 1, -1);
}

PP_EXPORT void profplug_print_stack(int fd)
{
    static const char cut_short[] = "(the rest is unknown: contexts reached PROFPLUG_CONTEXT_MB)\n";
    static const char root[] = "MAIN\n";
    const struct pp_node *node = pp_current_node();
    const struct pp_node *step = node ? pp_store_at(node->top) : NULL;

    if (step && step->stored.id != node->stored.id)
        print_centre(fd, node->stored.centre, " [recursive]");
    for (; step && step->stored.centre; step = step->below ? pp_store_at(step->below) : NULL) {
        print_centre(fd, step->stored.centre, "");
        if (step->stored.parent == PP_NODE_CUT)
            pp_write_all(fd, cut_short, sizeof cut_short - 1, -1);
    }
    pp_write_all(fd, root, sizeof root - 1, -1);
}
