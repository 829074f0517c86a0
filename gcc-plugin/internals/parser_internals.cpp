#include "gcc-plugin/internals/parser_internals.h"

extern "C" {
cpp_token *_cpp_temp_token(cpp_reader *reader);
void _cpp_push_token_context(cpp_reader *reader, cpp_hashnode *macro, const cpp_token *first, unsigned count);
}

/* Weak, since each front end has only its own. */
struct c_parser;
struct c_token;
[[gnu::weak]] c_token *c_parser_peek_token(c_parser *parser);
[[gnu::weak]] bool c_token_starts_typename(c_token *token);
// NOLINTBEGIN(readability-redundant-declaration): these make GCC's declarations weak
[[gnu::weak]] void gt_ggc_mx_c_parser(void *parser);
[[gnu::weak]] void gt_ggc_mx_cp_parser(void *parser);
[[gnu::weak]] void gt_pch_p_9cp_parser(void *, void *, gt_pointer_operator, void *);
[[gnu::weak]] void gt_pch_p_8cp_lexer(void *, void *, gt_pointer_operator, void *);
[[gnu::weak]] void gt_pch_p_19vec_cp_token_va_gc_(void *, void *, gt_pointer_operator, void *);
// NOLINTEND(readability-redundant-declaration)
[[gnu::weak]] extern const ggc_root_tab gt_ggc_r_gt_c_c_parser_h[];
[[gnu::weak]] extern const ggc_root_tab gt_ggc_r_gt_cp_parser_h[];
[[gnu::weak]] extern const ggc_root_tab gt_ggc_rd_gt_cp_cp_gimplify_h[];

namespace pp
{
namespace
{

struct c_token_start {
    unsigned type : 8;
    unsigned kind_of_name : 8;
};

struct cxx_lexer {
    vec<cxx_token, va_gc> *buffer; /* NULL in a lexer that goes over a class's methods again */
    const cxx_token *last;
    const cxx_token *next;
    void *saved_positions;
    unsigned saved_token_kind;
    const cxx_lexer *outer;
};

struct cxx_parser {
    const cxx_lexer *lexer;
};

/* The root that is marked by this function, or NULL. */
void **root_of(const ggc_root_tab *table, gt_pointer_walker marker)
{
    while (table && table->base && table->cb != marker)
        table++;
    return table ? static_cast<void **>(table->base) : nullptr;
}

void expect(bool holds, const char *what)
{
    if (!holds)
        fatal_error(UNKNOWN_LOCATION, "profplug: this build of GCC %s has an unexpected layout of %s",
                    gcc_version.basever, what);
}

/* The operator has a parameter more since GCC 12. */
template <typename... Rest> void note_pointer(void *member, Rest... rest)
{
    void *others[] = {rest...};

    static_cast<std::vector<char *> *>(others[sizeof...(rest) - 1])->push_back(static_cast<char *>(member));
}

/* Where GCC's own walker, which only reads the `length` of a vector, says that a structure has its first
 * pointers. */
bool has_pointers_at(decltype(&gt_pch_p_8cp_lexer) walker, unsigned length,
                     std::initializer_list<size_t> offsets)
{
    alignas(max_align_t) char object[4096] = {};
    std::vector<char *> found;
    if (!walker)
        return false;

    reinterpret_cast<vec_prefix *>(object)->m_num = length;
    walker(object, object, note_pointer, &found);
    return found.size() >= offsets.size() &&
           std::equal(offsets.begin(), offsets.end(), found.begin(),
                      [&](size_t offset, char *at) { return at == object + offset; });
}

bool starts_type(cpp_ttype type, unsigned kind_of_name)
{
    c_token_start token[16] = {{type, kind_of_name}};

    return c_token_starts_typename(reinterpret_cast<c_token *>(token));
}

void check_c()
{
    enum { AN_IDENTIFIER, A_TYPE_NAME };

    expect(root_of(gt_ggc_r_gt_c_c_parser_h, gt_ggc_mx_c_parser) && c_parser_peek_token, "the C parser");
    expect(c_token_starts_typename && starts_type(CPP_NAME, A_TYPE_NAME) &&
               !starts_type(CPP_NAME, AN_IDENTIFIER) && !starts_type(CPP_OPEN_BRACE, A_TYPE_NAME),
           "the tokens of C");
}

void check_cxx()
{
    const ggc_root_tab *cache = gt_ggc_rd_gt_cp_cp_gimplify_h;
    size_t first_value = sizeof(vec_prefix) + offsetof(cxx_token, value);

    expect(root_of(gt_ggc_r_gt_cp_parser_h, gt_ggc_mx_cp_parser) &&
               has_pointers_at(gt_pch_p_9cp_parser, 0, {offsetof(cxx_parser, lexer)}),
           "the C++ parser");
    expect(has_pointers_at(gt_pch_p_8cp_lexer, 0, {offsetof(cxx_lexer, buffer), offsetof(cxx_lexer, outer)}),
           "the C++ lexer");
    expect(has_pointers_at(gt_pch_p_19vec_cp_token_va_gc_, 2, {first_value, first_value + sizeof(cxx_token)}),
           "the tokens of C++");
    expect(cache && cache[0].base && !cache[1].base && cache[0].nelt * cache[0].stride <= 3 * sizeof(void *),
           "the cache of folded C++");
}

} // namespace

void parser_check_layout()
{
    if (pp_gcc_is_cxx())
        check_cxx();
    else
        check_c();
}

/* The rest of a macro's expansion would come before tokens that are merely put back. So would the end of the
 * file. */
void c_put_back(const std::vector<cpp_token> &tokens)
{
    if (from_macro_expansion_at(tokens.back().src_loc) || tokens.back().type == CPP_EOF) {
        _cpp_push_token_context(parse_in, nullptr, tokens.data(), tokens.size());
        return;
    }
    for (const cpp_token &next : tokens)
        *_cpp_temp_token(parse_in) = next;
    _cpp_backup_tokens(parse_in, tokens.size());
}

cpp_ttype c_parser_next_type()
{
    auto *parser = static_cast<c_parser *>(*root_of(gt_ggc_r_gt_c_c_parser_h, gt_ggc_mx_c_parser));

    return static_cast<cpp_ttype>(reinterpret_cast<const c_token_start *>(c_parser_peek_token(parser))->type);
}

cxx_tokens cxx_file_tokens()
{
    auto *parser = static_cast<const cxx_parser *>(*root_of(gt_ggc_r_gt_cp_parser_h, gt_ggc_mx_cp_parser));
    if (!parser || !parser->lexer)
        return {};

    const cxx_lexer *main_lexer = parser->lexer;
    while (main_lexer->outer)
        main_lexer = main_lexer->outer;

    expect(main_lexer->buffer->last().type == CPP_EOF, "the tokens of C++");

    const cxx_token *begin = main_lexer->buffer->begin(), *next = parser->lexer->next;
    bool is_in_file = next >= begin && next <= main_lexer->buffer->end();
    return {begin, is_in_file ? next : begin, main_lexer->buffer->end()};
}

/* The file's only deletable root is the cache, or an array of them. */
void cxx_for_each_folded(const std::function<void(tree, tree)> &visit)
{
    const ggc_root_tab &root = gt_ggc_rd_gt_cp_cp_gimplify_h[0];
    auto *caches = static_cast<hash_map<tree, tree> **>(root.base);

    for (size_t i = 0; i < root.nelt * root.stride / sizeof(void *); i++)
        if (caches[i])
            for (const auto &entry : *caches[i])
                visit(entry.first, entry.second);
}

} // namespace pp
