#include "report/model/coverage/lexer.h"

#include "core/format/hash.h"

#include <string.h>

enum { FIXED_FORM_MARGIN = 6, LONGEST_KEYWORD = 12, LONGEST_RAW_DELIMITER = 16 };

struct lexer {
    const char *at;
    const char *end;
    const char *line_start;
    uint32_t line;
    GArray *tokens;
    bool directive; /* for the next token */
    bool after_end;
    bool continued;  /* Fortran: the line before ended with & */
    char open_quote; /* Fortran: of a string that the line before left open */
};

#define C_SUFFIXES ".c .cc .cp .cpp .cxx .c++ .cppm .ixx .h .hh .hpp .hxx .h++ .inl .ipp .tcc .tpp"
#define FREE_FORM_SUFFIXES ".f90 .f95 .f03 .f08"
#define FIXED_FORM_SUFFIXES ".f .for .ftn .fpp .f77"

enum pp_syntax pp_syntax_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    const struct pp_token suffix = {.text = dot, .length = dot ? strlen(dot) : 0};
    if (pp_token_is(&suffix, " " FREE_FORM_SUFFIXES " ", PP_SYNTAX_NONE))
        return PP_SYNTAX_FREE_FORM;
    if (pp_token_is(&suffix, " " FIXED_FORM_SUFFIXES " ", PP_SYNTAX_NONE))
        return PP_SYNTAX_FIXED_FORM;
    return pp_token_is(&suffix, " " C_SUFFIXES " ", PP_SYNTAX_NONE) ? PP_SYNTAX_C : PP_SYNTAX_NONE;
}

char **pp_source_suffixes(void)
{
    return g_strsplit(C_SUFFIXES " " FREE_FORM_SUFFIXES " " FIXED_FORM_SUFFIXES, " ", -1);
}

/* Characters */

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\f' || c == '\v' || c == '\0';
}

static bool is_word_character(char c)
{
    return g_ascii_isalnum(c) || c == '_' || c == '$' || (unsigned char)c >= 0x80;
}

static bool ends_line(const struct lexer *lexer, const char *at)
{
    return at == lexer->end || *at == '\n' || *at == '\r';
}

static const char *after_blanks(const struct lexer *lexer, const char *at)
{
    while (at < lexer->end && is_blank(*at))
        at++;
    return at;
}

static void step(struct lexer *lexer)
{
    if (lexer->at == lexer->end)
        return;
    char c = *lexer->at++;
    if (c == '\r' && *lexer->at == '\n')
        lexer->at++;
    if (c == '\r' || c == '\n') {
        lexer->line++;
        lexer->line_start = lexer->at;
    }
}

static bool skip_splice(struct lexer *lexer)
{
    if (*lexer->at != '\\' || !ends_line(lexer, after_blanks(lexer, lexer->at + 1)))
        return false;
    lexer->at = after_blanks(lexer, lexer->at + 1);
    step(lexer);
    return true;
}

static void skip_past(struct lexer *lexer, const char *closer)
{
    size_t length = strlen(closer);
    while (lexer->at < lexer->end && strncmp(lexer->at, closer, length) != 0)
        step(lexer);
    lexer->at += lexer->at < lexer->end ? length : 0;
}

static void skip_word(struct lexer *lexer)
{
    while (is_word_character(*lexer->at))
        lexer->at++;
}

static void skip_punctuator(struct lexer *lexer)
{
    /* >> is left as two tokens, since a formatter may join the ends of two templates. */
    static const char pairs[] = "&&||::++--->==!=<=<<+=-=*=/=%=&=|=^=##";
    const char *pair = pairs;
    while (*pair && (pair[0] != lexer->at[0] || pair[1] != lexer->at[1]))
        pair += 2;
    lexer->at += *pair ? 2 : 1;
}

static void add_token(struct lexer *lexer, enum pp_token_kind (*scan)(struct lexer *))
{
    struct pp_token token = {.text = lexer->at,
                             .line = lexer->line,
                             .column = lexer->at - lexer->line_start + 1,
                             .directive = lexer->directive,
                             .after_end = lexer->after_end};
    token.kind = scan(lexer);
    token.length = lexer->at - token.text;
    token.last_line = lexer->line;
    lexer->after_end = false;
    g_array_append_val(lexer->tokens, token);
}

/* C and C++ */

