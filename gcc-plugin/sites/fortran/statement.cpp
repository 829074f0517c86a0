#include "gcc-plugin/sites/fortran/statement.h"

namespace pp::fortran
{
namespace
{

/* No word is reserved: `if(1) = 2` and `do10i = 1.5` assign, and `do10i = 1, 5` does not. */
bool is_assignment(const joined &line, size_t at)
{
    for (const char *keyword : {"procedure", "enumerator", "parameter"})
        if (line.has(at, keyword) && line.has_space_before(at + strlen(keyword)) &&
            ISALPHA(line[at + strlen(keyword)]))
            return false;

    at = line.after_name(at);
    while (line.has_any(at, {"(", "[", "%", "."}))
        at = line.has_any(at, {"%", "."}) ? line.after_name(at + 1) : line.after_group(at);
    if (line[at] != '=')
        return false;
    while (at < line.code.size() && line[at] != ',')
        at = line.after_group(at);
    return at == line.code.size();
}

kind kind_of_assignment(const joined &line, size_t at)
{
    at = line.after_name(at);
    return line[at] == '(' && line[line.after_group(at)] == '=' ? kind::assignment_or_function : kind::action;
}

/* Where the control of a do starts. */
size_t do_control(const joined &line, size_t at)
{
    at = line.after_digits(at + strlen("do"));
    return at + (line[at] == ',');
}

kind kind_of_do(const joined &line, size_t at)
{
    size_t control = do_control(line, at);

    if (control == line.code.size())
        return kind::endless_do;
    if (line.has(control, "while("))
        return kind::do_while;
    if (line.has(control, "concurrent(") || line[line.after_name(control)] == '=')
        return kind::counted_do;
    return line.has(at, "double") ? kind::inert : kind::unrecognised;
}

kind kind_of_end(const joined &line, size_t at, kind enclosing)
{
    if (line.has(at, "file"))
        return kind::action;
    if (line.has(at, "interface"))
        return kind::end_interface;
    if (line.has(at, "blockdata") && enclosing != kind::block)
        return kind::end_program_unit;
    if (line.has_any(at, {"if", "do", "select", "block", "associate", "critical", "team", "where", "forall"}))
        return kind::end;
    return line.has_any(at, {"type", "enum", "structure", "union", "map"}) ? kind::inert
                                                                           : kind::end_program_unit;
}

kind kind_of_else(const joined &line, size_t at, kind enclosing)
{
    if (enclosing == kind::masked)
        return line.has(at, "where(") ? kind::action : kind::inert;
    return line.has(at, "if(") ? kind::else_if : kind::else_;
}

/* The keywords that start statements of one kind, with a space behind each. The first match wins. */
struct keywords {
    kind is;
    const char *words;
};

const keywords by_keyword[] = {
    {kind::select_case, "selectcase( "},
    {kind::select_type, "selecttype( selectrank( "},
    {kind::computed_go_to, "goto( "},
    {kind::leave, "return stop errorstop "},
    {kind::exit, "exit "},
    {kind::cycle, "cycle "},
    {kind::active_block, "associate( critical changeteam "},
    {kind::entry, "entry "},
    {kind::interface, "interface abstractinterface "},
    {kind::contains, "contains "},
    {kind::action, "allocate( assign backspace call close( deallocate( event failimage flush formteam goto "
                   "inquire( lock( nullify( open( pause print read rewind sync unlock( wait( write( "},
    {kind::inert, "allocatable asynchronous automatic bind blockdata byte character class codimension common "
                  "complex contiguous continue data dimension elemental enum equivalence external final "
                  "format function generic implicit import impure integer intent intrinsic logical map "
                  "module namelist non_recursive optional parameter pointer private procedure program "
                  "protected public pure real record recursive save sequence static structure submodule "
                  "subroutine target type union unsigned use value volatile "},
};

/* DEC's `type` is a print: `type *, x`, `type 10` or `type form, x`. */
bool is_dec_print(const joined &line, size_t at)
{
    if (!line.has(at, "type"))
        return false;
    at += strlen("type");
    return line.has_any(at, {"*", "'", "\""}) || ISDIGIT(line[at]) ||
           (ISALPHA(line[at]) && line[line.after_name(at)] == ',');
}

kind kind_by_keyword(const joined &line, size_t at)
{
    if (is_dec_print(line, at))
        return kind::action;
    if (line.has(at, "call") && pp_rule_is_disabled("call"))
        return kind::unrecognised;
    for (const auto &[is, words] : by_keyword)
        for (const char *word = words; *word; word += strcspn(word, " ") + 1)
            if (line.code.compare(at, strcspn(word, " "), word, strcspn(word, " ")) == 0)
                return is;
    return kind::unrecognised;
}

kind kind_of(const joined &line, size_t at, kind enclosing)
{
    if (is_assignment(line, at))
        return kind_of_assignment(line, at);
    if (line.has(at, "if("))
        return ISDIGIT(line[line.after_group(at + strlen("if"))]) ? kind::arithmetic_if : kind::if_;
    if (line.has(at, "do"))
        return kind_of_do(line, at);
    if (line.has(at, "end"))
        return kind_of_end(line, at + strlen("end"), enclosing);
    if (line.has(at, "else"))
        return kind_of_else(line, at + strlen("else"), enclosing);
    if (line.has_any(at, {"where(", "forall("}))
        return line.after_group(line.after_name(at)) == line.code.size() ? kind::masked : kind::action;
    if (is_select(enclosing) && line.has_any(at, {"case(", "typeis(", "classis(", "rank("}))
        return kind::case_;
    if (is_select(enclosing) && line.has_any(at, {"casedefault", "classdefault", "rankdefault"}))
        return kind::default_;
    if (line.has(at, "goto") && ISDIGIT(line[at + strlen("goto")]))
        return kind::go_to;
    return line.code.compare(at, npos, "block") == 0 ? kind::block : kind_by_keyword(line, at);
}

std::vector<uint32_t> label_list(const joined &line, size_t at)
{
    std::vector<uint32_t> labels;

    for (; ISDIGIT(line[at]); at += line[at] == ',') {
        labels.push_back(line.number(at));
        at = line.after_digits(at);
    }
    return labels;
}

/* The labels of err=, end= and eor=, of alternate returns, and of an assign. */
std::vector<uint32_t> side_exits(const joined &line, size_t at)
{
    std::vector<uint32_t> labels = label_list(line, line.has(at, "assign") ? at + strlen("assign") : npos);

    for (; at < line.code.size(); at++) {
        if (line[at] != '(' && line[at] != ',')
            continue;
        for (const char *prefix : {"err=", "end=", "eor=", "*", "&"})
            if (uint32_t label = line.has(at + 1, prefix) ? line.number(at + 1 + strlen(prefix)) : 0)
                labels.push_back(label);
    }
    return labels;
}

/* The text and the labels of a statement whose kind is known. */
void read_operands(const joined &line, size_t at, statement &read)
{
    size_t open = std::min(line.code.find('(', at), line.code.size()), closed = line.after_group(open);
    auto take_text = [&](size_t begin, size_t end) {
        read.text = line.text(begin, end);
        read.test = begin < end ? line.places[begin] : read.start;
    };

    if (is_loop(read.is) && line.number(at + strlen("do")))
        read.targets = {line.number(at + strlen("do"))};
    switch (read.is) {
    case kind::action:
        read.targets = side_exits(line, at);
        break;
    case kind::go_to:
        read.targets = {line.number(at + strlen("goto"))};
        break;
    case kind::exit:
    case kind::cycle:
        read.name = line.code.substr(at + strlen(read.is == kind::exit ? "exit" : "cycle"));
        break;
    case kind::computed_go_to:
        read.targets = label_list(line, open + 1);
        take_text(closed + (line[closed] == ','), line.code.size());
        break;
    case kind::counted_do:
        read.text = line.text(do_control(line, at), line.code.size());
        break;
    case kind::case_:
        take_text(at, closed);
        break;
    case kind::default_:
        take_text(at, line.code.find("default", at) + strlen("default"));
        break;
    case kind::arithmetic_if:
        read.targets = label_list(line, closed);
        [[fallthrough]];
    case kind::if_:
    case kind::else_if:
    case kind::do_while:
    case kind::select_case:
    case kind::select_type:
        take_text(open + 1, closed - 1);
        break;
    default:
        break;
    }
}

statement read_statement(const joined &line, size_t at, kind enclosing)
{
    statement read;

    read.is = kind_of(line, at, enclosing);
    read.start = read.test = line.places[at];
    read_operands(line, at, read);
    return read;
}

/* A depth that is not a plain number is taken to cover every loop that is perfectly nested. */
uint32_t governed_depth(const joined &line)
{
    uint32_t depth = 1;

    for (size_t at = 0; at < line.code.size(); at = line.after_group(at))
        for (const char *clause : {"collapse(", "ordered(", "tile(", "sizes("}) {
            if (!line.has(at, clause))
                continue;
            size_t argument = at + strlen(clause);
            bool is_number =
                line.has_any(at, {"collapse", "ordered"}) && line[line.after_digits(argument)] == ')';
            depth = std::max(depth, is_number ? line.number(argument) : UINT32_MAX);
        }
    return depth;
}

statement read_directive(const joined &line)
{
    statement read;

    read.is = kind::directive;
    read.start = read.test = line.places[0];
    read.is_rigid = line.has_any(0, {"atomic", "workshare", "parallelworkshare", "dispatch", "allocat"}) ||
                    line.code.find("(inscan,") != npos;
    for (size_t at = 0; at < line.code.size() && !read.governed_loops; at = line.after_group(at))
        if (line.has_any(at, {"do", "simd", "loop", "distribute", "tile", "unroll"}))
            read.governed_loops = governed_depth(line);
    return read;
}

} // namespace

std::vector<statement> classify(const joined &line, kind enclosing)
{
    if (line.is_directive)
        return {read_directive(line)};

    size_t labelled = line.after_digits(0), name_end = line.after_name(labelled);
    bool is_named = line[name_end] == ':' && line[name_end + 1] != ':';
    size_t at = is_named ? name_end + 1 : labelled;
    if (at >= line.code.size())
        return {};

    statement read = read_statement(line, at, enclosing);
    read.label = line.number(0);
    if (is_named)
        read.name = line.code.substr(labelled, name_end - labelled);

    size_t action = read.is == kind::if_ ? line.after_group(at + strlen("if")) : line.code.size();
    read.is_one_line_if = action < line.code.size() && line.code.compare(action, npos, "then") != 0;
    if (read.is_one_line_if)
        return {read, read_statement(line, action, kind::if_)};
    return {read};
}

bool is_action(kind is)
{
    return is >= kind::action && is <= kind::computed_go_to;
}

bool is_loop(kind is)
{
    return is >= kind::counted_do && is <= kind::endless_do;
}

bool is_select(kind is)
{
    return is == kind::select_case || is == kind::select_type;
}

bool opens_construct(kind is)
{
    return is >= kind::if_ && is <= kind::masked;
}

bool divides_construct(kind is)
{
    return is >= kind::else_if && is <= kind::default_;
}

bool does_something(kind is)
{
    return is_action(is) || is == kind::else_if ||
           (opens_construct(is) && is != kind::endless_do && is != kind::block);
}

} // namespace pp::fortran
