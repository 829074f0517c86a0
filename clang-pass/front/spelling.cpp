#include "clang-pass/front/spelling.h"

extern "C" {
#include "core/unit/source_text.h"
}

#include <clang/Lex/Lexer.h>

namespace pp::front
{
namespace
{

std::string innermostText(const ASTContext &context, SourceLocation begin, SourceLocation end);

/* Both tokens come from one use of one macro. */
std::string textInMacro(const ASTContext &context, SourceLocation first, SourceLocation last)
{
    const SourceManager &files = context.getSourceManager();
    SourceLocation spelled = files.getSpellingLoc(first);
    StringRef piece = textInFile(context, {spelled, files.getSpellingLoc(last)});
    CharSourceRange used = files.getImmediateExpansionRange(first);
    if (piece.empty() || !files.isMacroBodyExpansion(first) || used.getBegin() == used.getEnd() ||
        files.isWrittenInScratchSpace(spelled))
        return piece.str();

    std::string use = innermostText(context, used.getBegin(), used.getEnd());
    const char *file = files.getBufferData(files.getFileID(spelled)).data();
    std::unique_ptr<char, decltype(&free)> text(
        pp_substitute_arguments(file, piece.data(), piece.size(), use.c_str()), free);
    return text.get();
}

std::string innermostText(const ASTContext &context, SourceLocation begin, SourceLocation end)
{
    const SourceManager &files = context.getSourceManager();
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
                return textInMacro(context, first, last);
    return textInFile(context, {files.getExpansionLoc(begin), files.getExpansionRange(end).getEnd()}).str();
}

} // namespace

StringRef textInFile(const ASTContext &context, SourceRange tokens)
{
    return Lexer::getSourceText(CharSourceRange::getTokenRange(tokens), context.getSourceManager(),
                                context.getLangOpts());
}

std::string spelling(const ASTContext &context, SourceRange tokens)
{
    StringRef whole = textInFile(context, tokens);
    return whole.empty() ? innermostText(context, tokens.getBegin(), tokens.getEnd()) : whole.str();
}

} // namespace pp::front
