/* The policies: which functions, labels, calls and initialisers become centres, and under what names. */
#include "core/unit/unit_private.h"

#include <string.h>

enum { FIRST_CENTRE_ID = 256, LONGEST_PARAMETERS = 2000 };

static bool has_policy(const struct pp_unit *unit)
{
    return unit->options->flags & PP_ANY_POLICY;
}

/* A label is known by its name alone; any other centre by its file and line too. */
static uint64_t add_centre(struct pp_unit *unit, enum pp_centre_kind kind, const struct pp_position *position,
                           const char *name, const char *signature, const char *caller)
{
    struct pp_centre_entry entry = {.place = pp_unit_place(unit, position), .kind = kind};

    entry.id = pp_key_text(pp_key_text(kind, name), signature);
    if (kind != PP_CENTRE_LABEL) {
        g_autofree char *path = pp_unit_stored_path(unit, unit->sources.listed->pdata[entry.place.file]);
        entry.id = pp_key_number(pp_key_text(entry.id, path), entry.place.line);
    }
    if (entry.id < FIRST_CENTRE_ID)
        entry.id += FIRST_CENTRE_ID;

    if (pp_unit_recall(unit, entry.id) == PP_NONE) {
        pp_unit_remember(unit, entry.id, unit->centres->len);
        entry.name = pp_unit_string(unit, name);
        entry.signature = pp_unit_string(unit, signature);
        entry.caller = pp_unit_string(unit, caller);
        g_array_append_val(unit->centres, entry);
    }
    return entry.id;
}

void pp_function_mark(struct pp_function_facts *function, const char *mark)
{
    function->traits |= strcmp(mark, "skip") == 0 ? PP_IS_SKIPPED : PP_IS_MARKED;
    if (g_str_has_prefix(mark, "as:"))
        function->label = mark + strlen("as:");
}

static bool policy_chooses(unsigned flags, unsigned traits)
{
    if (traits & PP_IS_NESTED)
        return flags & PP_AUTO_NESTED;
    if (traits & PP_IS_INLINE)
        return flags & PP_AUTO_INLINE;
    return (flags & PP_AUTO_TOP) || ((flags & PP_AUTO_EXPORTED) && (traits & PP_IS_EXPORTED));
}

/* Just past the bracket that closes the one at `open`, or NULL. */
static const char *past_brackets(const char *open)
{
    int depth = 0;

    for (const char *at = open; *at && at - open < LONGEST_PARAMETERS; at++) {
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        if (depth == 0)
            return at + 1;
    }
    return NULL;
}

/* The name and the parameters as they are written. Instantiations of a template are one centre, and each
 * compiler mangles lambdas and local classes in its own way, so these have no one mangled name. */
static char *written_signature(struct pp_unit *unit, const struct pp_function_facts *function)
{
    const struct pp_position *position = &function->position;
    const char *at = pp_unit_text_from(unit, position->file, pp_unit_real_line(unit, position));

    if (at && position->column && position->column <= strcspn(at, "\r\n"))
        at += position->column - 1;
    if (at && *at == '[')
        at = past_brackets(at);
    if (at)
        at += strcspn(at, "({;");
    if (at && *at == '(' && g_str_has_suffix(function->name, "operator()"))
        at += 1 + strcspn(at + 1, "({;");

    const char *end = at && *at == '(' ? past_brackets(at) : NULL;
    if (!end)
        return g_strconcat(function->name, "()", NULL);

    g_autofree char *parameters = pp_tidy_text(at + 1, end - at - 2, LONGEST_PARAMETERS);
    end += strspn(end, " \t\r\n");
    bool constant = strncmp(end, "const", 5) == 0 && !g_ascii_isalpha(end[5]);
    return g_strdup_printf("%s(%s)%s", function->name, parameters, constant ? " const" : "");
}

uint64_t pp_centre_function(struct pp_unit *unit, const struct pp_function_facts *function)
{
    unsigned traits = function->traits;
    bool chosen = (traits & PP_IS_MARKED) || policy_chooses(unit->options->flags, traits);

    if (!has_policy(unit) || !chosen || (traits & (PP_IS_SKIPPED | PP_IS_PATTERN | PP_IS_INITIALISER)) ||
        !pp_unit_includes(unit, &function->position) || pp_unit_skips(unit, function->name))
        return 0;
    if (function->label)
        return pp_centre_label(unit, function->label, &function->position);

    bool mangled = function->symbol && g_str_has_prefix(function->symbol, "_Z");
    bool written = (traits & (PP_IS_TEMPLATE | PP_IS_NESTED)) || strchr(function->name, '{');
    g_autofree char *signature =
        written ? written_signature(unit, function) : g_strdup(mangled ? function->symbol : function->name);
    return add_centre(unit, PP_CENTRE_FUNCTION, &function->position, function->name, signature, NULL);
}

uint64_t pp_centre_label(struct pp_unit *unit, const char *label, const struct pp_position *position)
{
    if (!has_policy(unit) || !pp_unit_includes(unit, position))
        return 0;
    return add_centre(unit, PP_CENTRE_LABEL, position, label, label, NULL);
}

/* Our own functions, and the casts in disguise that some compilers never call. */
static bool is_no_real_call(const char *callee)
{
    static char *const globs[] = {"profplug_*",
                                  "__profplug_*",
                                  "__builtin_*",
                                  "std::move_if_noexcept",
                                  "std::move",
                                  "std::forward",
                                  "std::as_const",
                                  "std::forward_like",
                                  "std::addressof",
                                  "std::__addressof",
                                  NULL};

    return pp_globs_match(globs, callee);
}

uint64_t pp_centre_call(struct pp_unit *unit, const struct pp_function_facts *caller, const char *callee,
                        const struct pp_position *position)
{
    if (!(unit->options->flags & PP_AUTO_CALLS) || !pp_unit_includes(unit, position) ||
        pp_unit_skips(unit, caller->name))
        return 0;
    if (callee && (pp_unit_skips(unit, callee) || is_no_real_call(callee)))
        return 0;

    g_autofree char *name =
        g_strdup_printf("%s@%u", callee ? callee : "*", pp_unit_place(unit, position).line);
    return add_centre(unit, PP_CENTRE_CALL, position, name, name, caller->name);
}

uint64_t pp_centre_initialiser(struct pp_unit *unit, const char *main_file, const char *variable,
                               const struct pp_position *position)
{
    unsigned flags = unit->options->flags;

    if (!(flags & PP_ANY_POLICY & ~PP_MANUAL) || !pp_unit_includes(unit, position))
        return 0;
    if (flags & PP_CAFS) {
        g_autofree char *name = g_strconcat("CAF:", variable, NULL);
        return add_centre(unit, PP_CENTRE_CAF, position, name, name, NULL);
    }

    struct pp_position top = {.file = main_file, .line = 1, .named_file = main_file, .named_line = 1};
    return add_centre(unit, PP_CENTRE_CAF, &top, "CAF", "CAF", NULL);
}

uint32_t pp_unit_type(struct pp_unit *unit, const char *name)
{
    /* Freestanding code has no runtime to be told of types. */
    if (unit->options->flags & PP_FREESTANDING)
        return 0;

    uint64_t key = pp_key_text(PP_SECTION_TYPES, name);
    struct pp_type_entry entry = {.id = (uint32_t)key | 1};

    if (pp_unit_recall(unit, key) == PP_NONE) {
        pp_unit_remember(unit, key, unit->types->len);
        entry.name = pp_unit_string(unit, name);
        g_array_append_val(unit->types, entry);
    }
    return entry.id;
}
