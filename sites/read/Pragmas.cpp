#include "sites/read/Pragmas.h"

#include <algorithm>
#include <clang/Basic/Diagnostic.h>

using namespace clang;

namespace pragmeter {

Pragma &Pragmas::add(Pragma pragma) {
  Pragma *&known = byLocation[pragma.location];
  if (!known) {
    known = &storage.emplace_back(std::move(pragma));
    inOrder.insert(inOrder.begin() + before(known->location).size(), known);
    if (known->opensRegion())
      regions.add(known->name, known->location);
  }
  return *known;
}

Pragma &Pragmas::imply(SourceLocation location) {
  return storage.emplace_back(Pragma{.location = location, .automatic = true, .bound = true});
}

llvm::ArrayRef<Pragma *> Pragmas::before(SourceLocation location) const {
  const auto end = std::ranges::partition_point(
      inOrder, [&](const Pragma *pragma) { return isBefore(pragma->location, location); });
  return all().take_front(end - inOrder.begin());
}

llvm::ArrayRef<Pragma *> Pragmas::within(SourceRange range) const {
  if (range.isInvalid())
    return {};
  const llvm::ArrayRef<Pragma *> upToEnd = before(range.getEnd());
  return upToEnd.drop_front(std::min(before(range.getBegin()).size(), upToEnd.size()));
}

void Pragmas::error(SourceLocation location, const llvm::Twine &message) {
  DiagnosticsEngine &engine = sources.getDiagnostics();
  engine.Report(location, engine.getCustomDiagID(DiagnosticsEngine::Error, "#pragma meter: %0"))
      << message.str();
  ++ownErrors;
}

bool Pragmas::followErrors() const { return sources.getDiagnostics().getNumErrors() > ownErrors; }

void Pragmas::reject(Pragma &pragma, const llvm::Twine &message, SourceLocation culprit,
                     llvm::StringRef culpritNote) {
  DiagnosticsEngine &engine = sources.getDiagnostics();
  if (std::exchange(pragma.failed, true))
    return;
  if (pragma.automatic || followErrors()) {
    // What follows the semicolon is advice on a directive.
    const std::string text = message.str();
    pragma.whyFailed = pragma.automatic ? text.substr(0, text.find(';')) : text;
    return;
  }
  error(pragma.location, message);
  if (culprit.isValid())
    engine.Report(culprit, engine.getCustomDiagID(DiagnosticsEngine::Note, "%0")) << culpritNote;
}

} // namespace pragmeter
