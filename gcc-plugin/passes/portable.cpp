#include "gcc-plugin/passes/portable.h"

#include "gcc-plugin/passes/passes.h"

namespace
{

tree integer_of_size(unsigned size, bool is_signed = false)
{
    return build_nonstandard_integer_type(size * BITS_PER_UNIT, !is_signed);
}

/* A volatile type through which nothing of the program's can be reached. */
tree private_type(unsigned size, bool is_signed)
{
    static std::map<std::pair<unsigned, bool>, tree> types;
    static const alias_set_type own = new_alias_set();
    tree &type = types[{size, is_signed}];

    if (!type) {
        type = build_distinct_type_copy(integer_of_size(size, is_signed));
        TYPE_ALIAS_SET(type) = own;
        type = pp_gcc_keep(build_qualified_type(type, TYPE_QUAL_VOLATILE));
    }
    return type;
}

tree thread_variable()
{
    static tree thread;

    if (!thread) {
        thread = pp_gcc_external_bytes(PP_THREAD_SYMBOL, VISIBILITY_DEFAULT);
        set_decl_tls_model(thread, TLS_MODEL_INITIAL_EXEC);
    }
    return thread;
}

tree runtime_function(const char *name)
{
    static std::map<std::string, tree> declared;
    tree &decl = declared[name];

    if (!decl) {
        decl = pp_gcc_keep(
            build_fn_decl(name, build_function_type_list(ptr_type_node, ptr_type_node, NULL_TREE)));
        SET_DECL_ASSEMBLER_NAME(decl, get_identifier(name));
        DECL_ATTRIBUTES(decl) = tree_cons(get_identifier("leaf"), NULL_TREE, NULL_TREE);
    }
    return decl;
}

void add_constructor(void *, void *)
{
    if (pp_gcc_target().machine != PP_PORTABLE || seen_error())
        return;

    tree module = build_fold_addr_expr(pp_gcc_external_bytes(PP_MODULE_SYMBOL, VISIBILITY_HIDDEN));
    tree body = NULL_TREE;
    append_to_statement_list(
        build_call_expr(runtime_function(PP_REGISTER_ONCE), 1, fold_convert(ptr_type_node, module)), &body);
    pp_gcc_add_constructor(body, 0);
}

} // namespace

pp_target pp_gcc_target()
{
    pp_target target = {};

    target.machine = pp_gcc_wants(PP_FREESTANDING) ? PP_STATIC : PP_GCC_MACHINE;
    target.pointer_size = POINTER_SIZE_UNITS;
    target.is_big_endian = BYTES_BIG_ENDIAN;
    if (target.machine == PP_STATIC)
        target.atomic_size = can_compare_and_swap_p(DImode, false)   ? sizeof(uint64_t)
                             : can_compare_and_swap_p(SImode, false) ? sizeof(uint32_t)
                                                                     : 0;
    return target;
}

pp_gcc_portable::pp_gcc_portable(const pp_plan *plan) : plan(plan)
{
    uint32_t count;
    uint8_t *sizes = pp_portable_variables(&target, plan, &count);

    for (uint32_t i = 0; i < count; i++)
        variables.push_back(create_tmp_reg(integer_of_size(sizes[i]), "profplug"));
    free(sizes);
}

gimple_seq pp_gcc_portable::prologue()
{
    for (uint32_t i = 0; i < plan->variables; i++)
        add(gimple_build_assign(variables[i], build_zero_cst(TREE_TYPE(variables[i]))));
    return std::exchange(sequence, nullptr);
}

void pp_gcc_portable::add(gimple *statement)
{
    gimple_seq_add_stmt_without_update(&sequence, statement);
}

tree pp_gcc_portable::compute(tree type, tree_code code, tree a, tree b)
{
    tree result = make_ssa_name(type);

    add(gimple_build_assign(result, code, a, b));
    return result;
}

tree pp_gcc_portable::shape()
{
    if (shape_variable)
        return shape_variable;

    size_t size;
    char *bytes = pp_portable_shape(&target, plan, &size);
    tree contents = build_string(static_cast<int>(size), bytes);
    free(bytes);
    TREE_TYPE(contents) = build_array_type_nelts(char_type_node, size);

    static unsigned shapes;
    std::string name = "__profplug_shape_" + std::to_string(shapes++);
    tree decl = build_decl(BUILTINS_LOCATION, VAR_DECL, get_identifier(name.c_str()), TREE_TYPE(contents));
    SET_DECL_ASSEMBLER_NAME(decl, DECL_NAME(decl));
    TREE_STATIC(decl) = TREE_READONLY(decl) = TREE_ADDRESSABLE(decl) = 1;
    DECL_ARTIFICIAL(decl) = DECL_IGNORED_P(decl) = DECL_USER_ALIGN(decl) = 1;
    SET_DECL_ALIGN(decl, alignof(uint64_t) * BITS_PER_UNIT);
    DECL_INITIAL(decl) = contents;
    varpool_node::add(decl);
    return shape_variable = decl;
}

