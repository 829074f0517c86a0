#include "clang-pass/front/spelling.h"

#include <clang/Lex/Lexer.h>

namespace pp::front
{
namespace
{

/* Splits a text into tokens, which point into it. It must end in a NUL, at `text.end()`. */
class Tokens
{
public:
    Tokens(const LangOptions &language, StringRef text)
        : lexer(SourceLocation(), language, text.begin(), text.begin(), text.end())
    {
    }

    /* Empty at the end. */
    StringRef next()
    {
        Token token;
        lexer.LexFromRawLexer(token);
        return token.is(tok::eof)
                   ? ""
                   : StringRef(lexer.getBufferLocation() - token.getLength(), token.getLength());
    }

private:
    Lexer lexer;
};

StringRef between(const char *begin, const char *end)
{
    return StringRef(begin, end - begin).trim();
}

/* Those of the last pair of parentheses in a macro's use. */
SmallVector<StringRef, 4> argumentsOf(const LangOptions &language, const std::string &use)
{
    SmallVector<StringRef, 4> arguments;
    const char *start = nullptr;
    int depth = 0;
    Tokens tokens(language, use);
    for (StringRef token = tokens.next(); !token.empty(); token = tokens.next()) {
        if (token == "(" && depth++ == 0) {
            arguments.clear();
            start = token.end();
        } else if ((token == ")" && --depth == 0) || (token == "," && depth == 1)) {
            arguments.push_back(between(start, token.begin()));
            start = token.end();
        }
    }
    return arguments;
}

class Speller
{
public:
    explicit Speller(const ASTContext &context)
        : context(context), files(context.getSourceManager()), language(context.getLangOpts())
    {
    }

    std::string innermost(SourceLocation begin, SourceLocation end) const
    {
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
                    return inMacro(first, last);
        return textInFile(context, {files.getExpansionLoc(begin), files.getExpansionRange(end).getEnd()})
            .str();
    }

private:
    std::string inMacro(SourceLocation first, SourceLocation last) const
    {
        std::string body =
            textInFile(context, {files.getSpellingLoc(first), files.getSpellingLoc(last)}).str();
        SmallVector<StringRef, 4> parameters = parametersAround(first);
        if (parameters.empty())
            return body;

        CharSourceRange used = files.getImmediateExpansionRange(first);
        std::string use = innermost(used.getBegin(), used.getEnd());
        SmallVector<StringRef, 4> arguments = argumentsOf(language, use);
        if (parameters.back() == "...") {
            parameters.pop_back();
            if (arguments.size() > parameters.size()) {
                StringRef &rest = arguments[parameters.size() - 1];
                rest = between(rest.begin(), arguments.back().end());
            }
            arguments.resize(parameters.size());
        }
        /* They differ if an outer macro's argument expanded to several. */
        return arguments.size() == parameters.size() ? substitute(body, parameters, arguments) : body;
    }

    /* Of the macro whose body holds this token, with "..." after the one that takes the rest. They are read
     * from its definition, since a module does not bring its macros along. */
    SmallVector<StringRef, 4> parametersAround(SourceLocation token) const
    {
        CharSourceRange use = files.getImmediateExpansionRange(token);
        if (!files.isMacroBodyExpansion(token) || use.getBegin() == use.getEnd())
            return {};
        StringRef name = textInFile(context, files.getSpellingLoc(use.getBegin()));
        auto [file, offset] = files.getDecomposedSpellingLoc(token);
        StringRef text = files.getBufferData(file);
        for (size_t at = offset; (at = text.take_front(at).rfind("define")) != StringRef::npos;) {
            Tokens tokens(language, text.drop_front(at));
            if (tokens.next() == "define" && tokens.next() == name && tokens.next() == "(")
                return parameterList(tokens);
        }
        return {};
    }

    static SmallVector<StringRef, 4> parameterList(Tokens &tokens)
    {
        SmallVector<StringRef, 4> parameters;
        StringRef previous = ",";
        for (StringRef token = tokens.next(); !token.empty() && token != ")"; token = tokens.next()) {
            if (token == "..." && previous == ",")
                parameters.push_back("__VA_ARGS__");
            if (token != ",")
                parameters.push_back(token);
            previous = token;
        }
        return parameters;
    }

    std::string substitute(const std::string &body, ArrayRef<StringRef> parameters,
                           ArrayRef<StringRef> arguments) const
    {
        std::string text;
        StringRef previous = StringRef(body).take_front(0);
        Tokens tokens(language, body);
        for (StringRef token = tokens.next(); !token.empty(); token = tokens.next()) {
            if (token.begin() != previous.end() && token != "##" && previous != "##" && previous != "#")
                text += ' ';
            const auto *parameter = llvm::find(parameters, token);
            StringRef value =
                parameter == parameters.end() ? token : arguments[parameter - parameters.begin()];
            if (previous == "#")
                text += '"' + value.str() + '"';
            else if (token != "#" && token != "##")
                text += value;
            previous = token;
        }
        return text;
    }

    const ASTContext &context;
    const SourceManager &files;
    const LangOptions &language;
};

} // namespace

StringRef textInFile(const ASTContext &context, SourceRange tokens)
{
    return Lexer::getSourceText(CharSourceRange::getTokenRange(tokens), context.getSourceManager(),
                                context.getLangOpts());
}

std::string spelling(const ASTContext &context, SourceRange tokens)
{
    StringRef whole = textInFile(context, tokens);
    return whole.empty() ? Speller(context).innermost(tokens.getBegin(), tokens.getEnd()) : whole.str();
}

} // namespace pp::front