/* One that is never closed ends with its line, as an apostrophe under #if 0 must. */
static void skip_c_quoted(struct lexer *lexer)
{
    char quote = *lexer->at++;
    while (!ends_line(lexer, lexer->at) && *lexer->at != quote)
        if (!skip_splice(lexer))
            lexer->at += *lexer->at == '\\' ? 2 : 1;
    lexer->at += *lexer->at == quote;
}

static bool skip_raw_string(struct lexer *lexer, const char *prefix)
{
    const struct pp_token word = {.text = prefix, .length = lexer->at - prefix};
    if (*lexer->at != '"' || !pp_token_is(&word, " R LR uR UR u8R ", PP_SYNTAX_C))
        return false;
    size_t length = strcspn(lexer->at + 1, "( \r\n");
    if (length > LONGEST_RAW_DELIMITER || lexer->at[1 + length] != '(')
        return false;
    g_autofree char *closer = g_strdup_printf(")%.*s\"", (int)length, lexer->at + 1);
    skip_past(lexer, closer);
    return true;
}

static enum pp_token_kind scan_c(struct lexer *lexer)
{
    const char *start = lexer->at;
    if (*start == '"' || *start == '\'') {
        skip_c_quoted(lexer);
        return PP_TOKEN_LITERAL;
    }
    if (g_ascii_isdigit(*start)) {
        while (is_word_character(*lexer->at) || *lexer->at == '.' ||
               (*lexer->at == '\'' && g_ascii_isalnum(lexer->at[1])))
            lexer->at++;
        return PP_TOKEN_LITERAL;
    }
    if (is_word_character(*start)) {
        skip_word(lexer);
        return skip_raw_string(lexer, start) ? PP_TOKEN_LITERAL : PP_TOKEN_WORD;
    }
    skip_punctuator(lexer);
    return PP_TOKEN_PUNCTUATOR;
}

/* A line, with those that splices and comments join to it. */
static void lex_c_line(struct lexer *lexer)
{
    guint first = lexer->tokens->len;
    while (!ends_line(lexer, lexer->at)) {
        if (is_blank(*lexer->at)) {
            lexer->at++;
        } else if (lexer->at[0] == '/' && lexer->at[1] == '*') {
            lexer->at += 2;
            skip_past(lexer, "*/");
        } else if (lexer->at[0] == '/' && lexer->at[1] == '/') {
            while (!ends_line(lexer, lexer->at))
                lexer->at += !skip_splice(lexer);
        } else if (!skip_splice(lexer)) {
            if (lexer->tokens->len == first)
                lexer->after_end = lexer->directive = *lexer->at == '#';
            add_token(lexer, scan_c);
        }
    }
}

/* Fortran */

static bool is_final_ampersand(const struct lexer *lexer)
{
    const char *rest = *lexer->at == '&' ? after_blanks(lexer, lexer->at + 1) : NULL;
    return rest && (ends_line(lexer, rest) || (*rest == '!' && !lexer->open_quote));
}

/* A string that goes on over several lines is a token on each. */
static enum pp_token_kind scan_fortran(struct lexer *lexer)
{
    const char *start = lexer->at;
    if (!lexer->open_quote && (*start == '"' || *start == '\''))
        lexer->open_quote = *lexer->at++;
    if (lexer->open_quote) {
        while (!ends_line(lexer, lexer->at) && *lexer->at != lexer->open_quote && !is_final_ampersand(lexer))
            lexer->at++;
        if (*lexer->at == lexer->open_quote) {
            lexer->at++;
            lexer->open_quote = '\0';
        }
        return PP_TOKEN_LITERAL;
    }
    if (is_word_character(*start)) {
        skip_word(lexer);
        return g_ascii_isdigit(*start) ? PP_TOKEN_LITERAL : PP_TOKEN_WORD;
    }
    size_t letters = *start == '.' ? strspn(start + 1, G_CSET_a_2_z G_CSET_A_2_Z) : 0;
    if (letters && start[1 + letters] == '.') {
        lexer->at += letters + 2;
        return PP_TOKEN_WORD;
    }
    skip_punctuator(lexer);
    return PP_TOKEN_PUNCTUATOR;
}

static void lex_fortran_code(struct lexer *lexer)
{
    lexer->continued = false;
    while (!ends_line(lexer, lexer->at) && (*lexer->at != '!' || lexer->open_quote)) {
        if (is_final_ampersand(lexer)) {
            lexer->continued = true;
            return;
        }
        if (is_blank(*lexer->at) && !lexer->open_quote)
            lexer->at++;
        else
            add_token(lexer, scan_fortran);
    }
}

