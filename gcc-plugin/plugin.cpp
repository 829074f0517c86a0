/* The GCC back end's entry point: takes the arguments, and registers the steps that they call for. */
#include "gcc-plugin/passes/passes.h"
#include "gcc-plugin/passes/portable.h"
#include "gcc-plugin/sites/sites.h"

namespace
{

const char *plugin_name;
pp_options options;
pp_unit *unit;
tree kept;

const ggc_root_tab roots[] = {{&kept, 1, sizeof(tree), &gt_ggc_mx_tree_node, &gt_pch_nx_tree_node},
                              LAST_GGC_ROOT_TAB};

class function_pass : public gimple_opt_pass
{
public:
    function_pass(const char *name, unsigned (*body)(function *))
        : gimple_opt_pass({GIMPLE_PASS, name, OPTGROUP_NONE, TV_PLUGIN_RUN, 0, 0, 0, 0, 0}, g), body(body)
    {
    }

    unsigned execute(function *fun) override
    {
        return body(fun);
    }

private:
    unsigned (*body)(function *);
};

void take_arguments(const plugin_name_args *plugin)
{
    for (int i = 0; i < plugin->argc; i++) {
        std::string argument = plugin->argv[i].key;
        if (plugin->argv[i].value)
            argument.append("=").append(plugin->argv[i].value);
        if (char *problem = pp_options_add(&options, argument.c_str()))
            fatal_error(UNKNOWN_LOCATION, "profplug: %s", problem);
    }
    options.flags |= PP_GCC_TARGET_FLAGS;
    if (const char *problem = pp_options_finish(&options))
        fatal_error(UNKNOWN_LOCATION, "profplug: %s", problem);
}

void take_prefix_maps()
{
    for (unsigned i = 0; i < save_decoded_options_count; i++) {
        const cl_decoded_option &option = save_decoded_options[i];
        const char *equals = option.opt_index == OPT_ffile_prefix_map_ ? strrchr(option.arg, '=') : nullptr;
        if (equals)
            pp_unit_map_prefix(unit, std::string(option.arg, equals).c_str(), equals + 1);
    }
}

/* A split stack has no room for the runtime, which the probes call without asking for more. */
void adapt_to_flags()
{
    if (flag_split_stack > 0)
        fatal_error(UNKNOWN_LOCATION,
                    "profplug: code that is compiled with %<-fsplit-stack%> cannot be measured");
    if (flag_tm && pp_gcc_wants(PP_ANY_POLICY))
        inform(UNKNOWN_LOCATION, "profplug: code that is compiled with %<-fgnu-tm%> gets no centres");
    if (flag_tm)
        options.flags &= ~PP_ANY_POLICY;
}

void declare_mark(void *, void *)
{
    static const attribute_spec mark = {"profplug", 1, 1, true, false, false, false, nullptr, nullptr};

    register_attribute(&mark);
}

/* Trees are tied to tokens by their locations, so each token of a macro needs its own. The warning would
 * only now have what it needs, and must not fail a build that passes without the plugin. */
void track_macros(cpp_options *preprocessor)
{
    constexpr unsigned char fully = 2;

    if (flag_preprocess_only || preprocessor->preprocessed || preprocessor->track_macro_expansion == fully)
        return;
    preprocessor->track_macro_expansion = fully;
    warn_multistatement_macros = 0;
}

/* The bodies in a precompiled header were parsed by another process, so the header itself is read instead. */
void prepare_preprocessor(void *, void *)
{
    cpp_callbacks *callbacks = cpp_get_callbacks(parse_in);

    /* Under -g3 this records each macro, in tables that do not exist yet. */
    auto record_macro = std::exchange(callbacks->define, nullptr);
    if (!cpp_get_options(parse_in)->preprocessed)
        cpp_define_unused(parse_in, "__PROFPLUG__=1");
    if (!cpp_get_options(parse_in)->preprocessed && pp_gcc_wants(PP_FREESTANDING))
        cpp_define_unused(parse_in, "__PROFPLUG_FREESTANDING__=1");
    callbacks->define = record_macro;
    callbacks->valid_pch = nullptr;
    if (pp_gcc_wants(PP_LINES))
        track_macros(cpp_get_options(parse_in));
}

void adjust_options(void *, void *)
{
    /* Otherwise -Os has one constructor call another, and an object would count twice. */
    flag_declone_ctor_dtor = 0;

    /* These are guesses about optimised code. Probes change what the optimiser can prove, and a false alarm
     * must not fail a -Werror build that passes without them. */
    warn_maybe_uninitialized = warn_array_bounds = warn_stringop_overflow = warn_stringop_overread = 0;
    warn_stringop_truncation = warn_free_nonheap_object = warn_null_dereference = warn_clobbered = 0;

    /* Probes change the flow graph, so -fprofile-use must pass over what a plain build recorded for a
     * function. */
    warn_coverage_mismatch = 0;
}

/* A function that is not inlined has to find its record or its counters, so inlining pays sooner than -O2
 * assumes. Higher limits would still gain, but make a large file slow to compile, and so would these with
 * both centres and counters to copy. This must come before GCC records the options that functions start with.
 */
void inline_more()
{
    if (optimize != 2 || optimize_size || pp_gcc_wants(PP_FREESTANDING) ||
        (pp_gcc_wants(PP_ANY_POLICY) && pp_gcc_wants(PP_LINES)))
        return;
    SET_OPTION_IF_UNSET(&global_options, &global_options_set, param_early_inlining_insns, 14);
    SET_OPTION_IF_UNSET(&global_options, &global_options_set, param_max_inline_insns_auto, 22);
    SET_OPTION_IF_UNSET(&global_options, &global_options_set, param_inline_unit_growth, 50);
}

} // namespace

