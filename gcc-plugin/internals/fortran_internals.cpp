#include "gcc-plugin/internals/fortran_internals.h"

struct gfc_expr;
struct gfc_namespace;
struct gfc_symbol;

enum gfc_exec_op { EXEC_NOP = 1, EXEC_INIT_ASSIGN = 18 };

struct gfc_linebuf {
    location_t location;
    const void *file;
    const gfc_linebuf *next;
    int truncated;
    bool debug_emitted;
    uint32_t text[1];
};

struct gfc_st_label {
    int priority;
    const void *left, *right;
    int value, defined, referenced;
    const void *format;
    tree declaration;
    gfc_locus locus;
};

[[gnu::weak]] extern gfc_locus gfc_current_locus;
[[gnu::weak]] extern gfc_namespace *gfc_current_ns;
[[gnu::weak]] extern gfc_symbol *gfc_new_block;
[[gnu::weak]] extern int gfc_current_form;

[[gnu::weak]] void gfc_advance_line();
[[gnu::weak]] gfc_code *gfc_get_code(gfc_exec_op operation);
[[gnu::weak]] gfc_namespace *gfc_get_namespace(gfc_namespace *parent, int inherits_types);
[[gnu::weak]] gfc_namespace *gfc_build_block_ns(gfc_namespace *parent);
[[gnu::weak]] tree gfc_trans_label_here(gfc_code *code);
[[gnu::weak]] int gfc_code_walker(gfc_code **list, int (*on_code)(gfc_code **, int *, void *),
                                  int (*on_expression)(gfc_expr **, int *, void *), void *data);

