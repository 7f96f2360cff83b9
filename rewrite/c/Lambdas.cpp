#include "rewrite/c/Lambdas.h"

#include "support/LambdaAlias.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <clang/AST/TypeLoc.h>
#include <clang/Basic/SourceManager.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

using namespace clang;

namespace pragmeter {
namespace {

/// A template argument would lose the attributes of a typedef.
bool isPlain(QualType type) {
  while (const auto *alias = type->getAs<TypedefType>()) {
    if (alias->getDecl()->hasAttrs())
      return false;
    type = alias->desugar();
  }
  const auto *parameter = type->getAs<TemplateTypeParmType>();
  if (parameter && (!parameter->getDecl() || parameter->getDecl()->isImplicit())) // `auto`
    return false;
  return type->isBuiltinType() || type->isRecordType() || type->isEnumeralType() ||
         type->isDependentType();
}

SourceRange aliasableType(const ParmVarDecl &parameter) {
  if (!parameter.getTypeSourceInfo() || parameter.isInvalidDecl() || parameter.hasAttrs())
    return {};
  TypeLoc type = parameter.getTypeSourceInfo()->getTypeLoc().getUnqualifiedLoc();
  while (type.getAs<PointerTypeLoc>() || type.getAs<ReferenceTypeLoc>())
    type = type.getNextTypeLoc().getUnqualifiedLoc();
  const bool isOneName =
      isa<BuiltinType, TypedefType, UsingType, TagType, TemplateSpecializationType,
          TemplateTypeParmType, DependentNameType>(type.getTypePtr());
  return isOneName && isPlain(type.getType()) ? type.getSourceRange() : SourceRange();
}

/// Equal for two lambdas of a function that g++ may spell alike.
std::string lookOf(const CXXMethodDecl &call) {
  std::string look;
  for (const ParmVarDecl *parameter : call.parameters()) {
    QualType type = parameter->getType().getCanonicalType();
    while (!type->getPointeeType().isNull())
      type = type->getPointeeType();
    look += call.getParent()->isDependentContext() ? "" : type.getUnqualifiedType().getAsString();
    look += ',';
  }
  return look;
}

/// Counts the lambdas that look like `call`, and returns whether it has come to that one.
bool countEarlier(const DeclContext &scope, const CXXMethodDecl &call, unsigned &count) {
  for (const Decl *declaration : scope.decls()) {
    const auto *closure = dyn_cast<CXXRecordDecl>(declaration);
    const auto *construct = dyn_cast<CapturedDecl>(declaration);
    if (closure == call.getParent() || (construct && countEarlier(*construct, call, count)))
      return true;
    if (closure && closure->isLambda() && closure->getLambdaCallOperator())
      count += lookOf(*closure->getLambdaCallOperator()) == lookOf(call);
  }
  return false;
}

void addLambda(const CXXRecordDecl &closure, LambdaAliases &aliases) {
  const CXXMethodDecl *call = closure.getLambdaCallOperator();
  if (!call || closure.isInvalidDecl())
    return;
  if (const FunctionDecl *pattern = call->getTemplateInstantiationPattern(false))
    call = cast<CXXMethodDecl>(pattern);
  const SourceManager &sources = closure.getASTContext().getSourceManager();
  const PresumedLoc place = sources.getPresumedLoc(sources.getExpansionLoc(closure.getLocation()));
  const DeclContext *scope = call->getParent()->getDeclContext();
  while (isa<CapturedDecl>(scope))
    scope = scope->getParent();
  unsigned ordinal = 0;
  if (!scope->isFunctionOrMethod() || !call->getBody() || place.isInvalid() ||
      !countEarlier(*scope, *call, ordinal))
    return;
  for (const ParmVarDecl *parameter : call->parameters())
    if (const SourceRange type = aliasableType(*parameter); type.isValid()) {
      const SourceLocation body = call->getBody()->getBeginLoc();
      aliases[body] = {type, std::string(lambdaAliasStart) + std::to_string(ordinal) + '_' +
                                 std::to_string(place.getLine()) + '_' +
                                 llvm::toHex(llvm::sys::path::filename(place.getFilename()))};
      return;
    }
}

class Search {
public:
  explicit Search(LambdaAliases &aliases) : aliases(aliases) {}

  void inScopes(const DeclContext *scope) {
    for (; scope && seen.insert(scope).second; scope = scope->getParent()) {
      const auto *function = dyn_cast<FunctionDecl>(scope);
      if (const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(scope))
        inArguments(instance->getTemplateArgs().asArray());
      else if (function && function->getTemplateSpecializationArgs())
        inArguments(function->getTemplateSpecializationArgs()->asArray());
    }
  }

private:
  void inArguments(ArrayRef<TemplateArgument> arguments) {
    for (const TemplateArgument &argument : arguments) {
      if (argument.getKind() == TemplateArgument::Pack)
        inArguments(argument.getPackAsArray());
      const CXXRecordDecl *record =
          argument.getKind() == TemplateArgument::Type
              ? argument.getAsType().getNonReferenceType()->getAsCXXRecordDecl()
              : nullptr;
      if (record && record->isLambda())
        addLambda(*record, aliases);
      inScopes(record);
    }
  }

  LambdaAliases &aliases;
  llvm::DenseSet<const DeclContext *> seen;
};

} // namespace

void addLambdaAliases(const FunctionDecl &instance, LambdaAliases &aliases) {
  Search(aliases).inScopes(&instance);
}

} // namespace pragmeter
