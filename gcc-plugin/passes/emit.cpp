/* Turns core's actions into GIMPLE. Variables are plain temporaries, which the SSA updater then renames. */
#include "gcc-plugin/passes/passes.h"
#include "gcc-plugin/passes/portable.h"

namespace
{

tree word_type()
{
    return long_long_unsigned_type_node;
}

tree clobber(const char *name)
{
    return build_tree_list(NULL_TREE, build_string(static_cast<int>(strlen(name)) + 1, name));
}

class emitter
{
public:
    explicit emitter(const pp_plan *plan);
    void emit(const pp_action &action);
    void finish();

private:
    tree input(uint32_t variable);
    gimple *build_probe(const pp_action &action);
    gimple_seq build(const pp_action &action);
    void insert_before(gimple *statement, const pp_action &action);
    void insert_at_start(basic_block block, const pp_action &action);

    const pp_plan *plan;
    const pp_target target = pp_gcc_target();
    std::optional<pp_gcc_portable> portable;
    std::vector<tree> variables;
    std::map<int, gimple_seq> starts; /* by block index */
};

emitter::emitter(const pp_plan *plan) : plan(plan)
{
    gimple_seq &first = starts[single_succ(ENTRY_BLOCK_PTR_FOR_FN(cfun))->index];

    if (!pp_has_assembly(&target)) {
        first = portable.emplace(plan).prologue();
        return;
    }

    std::vector<bool> accumulates(plan->variables);
    for (size_t i = 0; i < plan->count; i++)
        if (plan->actions[i].operation >= PP_CLEAR)
            accumulates[plan->actions[i].a] = true;
    for (uint32_t i = 0; i < plan->variables; i++) {
        variables.push_back(create_tmp_reg(word_type(), "profplug"));
        if (accumulates[i])
            gimple_seq_add_stmt_without_update(
                &first, gimple_build_assign(variables[i], build_zero_cst(word_type())));
    }
}

tree emitter::input(uint32_t variable)
{
    if (variable == PP_OPERAND_STATE)
        return pp_gcc_operand("m", pp_gcc_state());
    return pp_gcc_operand("r", variable == PP_OPERAND_STATE_ADDRESS ? build_fold_addr_expr(pp_gcc_state())
                                                                    : variables[variable]);
}

gimple *emitter::build_probe(const pp_action &action)
{
    pp_probe probe =
        pp_probe_for(target.machine, PP_GCC_INTEL_SYNTAX ? PP_GCC_INTEL_ASM : PP_GCC_ASM, plan, &action);
    vec<tree, va_gc> *outputs = nullptr, *inputs = nullptr, *clobbers = nullptr;

    for (unsigned i = 0; i < probe.output_count; i++)
        vec_safe_push(outputs, pp_gcc_operand("=&r", probe.outputs[i] == PP_OPERAND_SCRATCH
                                                         ? create_tmp_reg(word_type())
                                                         : variables[probe.outputs[i]]));
    for (unsigned i = 0; i < probe.input_count; i++)
        vec_safe_push(inputs, input(probe.inputs[i]));
    vec_safe_push(clobbers, clobber("cc"));
    for (const char *const *name = probe.clobbers; *name; name++)
        vec_safe_push(clobbers, clobber(*name));

    gasm *statement = gimple_build_asm_vec(probe.text, inputs, outputs, clobbers, nullptr);
    gimple_asm_set_volatile(statement, true);
    gimple_asm_set_inline(statement, true);
    free(probe.text);
    return statement;
}

gimple_seq emitter::build(const pp_action &action)
{
    if (portable)
        return portable->build(action);

    tree result = variables[action.a];
    gimple_seq sequence = nullptr;
    gimple *last;

    if (action.operation == PP_CLEAR)
        last = gimple_build_assign(result, build_zero_cst(word_type()));
    else if (action.operation == PP_INCREMENT)
        last = gimple_build_assign(result, PLUS_EXPR, result, build_one_cst(word_type()));
    else if (action.operation == PP_ACCUMULATE)
        last = gimple_build_assign(result, PLUS_EXPR, result, variables[action.b]);
    else
        last = build_probe(action);
    gimple_seq_add_stmt_without_update(&sequence, last);
    return sequence;
}

/* A call that returns twice must stay first in its block, and nothing may join the dispatcher that leads to
 * it the second time. */
bool must_be_first(gimple *statement)
{
    return is_gimple_call(statement) && bb_has_abnormal_pred(gimple_bb(statement)) &&
           ((gimple_call_flags(statement) & ECF_RETURNS_TWICE) ||
            gimple_call_internal_p(statement, IFN_ABNORMAL_DISPATCHER));
}

void emitter::insert_before(gimple *statement, const pp_action &action)
{
    if (must_be_first(statement)) {
        for (edge in : gimple_bb(statement)->preds)
            if (!(in->flags & EDGE_ABNORMAL))
                gsi_insert_seq_on_edge(in, build(action));
        return;
    }

    gimple_stmt_iterator at = gsi_for_stmt(statement);
    gimple_seq code = build(action);
    gimple_seq_set_location(code, gimple_location(statement));
    gsi_insert_seq_before(&at, code, GSI_SAME_STMT);
}

void emitter::insert_at_start(basic_block block, const pp_action &action)
{
    gimple *first = gsi_stmt(gsi_start_nondebug_after_labels_bb(block));

    if (first && must_be_first(first))
        insert_before(first, action);
    else
        gimple_seq_add_seq_without_update(&starts[block->index], build(action));
}

void emitter::emit(const pp_action &action)
{
    gimple *statement = static_cast<gimple *>(action.handle);

    if (action.anchor == PP_AT_START) {
        insert_at_start(static_cast<basic_block>(action.handle), action);
    } else if (action.anchor == PP_ON_EDGE) {
        gsi_insert_seq_on_edge(static_cast<edge>(action.handle), build(action));
    } else if (action.anchor == PP_BEFORE_EVENT) {
        insert_before(statement, action);
    } else if (!stmt_ends_bb_p(statement)) {
        gimple_stmt_iterator at = gsi_for_stmt(statement);
        gsi_insert_seq_after(&at, build(action), GSI_SAME_STMT);
    } else if (edge onward = find_fallthru_edge(gimple_bb(statement)->succs)) {
        gsi_insert_seq_on_edge(onward, build(action));
    }
}

void emitter::finish()
{
    for (auto &start : starts) {
        gimple_stmt_iterator at = gsi_after_labels(BASIC_BLOCK_FOR_FN(cfun, start.first));
        if (!gsi_end_p(at) && gimple_call_builtin_p(gsi_stmt(at), BUILT_IN_SETJMP_RECEIVER))
            gsi_next(&at);
        gsi_insert_seq_before(&at, start.second, GSI_SAME_STMT);
    }
    gsi_commit_edge_inserts();
    if (portable)
        portable->branch();
}

} // namespace

