/* The text of a condition or a case label, in words that a reader finds in the source.
 *
 *     #define CASE(op) case op: return #op;
 *     CASE(ADD)                                  has the label `case ADD`
 *
 * Tokens that make a range of the file, with whole uses of macros, are shown as that range. Others are shown
 * as the innermost macro that holds them all spells them, with its arguments in place of its parameters.
 */
#ifndef PP_CLANG_SPELLING_H
#define PP_CLANG_SPELLING_H

#include "clang-pass/front/source.h"

namespace pp::front
{

/* Empty unless the tokens make a range of the file. */
StringRef textInFile(const ASTContext &context, SourceRange tokens);

std::string spelling(const ASTContext &context, SourceRange tokens);

} // namespace pp::front

#endif
