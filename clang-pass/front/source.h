/* Places in the source, as core wants them. */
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
    Source(const CompilerInstance &compiler, pp_unit *unit);

    pp_position position(SourceLocation location) const;
    pp_token token(SourceLocation location) const;
    bool includes(SourceLocation location) const;
    bool has(unsigned optionFlags) const;

    /* Whether the file has the token itself, be it in a macro's argument. */
    bool isWrittenInFile(SourceLocation token) const;

    /* Where the file has the token after this one, or after the use of the macro that it comes from. */
    SourceLocation after(SourceLocation token) const;

    const char *mainFile() const;

    ASTContext &context;
    pp_unit *const unit;

private:
    void reportFiles() const;
    const char *macrosOf(SourceLocation token) const;

    const SourceManager &files;
    bool preprocessed;
};

} // namespace pp::front

#endif
