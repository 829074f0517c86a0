/* Note [Modules]
 *
 * An importer instantiates a module's templates, and compiles its inline functions, without ever seeing their
 * tokens. The inline functions even arrive with their carriers in. So each takes its tokens along in an
 * attribute, and an inline function its bindings too, and the importer reports it again as its own. The
 * locations travel as trees, which G++ translates; all else is plain bytes, since only the same build of G++
 * and of this plugin can read a module.
 */
#include "gcc-plugin/sites/cxx/modules.h"

#include "gcc-plugin/base/adapter.h"

namespace pp
{
namespace
{

const char tokens_attribute[] = "profplug tokens", bindings_attribute[] = "profplug bindings";

/* The entries of the functions that this file has reported. */
std::unordered_set<cargo_id> reported;

void attach(tree function, const char *name, tree value)
{
    DECL_ATTRIBUTES(function) =
        tree_cons(get_identifier(name), build_tree_list(NULL_TREE, value), DECL_ATTRIBUTES(function));
}

tree attached(tree function, const char *name)
{
    tree attribute = lookup_attribute(name, DECL_ATTRIBUTES(function));

    return attribute ? TREE_VALUE(TREE_VALUE(attribute)) : NULL_TREE;
}

tree located(location_t location, tree operand)
{
    return build1_loc(location, NOP_EXPR, void_type_node, operand);
}

/* A token is its location around its name, its type, or the location of what it stands for around that. */
tree token_as_tree(const token &written)
{
    tree what = written.text ? build_string(strlen(written.text) + 1, written.text)
                             : build_int_cst(integer_type_node, written.type);

    return located(written.location,
                   written.nested == UNKNOWN_LOCATION ? what : located(written.nested, what));
}

token tree_as_token(tree node)
{
    tree what = TREE_OPERAND(node, 0);
    location_t nested = EXPR_LOCATION(what);

    what = EXPR_P(what) ? TREE_OPERAND(what, 0) : what;
    if (TREE_CODE(what) == STRING_CST)
        return {CPP_NAME, EXPR_LOCATION(node), IDENTIFIER_POINTER(get_identifier(TREE_STRING_POINTER(what))),
                nested};
    return {static_cast<cpp_ttype>(tree_to_shwi(what)), EXPR_LOCATION(node), nullptr, nested};
}

std::shared_ptr<const source> stored_source_of(tree function)
{
    static std::unordered_map<tree, std::shared_ptr<const source>> known;
    tree list = attached(function, tokens_attribute);
    if (!list)
        return nullptr;

    std::shared_ptr<const source> &text = known[list];
    if (!text) {
        std::vector<token> tokens(TREE_VEC_LENGTH(pp_gcc_keep(list)));
        for (size_t i = 0; i < tokens.size(); i++)
            tokens[i] = tree_as_token(TREE_VEC_ELT(list, i));
        text = std::make_shared<source>(std::move(tokens));
    }
    return text;
}

/* Applies `field` to each number that an importer needs, in one order for writing and reading. */
template <typename Field> void for_each_field(walked_function &walked, Field field)
{
    auto each = [&](auto &list, auto fields) {
        size_t size = list.size();
        field(size);
        list.resize(size);
        for (auto &own : list)
            fields(own);
    };
    auto all = [&](auto &...numbers) { (field(numbers), ...); };

    field(walked.entry);
    each(walked.bound.statements, [&](bound_statement &own) {
        all(own.is_found, own.has_no_site, own.never_returns, own.stops_by_constant, own.is_selectable,
            own.parallel_depth, own.value, own.work, own.start.cargo, own.test.cargo, own.end.cargo);
    });
    each(walked.bound.variables, [&](bound_variable &own) { all(own.token, own.start.cargo); });
    each(walked.bound.decisions,
         [&](bound_decision &own) { all(own.decision, own.first_leaf, own.leaf_count, own.start.cargo); });
    each(walked.bound.leaves,
         [&](bound_leaf &own) { all(own.formula, own.value, own.inverted, own.test.cargo); });
}

} // namespace

void cxx_export(tree function, const source &text, const walked_function *walked)
{
    if (walked)
        reported.insert(walked->entry);
    if (!flag_modules || (walked && !DECL_DECLARED_INLINE_P(function) && !DECL_TEMPLATE_INFO(function) &&
                          !DECL_CLASS_SCOPE_P(function)))
        return;

    tree list = make_tree_vec(text.tokens.size());
    for (int at = 0; at < text.tokens.size(); at++)
        TREE_VEC_ELT(list, at) = token_as_tree(text.tokens[at]);
    attach(function, tokens_attribute, list);
    if (!walked)
        return;

    std::string bytes;
    walked_function copy = *walked;
    for_each_field(copy, [&](const auto &number) {
        bytes.append(reinterpret_cast<const char *>(&number), sizeof number);
    });
    attach(function, bindings_attribute, build_string(bytes.size(), bytes.data()));
}

std::shared_ptr<const source> cxx_imported_source(tree function)
{
    if (!flag_modules)
        return nullptr;
    if (attached(function, tokens_attribute) || !DECL_TEMPLATE_INFO(function))
        return stored_source_of(function);
    return stored_source_of(DECL_TEMPLATE_RESULT(template_for_substitution(function)));
}

void cxx_report_imported(tree function)
{
    function = DECL_LANG_SPECIFIC(function) && DECL_CLONED_FUNCTION_P(function)
                   ? DECL_CLONED_FUNCTION(function)
                   : function;

    tree bytes = attached(function, bindings_attribute);
    if (!bytes)
        return;

    walked_function walked;
    const char *next = TREE_STRING_POINTER(bytes);
    for_each_field(walked, [&](auto &number) {
        memcpy(&number, std::exchange(next, next + sizeof number), sizeof number);
    });
    if (!reported.insert(walked.entry).second)
        return;

    std::shared_ptr<const source> text = stored_source_of(function);
    if (pp_body *body = begin_body(function, text.get(), false)) {
        report_body({*text, function, false}, walked.bound, body);
        add_cargo(walked.entry, pp_body_entry(body));
        pp_body_end(body);
    }
}

} // namespace pp
