#include "rewrite/c/parse/Skipped.h"

#include "rewrite/c/parse/Scanning.h"
#include "sites/read/Neighbours.h"

#include <clang/AST/ASTContext.h>
#include <llvm/ADT/StringExtras.h>
#include <set>

using namespace clang;

namespace pragmeter {
namespace {

class Finder {
public:
  Finder(Parsed &parsed, const llvm::DenseSet<SourceLocation> &known, const SiteTokens &siteTokens,
         ASTContext &context)
      : parsed(parsed), known(known), siteTokens(siteTokens), context(context) {}

  std::vector<FunctionDecl *> run() {
    for (size_t index = 0; parsed[index].isNot(tok::eof);)
      index = declaration(index);
    return std::move(found);
  }

private:
  /// Returns the start of the next one, which may be a member of this.
  size_t declaration(size_t start) {
    if (opensDirective(parsed[start]))
      while (parsed[start].isNot(tok::eof) && !closesDirective(parsed[start]))
        ++start;
    if (parsed[start].isAnnotation())
      return start + 1;
    if (const auto open = bodyAfter(parsed, start, cplusplus); open && *open != start) {
      function(start, *open);
      return parsed.afterGroup(*open);
    }
    std::string scope;
    for (size_t index = start;; index = parsed.afterGroup(index)) {
      const Token token = parsed[index], next = parsed[index + 1];
      if (token.isOneOf(tok::kw_namespace, tok::kw_struct, tok::kw_class, tok::kw_union) &&
          next.is(tok::identifier))
        scope = next.getIdentifierInfo()->getName().str() + "::";
      // The body of a lambda or a handler holds no definitions.
      if (token.is(tok::l_brace) && parsed[index - 1].isOneOf(tok::r_paren, tok::r_square))
        return parsed.afterGroup(index);
      if (token.is(tok::l_brace))
        scopes.push_back(scope);
      if (token.is(tok::r_brace) && !scopes.empty())
        scopes.pop_back();
      if (token.isOneOf(tok::l_brace, tok::r_brace, tok::semi, tok::eof) ||
          (token.is(tok::colon) && index == start + 1))
        return index + 1;
    }
  }

  void function(size_t start, size_t open) {
    const ArrayRef<Token> head = ArrayRef(parsed.tokens).slice(start, open + 1 - start);
    const auto says = [&](auto... kinds) {
      return llvm::any_of(head, [&](const Token &token) { return (token.is(kinds) || ...); });
    };
    const size_t close = parsed.afterGroup(open) - 1;
    if (!siteTokens.isUsers(parsed[open].getLocation()) || parsed[close].isNot(tok::r_brace) ||
        llvm::any_of(head, [&](const Token &token) { return known.contains(token.getLocation()); }))
      return;
    // An attribute may forbid regions, and C's plain `inline` may have no other definition.
    if (says(tok::kw___attribute, tok::kw_consteval, tok::kw_try) ||
        (!cplusplus && says(tok::kw_inline) && !says(tok::kw_static)))
      return;
    const auto [name, place] = nameIn(start, open);
    // Nothing would tell an overload's row from the first's.
    if (name.empty() || !names.insert(name).second)
      return;

    const QualType unknown =
        context.getTypeDeclType(cast<TypeDecl>(context.buildImplicitTypedef(context.IntTy, "...")));
    FunctionDecl *made = FunctionDecl::Create(
        context, context.getTranslationUnitDecl(), head.front().getLocation(), place,
        &context.Idents.get(name), context.getFunctionType(context.IntTy, {unknown}, {}), nullptr,
        says(tok::kw_static) ? SC_Static : SC_None);
    made->setParams(
        ParmVarDecl::Create(context, made, place, place, nullptr, unknown, nullptr, SC_None, {}));
    if (cplusplus && says(tok::kw_constexpr))
      made->setConstexprKind(ConstexprSpecKind::Constexpr);
    made->setBody(CompoundStmt::Create(context, {}, {}, head.back().getLocation(),
                                       parsed[close].getLocation()));
    found.push_back(made);
  }

  /// With its scopes, but without template arguments. Empty for an operator.
  std::pair<std::string, SourceLocation> nameIn(size_t start, size_t open) {
    std::string name;
    SourceLocation place;
    int angles = 0;
    for (size_t index = start; index < open; index = parsed.afterGroup(index)) {
      const Token token = parsed[index];
      angles += token.is(tok::less) - token.is(tok::greater) - 2 * token.is(tok::greatergreater);
      if (token.is(tok::kw_operator))
        break;
      if (angles > 0 || token.isOneOf(tok::greater, tok::greatergreater))
        continue;
      if (token.is(tok::l_paren) && !name.empty())
        return {llvm::join(scopes, "") + name, place};
      if (!name.ends_with("::") && !name.ends_with('~') && token.isNot(tok::coloncolon))
        name.clear();
      if (token.is(tok::identifier)) {
        name += token.getIdentifierInfo()->getName();
        place = token.getLocation();
      } else if (token.isOneOf(tok::coloncolon, tok::tilde)) {
        name += tok::getPunctuatorSpelling(token.getKind());
      }
    }
    return {};
  }

  Parsed &parsed;
  const llvm::DenseSet<SourceLocation> &known;
  const SiteTokens &siteTokens;
  ASTContext &context;
  const bool cplusplus = context.getLangOpts().CPlusPlus;
  std::vector<std::string> scopes;
  std::set<std::string> names;
  std::vector<FunctionDecl *> found;
};

bool mayHaveDeviceCode(Parsed &parsed, const LangOptions &language) {
  for (size_t index = 0; index < parsed.tokens.size(); ++index)
    if (isWord(parsed[index], "declare") && isWord(parsed[index + 1], "target"))
      return true;
  return language.CUDA || language.OpenACC;
}

} // namespace

std::vector<FunctionDecl *> findSkipped(Parsed &parsed, const llvm::DenseSet<SourceLocation> &known,
                                        const SiteTokens &siteTokens, ASTContext &context) {
  if (mayHaveDeviceCode(parsed, context.getLangOpts()))
    return {};
  return Finder(parsed, known, siteTokens, context).run();
}

} // namespace pragmeter
