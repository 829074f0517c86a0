#include "report/model/coverage/exclusions.h"

#include "report/model/coverage/excluder.h"
#include "report/util/error.h"
#include "report/util/text.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>

struct rule {
    char *option; /* as in "--exclude-macro=CHECK" */
    const char *value;
    GRegex *regex;
    void (*obey)(const struct rule *rule, struct pp_excluder *excluder);
};

struct pp_exclusion_rules {
    GArray *rules;
    bool obey_markers;
};

static bool matches(const struct rule *rule, const char *name)
{
    return strcmp(rule->value, name) == 0 || fnmatch(rule->value, name, 0) == 0;
}

/* Lines */

static void exclude_lines(const struct rule *rule, struct pp_excluder *excluder)
{
    const struct pp_text *text = excluder->draft->file.text;
    for (uint32_t i = 0; text && i < text->line_count; i++)
        if (g_regex_match(rule->regex, text->lines[i], 0, NULL))
            pp_exclude_line(excluder, pp_new_exclusion(excluder, rule->option, ""), PP_DROPS_CODE, i + 1);
}

/* Functions */

static bool names_function(const struct rule *rule, const struct pp_covered_function *function)
{
    const char *scope_end = g_strrstr(function->name, "::");
    return matches(rule, function->name) || (scope_end && matches(rule, scope_end + 2));
}

/* Whether the first or the last line of `own` holds code of a function that stays: one beside it, or one
 * around it, as around a lambda. */
static bool is_shared(const struct rule *rule, const GArray *functions, const struct pp_covered_function *own,
                      uint32_t line)
{
    for (guint i = 0; i < functions->len; i++) {
        const struct pp_covered_function *other = &g_array_index(functions, struct pp_covered_function, i);
        const bool inside = other > own && other->line < own->end_line;
        if (other->line <= line && line <= other->end_line && !inside && !names_function(rule, other))
            return true;
    }
    return false;
}

static void exclude_functions(const struct rule *rule, struct pp_excluder *excluder)
{
    const GArray *functions = excluder->draft->functions;
    for (guint i = 0; i < functions->len; i++) {
        const struct pp_covered_function *function = &g_array_index(functions, struct pp_covered_function, i);
        if (!names_function(rule, function))
            continue;
        const uint32_t exclusion = pp_new_exclusion(excluder, rule->option, "");
        const struct pp_line_range range = {
            function->line + is_shared(rule, functions, function, function->line),
            function->end_line - is_shared(rule, functions, function, function->end_line)};
        pp_exclude_range(excluder, exclusion, PP_DROPS_CODE, range);
        pp_exclude_function(excluder, exclusion, i);
    }
}

/* Macros */

static bool names_macro(const struct rule *rule, const char *macros)
{
    g_auto(GStrv) names = macros && *macros ? g_strsplit(macros, " ", -1) : NULL;
    for (char **name = names; name && *name; name++)
        if (matches(rule, *name))
            return true;
    return false;
}

static void exclude_macros(const struct rule *rule, struct pp_excluder *excluder)
{
    for (guint i = 0; i < excluder->draft->lines->len; i++) {
        struct pp_line *line = pp_draft_line(excluder->draft, i);
        uint32_t exclusion = 0;
        for (uint32_t j = line->branch_count; j-- > 0;) {
            if (!names_macro(rule, line->branches[j].macros))
                continue;
            exclusion = exclusion ? exclusion : pp_new_exclusion(excluder, rule->option, "");
            pp_drop_branch(excluder, exclusion, line, j);
        }
        for (uint32_t j = line->condition_count; j-- > 0;) {
            if (!names_macro(rule, line->conditions[j].macros))
                continue;
            exclusion = exclusion ? exclusion : pp_new_exclusion(excluder, rule->option, "");
            pp_drop_condition(excluder, exclusion, line, j);
        }
    }
}

/* All of them */

static void clear_rule(void *pointer)
{
    struct rule *rule = pointer;
    g_free(rule->option);
    g_clear_pointer(&rule->regex, g_regex_unref);
}

pp_exclusion_rules *pp_exclusion_rules_new(const struct pp_cli *options, GError **error)
{
    static const struct {
        const char *name;
        void (*obey)(const struct rule *, struct pp_excluder *);
    } kinds[] = {{"exclude-function", exclude_functions},
                 {"exclude-lines", exclude_lines},
                 {"exclude-macro", exclude_macros}};
    g_autoptr(pp_exclusion_rules) all = g_new(pp_exclusion_rules, 1);
    *all = (pp_exclusion_rules){g_array_new(FALSE, FALSE, sizeof(struct rule)),
                                !pp_cli_given(options, "ignore-markers")};
    g_array_set_clear_func(all->rules, clear_rule);

    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        for (const char *const *value = pp_cli_list(options, kinds[i].name); *value; value++) {
            struct rule rule = {NULL, *value, NULL, kinds[i].obey};
            if (rule.obey == exclude_lines &&
                !(rule.regex = g_regex_new(*value, G_REGEX_OPTIMIZE, 0, error))) {
                g_prefix_error(error, "--exclude-lines: ");
                return NULL;
            }
            rule.option = g_strdup_printf("--%s=%s", kinds[i].name, *value);
            g_array_append_val(all->rules, rule);
        }
    }
    return g_steal_pointer(&all);
}

void pp_exclusion_rules_free(pp_exclusion_rules *rules)
{
    g_array_unref(rules->rules);
    g_free(rules);
}

/* Markers come first, since they may give a reason, and some count the line's outcomes. */
void pp_apply_exclusions(const pp_exclusion_rules *rules, struct pp_draft *draft)
{
    struct pp_excluder excluder = pp_excluder_begin(draft);
    if (rules->obey_markers && draft->file.text)
        pp_obey_markers(&excluder);
    for (guint i = 0; i < rules->rules->len; i++) {
        const struct rule *rule = &g_array_index(rules->rules, struct rule, i);
        rule->obey(rule, &excluder);
    }
    pp_excluder_end(&excluder);
}

void pp_warn_of_exclusions(const pp_exclusion_rules *rules, const struct pp_coverage *coverage,
                           GPtrArray *warnings)
{
    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    const uint64_t ran = coverage->totals[PP_COVER_LINES].excluded_hit;
    bool warned = false;

    for (const struct pp_covered_file *file = coverage->files; file < coverage->files + coverage->file_count;
         file++) {
        for (uint32_t i = 0; i < file->exclusion_count; i++) {
            const struct pp_exclusion *exclusion = &file->exclusions[i];
            g_hash_table_add(used, (void *)exclusion->rule);
            if (warned || !exclusion->totals[PP_COVER_LINES].hit)
                continue;
            g_ptr_array_add(warnings,
                            g_strdup_printf("%" PRIu64 " excluded line%s ran, first under %s at %s:%u; "
                                            "--exclusions lists all that is excluded",
                                            ran, pp_plural(ran), exclusion->rule, file->path,
                                            exclusion->lines.first));
            warned = true;
        }
    }
    for (guint i = 0; i < rules->rules->len; i++) {
        const char *option = g_array_index(rules->rules, struct rule, i).option;
        if (!g_hash_table_contains(used, option))
            g_ptr_array_add(warnings, g_strdup_printf("%s excludes nothing", option));
    }
}
