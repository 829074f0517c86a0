/* What an object holds besides code: its description, its state and the constructor.
 *
 * The description is complete only when the last function has been written out, too late for a variable of
 * GCC's, so all three are assembly text.
 */
#include "gcc-plugin/passes/passes.h"
#include "gcc-plugin/passes/portable.h"

namespace
{

const char LOCAL_STATE[] = "__profplug_state";
tree state;

} // namespace

tree pp_gcc_external_bytes(const char *name, symbol_visibility visibility)
{
    tree type = build_array_type(char_type_node, NULL_TREE);
    tree decl = pp_gcc_keep(build_decl(BUILTINS_LOCATION, VAR_DECL, get_identifier(name), type));

    SET_DECL_ASSEMBLER_NAME(decl, DECL_NAME(decl));
    DECL_EXTERNAL(decl) = TREE_PUBLIC(decl) = TREE_ADDRESSABLE(decl) = 1;
    DECL_ARTIFICIAL(decl) = DECL_IGNORED_P(decl) = DECL_VISIBILITY_SPECIFIED(decl) = 1;
    DECL_VISIBILITY(decl) = visibility;
    varpool_node::get_create(decl);
    return decl;
}

tree pp_gcc_state()
{
    if (!state)
        state = pp_gcc_external_bytes(LOCAL_STATE, VISIBILITY_HIDDEN);
    return state;
}

void pp_gcc_finish_unit()
{
    size_t size;
    std::string name = LOCAL_STATE;

    pp_gcc_note_files();
    const void *description = pp_unit_describe(pp_gcc_unit(), &size);

    /* LTO may put a file's functions and its assembly text in different objects, along with other files'. */
    if (flag_generate_lto) {
        name += "_" + std::to_string(static_cast<const pp_description_header *>(description)->id);
        if (state)
            symtab->change_decl_assembler_name(state, get_identifier(name.c_str()));
    }

    pp_target target = pp_gcc_target();
    char *data =
        pp_unit_assembly(&target, description, size, {name.c_str(), flag_generate_lto != 0, flag_pic != 0});
    char *module = pp_module_assembly(&target);
    std::string text = std::string(data) + module;
    free(data);
    free(module);
    if (PP_GCC_INTEL_SYNTAX)
        text = ".att_syntax prefix\n" + text + ".intel_syntax noprefix\n";

    if (flag_generate_lto)
        symtab->finalize_toplevel_asm(build_string(static_cast<int>(text.size()) + 1, text.c_str()));
    else
        fputs(text.c_str(), asm_out_file);
}
