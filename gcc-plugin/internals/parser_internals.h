/* All that we take from GCC's parsers beyond what its plugin headers declare.
 *
 * The parsers and the fold cache are static variables, but the garbage collector's tables of roots, which
 * are exported, point to them. Only the first members of their structures are read, and those are the same
 * in every supported version. parser_check_layout tries them on GCC's own functions before any is trusted.
 */
#ifndef PP_GCC_PARSER_INTERNALS_H
#define PP_GCC_PARSER_INTERNALS_H

#include "gcc-plugin/base/compat.h"

namespace pp
{

/* Ends the compilation with an error that names this GCC, unless its C or C++ parser is as we expect. */
void parser_check_layout();

/* Of the token that the C parser is looking at. */
cpp_ttype c_parser_next_type();

/* Makes the preprocessor yield these tokens next. They must last until it has. */
void c_put_back(const std::vector<cpp_token> &tokens);

/* A cp_token. The parser replaces a template's name with its arguments, a scope or a lambda by one token
 * once it has parsed them, and marks the rest of them as purged. */
struct cxx_token {
    unsigned type : 8;
    unsigned keyword : 8;
    unsigned flags : 8;
    unsigned implicit_extern_c : 1;
    unsigned error_reported : 1;
    unsigned purged : 1;
    location_t location;
    tree value;
};

/* The file's tokens, and the one that the C++ parser will read next. Empty once the file is parsed. */
struct cxx_tokens {
    const cxx_token *begin;
    const cxx_token *next;
    const cxx_token *end;
};
cxx_tokens cxx_file_tokens();

/* Calls `visit(original, folded)` for all that the C++ front end has folded since it cleared its cache. */
void cxx_for_each_folded(const std::function<void(tree, tree)> &visit);

} // namespace pp

#endif