pp_unit *pp_gcc_unit()
{
    return unit;
}

bool pp_gcc_wants(unsigned flags)
{
    return options.flags & flags;
}

tree pp_gcc_keep(tree node)
{
    kept = tree_cons(NULL_TREE, node, kept);
    return node;
}

void pp_gcc_add_pass(const char *name, pass_positioning_ops where, const char *neighbour,
                     unsigned (*body)(function *))
{
    pp_gcc_add_pass(new function_pass(name, body), where, neighbour);
}

void pp_gcc_add_pass(opt_pass *pass, pass_positioning_ops where, const char *neighbour)
{
    register_pass_info place = {pass, neighbour, 1, where};

    register_callback(plugin_name, PLUGIN_PASS_MANAGER_SETUP, nullptr, &place);
}

void pp_gcc_add_callback(plugin_event event, plugin_callback_func callback)
{
    register_callback(plugin_name, event, callback, nullptr);
}

extern "C" __attribute__((visibility("default"))) int pp_gcc_init(plugin_name_args *plugin,
                                                                  plugin_gcc_version *version)
{
    /* plugin_default_version_check also compares the configure line, which differs in a relocated GCC. */
    if (strcmp(version->datestamp, gcc_version.datestamp) != 0)
        fatal_error(UNKNOWN_LOCATION,
                    "profplug: the back end is for another build of GCC %s; build profplug again",
                    version->basever);
    if (unit)
        return 0;
    plugin_name = plugin->base_name;
    take_arguments(plugin);
    adapt_to_flags();

    /* Under -flto the probes are in place before the link, so lto1 has nothing to do. */
    if ((!pp_gcc_is_c_family() && !pp_gcc_is_fortran()) ||
        pp_is_configure_check(&options, main_input_filename))
        return 0;
    unit = pp_unit_new(&options, (std::string("gcc ") + version->basever).c_str());
    take_prefix_maps();
    if (pp_gcc_is_c_family())
        pp_unit_set_decoder(unit, pp_gcc_decoded_source);
    pp_gcc_add_callback(PLUGIN_ATTRIBUTES, declare_mark);
    pp_gcc_add_callback(PLUGIN_PRAGMAS, prepare_preprocessor);
    if (pp_gcc_is_c_family() && pch_file)
        return 0;

    register_callback(plugin_name, PLUGIN_REGISTER_GGC_ROOTS, nullptr, const_cast<ggc_root_tab *>(roots));
    pp_gcc_add_callback(PLUGIN_START_UNIT, adjust_options);
    inline_more();
    if (pp_gcc_wants(PP_ANY_POLICY)) {
        pp_gcc_register_initialisers();
        pp_gcc_register_calls();
        pp_gcc_register_tail_calls();
        pp_gcc_register_openmp();
        pp_gcc_register_heap_use();
    }
    if (pp_gcc_wants(PP_LINES))
        pp_gcc_register_sites();
    pp_gcc_register_centres();
    pp_gcc_register_lowering();
    pp_gcc_register_constructor();
    return 0;
}
