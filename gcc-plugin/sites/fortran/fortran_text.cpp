#include "gcc-plugin/sites/fortran/fortran_text.h"

namespace pp
{
namespace
{

constexpr size_t npos = std::string::npos;

/* One statement, joined from its lines. */
struct joined {
    fortran_place from = {0, 0};
    std::string written;

    /* In lower case, with neither spaces, which fixed form ignores, nor the insides of strings. */
    std::string code;
    std::vector<size_t> offsets; /* of each of its characters in `written` */
    std::vector<fortran_place> places;

    bool has(size_t at, const char *word) const
    {
        return at <= code.size() && code.compare(at, strlen(word), word) == 0;
    }

    char operator[](size_t at) const
    {
        return at < code.size() ? code[at] : '\0';
    }

    /* The index after the bracket that opens here. */
    size_t after_bracket(size_t at) const
    {
        for (int depth = 0; at < code.size();) {
            char next = code[at++];
            depth += (next == '(' || next == '[') - (next == ')' || next == ']');
            if (depth <= 0)
                break;
        }
        return at;
    }

    size_t after_name(size_t at) const
    {
        while (ISIDNUM((*this)[at]) || (*this)[at] == '$')
            at++;
        return at;
    }

    size_t after_digits(size_t at) const
    {
        while (ISDIGIT((*this)[at]))
            at++;
        return at;
    }

    /* No word is reserved: `if(1) = 2` and `do10i = 1.5` assign, and `do10i = 1, 5` does not. */
    bool is_assignment(size_t at) const
    {
        at = after_name(at);
        while ((*this)[at] == '(' || (*this)[at] == '[' || (*this)[at] == '%')
            at = code[at] == '%' ? after_name(at + 1) : after_bracket(at);
        if ((*this)[at] != '=')
            return false;
        while (at < code.size() && code[at] != ',')
            at = after_bracket(at);
        return at == code.size();
    }

    std::string text(size_t begin, size_t end) const
    {
        return begin < end && end <= code.size()
                   ? written.substr(offsets[begin], offsets[end - 1] + 1 - offsets[begin])
                   : "";
    }
};

class classifier
{
public:
    void add(const joined &line);

    std::vector<fortran_statement> statements;

private:
    void add_at(const joined &line, size_t at, fortran_place from);
    fortran_kind kind_of(const joined &line, size_t at);
    fortran_kind kind_of_do(const joined &line, size_t at);
    bool is_inside_whole(const joined &line, size_t at);

    /* The compiler interleaves the statements of a where, forall or do concurrent, so each counts whole. */
    std::string whole_keyword, whole_label;
    int whole_depth = 0;
};

bool opens_construct(const joined &line, size_t at, const std::string &keyword)
{
    if (!line.has(at, keyword.c_str()) || line.is_assignment(at))
        return false;
    at += keyword.size();
    return keyword == "do" ? !ISDIGIT(line[at]) && !line.has(at, "uble")
                           : line.after_bracket(at) == line.code.size();
}

bool classifier::is_inside_whole(const joined &line, size_t at)
{
    if (!whole_label.empty()) {
        if (line.code.substr(0, line.after_digits(0)) == whole_label)
            whole_label.clear();
        return true;
    }
    if (whole_depth == 0)
        return false;
    whole_depth += opens_construct(line, at, whole_keyword);
    whole_depth -= line.has(at, ("end" + whole_keyword).c_str()) && !line.is_assignment(at);
    return true;
}

fortran_kind classifier::kind_of_do(const joined &line, size_t at)
{
    size_t control = line.after_digits(at + 2);
    std::string label = line.code.substr(at + 2, control - at - 2);

    control += line[control] == ',';
    if (line.has(control, "concurrent(")) {
        whole_keyword = "do";
        whole_depth = label.empty();
        whole_label = label;
        return fortran_kind::action;
    }
    return line.has(control, "while(") || line[line.after_name(control)] == '=' ? fortran_kind::loop
                                                                                : fortran_kind::other;
}

fortran_kind classifier::kind_of(const joined &line, size_t at)
{
    static const std::pair<const char *, fortran_kind> by_start[] = {
        {"elseif(", fortran_kind::else_if}, {"else", fortran_kind::else_},
        {"endif", fortran_kind::end_if},    {"select", fortran_kind::select},
        {"case", fortran_kind::case_},      {"endselect", fortran_kind::end_select}};
    static const char *const actions[] = {
        "allocate(", "assign",    "associate(", "backspace", "call",   "close(",  "cycle",  "deallocate(",
        "endfile",   "errorstop", "event",      "exit",      "flush",  "forall(", "goto",   "inquire(",
        "lock(",     "nullify(",  "open(",      "pause",     "print",  "read",    "return", "rewind",
        "stop",      "sync",      "unlock(",    "wait(",     "where(", "write("};

    if (line.is_assignment(at))
        return fortran_kind::action;
    if (line.has(at, "if("))
        return line.code.substr(line.after_bracket(at + 2)) == "then" ? fortran_kind::if_then
                                                                      : fortran_kind::if_action;
    if (line.has(at, "do"))
        return kind_of_do(line, at);
    for (const auto &known : by_start)
        if (line.has(at, known.first))
            return known.second;
    for (const char *keyword : {"where", "forall"})
        if (opens_construct(line, at, keyword)) {
            whole_keyword = keyword;
            whole_depth = 1;
        }
    bool acts = std::any_of(std::begin(actions), std::end(actions),
                            [&](const char *word) { return line.has(at, word); });
    return acts ? fortran_kind::action : fortran_kind::other;
}

void classifier::add_at(const joined &line, size_t at, fortran_place from)
{
    fortran_statement added = {kind_of(line, at), from, line.places[at], line.places[at], ""};
    size_t open = line.code.find('(', at), end = open == npos ? npos : line.after_bracket(open);
    bool is_counted = false;

    if (added.kind == fortran_kind::loop) {
        size_t control = line.after_digits(at + 2);
        control += line[control] == ',';
        is_counted = !line.has(control, "while(");
        added.text = line.text(control, line.code.size());
    }
    if (added.kind == fortran_kind::case_) {
        added.text = line.text(at, open == npos ? at + strlen("casedefault") : end);
    } else if (open != npos && open + 1 < end && !is_counted && added.kind != fortran_kind::action) {
        added.text = line.text(open + 1, end - 1);
        added.test = line.places[open + 1];
    }

    /* The labels of an arithmetic if are no action. */
    bool has_action = added.kind == fortran_kind::if_action && ISALPHA(line[end]);
    if (added.kind == fortran_kind::if_action && !has_action)
        added.kind = fortran_kind::action;
    statements.push_back(added);
    if (has_action)
        add_at(line, end, line.places[end]);
}

void classifier::add(const joined &line)
{
    size_t at = line.after_digits(0), name_end = line.after_name(at);

    if (line[name_end] == ':' && line[name_end + 1] != ':')
        at = name_end + 1;
    if (at < line.code.size() && !is_inside_whole(line, at))
        add_at(line, at, line.from);
}

/* Joins lines into statements. */
class reader
{
public:
    explicit reader(fortran_form source_form) : form(source_form) {}

