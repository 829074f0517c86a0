#include "clang-pass/front/source.h"

#include <clang/Basic/SourceManagerInternals.h>
#include <clang/Lex/HeaderSearchOptions.h>
#include <clang/Lex/Lexer.h>

namespace pp::front
{

Source::Source(const CompilerInstance &compiler, pp_unit *unit)
    : context(compiler.getASTContext()), unit(unit), files(compiler.getSourceManager()),
      preprocessed(compiler.getFrontendOpts().Inputs.front().isPreprocessed())
{
    for (const HeaderSearchOptions::Entry &folder : compiler.getHeaderSearchOpts().UserEntries)
        if (folder.Group >= frontend::System)
            pp_unit_add_system_folder(unit, folder.Path.c_str());
    reportFiles();
}

pp_position Source::position(SourceLocation location) const
{
    SourceLocation written = files.getFileLoc(location);
    PresumedLoc named = files.getPresumedLoc(written);
    if (named.isInvalid())
        return {"", 0, 0, "", 0, true, PP_FROM_MACRO};
    /* In preprocessed input the line markers are all that is left of the real files. */
    PresumedLoc real = preprocessed ? named : files.getPresumedLoc(written, false);
    pp_origin origin = location.isFileID()         ? PP_FROM_FILE
                       : isWrittenInFile(location) ? PP_FROM_ARGUMENT
                                                   : PP_FROM_MACRO;
    return {real.getFilename(),
            real.getLine(),
            real.getColumn(),
            named.getFilename(),
            named.getLine(),
            files.isInSystemHeader(written),
            origin};
}

/* A macro that only passes the token on, as its argument, is none of them. */
const char *Source::macrosOf(SourceLocation token) const
{
    const char *names = nullptr;
    while (token.isMacroID()) {
        if (files.isMacroArgExpansion(token)) {
            token = files.getImmediateSpellingLoc(token);
            continue;
        }
        StringRef name = Lexer::getImmediateMacroName(token, files, context.getLangOpts());
        names = pp_add_macro(names, name.data(), name.size());
        token = files.getImmediateExpansionRange(token).getBegin();
    }
    return names;
}

pp_token Source::token(SourceLocation location) const
{
    pp_position own = position(location);
    pp_token token = {own, location.isFileID() ? own : position(files.getExpansionLoc(location)), false,
                      macrosOf(location)};
    if (location.isMacroID() && own.origin == PP_FROM_MACRO) {
        pp_position definition = position(files.getSpellingLoc(location));
        token.muted = pp_unit_mutes_macro(unit, &definition);
    }
    return token;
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

bool Source::isWrittenInFile(SourceLocation token) const
{
    while (files.isMacroArgExpansion(token))
        token = files.getImmediateSpellingLoc(token);
    return token.isFileID();
}

SourceLocation Source::after(SourceLocation token) const
{
    while (token.isMacroID())
        token = files.isMacroArgExpansion(token) ? files.getImmediateSpellingLoc(token)
                                                 : files.getImmediateExpansionRange(token).getEnd();
    auto next = Lexer::findNextToken(token, files, context.getLangOpts());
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
        if (!name.empty() && name.front() != '<')
            (SrcMgr::isSystem(kind) ? pp_unit_saw_system_file : pp_unit_saw_file)(unit, name.str().c_str());
    };
    auto reportEntry = [&](const SrcMgr::SLocEntry &entry) {
        if (!entry.isFile())
            return;
        SrcMgr::CharacteristicKind kind = entry.getFile().getFileCharacteristic();
        /* A file may declare itself a system header as it goes. */
        FileID file = files.getFileID(SourceLocation::getFromRawEncoding(entry.getOffset()));
        if (!SrcMgr::isSystem(kind) && entry.getFile().hasLineDirectives() && file != files.getMainFileID())
            kind = files.getFileCharacteristic(files.getLocForEndOfFile(file));
        report(entry.getFile().getName(), kind);
    };
    if (preprocessed && files.hasLineTable()) {
        LineTableInfo &table = context.getSourceManager().getLineTable();
        for (const auto &file : table)
            for (const LineEntry &marker : file.second)
                if (marker.FilenameID >= 0)
                    report(table.getFilename(marker.FilenameID), marker.FileKind);
        return;
    }
    /* In the order in which they were read: a precompiled header's entries are kept back to front. */
    for (unsigned i = files.loaded_sloc_entry_size(); i-- > 0;)
        reportEntry(files.getLoadedSLocEntry(i));
    for (unsigned i = 0; i < files.local_sloc_entry_size(); i++)
        reportEntry(files.getLocalSLocEntry(i));
}

} // namespace pp::front
