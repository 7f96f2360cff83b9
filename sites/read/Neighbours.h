// What the tokens on either side of a pragma say about its place. The parser cannot be asked: it
// reads member function bodies long before it parses them.
#pragma once

#include <clang/Lex/Token.h>
#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

namespace pragmeter {

/// The parser gets the words of an OpenMP or OpenACC directive between two such tokens.
inline bool opensDirective(const clang::Token &token) {
  return token.isOneOf(clang::tok::annot_pragma_openmp, clang::tok::annot_pragma_openacc);
}
inline bool closesDirective(const clang::Token &token) {
  return token.isOneOf(clang::tok::annot_pragma_openmp_end, clang::tok::annot_pragma_openacc_end);
}

/// Follows the token stream, to tell what may come next.
class Preceding {
public:
  enum class Expects {
    AnyStatement,
    StatementAfterLabel,
    OneStatement, ///< The body of an `if`, a loop or an OpenMP construct.
    Loop          ///< A loop pragma's, which nothing may be put in front of.
  };

  void see(const clang::Token &token) {
    last = token.getKind();
    if (inDirective || opensDirective(token))
      seeDirective(token);
  }

  Expects expects() const;

  /// `directive` holds the words of an OpenMP directive that stand outside parentheses.
  static Expects afterOpenMP(llvm::ArrayRef<llvm::StringRef> directive);
  static Expects afterOpenACC(llvm::ArrayRef<llvm::StringRef> directive);

  /// Those of the last directive.
  llvm::ArrayRef<llvm::StringRef> words() const { return directiveWords; }

private:
  void seeDirective(const clang::Token &token);

  clang::tok::TokenKind last = clang::tok::semi;
  bool inDirective = false;
  int depth = 0;
  llvm::SmallVector<llvm::StringRef> directiveWords;
};

/// Is fed the tokens after a pragma, until the head of what it stands on has ended.
class Following {
public:
  explicit Following(bool cplusplus) : mayBeLambda(cplusplus) {}

  /// False once `token` ends the head.
  bool see(const clang::Token &token);

  /// The '[' of a lambda that comes first, or is what the statement assigns or initialises with.
  clang::SourceLocation lambda() const { return lambdaStart; }

private:
  bool mayBeLambda;
  int depth = 0;
  clang::tok::TokenKind last = clang::tok::unknown;
  clang::SourceLocation lambdaStart;
};

bool startsControlStatement(const clang::Token &token);

} // namespace pragmeter
