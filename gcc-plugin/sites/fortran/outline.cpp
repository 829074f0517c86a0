#include "gcc-plugin/sites/fortran/outline.h"

#include "gcc-plugin/base/adapter.h"

namespace pp::fortran
{
namespace
{

/* In fixed form a tab stands for the rest of the first six columns, and a digit behind it for the sixth. */
uint32_t added_by_tab(const pp_position &position, uint32_t column)
{
    constexpr uint32_t margin = 6;
    const char *text = pp_unit_text_from(pp_gcc_unit(), position.file, position.named_line);
    uint32_t tab = text ? strcspn(text, "\t\n") : margin;

    if (column < margin || tab >= margin || text[tab] != '\t')
        return 0;
    bool continues = text[tab + 1] >= '1' && text[tab + 1] <= '9';
    return margin - std::min(margin, tab + 1 + continues);
}

} // namespace

outline::outline(std::vector<fortran_line> read) : lines(std::move(read))
{
    join_statements(lines, [this](const joined &line) { add_line(line); });
    end_procedure(statements.empty() ? fortran_place{0, 0} : statements.back().start);
}

void outline::add_line(const joined &line)
{
    std::vector<statement> read =
        classify(line, open.empty() ? kind::inert : statements[open.back().opener].is);
    if (read.empty())
        return;

    statement &first = read.front();
    interface_depth += (first.is == kind::interface) - (first.is == kind::end_interface);
    if (interface_depth > 0)
        first.is = kind::inert;

    starts.emplace_back(line.from, static_cast<int>(statements.size()));
    for (const statement &each : read)
        add(each);
    if (first.is_one_line_if)
        add_end(first.start);

    /* The statement that a do names by its label ends that loop, and any around it that name it too. */
    while (first.label && !open.empty() && is_loop(statements[open.back().opener].is) &&
           statements[open.back().opener].targets == std::vector<uint32_t>{first.label})
        add_end(first.start);

    /* In a block construct, a contains is that of a type. */
    if (first.is == kind::end_program_unit || (first.is == kind::contains && open.empty()))
        end_procedure(first.start);
}

void outline::add(statement added)
{
    added.procedure = static_cast<int>(procedures.size());
    statements.push_back(std::move(added));
    link(static_cast<int>(statements.size()) - 1);
}

void outline::add_end(fortran_place place)
{
    statement end;

    end.is = kind::end;
    end.start = end.test = place;
    add(end);
}

void outline::link(int index)
{
    statement &linked = statements[index];

    if (opens_construct(linked.is))
        open.push_back({index, index});
    if (linked.is == kind::exit || linked.is == kind::cycle)
        link_jump(linked);
    if (!divides_construct(linked.is) && linked.is != kind::end)
        return;
    if (open.empty()) {
        linked.is = kind::unrecognised;
        return;
    }

    linked.opener = open.back().opener;
    statements[std::exchange(open.back().last_arm, index)].next_arm = index;
    if (linked.is == kind::end) {
        statements[linked.opener].end = index;
        open.pop_back();
    }
}

void outline::link_jump(statement &jump)
{
    auto target = std::find_if(open.rbegin(), open.rend(), [&](open_construct around) {
        const statement &opener = statements[around.opener];
        return jump.name.empty() ? is_loop(opener.is) : opener.name == jump.name;
    });

    if (target == open.rend())
        jump.is = kind::unrecognised;
    else
        jump.opener = target->opener;
}

void outline::end_procedure(fortran_place place)
{
    while (!open.empty())
        add_end(place);
    procedures.push_back(
        {procedures.empty() ? 0 : procedures.back().end, static_cast<int>(statements.size())});
}

int outline::statement_at(fortran_place place) const
{
    auto next =
        std::upper_bound(starts.begin(), starts.end(), place,
                         [](fortran_place sought, const auto &start) { return sought < start.first; });

    return next == starts.begin() ? none : std::prev(next)->second;
}

int outline::statement_at(location_t location) const
{
    location = get_pure_location(location);

    auto next =
        std::upper_bound(lines.begin(), lines.end(), location,
                         [](location_t sought, const fortran_line &line) { return sought < line.location; });
    if (next == lines.begin())
        return none;
    return statement_at(fortran_place{static_cast<uint32_t>(next - lines.begin() - 1),
                                      static_cast<uint32_t>(LOCATION_COLUMN(location))});
}

std::vector<int> outline::arms_of(int opener) const
{
    std::vector<int> arms;

    for (int arm = statements[opener].next_arm; arm != statements[opener].end; arm = statements[arm].next_arm)
        arms.push_back(arm);
    return arms;
}

pp_position outline::position(fortran_place place) const
{
    pp_position found = pp_gcc_position(lines[place.line].location);

    found.column = place.column + 1;
    if (fortran_is_fixed_form() && found.file)
        found.column -= added_by_tab(found, place.column);
    found.origin = PP_FROM_FILE;
    return found;
}

location_t outline::location_of(int index) const
{
    return lines[statements[index].start.line].location;
}

} // namespace pp::fortran