void pp_gcc_emit(const pp_plan *plan)
{
    emitter output(plan);

    for (size_t i = 0; i < plan->count; i++)
        output.emit(plan->actions[i]);
    output.finish();
}

gcall *pp_gcc_runtime_call(const char *name, tree argument)
{
    static std::map<std::string, tree> declared;
    tree &decl = declared[name];

    if (!decl) {
        decl = pp_gcc_keep(build_fn_decl(
            name, build_function_type_list(void_type_node, argument ? ptr_type_node : NULL_TREE, NULL_TREE)));
        SET_DECL_ASSEMBLER_NAME(decl, get_identifier(name));
        DECL_ATTRIBUTES(decl) = tree_cons(get_identifier("noplt"), NULL_TREE,
                                          tree_cons(get_identifier("leaf"), NULL_TREE, NULL_TREE));
    }
    return gimple_build_call(decl, argument ? 1 : 0, argument);
}

/* From the last, since splitting a block takes as long as what follows in it. */
void pp_gcc_branch(const std::vector<pp_gcc_rare_code> &stretches)
{
    free_dominance_info(CDI_DOMINATORS);
    for (auto each = stretches.rbegin(); each != stretches.rend(); ++each) {
        basic_block after = split_block(gimple_bb(each->last), each->last)->dest;
        edge taken = split_block(gimple_bb(each->test), each->test);
        gimple_stmt_iterator end = gsi_last_bb(taken->src);

        gsi_insert_after(&end,
                         gimple_build_cond(NE_EXPR, gimple_assign_lhs(each->test), boolean_false_node,
                                           NULL_TREE, NULL_TREE),
                         GSI_NEW_STMT);
        taken->flags = EDGE_TRUE_VALUE;
        taken->probability = profile_probability::very_unlikely();
        taken->dest->count = taken->count();
        make_edge(taken->src, after, EDGE_FALSE_VALUE)->probability = taken->probability.invert();
    }
}
