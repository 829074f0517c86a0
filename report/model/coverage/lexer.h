/* The tokens of a C, C++ or Fortran text, before preprocessing. Any bytes are accepted. */
#ifndef PP_COVERAGE_LEXER_H
#define PP_COVERAGE_LEXER_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

enum pp_syntax { PP_SYNTAX_NONE, PP_SYNTAX_C, PP_SYNTAX_FREE_FORM, PP_SYNTAX_FIXED_FORM };

/* By the suffix of a source or a header. C++ has the syntax of C. */
enum pp_syntax pp_syntax_of(const char *path);

/* All that it knows, each with its dot. The caller frees them. */
char **pp_source_suffixes(void);

enum pp_token_kind { PP_TOKEN_WORD, PP_TOKEN_LITERAL, PP_TOKEN_PUNCTUATOR };

struct pp_token {
    const char *text; /* in the bytes that were lexed */
    uint32_t length;
    uint32_t line; /* as compilers count: LF, CR LF and a lone CR each end one */
    uint32_t last_line;
    uint32_t column; /* in bytes, from 1 */
    enum pp_token_kind kind;
    bool directive; /* of the preprocessor, or of OpenMP in Fortran */
    bool after_end; /* it starts a directive or, in Fortran, a line that continues none */
};

/* An array of struct pp_token. A NUL must follow the `size` bytes. */
GArray *pp_lex(const char *bytes, size_t size, enum pp_syntax syntax);

/* Whether the token is one of `words`, each of which has a space before and after it. Case matters only in C.
 */
bool pp_token_is(const struct pp_token *token, const char *words, enum pp_syntax syntax);

/* Equal for tokens that differ only in their line ends or, in Fortran's words, in case. */
uint64_t pp_token_hash(const struct pp_token *token, enum pp_syntax syntax);

#endif