    void read_line(const std::string &line, uint32_t number);

    std::vector<fortran_statement> finish()
    {
        end_statement();
        return std::move(found.statements);
    }

private:
    size_t start_fixed(const std::string &line, uint32_t number);
    size_t start_free(const std::string &line);
    void read_code(const std::string &line, size_t at, size_t end, uint32_t number);
    void end_statement();

    fortran_form form;
    classifier found;
    joined pending;
    char quote = 0;
    bool continues = false;
};

void reader::end_statement()
{
    found.add(pending);
    pending = joined();
    quote = 0;
}

void reader::read_code(const std::string &line, size_t at, size_t end, uint32_t number)
{
    bool is_first = true;

    for (; at < end && (quote || line[at] != '!'); at++) {
        char next = line[at];
        size_t following = line.find_first_not_of(" \t", at + 1);
        continues =
            next == '&' && !form.is_fixed && (following == npos || (!quote && line[following] == '!'));
        if (continues)
            return;
        if (next == ';' && !quote) {
            end_statement();
            is_first = false;
            continue;
        }

        bool is_quote = quote ? next == quote : next == '"' || next == '\'';
        if (is_quote || (!quote && !ISSPACE(next))) {
            fortran_place place = {number, static_cast<uint32_t>(at + 1)};
            if (pending.code.empty())
                pending.from = {number, is_first ? 0 : place.column};
            pending.code += TOLOWER(next);
            pending.offsets.push_back(pending.written.size());
            pending.places.push_back(place);
        }
        pending.written += next;
        if (is_quote)
            quote = quote ? 0 : next;
    }
}

/* Each start function returns where the line's code starts, or npos for a comment. */
size_t reader::start_fixed(const std::string &line, uint32_t number)
{
    size_t tab = line.find('\t'), mark = tab < 6 ? tab + 1 : 5, first = line.find_first_not_of(" \t");
    if (strchr("cC*dD", line[0]) || (line[first] == '!' && first != 5))
        return npos;

    char marker = mark < line.size() ? line[mark] : ' ';
    if (tab < 6 ? marker >= '1' && marker <= '9' : marker != ' ' && marker != '0')
        return mark + 1;
    end_statement();
    read_code(line, 0, std::min({tab, mark, line.size()}), number);
    return tab < 6 ? mark : mark + 1;
}

size_t reader::start_free(const std::string &line)
{
    size_t first = line.find_first_not_of(" \t");
    if (line[first] == '!')
        return npos;

    if (!std::exchange(continues, false))
        end_statement();
    return line[first] == '&' ? first + 1 : 0;
}

void reader::read_line(const std::string &line, uint32_t number)
{
    if (line.find_first_not_of(" \t") == npos || line[0] == '#')
        return;

    size_t start = form.is_fixed ? start_fixed(line, number) : start_free(line);
    size_t width = form.is_fixed && form.fixed_width ? form.fixed_width : npos;
    if (start != npos)
        read_code(line, start, std::min(line.size(), width), number);
}

} // namespace

std::vector<fortran_statement> read_fortran(const char *text, fortran_form form)
{
    reader lines(form);

    for (uint32_t number = 1; text && *text; number++) {
        lines.read_line({text, strcspn(text, "\r\n")}, number);
        text += strcspn(text, "\n");
        text += *text == '\n';
    }
    return lines.finish();
}

} // namespace pp
