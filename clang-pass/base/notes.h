/* What the front end hands to the passes.
 *
 * Note [From the tree to the probes]
 *
 * 1. Once the whole file is parsed, the front end finds the sites, calls and centres, and puts
 * `__profplug_placeholder(index)` at each (front/edits.h). Only then does Clang generate code.
 * 2. Before any optimisation, the first pass turns those calls into markers, and records in each
 *    instruction's location which scope it belongs to (passes/scopes.h).
 * 3. After inlining, core/plan/graph.h plans the probes that replace the markers.
 * 4. The last pass adds the description.
 */
#ifndef PP_CLANG_NOTES_H
#define PP_CLANG_NOTES_H

extern "C" {
#include "core/format/abi.h"
#include "core/plan/purity.h"
#include "core/probes/code_map.h"
#include "core/probes/portable.h"
#include "core/unit/decision.h"
}

#include <functional>
#include <llvm/ADT/APSInt.h>
#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/StringRef.h>
#include <string>
#include <vector>

namespace pp
{

constexpr llvm::StringLiteral placeholderFunction = "__profplug_placeholder";

/* The marks of profplug.h. */
constexpr llvm::StringLiteral labelMark = "__profplug_scc";
constexpr llvm::StringLiteral resumeMark = "__profplug_scc_resume";
constexpr llvm::StringLiteral endMark = "__profplug_scc_end";

struct CaseRange {
    llvm::APSInt low, high;
    uint32_t tally;
};

/* What a placeholder stands for. */
struct Insertion {
    enum Kind {
        Tally,
        Entry, /* in the one variant of a function that has its body: that marks `tally` and enters `centre`
                  at its very start, before any member initialiser */
        Initialiser, /* `centre` runs from here to the end of the function */
        Call,        /* before a call and its arguments: the call is `centre`, and allocates `type` */
        Switch,      /* just before the jump: `cases` mark its edges, and `tally` the default */
    };

    Kind kind = Tally;
    uint32_t tally = PP_NONE;
    uint64_t centre = 0;
    uint32_t type = 0;
    bool maybeIndirect = false;
    std::string callee; /* unqualified; empty if any function may be called */
    std::vector<CaseRange> cases;
};

struct Notes {
    pp_unit *unit = nullptr;
    pp_target target = {};
    std::vector<Insertion> insertions;

    /* The unqualified name in the source of the function that has this symbol. Empty for a constructor, a
     * destructor, a conversion and whatever the compiler calls on its own. */
    std::function<std::string(llvm::StringRef symbol)> calleeName;

    /* Tells the front end for which insertions, and for which functions, Clang has generated code. */
    std::function<void(const llvm::BitVector &insertions, llvm::ArrayRef<llvm::StringRef> symbols)>
        reportGenerated;

    /* See Note [Compiling in two steps]. */
    bool firstOfTwoSteps = false;

    /* The module has lines only because the plugin asked for them. */
    bool tracksLines = false;

    /* This process turns the module into machine code, and writes no bitcode. Its probes are assembly. */
    bool generatesCode = false;
};

} // namespace pp

#endif
