#include "clang-pass/front/source.h"

#include <clang/Basic/SourceManagerInternals.h>
#include <clang/Lex/Lexer.h>

namespace pp::front
{

Source::Source(ASTContext &context, pp_unit *unit, bool preprocessed)
    : context(context), unit(unit), files(context.getSourceManager()), preprocessed(preprocessed)
{
}

pp_position Source::position(SourceLocation location) const
{
    PresumedLoc named = files.getPresumedLoc(location);
    if (named.isInvalid())
        return {"", 0, 0, "", 0, true, PP_FROM_MACRO};
    /* In preprocessed input the line markers are all that is left of the real files. */
    PresumedLoc real = preprocessed ? named : files.getPresumedLoc(location, false);
    return {real.getFilename(),  real.getLine(),  real.getColumn(),
            named.getFilename(), named.getLine(), files.isInSystemHeader(location),
            PP_FROM_MACRO};
}

bool Source::includes(SourceLocation location) const
{
    pp_position at = position(location);
    return location.isValid() && pp_unit_includes(unit, &at);
}

bool Source::has(unsigned optionFlags) const
{
    return (pp_unit_options(unit)->flags & optionFlags) != 0;
}

bool Source::inSystemMacro(SourceLocation token) const
{
    if (!token.isMacroID())
        return false;
    SourceLocation spelled = files.getSpellingLoc(token);
    return files.isInSystemHeader(spelled) && !includes(spelled);
}

std::string Source::spelling(SourceRange tokens) const
{
    auto text = [&](SourceLocation first, SourceLocation last) {
        return Lexer::getSourceText(CharSourceRange::getTokenRange(first, last), files,
                                    context.getLangOpts());
    };
    SourceLocation begin = tokens.getBegin(), end = tokens.getEnd();
    if (StringRef whole = text(begin, end); !whole.empty())
        return whole.str();

    /* Both ends in one use of one argument: it is spelled where the argument is. */
    while (files.isMacroArgExpansion(begin) && files.isMacroArgExpansion(end) &&
           files.getImmediateExpansionRange(begin).getBegin() ==
               files.getImmediateExpansionRange(end).getBegin()) {
        begin = files.getImmediateSpellingLoc(begin);
        end = files.getImmediateSpellingLoc(end);
    }
    for (SourceLocation first = begin; first.isMacroID();
         first = files.getImmediateExpansionRange(first).getBegin())
        for (SourceLocation last = end; last.isMacroID();
             last = files.getImmediateExpansionRange(last).getEnd())
            if (files.getFileID(first) == files.getFileID(last))
                return text(files.getSpellingLoc(first), files.getSpellingLoc(last)).str();
    return text(files.getExpansionLoc(begin), files.getExpansionRange(end).getEnd()).str();
}

SourceLocation Source::after(SourceLocation token) const
{
    auto next = Lexer::findNextToken(files.getExpansionRange(token).getEnd(), files, context.getLangOpts());
    return next ? next->getLocation() : token;
}

const char *Source::mainFile() const
{
    if (preprocessed && files.hasLineTable())
        return context.getSourceManager().getLineTable().getFilename(0).data();
    return position(files.getLocForStartOfFile(files.getMainFileID())).file;
}

void Source::reportFiles() const
{
    auto report = [&](StringRef name, SrcMgr::CharacteristicKind kind) {
        /* Clang's own buffers have names such as <built-in>. */
        if (!SrcMgr::isSystem(kind) && !name.empty() && name.front() != '<')
            pp_unit_saw_file(unit, name.str().c_str());
    };
    auto reportEntry = [&](const SrcMgr::SLocEntry &entry) {
        if (entry.isFile())
            report(entry.getFile().getName(), entry.getFile().getFileCharacteristic());
    };
    if (preprocessed && files.hasLineTable()) {
        LineTableInfo &table = context.getSourceManager().getLineTable();
        for (const auto &file : table)
            for (const LineEntry &marker : file.second)
                if (marker.FilenameID >= 0)
                    report(table.getFilename(marker.FilenameID), marker.FileKind);
        return;
    }
    for (unsigned i = 0; i < files.local_sloc_entry_size(); i++)
        reportEntry(files.getLocalSLocEntry(i));
    for (unsigned i = 0; i < files.loaded_sloc_entry_size(); i++)
        reportEntry(files.getLoadedSLocEntry(i));
}

} // namespace pp::front
