/* What things are called: see Note [Names] in core/unit/unit.h. */
#ifndef PP_CLANG_NAMES_H
#define PP_CLANG_NAMES_H

#include "clang-pass/front/source.h"

namespace pp::front
{

std::string qualifiedName(const NamedDecl *declaration);
std::string typeName(const ASTContext &context, QualType type);

/* See Notes::calleeName. */
std::string calleeName(const FunctionDecl *function);

} // namespace pp::front

#endif