namespace pp
{
namespace
{

constexpr int fixed_form = 1;

/* A namespace has arrays whose sizes change with the version, so its members are found by trial: the list of
 * codes follows the procedure's symbol, and the first child and the next sibling follow the parent. */
size_t symbol_word, parent_word;

const gfc_linebuf *first_line;
std::vector<const gfc_linebuf *> lines;

struct line_facts {
    uint32_t index;
    size_t length;
};
std::unordered_map<const gfc_linebuf *, line_facts> known_lines;
std::unordered_set<gfc_code **> known_lists;

void require(bool holds, const char *what)
{
    if (!holds)
        fatal_error(UNKNOWN_LOCATION, "profplug: this build of gfortran has an unexpected layout of %s",
                    what);
}

template <typename type> type *&word_of(gfc_namespace *space, size_t word)
{
    return reinterpret_cast<type **>(space)[word];
}

int skip_expression(gfc_expr **, int *descends, void *)
{
    *descends = 0;
    return 0;
}

/* The links that gfortran's own walk passes first, at most `most` of them. */
std::vector<gfc_code **> first_links(gfc_code **list, size_t most)
{
    struct walk {
        std::vector<gfc_code **> links;
        size_t most;
    } seen = {{}, most};
    auto note = [](gfc_code **link, int *, void *data) {
        walk *own = static_cast<walk *>(data);
        own->links.push_back(link);
        return static_cast<int>(own->links.size() == own->most);
    };

    gfc_code_walker(list, note, skip_expression, &seen);
    return seen.links;
}

void check_lines()
{
    gfc_locus start = gfc_current_locus;

    first_line = start.line;
    if (!first_line)
        return;
    require(start.character == first_line->text, "gfc_linebuf");
    gfc_advance_line();
    require(gfc_current_locus.line == first_line->next, "gfc_linebuf");
    gfc_current_locus = start;
}

void check_codes()
{
    gfc_code *code = gfc_get_code(EXEC_NOP);

    require(code->operation == EXEC_NOP && code->locus.character == gfc_current_locus.character &&
                code->locus.line == gfc_current_locus.line,
            "gfc_code");
    code->block = gfc_get_code(EXEC_NOP);
    code->block->next = gfc_get_code(EXEC_NOP);
    code->next = gfc_get_code(EXEC_NOP);
    require(first_links(&code, 4) == std::vector<gfc_code **>{&code, &code->block->next, &code->next},
            "gfc_code");
}

/* Every word but the expected one holds a decoy, so that another layout gives a wrong answer and no crash. */
void check_labels()
{
    constexpr size_t words = 32;
    std::vector<void *> decoy(words, integer_zero_node), label = decoy, code(words, decoy.data());

    label[offsetof(gfc_st_label, declaration) / sizeof(void *)] = integer_one_node;
    code[offsetof(gfc_code, label) / sizeof(void *)] = label.data();
    require(TREE_OPERAND(gfc_trans_label_here(reinterpret_cast<gfc_code *>(code.data())), 0) ==
                integer_one_node,
            "gfc_code or gfc_st_label");
}

void find_namespace_words()
{
    constexpr size_t most_words = 1024;
    static char symbol;
    gfc_namespace *parent = gfc_get_namespace(nullptr, 0);

    gfc_new_block = reinterpret_cast<gfc_symbol *>(&symbol);
    gfc_namespace *child = gfc_build_block_ns(parent);
    gfc_new_block = nullptr;
    for (; parent_word < most_words && word_of<gfc_namespace>(child, parent_word) != parent; parent_word++)
        if (word_of<char>(child, parent_word) == &symbol)
            symbol_word = parent_word;
    require(symbol_word > 0 && parent_word < most_words, "gfc_namespace");
}

void visit_procedures(gfc_namespace *space, const std::function<void(gfc_code **)> &visit)
{
    gfc_code **list = &word_of<gfc_code>(space, symbol_word + 1);
    if (!known_lists.insert(list).second)
        return;

    visit(list);
    for (gfc_namespace *inner = word_of<gfc_namespace>(space, parent_word + 1); inner;
         inner = word_of<gfc_namespace>(inner, parent_word + 2)) {
        require(word_of<gfc_namespace>(inner, parent_word) == space, "gfc_namespace");
        visit_procedures(inner, visit);
    }
}

gfc_code **insert_empty_code(gfc_code **link, gfc_st_label *label, gfc_locus locus)
{
    gfc_code *empty = gfc_get_code(EXEC_NOP);

    empty->label = label;
    empty->locus = locus;
    empty->next = std::exchange(*link, empty);
    return &empty->next;
}

} // namespace

void fortran_check_layout()
{
    require(&gfc_current_locus && &gfc_current_ns && &gfc_new_block && &gfc_current_form &&
                gfc_advance_line && gfc_get_code && gfc_get_namespace && gfc_build_block_ns &&
                gfc_trans_label_here && gfc_code_walker,
            "its exported symbols");
    check_lines();
    check_codes();
    check_labels();
    find_namespace_words();
}

bool fortran_is_fixed_form()
{
    return gfc_current_form == fixed_form;
}

std::vector<fortran_line> fortran_read_lines()
{
    std::vector<fortran_line> read;

    for (const gfc_linebuf *line = first_line; line; line = line->next) {
        std::string text;
        for (const uint32_t *character = line->text; *character; character++)
            text += static_cast<char>(*character);
        known_lines[line] = {static_cast<uint32_t>(lines.size()), text.size()};
        lines.push_back(line);
        read.push_back({line->location, std::move(text)});
    }
    return read;
}

/* In GCC 16 a submodule has its module for a parent, and is none of its children. Nor is a block construct,
 * but its list is known by the time that it is asked for here. */
void fortran_visit_new_procedures(const std::function<void(gfc_code **)> &visit)
{
    std::vector<gfc_namespace *> around;

    for (gfc_namespace *space = gfc_current_ns; space; space = word_of<gfc_namespace>(space, parent_word))
        around.push_back(space);
    for (; !around.empty(); around.pop_back())
        visit_procedures(around.back(), visit);
}

/* What initialises a variable stands where that is first named, which may be any statement. From GCC 15 a
 * locus may hold a location instead, and then matches no line. */
bool fortran_find_place(const gfc_code *code, fortran_place *place)
{
    auto line = known_lines.find(code->locus.line);
    if (line == known_lines.end() || code->operation == EXEC_INIT_ASSIGN)
        return false;

    size_t column = code->locus.character - line->first->text;
    *place = {line->second.index, static_cast<uint32_t>(column)};
    return column <= line->second.length;
}

gfc_code **fortran_block_list(gfc_code *code)
{
    if (code->block)
        return nullptr;

    gfc_code *following = std::exchange(code->next, nullptr);
    std::vector<gfc_code **> links = first_links(&code, 2);
    code->next = following;
    if (links.size() < 2)
        return nullptr;
    known_lists.insert(links[1]);
    return links[1];
}

gfc_code **fortran_insert_label(gfc_code **link, tree label, uint32_t line)
{
    static std::deque<gfc_st_label> labels;

    labels.emplace_back().declaration = label;
    return insert_empty_code(link, &labels.back(), {lines[line]->text, lines[line]});
}

gfc_code **fortran_detach_label(gfc_code **link)
{
    gfc_code *code = *link;

    return code->label ? insert_empty_code(link, std::exchange(code->label, nullptr), code->locus) : link;
}

} // namespace pp
