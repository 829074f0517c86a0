/* One compiled file, as an adapter sees core: it reports functions and sites, and gets centres and tallies.
 *
 * A unit copies what it is given, and owns what it returns. It is not thread-safe.
 */
#ifndef PP_UNIT_H
#define PP_UNIT_H

#include "core/format/description_format.h"
#include "core/unit/options.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct pp_unit;

enum pp_origin {
    PP_FROM_MACRO,    /* a macro's body, pasting, or anything that is not known to be one of the others */
    PP_FROM_ARGUMENT, /* written in the file, in the argument of a macro */
    PP_FROM_FILE,     /* written in the file, outside any macro */
};

/* Where something starts. A token that is written in the file stands there, also in a macro's argument. A
 * token of a macro's body stands where the file has that macro's name, or the name of a macro whose body uses
 * it. */
struct pp_position {
    const char *file;       /* the file being compiled or included, as the compiler opened it */
    uint32_t line;          /* in that file; 0 if the compiler only knows named_line */
    uint32_t column;        /* in bytes, from 1 */
    const char *named_file; /* after #line or a line marker; else the same as file */
    uint32_t named_line;
    bool system; /* as the compiler says */
    enum pp_origin origin;
};

/* The options must outlive the unit. */
struct pp_unit *pp_unit_new(const struct pp_options *options, const char *compiler);
void pp_unit_free(struct pp_unit *unit);
const struct pp_options *pp_unit_options(const struct pp_unit *unit);

/* Whether the file being compiled is a build system's test of the compiler. Such a program must leave nothing
 * in a report, so an adapter leaves it alone altogether. */
bool pp_is_configure_check(const struct pp_options *options, const char *main_file);

/* Returns a file's text as the compiler read it, in UTF-8 and from malloc(); or NULL. For a compiler that
 * converts its input, and so counts columns in other bytes than the file's. Set it before anything else. */
typedef char *pp_decoder(const char *path);
void pp_unit_set_decoder(struct pp_unit *unit, pp_decoder *decode);

/* An -ffile-prefix-map=FROM=TO. The last one that matches wins. */
void pp_unit_map_prefix(struct pp_unit *unit, const char *from, const char *to);

/* Notes that a file was compiled, even if it holds no code. For a system header, use the next function. */
void pp_unit_saw_file(struct pp_unit *unit, const char *file);

/* Note [Headers that a build precompiles]
 *
 * CMake precompiles a project's headers through a file of its own, which declares itself a system header, and
 * so makes one of all that it includes. Once that file has been read, the compiler's word is therefore not
 * enough: a system header must also lie in a system folder, or declare itself one.
 */
void pp_unit_saw_system_file(struct pp_unit *unit, const char *file);
void pp_unit_add_system_folder(struct pp_unit *unit, const char *folder);

/* Whether the decisions in a macro that is defined here have no outcomes: the file is a system header that no
 * include= names, or an exclude= names it. */
bool pp_unit_mutes_macro(struct pp_unit *unit, const struct pp_position *definition);

/* Whether include=, exclude= and the rule on system headers let code at this position count. */
bool pp_unit_includes(struct pp_unit *unit, const struct pp_position *position);

/* The position's line in the file that was compiled, whatever #line says. */
uint32_t pp_unit_real_line(struct pp_unit *unit, const struct pp_position *position);

/* A file's text from the start of a real line to its end, where there is a NUL. NULL if there is none. */
const char *pp_unit_text_from(struct pp_unit *unit, const char *file, uint32_t line);

enum pp_trait {
    PP_IS_INLINE = 1 << 0,      /* declared inline or constexpr, or defined inside its class */
    PP_IS_NESTED = 1 << 1,      /* a lambda, nested function, method of a local class or internal procedure */
    PP_IS_EXPORTED = 1 << 2,    /* external linkage, and not hidden */
    PP_IS_TEMPLATE = 1 << 3,    /* a template or inside one */
    PP_IS_PATTERN = 1 << 4,     /* the template itself, not an instantiation */
    PP_IS_MARKED = 1 << 5,      /* PROFPLUG_CENTRE or PROFPLUG_CENTRE_AS */
    PP_IS_SKIPPED = 1 << 6,     /* PROFPLUG_SKIP */
    PP_IS_INITIALISER = 1 << 7, /* no function: the initialiser of a global or a member, named after it */
};

/* A body written in the source: not an implicit or defaulted member, a thunk or a naked function.
 *
 * Note [Names]
 *
 * Both adapters must spell a name alike. It is the enclosing namespaces, modules, classes and functions and
 * then the thing's own name, joined by "::", with no parameters and no template arguments. Anonymous and
 * inline namespaces are left out. A lambda, class and call operator together, is "{lambda}"; any other
 * unnamed class without a typedef name is "{unnamed}". Operators are "operator+", "operator new[]" and
 * "operator\"\"_km"; every conversion is "operator {conversion}".
 */
struct pp_function_facts {
    const char *name;
    const char *symbol; /* the mangled name, needed only for a C++ centre outside templates; else NULL */
    const char *label;  /* of PROFPLUG_CENTRE_AS, else NULL */
    struct pp_position position; /* of its own name, or a lambda's '[', in the definition */
    uint32_t end_line;           /* of its closing brace, counted like position.named_line */
    unsigned traits;
    struct pp_position brace; /* that opens its body; all zeros if it is not known */
};

/* Applies a mark of profplug.h: "centre", "as:LABEL" or "skip". The facts then point into `mark`. */
void pp_function_mark(struct pp_function_facts *function, const char *mark);

/* Centres. Each returns the centre's id, or 0 if the policies and filters want none. */
uint64_t pp_centre_function(struct pp_unit *unit, const struct pp_function_facts *function);
uint64_t pp_centre_label(struct pp_unit *unit, const char *label, const struct pp_position *position);

/* A call written in the source: of a function, method or overloaded operator, but not of a constructor,
 * destructor, conversion, new, delete or compiler built-in. `callee` is NULL for a call through a pointer; a
 * virtual call has its static callee. The position is that of the argument list's '(', or of the operator. */
uint64_t pp_centre_call(struct pp_unit *unit, const struct pp_function_facts *caller, const char *callee,
                        const struct pp_position *position);

/* The dynamic initialiser of a global, entered once per variable even if they share a centre. `main_file` is
 * the file being compiled. */
uint64_t pp_centre_initialiser(struct pp_unit *unit, const char *main_file, const char *variable,
                               const struct pp_position *position);

/* The id of an allocated type, named like a class in Note [Names]; others as C spells them: "unsigned long".
 */
uint32_t pp_unit_type(struct pp_unit *unit, const char *name);

/* A call of what may be no centre: see Note [Calls that leave the centres]. `callee` is a symbol, or NULL for
 * a call through a pointer. The position's file is NULL if it is unknown. Returns a number from 1. */
uint32_t pp_unit_call(struct pp_unit *unit, const struct pp_position *position, const char *callee);

/* The finished description. Call it once, when every function is lowered. */
const void *pp_unit_describe(struct pp_unit *unit, size_t *size);

#endif
