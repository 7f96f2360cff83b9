// Tells Clang's errors in the user's code from those that are about directives.
#pragma once

#include "sites/read/Pragmas.h"

#include <clang/Frontend/TextDiagnosticPrinter.h>

namespace pragmeter {

class Messages : public clang::TextDiagnosticPrinter {
public:
  struct ParserError {
    clang::SourceLocation location;
    std::string text;
  };

  using TextDiagnosticPrinter::TextDiagnosticPrinter;

  void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                        const clang::Diagnostic &diagnostic) override;

  /// The one that most likely cost the code at `location`. There must be one.
  const ParserError &errorNear(clang::SourceLocation location) const;

  const Pragmas *pragmas = nullptr; ///< Set once parsing starts.
  /// The real compiler has the last word on the user's code, so Clang's errors are not shown.
  bool forgives = false;

  std::vector<ParserError> parserErrors;
  bool hasBadDirective = false;

private:
  bool isInClause(clang::SourceLocation error) const;

  bool hidesNotes = false;
};

} // namespace pragmeter