tree pp_gcc_portable::value(pp_value of, tree type)
{
    if (of.kind == PP_VALUE_NUMBER)
        return build_int_cst_type(type, of.number);
    if (of.kind == PP_VALUE_VARIABLE)
        return compute(type, NOP_EXPR, variables[of.number]);

    tree decl = of.kind == PP_VALUE_THREAD  ? thread_variable()
                : of.kind == PP_VALUE_STATE ? pp_gcc_state()
                                            : shape();
    return compute(type, NOP_EXPR, build_fold_addr_expr(decl));
}

tree pp_gcc_portable::place(const pp_step &step, tree type)
{
    tree pointer = build_pointer_type(type);
    tree there = build2(MEM_REF, type, value(step.a, pointer), build_int_cst(pointer, step.offset));

    TREE_THIS_VOLATILE(there) = TREE_SIDE_EFFECTS(there) = TREE_THIS_NOTRAP(there) = 1;
    return there;
}

tree pp_gcc_portable::call(tree function, tree first, tree second, tree third)
{
    gcall *statement = gimple_build_call(function, second ? 3 : 1, first, second, third);

    gimple_call_set_lhs(statement, make_ssa_name(TREE_TYPE(TREE_TYPE(function))));
    gimple_call_set_nothrow(statement, true);
    add(statement);
    return gimple_call_lhs(statement);
}

/* Of a step that has one. */
tree pp_gcc_portable::result_of(const pp_step &step)
{
    tree type = TREE_TYPE(variables[step.result]);

    if (step.kind == PP_STEP_SUM || step.kind == PP_STEP_PRODUCT) {
        tree a = value(step.a, type);
        return compute(type, step.kind == PP_STEP_SUM ? PLUS_EXPR : MULT_EXPR, a, value(step.b, type));
    }
    if (step.kind == PP_STEP_CALL)
        return call(runtime_function(step.function), value(step.a, ptr_type_node));
    if (step.kind == PP_STEP_ATOMIC_ADD) {
        tree add = builtin_decl_explicit(step.size == sizeof(uint64_t) ? BUILT_IN_ATOMIC_FETCH_ADD_8
                                                                       : BUILT_IN_ATOMIC_FETCH_ADD_4);
        tree address =
            compute(ptr_type_node, POINTER_PLUS_EXPR, value(step.a, ptr_type_node), size_int(step.offset));
        return call(add, address, value(step.b, TREE_TYPE(TREE_TYPE(add))),
                    build_int_cst(integer_type_node, MEMMODEL_RELAXED));
    }
    if (step.kind == PP_STEP_HIDE) {
        vec<tree, va_gc> *inputs = nullptr, *outputs = nullptr;
        tree hidden = make_ssa_name(type);
        vec_safe_push(inputs, pp_gcc_operand("0", value(step.a, type)));
        vec_safe_push(outputs, pp_gcc_operand("=r", hidden));
        add(SSA_NAME_DEF_STMT(hidden) = gimple_build_asm_vec("", inputs, outputs, nullptr, nullptr));
        return hidden;
    }

    bool is_signed = step.kind == PP_STEP_LOAD_SIGNED;
    tree loaded = make_ssa_name(integer_of_size(step.size, is_signed));
    add(gimple_build_assign(loaded, place(step, private_type(step.size, is_signed))));
    return loaded;
}

gimple_seq pp_gcc_portable::build(const pp_action &action)
{
    pp_steps steps = pp_portable_steps(&target, plan, &action);
    gimple *test = nullptr;

    for (unsigned i = 0; i < steps.count; i++) {
        const pp_step &step = steps.at[i];

        if (step.kind == PP_STEP_IF_EQUAL || step.kind == PP_STEP_IF_UNEQUAL) {
            tree type = integer_of_size(step.size), a = value(step.a, type);
            test = SSA_NAME_DEF_STMT(compute(boolean_type_node,
                                             step.kind == PP_STEP_IF_EQUAL ? EQ_EXPR : NE_EXPR, a,
                                             value(step.b, type)));
            continue;
        }
        if (step.kind == PP_STEP_STORE) {
            tree stored = value(step.b, integer_of_size(step.size));
            add(gimple_build_assign(place(step, private_type(step.size, false)), stored));
        } else {
            add(gimple_build_assign(variables[step.result], NOP_EXPR, result_of(step)));
        }
        if (test)
            conditions.push_back({std::exchange(test, nullptr), gimple_seq_last_stmt(sequence)});
    }
    return std::exchange(sequence, nullptr);
}

void pp_gcc_portable::branch()
{
    pp_gcc_branch(conditions);
}

void pp_gcc_register_constructor()
{
    pp_gcc_add_callback(PLUGIN_ALL_IPA_PASSES_START, add_constructor);
}
