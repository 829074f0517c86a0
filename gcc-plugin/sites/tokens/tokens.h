/* The tokens of a C or C++ body, after macro expansion.
 *
 * Note [Tokens say what was written]
 *
 * GCC's trees are not the source: !(a && b) is stored as !a || !b, a variable has no location in C, and the
 * null check of a delete looks like any other if. So statements and decisions are read from the tokens that
 * the parser saw, and the trees only say where to put the marks. A tree is tied to a token by its location.
 * What is written and has no tree is thus not lost, but unknown.
 */
#ifndef PP_GCC_TOKENS_H
#define PP_GCC_TOKENS_H

#include "gcc-plugin/base/compat.h"

namespace pp
{

/* An index of a token, statement or decision that stands for none. */
constexpr int none = -1;

struct token {
    cpp_ttype type; /* CPP_NAME for keywords too */
    location_t location;
    const char *text; /* of a name or literal, if known; else NULL */

    /* The token stands for a lambda or a local method, whose name is here and whose own tokens are left out.
     */
    location_t nested = UNKNOWN_LOCATION;
};

/* The tokens from `begin` up to, but without, `end`. */
struct range {
    int begin;
    int end;

    bool empty() const
    {
        return begin >= end;
    }
};

bool opens_bracket(cpp_ttype type);
bool closes_bracket(cpp_ttype type);

/* Every query takes any index: outside the list stands CPP_EOF. */
class token_list
{
public:
    explicit token_list(std::vector<token> all);

    int size() const;
    const std::vector<token> &all() const;
    const token &operator[](int at) const;
    bool is(int at, cpp_ttype type) const;
    bool is(int at, const char *word) const;
    bool is_any(int at, std::initializer_list<const char *> words) const;

    /* The other end of a bracket or a pragma; for any other token, itself. */
    int partner(int at) const;

    /* Whether every bracket is closed by one of its own kind. */
    bool is_balanced() const;

    /* The index after a token, or after all that it opens. */
    int after(int at) const;

    /* The first token of this type outside brackets, or the end of the range. */
    int seek(range within, cpp_ttype type) const;

    bool mentions(range within, const char *word) const;

    /* Without the parentheses around it, but for those of a statement expression. */
    range unwrapped(range whole) const;

    /* The first token at a location, or none. */
    int at_location(location_t location) const;

private:
    std::vector<token> tokens;
    std::vector<int> partners;
    std::unordered_map<location_t, int> by_location;
};

/* The range as it is spelled: in the file, or else in the innermost macro that holds both of its ends. */
std::string spelling(const token_list &tokens, range whole);

/* The same for a leaf condition, which is `inner` inside the parentheses of `whole`. If only those make it
 * the whole use of a macro, that use is its text. */
std::string spelling(const token_list &tokens, range inner, range whole);

/* A token in core's terms. */
pp_token core_token(const token_list &tokens, int at);
pp_position position_of(const token_list &tokens, int at);

/* Whether a token is spelled in a macro whose decisions have no outcomes. */
bool is_muted(const token &written);

} // namespace pp

#endif
