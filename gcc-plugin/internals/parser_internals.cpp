#include "gcc-plugin/internals/parser_internals.h"

/* Weak, since each front end has only its own. */
struct c_parser;
struct c_token;
[[gnu::weak]] c_token *c_parser_peek_token(c_parser *parser);
// NOLINTBEGIN(readability-redundant-declaration): these make GCC's declarations weak
[[gnu::weak]] void gt_ggc_mx_c_parser(void *parser);
[[gnu::weak]] void gt_ggc_mx_cp_parser(void *parser);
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

/* The value of the root that is marked by this function. */
void *root_value(const ggc_root_tab *table, gt_pointer_walker marker)
{
    while (table->base && table->cb != marker)
        table++;
    gcc_assert(table->base);
    return *static_cast<void **>(table->base);
}

} // namespace

bool c_parser_is_at_brace()
{
    auto *parser = static_cast<c_parser *>(root_value(gt_ggc_r_gt_c_c_parser_h, gt_ggc_mx_c_parser));

    return reinterpret_cast<const c_token_start *>(c_parser_peek_token(parser))->type == CPP_OPEN_BRACE;
}

cxx_tokens cxx_file_tokens()
{
    auto *parser = static_cast<const cxx_parser *>(root_value(gt_ggc_r_gt_cp_parser_h, gt_ggc_mx_cp_parser));
    if (!parser || !parser->lexer)
        return {};

    const cxx_lexer *main_lexer = parser->lexer;
    while (main_lexer->outer)
        main_lexer = main_lexer->outer;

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
