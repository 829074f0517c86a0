#include "gcc-plugin/sites/fortran/joined.h"

namespace pp::fortran
{

bool joined::has(size_t at, const char *word) const
{
    return at <= code.size() && code.compare(at, strlen(word), word) == 0;
}

bool joined::has_any(size_t at, std::initializer_list<const char *> words) const
{
    return std::any_of(words.begin(), words.end(), [&](const char *word) { return has(at, word); });
}

bool joined::has_space_before(size_t at) const
{
    return at > 0 && at < code.size() && offsets[at] > offsets[at - 1] + 1;
}

size_t joined::after_group(size_t at) const
{
    for (int depth = 0; at < code.size();) {
        char next = code[at++];
        depth += (next == '(' || next == '[') - (next == ')' || next == ']');
        if (depth <= 0)
            break;
    }
    return at;
}

size_t joined::after_name(size_t at) const
{
    while (ISIDNUM((*this)[at]) || (*this)[at] == '$')
        at++;
    return at;
}

size_t joined::after_digits(size_t at) const
{
    while (ISDIGIT((*this)[at]))
        at++;
    return at;
}

uint32_t joined::number(size_t at) const
{
    return ISDIGIT((*this)[at]) ? strtoul(&code[at], nullptr, 10) : 0;
}

std::string joined::text(size_t begin, size_t end) const
{
    return begin < end && end <= code.size()
               ? written.substr(offsets[begin], offsets[end - 1] + 1 - offsets[begin])
               : "";
}

namespace
{

constexpr size_t label_width = 5; /* in fixed form; a directive's sentinel is as wide */
constexpr char blanks[] = " \t\f";

bool has_openmp()
{
    return flag_openmp || flag_openmp_simd;
}

/* Whether the comment that starts here is a directive which the compiler obeys. */
bool is_directive(const std::string &line, size_t comment)
{
    const char *sentinel = line.c_str() + comment + 1;

    return (has_openmp() && strncasecmp(sentinel, "$omp", strlen("$omp")) == 0) ||
           (flag_openacc && strncasecmp(sentinel, "$acc", strlen("$acc")) == 0);
}

class reader
{
public:
    explicit reader(const std::function<void(const joined &)> &taker) : take(taker) {}

    void read_line(const std::string &line, uint32_t index);
    void end_statement();

private:
    void read_fixed(const std::string &line, size_t first);
    void read_free(const std::string &line, size_t first);
    void read_code(const std::string &line, size_t at, size_t end);
    void add_character(char next, uint32_t column);
    bool is_continuation_mark(const std::string &line, size_t at) const;
    uint32_t hollerith_length() const;

    const std::function<void(const joined &)> &take;
    joined pending;
    fortran_place from = {0, 0}; /* of a statement that starts now */
    char quote = 0;
    uint32_t verbatim = 0; /* characters to come of a Hollerith constant, or behind a backslash */
    bool continues = false;
};

void reader::end_statement()
{
    if (!pending.code.empty())
        take(pending);
    pending = joined();
    quote = 0;
    verbatim = 0;
}

/* If an H came now, as in `call put(5Hdon't)`. The 8 of `real*8 h` is no such length. */
uint32_t reader::hollerith_length() const
{
    if (pending.code.empty() || !ISDIGIT(pending.code.back()))
        return 0;

    size_t before = pending.code.find_last_not_of("0123456789"), start = pending.after_digits(0);
    if (before == npos)
        return 0;

    bool may_follow = strchr("(,/=.", pending[before]) || pending.has(start, "format(") ||
                      (pending[before] == '*' && pending.has(start, "data"));
    return may_follow ? pending.number(before + 1) : 0;
}

void reader::add_character(char next, uint32_t column)
{
    bool is_quote = !verbatim && (quote ? next == quote : next == '"' || next == '\'');
    bool is_code = is_quote || (!quote && !verbatim && !ISSPACE(next));

    if (verbatim)
        verbatim--;
    else if (quote)
        verbatim = next == '\\' && flag_backslash;
    else if (TOLOWER(next) == 'h')
        verbatim = hollerith_length();

    if (is_code) {
        if (pending.code.empty())
            pending.from = from;
        pending.code += TOLOWER(next);
        pending.offsets.push_back(pending.written.size());
        pending.places.push_back({from.line, column});
    }
    pending.written += next;
    if (is_quote)
        quote = quote ? 0 : next;
}

bool reader::is_continuation_mark(const std::string &line, size_t at) const
{
    if (line[at] != '&' || fortran_is_fixed_form())
        return false;

    size_t following = line.find_first_not_of(blanks, at + 1);
    return following == npos || (!quote && line[following] == '!');
}

void reader::read_code(const std::string &line, size_t at, size_t end)
{
    for (; at < std::min(end, line.size()); at++) {
        bool is_text = quote || verbatim;
        continues = is_continuation_mark(line, at);
        if (continues || (line[at] == '!' && !is_text))
            return;
        if (line[at] != ';' || is_text) {
            add_character(line[at], at);
            continue;
        }

        /* A statement's own codes stand just behind its last semicolon. */
        end_statement();
        from.column = at + 2;
    }
}

void reader::read_fixed(const std::string &line, size_t first)
{
    bool is_comment = strchr("cC*dD", line[0]) || (line[first] == '!' && first != label_width);
    if (is_comment && !(first == 0 && is_directive(line, 0)))
        return;

    if (line.size() <= label_width || strchr(" \t0", line[label_width])) {
        end_statement();
        pending.is_directive = is_comment;
        if (!is_comment)
            read_code(line, 0, label_width);
    }
    read_code(line, label_width + 1, npos);
}

void reader::read_free(const std::string &line, size_t first)
{
    bool is_comment = line[first] == '!', directs = is_comment && is_directive(line, first);
    bool is_conditional =
        is_comment && has_openmp() && line[first + 1] == '$' && (continues || ISBLANK(line[first + 2]));
    if (is_comment && !directs && !is_conditional)
        return;

    size_t start = directs ? first + label_width : is_comment ? first + strlen("!$") : 0;
    first = line.find_first_not_of(blanks, start);
    if (first == npos)
        return;
    if (!std::exchange(continues, false)) {
        end_statement();
        pending.is_directive = directs;
    }
    read_code(line, line[first] == '&' ? first + 1 : start, npos);
}

/* With -g3, the preprocessor's definitions stay among the lines. */
void reader::read_line(const std::string &line, uint32_t index)
{
    size_t first = line.find_first_not_of(blanks);
    if (first == npos || line[0] == '#')
        return;

    from = {index, 0};
    if (fortran_is_fixed_form())
        read_fixed(line, first);
    else
        read_free(line, first);
}

} // namespace

void join_statements(const std::vector<fortran_line> &lines, const std::function<void(const joined &)> &take)
{
    reader statements(take);

    for (uint32_t index = 0; index < lines.size(); index++)
        statements.read_line(lines[index].text, index);
    statements.end_statement();
}

} // namespace pp::fortran
