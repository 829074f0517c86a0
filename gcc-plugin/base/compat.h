/* GCC's headers, in the order that they demand, and all that differs between GCC 11 and 16.
 *
 * Note [Front-end symbols]
 *
 * One back end serves cc1, cc1plus, f951 and lto1, and each has only its own front end. The loader binds
 * functions lazily, so a call is safe behind a test of the language. Data is bound at once, so each front
 * end's variable that is used must be declared weak here.
 */
#ifndef PP_GCC_COMPAT_H
#define PP_GCC_COMPAT_H

#define INCLUDE_ALGORITHM
#define INCLUDE_FUNCTIONAL
#define INCLUDE_MAP
#define INCLUDE_MEMORY
#define INCLUDE_SET
#define INCLUDE_STRING
#define INCLUDE_VECTOR
#include <deque>
#include <memory>
#include <optional>
#include <unordered_map>
#include <unordered_set>

// clang-format off
#include "gcc-plugin.h"
#include "plugin-version.h"
#include "target.h"
#include "tree.h"
#include "cp/cp-tree.h"
#include "c-family/c-pragma.h"
#include "stringpool.h"
#include "attribs.h"
#include "basic-block.h"
#include "gimple.h"
#include "cfghooks.h"
#include "cfganal.h"
#include "cfgloop.h"
#include "context.h"
#include "tree-pass.h"
#include "ssa.h"
#include "cgraph.h"
#include "diagnostic.h"
#include "builtins.h"
#include "calls.h"
#include "except.h"
#include "fold-const.h"
#include "gimple-iterator.h"
#include "gimple-walk.h"
#include "gimplify.h"
#include "gimplify-me.h"
#include "incpath.h"
#include "internal-fn.h"
#include "ipa-utils.h"
#include "langhooks.h"
#include "opts.h"
#include "output.h"
#include "stor-layout.h"
#include "toplev.h"
#include "tree-cfg.h"
#include "tree-cfgcleanup.h"
#include "tree-eh.h"
#include "tree-into-ssa.h"
#include "tree-iterator.h"
#include "varasm.h"
#include "rtl.h"
#include "memmodel.h"
#include "emit-rtl.h"
// clang-format on

extern "C" {
#include "core/format/abi.h"
#include "core/plan/graph.h"
#include "core/probes/portable.h"
#include "core/unit/decision.h"
#include "core/unit/source_text.h"
#include "core/unit/unit.h"
}

/* Its header, optabs-query.h, needs one that GCC does not install. */
bool can_compare_and_swap_p(machine_mode, bool allow_libcall);

/* From GCC 15 the C++ header turns this into a function that only cc1plus has. */
#undef seen_error

#pragma weak parse_in
#pragma weak pch_file
#pragma weak cp_global_trees
#pragma weak c_global_trees
#pragma weak ovl_op_info
#pragma weak scope_chain
#pragma weak module_kind
#pragma weak cxx_dialect
#pragma weak static_aggregates
#pragma weak tls_aggregates
#pragma weak c_inhibit_evaluation_warnings
// NOLINTNEXTLINE(readability-redundant-declaration): it makes the function weak
[[gnu::weak]] decltype(cp_walk_subtrees) cp_walk_subtrees;

inline void pp_gcc_suppress_warnings(tree node)
{
#if GCCPLUGIN_VERSION_MAJOR >= 12
    suppress_warning(node);
#else
    TREE_NO_WARNING(node) = 1;
#endif
}

inline location_t pp_gcc_expansion_point(const line_map_macro *map)
{
#if GCCPLUGIN_VERSION_MAJOR >= 14
    return map->get_expansion_point_location();
#else
    return MACRO_MAP_EXPANSION_POINT_LOCATION(map);
#endif
}

/* A pp_decoder. GCC 11 does not lend its own. */
inline char *pp_gcc_decoded_source([[maybe_unused]] const char *path)
{
#if GCCPLUGIN_VERSION_MAJOR >= 12
    cpp_converted_source converted = cpp_get_converted_source(path, cpp_get_options(parse_in)->input_charset);
    char *text = converted.data ? xstrndup(converted.data, converted.len) : nullptr;

    free(converted.to_free);
    return text;
#else
    return nullptr;
#endif
}

inline bool pp_gcc_is_cxx()
{
    return lang_GNU_CXX();
}

inline bool pp_gcc_is_fortran()
{
    return lang_GNU_Fortran();
}

inline bool pp_gcc_is_c_family()
{
    return lang_GNU_C() || lang_GNU_CXX();
}

#if defined(TARGET_80387) && defined(ASSEMBLER_DIALECT)
#define PP_GCC_MACHINE (TARGET_64BIT && TARGET_LP64 ? PP_X86_64 : PP_PORTABLE)
#define PP_GCC_INTEL_SYNTAX (ASSEMBLER_DIALECT == ASM_INTEL)
#elif defined(GCC_AARCH64_H)
#define PP_GCC_MACHINE (!TARGET_ILP32 && !TARGET_BIG_END ? PP_AARCH64 : PP_PORTABLE)
#define PP_GCC_INTEL_SYNTAX false
#else
#define PP_GCC_MACHINE PP_PORTABLE
#define PP_GCC_INTEL_SYNTAX false
#endif

/* The runtime is for Linux, so any other target counts as having no system. */
#ifdef GNU_USER_TARGET_OS_CPP_BUILTINS
#define PP_GCC_TARGET_FLAGS 0
#else
#define PP_GCC_TARGET_FLAGS PP_FREESTANDING
#endif

#endif
