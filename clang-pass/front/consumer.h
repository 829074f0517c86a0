/* Stands between the parser and the code generator. */
#ifndef PP_CLANG_CONSUMER_H
#define PP_CLANG_CONSUMER_H

#include "clang-pass/front/source.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/CodeGen/ModuleBuilder.h>

namespace pp::front
{

/* `backEnd` owns `generator`, and gets the tree with its sites marked. `writer` gets it untouched, and may be
 * null. */
std::unique_ptr<ASTConsumer> instrumentingConsumer(CompilerInstance &compiler, Notes &notes,
                                                   CodeGenerator &generator,
                                                   std::unique_ptr<ASTConsumer> writer,
                                                   std::unique_ptr<ASTConsumer> backEnd);

} // namespace pp::front

#endif