/* Steps over the label and the continuation mark, and says whether there is such a mark. */
static bool skip_fixed_margin(struct lexer *lexer)
{
    const char *start = lexer->line_start;
    const char *tab = start + strspn(start, " " G_CSET_DIGITS);
    if (*tab == '\t' && tab - start < FIXED_FORM_MARGIN) {
        bool marked = tab[1] >= '1' && tab[1] <= '9';
        lexer->at = marked ? tab + 2 : lexer->at;
        return marked;
    }
    const char *mark = after_blanks(lexer, lexer->at);
    if (mark - start != FIXED_FORM_MARGIN - 1 || ends_line(lexer, mark))
        return false;
    lexer->at = mark + 1;
    return *mark != '0';
}

static bool skip_free_margin(struct lexer *lexer)
{
    lexer->at = after_blanks(lexer, lexer->at);
    lexer->at += lexer->continued && *lexer->at == '&';
    return lexer->continued;
}

/* Under OpenMP, a comment that starts with !$ is code, and one that starts with !$omp is a directive. */
static void lex_fortran_line(struct lexer *lexer, bool fixed)
{
    const char *first = after_blanks(lexer, lexer->at);
    bool comment = *first == '!' ? !fixed || first - lexer->at != FIXED_FORM_MARGIN - 1
                                 : fixed && *lexer->at && strchr("Cc*", *lexer->at);
    bool conditional = comment && first[1] == '$' && is_blank(first[2]) && first + 2 < lexer->end;
    bool openmp = comment && g_ascii_strncasecmp(first + 1, "$omp", strlen("$omp")) == 0;

    if (openmp || (*first == '#' && (!fixed || first == lexer->at))) {
        struct lexer inner = *lexer;
        inner.at = first + openmp;
        inner.directive = inner.after_end = true;
        inner.open_quote = '\0';
        (openmp ? lex_fortran_code : lex_c_line)(&inner);
        lexer->at = inner.at;
        lexer->line = inner.line;
    } else if ((!comment || conditional) && !ends_line(lexer, first)) {
        lexer->at = conditional ? first + 2 : lexer->at;
        lexer->after_end = !(fixed ? skip_fixed_margin : skip_free_margin)(lexer);
        if (lexer->after_end)
            lexer->open_quote = '\0';
        lex_fortran_code(lexer);
    }
    while (!ends_line(lexer, lexer->at))
        lexer->at++;
}

GArray *pp_lex(const char *bytes, size_t size, enum pp_syntax syntax)
{
    static const char mark[] = "\xEF\xBB\xBF";
    const char *start = bytes + (strncmp(bytes, mark, strlen(mark)) == 0 ? strlen(mark) : 0);
    struct lexer lexer = {.at = start,
                          .end = bytes + size,
                          .line_start = start,
                          .line = 1,
                          .tokens = g_array_new(FALSE, FALSE, sizeof(struct pp_token))};

    for (; lexer.at < lexer.end; step(&lexer)) {
        if (syntax == PP_SYNTAX_C)
            lex_c_line(&lexer);
        else
            lex_fortran_line(&lexer, syntax == PP_SYNTAX_FIXED_FORM);
    }
    return lexer.tokens;
}

bool pp_token_is(const struct pp_token *token, const char *words, enum pp_syntax syntax)
{
    char wanted[LONGEST_KEYWORD + sizeof "  "] = " ";
    if (token->length > LONGEST_KEYWORD || token->kind == PP_TOKEN_LITERAL)
        return false;
    for (uint32_t i = 0; i < token->length; i++)
        wanted[i + 1] = (char)(syntax == PP_SYNTAX_C ? token->text[i] : g_ascii_tolower(token->text[i]));
    wanted[token->length + 1] = ' ';
    return strstr(words, wanted);
}

uint64_t pp_token_hash(const struct pp_token *token, enum pp_syntax syntax)
{
    if (syntax == PP_SYNTAX_C || token->kind != PP_TOKEN_WORD)
        return token->line == token->last_line ? pp_hash(token->text, token->length)
                                               : pp_hash_source(token->text, token->length);
    g_autofree char *folded = g_ascii_strdown(token->text, token->length);
    return pp_hash(folded, token->length);
}
