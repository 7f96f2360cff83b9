#include "rewrite/c/parse/Messages.h"

#include <clang/Basic/DiagnosticIDs.h>

using namespace clang;

namespace pragmeter {

void Messages::HandleDiagnostic(DiagnosticsEngine::Level level, const Diagnostic &diagnostic) {
  const bool isError = level >= DiagnosticsEngine::Error;
  // An earlier error may be why a clause fails, as by a dropped declaration.
  const bool isOurs = diagnostic.getID() >= diag::DIAG_UPPER_LIMIT ||
                      (isError && parserErrors.empty() && isInClause(diagnostic.getLocation()));
  hasBadDirective |= isError && isOurs;
  if (isError && !isOurs) {
    SmallString<128> text;
    diagnostic.FormatDiagnostic(text);
    parserErrors.push_back({diagnostic.getLocation(), std::string(text)});
  }
  if (level != DiagnosticsEngine::Note)
    hidesNotes = forgives && !isOurs;
  if (!hidesNotes)
    TextDiagnosticPrinter::HandleDiagnostic(level, diagnostic);
}

const Messages::ParserError &Messages::errorNear(SourceLocation location) const {
  const ParserError *nearest = &parserErrors.front();
  for (const ParserError &error : parserErrors)
    if (error.location.isValid() && location.isValid() &&
        !pragmas->isBefore(location, error.location))
      nearest = &error;
  return *nearest;
}

bool Messages::isInClause(SourceLocation error) const {
  if (!pragmas || error.isInvalid())
    return false;
  const SourceManager &sources = pragmas->sources;
  const SourceLocation place = sources.getExpansionLoc(error);
  return llvm::any_of(pragmas->all(), [&](const Pragma *pragma) {
    const SourceLocation start = sources.getExpansionLoc(pragma->location);
    return pragma->hasCarrier() && sources.isWrittenInSameFile(start, place) &&
           sources.getExpansionLineNumber(start) == sources.getExpansionLineNumber(place);
  });
}

} // namespace pragmeter
