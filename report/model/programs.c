#include "report/model/programs.h"

#include "report/util/text.h"

#include <string.h>

const char *pp_program_name(const struct pp_run *run)
{
    const char *slash = strrchr(run->program, '/');
    return slash ? slash + 1 : run->program;
}

char *pp_programs_name(const struct pp_dataset *dataset)
{
    if (dataset->n_runs == 0)
        return g_strdup("no program");
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < dataset->n_runs; i++)
        g_hash_table_add(names, (void *)pp_program_name(&dataset->runs[i]));
    g_autofree char *first = pp_text_printable(pp_program_name(dataset->runs));
    guint others = g_hash_table_size(names) - 1;
    return others ? g_strdup_printf("%s and %u more", first, others) : g_steal_pointer(&first);
}
