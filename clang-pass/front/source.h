/* Places and spellings in the source, as core wants them. */
#ifndef PP_CLANG_SOURCE_H
#define PP_CLANG_SOURCE_H

#include "clang-pass/base/compat.h"
#include "clang-pass/base/notes.h"

namespace pp::front
{
using namespace clang;

class Source
{
public:
    Source(ASTContext &context, pp_unit *unit, bool preprocessed);

    pp_position position(SourceLocation location) const;
    bool includes(SourceLocation location) const;
    bool has(unsigned optionFlags) const;

    /* Whether a token comes from a macro of a system header that include= does not name. */
    bool inSystemMacro(SourceLocation token) const;

    /* As written in the file if the tokens make a range there, else in the innermost macro with both ends. */
    std::string spelling(SourceRange tokens) const;

    /* Where the token after this one stands. */
    SourceLocation after(SourceLocation token) const;

    const char *mainFile() const;
    void reportFiles() const;

    ASTContext &context;
    pp_unit *const unit;

private:
    const SourceManager &files;
    bool preprocessed;
};

} // namespace pp::front

#endif
