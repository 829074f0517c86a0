#include "clang-pass/front/names.h"

#include <clang/AST/ASTLambda.h>

namespace pp::front
{
namespace
{

/* Empty for what a name leaves out. */
std::string ownName(const NamedDecl *declaration)
{
    if (const auto *space = dyn_cast<NamespaceDecl>(declaration))
        return space->isInline() ? "" : space->getName().str();
    if (const auto *record = dyn_cast<CXXRecordDecl>(declaration); record && record->isLambda())
        return "{lambda}";
    if (const auto *tag = dyn_cast<TagDecl>(declaration); tag && !tag->getIdentifier()) {
        const TypedefNameDecl *alias = tag->getTypedefNameForAnonDecl();
        return alias ? alias->getName().str() : "{unnamed}";
    }
    if (const auto *method = dyn_cast<CXXMethodDecl>(declaration)) {
        if (isLambdaCallOperator(method))
            return "";
        if (isa<CXXConstructorDecl>(method))
            return ownName(method->getParent());
        if (isa<CXXDestructorDecl>(method))
            return "~" + ownName(method->getParent());
        if (isa<CXXConversionDecl>(method))
            return "operator {conversion}";
    }
    return declaration->getNameAsString();
}

} // namespace

std::string qualifiedName(const NamedDecl *declaration)
{
    std::string name = ownName(declaration);
    if (!declaration->getASTContext().getLangOpts().CPlusPlus)
        return name;
    for (const DeclContext *outer = declaration->getDeclContext(); outer; outer = outer->getParent()) {
        const auto *named = dyn_cast<NamedDecl>(outer);
        std::string component = named ? ownName(named) : "";
        if (!component.empty())
            name.insert(0, name.empty() ? component : component + "::");
    }
    return name;
}

std::string typeName(const ASTContext &context, QualType type)
{
    type = context.getBaseElementType(type).getCanonicalType().getUnqualifiedType();
    if (const TagDecl *tag = type->getAsTagDecl())
        return qualifiedName(tag);
    if (type->isPointerType() && !type->isFunctionPointerType()) {
        std::string target = typeName(context, type->getPointeeType());
        return target + (target.back() == '*' ? "*" : " *");
    }
    return type->isBooleanType() ? "bool" : type.getAsString(context.getPrintingPolicy());
}

std::string calleeName(const FunctionDecl *function)
{
    if (isa<CXXConstructorDecl, CXXDestructorDecl, CXXConversionDecl>(function))
        return "";
    return function->getNameAsString();
}

} // namespace pp::front
