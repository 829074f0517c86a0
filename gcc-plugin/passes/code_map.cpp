/* Writes each function's code map. See Note [The program counter names the leaf].
 *
 * An instruction's location still names its block when nothing is left to do but print it. The labels that
 * are added then are notes, so the code is the same as without them.
 */
#include "gcc-plugin/passes/passes.h"

namespace
{

/* GCC takes one function all the way from lowering to assembly before it starts on the next. */
struct lowered_function {
    tree decl = NULL_TREE;
    std::vector<uint64_t> shape;
    pp_gcc_block_numbers paths;
} lowered;

struct range {
    int label;
    uint32_t role;
};

/* GCC refuses to make a note of this kind outright. */
int as_label(rtx_note *note)
{
    NOTE_KIND(note) = NOTE_INSN_DELETED_LABEL;
    return CODE_LABEL_NUMBER(note) = CODE_LABEL_NUMBER(gen_label_rtx());
}

uint32_t path_of(tree block)
{
    auto found = lowered.paths.find(block);

    return found == lowered.paths.end() ? PP_NONE : found->second;
}

uint32_t path_of(const rtx_insn *instruction)
{
    location_t location = INSN_LOCATION(instruction);

    if (prologue_epilogue_contains(instruction))
        return path_of(DECL_INITIAL(lowered.decl));
    return path_of(LOCATION_BLOCK(location));
}

const char *assembly_of(const rtx_insn *instruction)
{
    rtx operands = extract_asm_operands(PATTERN(instruction));

    return operands ? ASM_OPERANDS_TEMPLATE(operands) : nullptr;
}

/* GCC itself makes sincos out of a sin and a cos. */
bool is_movable_call(const rtx_insn *instruction)
{
    if (!CALL_P(instruction))
        return false;

    rtx code = XEXP(get_call_rtx_from(instruction), 0), callee = XEXP(code, 0);
    tree decl = MEM_EXPR(code);
    return RTL_CONST_OR_PURE_CALL_P(instruction) ||
           (decl && TREE_CODE(decl) == FUNCTION_DECL &&
            pp_gcc_is_library_function(decl, flags_from_decl_or_type(decl))) ||
           (SYMBOL_REF_P(callee) && strncmp(XSTR(callee, 0), "sincos", strlen("sincos")) == 0);
}

bool is_division(const rtx_insn *instruction)
{
    rtx pattern = PATTERN(instruction);
    rtx first = GET_CODE(pattern) == PARALLEL ? XVECEXP(pattern, 0, 0) : pattern;
    rtx_code operation = GET_CODE(first) == SET ? GET_CODE(SET_SRC(first)) : UNKNOWN;

    return operation == DIV || operation == UDIV || operation == SQRT;
}

void write_map(const std::vector<range> &ranges, rtx_insn *last)
{
    if (ranges.empty())
        return;

    int start = ranges.front().label, end = as_label(emit_note_after(NOTE_INSN_DELETED, last));
    tree group = DECL_COMDAT_GROUP(lowered.decl);

    fprintf(asm_out_file, "\t.pushsection " PP_CODE_MAP_SECTION ",\"o%s\",%%progbits,.L%d", group ? "G" : "",
            start);
    if (group)
        fprintf(asm_out_file, ",%s,comdat", targetm.strip_name_encoding(IDENTIFIER_POINTER(group)));
    fprintf(asm_out_file, "\n\t.quad .L%d\n\t.long .L%d-.L%d,%zu\n", start, end, start, ranges.size());
    for (uint64_t word : lowered.shape)
        fprintf(asm_out_file, "\t.quad %#" PRIx64 "\n", word);
    for (const range &each : ranges)
        fprintf(asm_out_file, "\t.long .L%d-.L%d,%#x\n", each.label, start, each.role);
    fputs("\t.popsection\n", asm_out_file);
}

bool is_code(const rtx_insn *instruction)
{
    return NONDEBUG_INSN_P(instruction) && GET_CODE(PATTERN(instruction)) != USE &&
           GET_CODE(PATTERN(instruction)) != CLOBBER;
}

class map_code : public rtl_opt_pass
{
public:
    map_code() : rtl_opt_pass({RTL_PASS, "profplug-map", OPTGROUP_NONE, TV_PLUGIN_RUN, 0, 0, 0, 0, 0}, g) {}

    bool gate(function *fun) override
    {
        return fun->decl == lowered.decl;
    }

    unsigned execute(function *fun) override
    {
        pp_code_walk walk = {lowered.paths[DECL_INITIAL(fun->decl)], false, false, false};
        std::vector<range> ranges;
        rtx_insn *last = nullptr;

        for (rtx_insn *at = get_insns(); at; at = NEXT_INSN(at)) {
            if (NOTE_P(at) && NOTE_KIND(at) == NOTE_INSN_SWITCH_TEXT_SECTIONS) {
                write_map(ranges, last);
                ranges.clear();
                walk.started = false;
            } else if (LABEL_P(at)) {
                walk.at_target = true;
            } else if (is_code(at)) {
                last = at;
                if (pp_code_step(&walk, path_of(at), assembly_of(at), is_movable_call(at)))
                    ranges.push_back({as_label(emit_note_before(NOTE_INSN_DELETED, at)), walk.role});
                walk.after_division = is_division(at);
            }
        }
        write_map(ranges, last);
        lowered = {};
        return 0;
    }
};

} // namespace

void pp_gcc_expect_code(function *fun, const pp_plan *plan, pp_gcc_block_numbers scopes)
{
    static const pp_shape none = {};
    const pp_shape *shape = plan->shape ? plan->shape : &none;
    const auto *words = reinterpret_cast<const uint64_t *>(shape);

    for (auto &entry : scopes)
        entry.second = plan->shape ? plan->paths[entry.second] : 0;
    lowered = {fun->decl, {words, words + pp_code_shape_words(shape)}, std::move(scopes)};
}

void pp_gcc_register_code_maps()
{
    pp_gcc_add_pass(new map_code, PASS_POS_INSERT_BEFORE, "final");
}
