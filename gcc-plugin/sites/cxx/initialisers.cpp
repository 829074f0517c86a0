#include "gcc-plugin/sites/cxx/initialisers.h"

#include "gcc-plugin/base/adapter.h"
#include "gcc-plugin/sites/cxx/cxx_source.h"
#include "gcc-plugin/sites/walk/constant_calls.h"
#include "gcc-plugin/sites/walk/statement_rules.h"
#include "gcc-plugin/sites/walk/walk.h"

namespace pp
{
namespace
{

using open_body = std::unique_ptr<pp_body, decltype(&pp_body_end)>;

open_body begin_initialiser(tree declaration, const pp_position &position)
{
    std::string name = pp_gcc_name(declaration);
    pp_function_facts facts = {};

    facts.name = name.c_str();
    facts.position = position;
    facts.traits = PP_IS_INITIALISER;
    return {pp_body_begin(pp_gcc_unit(), &facts), pp_body_end};
}

/* G++'s own tests, such as those of a new[] or a cleanup, have no value or are no booleans of the source. */
bool has_decision(tree expression)
{
    auto find = [](tree *node, int *descend, void *) {
        tree_code code = TREE_CODE(*node);
        *descend = !TYPE_P(*node) && !is_unevaluated(*node) && code != BIND_EXPR && code != LAMBDA_EXPR;
        bool decides = code == TRUTH_ANDIF_EXPR || code == TRUTH_ORIF_EXPR ||
                       (code == COND_EXPR && EXPR_HAS_LOCATION(*node) && TREE_TYPE(*node) &&
                        !VOID_TYPE_P(TREE_TYPE(*node)));
        return decides &&
                       !TREE_CONSTANT(evaluate_with_calls(code == COND_EXPR ? COND_EXPR_COND(*node) : *node))
                   ? *node
                   : NULL_TREE;
    };

    return cp_walk_tree_without_duplicates(&expression, find, nullptr);
}

/* Returns the initialiser's own carrier, or NULL. Without a source, a decision in it is unknown. */
tree walk_declarator(tree declaration, tree *initialiser, const source *text)
{
    pp_position position = pp_gcc_position(DECL_SOURCE_LOCATION(declaration));
    open_body body = begin_initialiser(declaration, position);
    if (!body)
        return NULL_TREE;

    if (flag_tm) {
        pp_body_unknown(body.get(), &position, transactional_code);
        return NULL_TREE;
    }
    if (text) {
        walk subject = {*text, NULL_TREE, false};
        bindings bound = bind_initialiser(subject, initialiser);
        report_initialiser(subject, bound, body.get());
        clear_fold_cache();
    } else if (has_decision(*initialiser)) {
        pp_body_unknown(body.get(), &position,
                        "a decision in a template's initialiser, whose tokens GCC does not keep");
    }
    return carry_tally(pp_body_statement(body.get(), &position), DECL_SOURCE_LOCATION(declaration));
}

void report_uncounted(tree declaration, location_t location, const char *reason)
{
    pp_position position = pp_gcc_position(location);

    if (open_body body = begin_initialiser(declaration, position))
        pp_body_unknown(body.get(), &position, reason);
}

bool is_constant(tree initialiser)
{
    return TREE_CONSTANT(initialiser) || TREE_CONSTANT(evaluate_with_calls(initialiser));
}

/* The first part of an initialiser that is computed at run time, or NULL. Braces themselves can take no
 * carrier. */
tree *first_computed(tree *initialiser)
{
    if (TREE_CODE(*initialiser) == TARGET_EXPR)
        return first_computed(&TARGET_EXPR_INITIAL(*initialiser));
    if (TREE_CODE(*initialiser) != CONSTRUCTOR)
        return EXPR_P(*initialiser) ? initialiser : nullptr;

    for (unsigned i = 0; i < CONSTRUCTOR_NELTS(*initialiser); i++) {
        tree *element = &CONSTRUCTOR_ELT(*initialiser, i)->value;
        if (tree *found = is_constant(*element) ? nullptr : first_computed(element)) {
            TREE_SIDE_EFFECTS(*initialiser) = 1;
            return found;
        }
    }
    return nullptr;
}

/* Each constructor takes a copy of the initialiser that has lost its locations, so the original is marked. */
void walk_member(tree field)
{
    static std::unordered_set<unsigned> walked;
    tree *initialiser = &DECL_INITIAL(field);
    if (!*initialiser || TREE_CODE(*initialiser) == DEFERRED_PARSE ||
        !walked.insert(DECL_UID(field)).second || !is_measured(field) || is_constant(*initialiser))
        return;

    if (flag_modules && module_has_cmi_p())
        return report_uncounted(field, DECL_SOURCE_LOCATION(field),
                                "a member's initialiser, which importers of the module copy");
    if (DECL_P(*initialiser))
        *initialiser = build1(NON_LVALUE_EXPR, TREE_TYPE(*initialiser), *initialiser);
    if (!first_computed(initialiser))
        return;

    if (tree carrier = walk_declarator(field, initialiser, cxx_declarator_source(field).get())) {
        tree *computed = first_computed(initialiser);
        *computed = build2(COMPOUND_EXPR, TREE_TYPE(*computed), carrier, *computed);
        TREE_SIDE_EFFECTS(*initialiser) = 1;
    }
}

/* The member that a statement of a constructor initialises, or NULL. `value` gets what it does so with. */
tree member_initialised_by(tree statement, tree *value)
{
    statement = expression_of(statement);

    tree callee = callee_of(statement), target = NULL_TREE;
    if (TREE_CODE(statement) == INIT_EXPR)
        target = TREE_OPERAND(statement, 0);
    else if (callee && DECL_CONSTRUCTOR_P(callee) && TREE_CODE(statement) == CALL_EXPR)
        target = CALL_EXPR_ARG(statement, 0);
    while (target && (CONVERT_EXPR_P(target) || TREE_CODE(target) == ADDR_EXPR))
        target = TREE_OPERAND(target, 0);
    *value = TREE_CODE(statement) == INIT_EXPR ? TREE_OPERAND(statement, 1) : statement;
    return target && TREE_CODE(target) == COMPONENT_REF ? TREE_OPERAND(target, 1) : NULL_TREE;
}

bool is_written_in(const source *text, tree field)
{
    for (int index = 0; text && index < text->statements.size(); index++)
        if (text->statements[index].kind == statement_kind::initialiser && DECL_NAME(field) &&
            text->tokens.is(text->statements[index].first, IDENTIFIER_POINTER(DECL_NAME(field))))
            return true;
    return false;
}

void walk_prologue(tree *at, tree type, const source *text)
{
    tree node = *at, value = NULL_TREE;
    if (!node)
        return;

    if (TREE_CODE(node) == STATEMENT_LIST) {
        for (tree_stmt_iterator next = tsi_start(node); !tsi_end_p(next); tsi_next(&next))
            walk_prologue(tsi_stmt_ptr(next), type, text);
    } else if (TREE_CODE(node) == BIND_EXPR) {
        walk_prologue(&BIND_EXPR_BODY(node), type, text);
    } else if (TREE_CODE(node) == CLEANUP_STMT || TREE_CODE(node) == TRY_BLOCK ||
               TREE_CODE(node) == MUST_NOT_THROW_EXPR || TREE_CODE(node) == EH_SPEC_BLOCK) {
        walk_prologue(&TREE_OPERAND(node, 0), type, text);
    } else if (tree field = member_initialised_by(node, &value)) {
        if (DECL_CONTEXT(field) != type || !DECL_INITIAL(field) || is_written_in(text, field) ||
            is_constant(value))
            return;
        if (tree carrier = walk_declarator(field, &value, nullptr))
            put_before(at, carrier);
    }
}

bool is_in_template(tree type)
{
    tree function = decl_function_context(TYPE_MAIN_DECL(type));

    return CLASSTYPE_TEMPLATE_INSTANTIATION(type) || (function && current_instantiation());
}

} // namespace

void cxx_walk_global(tree variable)
{
    if (tree *queued = cxx_queued_initialiser(variable))
        if (tree carrier = walk_declarator(variable, queued, cxx_declarator_source(variable).get()))
            *queued = build2(COMPOUND_EXPR, void_type_node, carrier, *queued);
}

/* The initialisers are parsed when the outermost class ends, and then the methods written inside it. */
void cxx_walk_members(tree type)
{
    if (!type || !CLASS_TYPE_P(type) || processing_template_decl || !is_measured(TYPE_MAIN_DECL(type)) ||
        is_in_template(type))
        return;
    for (tree member = TYPE_FIELDS(type); member; member = DECL_CHAIN(member)) {
        if (TREE_CODE(member) == FIELD_DECL)
            walk_member(member);
        else if (TREE_CODE(member) == FUNCTION_DECL)
            cxx_walk_default_arguments(member);
        else if (DECL_IMPLICIT_TYPEDEF_P(member))
            cxx_walk_members(TREE_TYPE(member));
    }
}

/* G++ instantiates them out of any plugin's sight, so each copy is marked. A defaulted copy uses none. */
void cxx_walk_instantiated_members(tree constructor, const source *text)
{
    tree type = DECL_CONTEXT(constructor);

    if (is_in_template(type) && !(DECL_DEFAULTED_FN(constructor) && (DECL_COPY_CONSTRUCTOR_P(constructor) ||
                                                                     DECL_MOVE_CONSTRUCTOR_P(constructor))))
        walk_prologue(&DECL_SAVED_TREE(constructor), type, text);
}

void cxx_walk_default_arguments(tree function)
{
    for (tree parameter = TYPE_ARG_TYPES(TREE_TYPE(function)); parameter; parameter = TREE_CHAIN(parameter)) {
        tree value = TREE_PURPOSE(parameter);
        if (value && EXPR_HAS_LOCATION(value) && !DECL_TEMPLATE_INFO(function) && has_decision(value))
            report_uncounted(function, get_start(EXPR_LOCATION(value)),
                             "a decision in a default argument, which GCC copies to each call");
    }
}

} // namespace pp
