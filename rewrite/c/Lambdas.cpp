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

/// Numbers the lambdas of a function that look alike.
class Ordinals {
public:
  std::optional<unsigned> of(const CXXRecordDecl &closure) {
    const DeclContext *scope = closure.getDeclContext();
    while (isa<CapturedDecl>(scope))
      scope = scope->getParent();
    if (std::map<std::string, unsigned> counts;
        scope->isFunctionOrMethod() && scopes.insert(scope).second)
      number(*scope, counts);
    const auto found = byClosure.find(&closure);
    return found == byClosure.end() ? std::nullopt : std::optional(found->second);
  }

private:
  void number(const DeclContext &scope, std::map<std::string, unsigned> &counts) {
    for (const Decl *declaration : scope.decls()) {
      if (const auto *construct = dyn_cast<CapturedDecl>(declaration))
        number(*construct, counts);
      const auto *closure = dyn_cast<CXXRecordDecl>(declaration);
      if (closure && closure->isLambda() && closure->getLambdaCallOperator())
        byClosure[closure] = counts[lookOf(*closure->getLambdaCallOperator())]++;
    }
  }

  llvm::DenseSet<const DeclContext *> scopes;
  llvm::DenseMap<const CXXRecordDecl *, unsigned> byClosure;
};

void addLambda(const CXXRecordDecl &closure, Ordinals &ordinals, LambdaAliases &aliases) {
  const CXXMethodDecl *call = closure.getLambdaCallOperator();
  if (!call || closure.isInvalidDecl())
    return;
  if (const FunctionDecl *pattern = call->getTemplateInstantiationPattern(false))
    call = cast<CXXMethodDecl>(pattern);
  const SourceManager &sources = closure.getASTContext().getSourceManager();
  const PresumedLoc place = sources.getPresumedLoc(sources.getExpansionLoc(closure.getLocation()));
  const std::optional<unsigned> ordinal = ordinals.of(*call->getParent());
  if (!ordinal || !call->getBody() || place.isInvalid())
    return;
  for (const ParmVarDecl *parameter : call->parameters())
    if (const SourceRange type = aliasableType(*parameter); type.isValid()) {
      const SourceLocation body = call->getBody()->getBeginLoc();
      aliases[body] = {type, std::string(lambdaAliasStart) + std::to_string(*ordinal) + '_' +
                                 std::to_string(place.getLine()) + '_' +
                                 llvm::toHex(llvm::sys::path::filename(place.getFilename()))};
      return;
    }
}

class Search {
public:
  void inScopes(const DeclContext *scope) {
    for (; scope && seen.insert(scope).second; scope = scope->getParent()) {
      const auto *function = dyn_cast<FunctionDecl>(scope);
      if (const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(scope))
        inArguments(instance->getTemplateArgs().asArray());
      else if (function && function->getTemplateSpecializationArgs())
        inArguments(function->getTemplateSpecializationArgs()->asArray());
    }
  }

  LambdaAliases aliases;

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
        addLambda(*record, ordinals, aliases);
      inScopes(record);
    }
  }

  Ordinals ordinals;
  llvm::DenseSet<const DeclContext *> seen;
};

} // namespace

LambdaAliases findLambdaAliases(ArrayRef<const FunctionDecl *> instances) {
  Search search;
  for (const FunctionDecl *instance : instances)
    search.inScopes(instance);
  return std::move(search.aliases);
}

} // namespace pragmeter
