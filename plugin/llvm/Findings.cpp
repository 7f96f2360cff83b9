#include "plugin/llvm/Findings.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/Support/Path.h>

using namespace llvm;

namespace pragmeter::work {
namespace {

constexpr StringRef vectoriser = "loop-vectorize";

std::string baseName(StringRef path) { return sys::path::filename(path).str(); }

/// Clang splits an absolute path where it parts from the working directory.
std::string pathOf(const DILocation &at) {
  const DICompileUnit *unit = at.getScope()->getSubprogram()->getUnit();
  SmallString<128> path(at.getFilename());
  if (unit && unit->getDirectory() != at.getDirectory() && sys::path::is_relative(path))
    path = (at.getDirectory() + "/" + at.getFilename()).str();
  return path.str().str();
}

/// What to do about the vectoriser's commonest reasons.
std::string remedyFor(StringRef reason) {
  static constexpr std::pair<StringRef, StringRef> remedies[] = {
      {"reorder floating-point", "allow the sum to be reordered, with an OpenMP simd reduction "
                                 "clause or -fassociative-math"},
      {"reorder memory", "if the arrays never overlap, declare the pointers restrict"},
      {"array bounds", "if its iterations are independent, say so with OpenMP's simd directive"},
      {"unsafe dependent memory",
       "write to another array than the one that is read, or swap loops"},
      {"library call", "build with -fno-math-errno, and -fveclib=libmvec for the math library"},
      {"call instruction", "let that function be inlined; for the math library, build with "
                           "-fno-math-errno -fveclib=libmvec"},
      {"early exit", "move the test that leaves the loop out of it"},
      {"number of loop iterations", "copy the loop's bound into a local variable"},
      {"explicitly request", "build with -O2 or higher, and without -fno-vectorize"},
      {"explicitly disabled", "build with -O2 or higher, and without -fno-vectorize"}};
  for (const auto &[words, remedy] : remedies)
    if (reason.contains(words))
      return remedy.str();
  return "";
}

} // namespace

/// Stands in front of the compiler's own handler, which still sees all that it asked for.
class Findings::Listener : public DiagnosticHandler {
public:
  Listener(Findings &findings, std::unique_ptr<DiagnosticHandler> next)
      : next(std::move(next)), findings(findings) {}

  bool handleDiagnostics(const DiagnosticInfo &diagnostic) override {
    const auto *remark = dyn_cast<DiagnosticInfoIROptimization>(&diagnostic);
    if (remark && remark->getPassName() == vectoriser) {
      take(*remark);
      if (!next->isAnyRemarkEnabled(vectoriser) && remark->getSeverity() == DS_Remark)
        return true;
    }
    return next->handleDiagnostics(diagnostic);
  }
  bool isAnalysisRemarkEnabled(StringRef pass) const override {
    return pass == vectoriser || next->isAnalysisRemarkEnabled(pass);
  }
  bool isMissedOptRemarkEnabled(StringRef pass) const override {
    return pass == vectoriser || next->isMissedOptRemarkEnabled(pass);
  }
  bool isPassedOptRemarkEnabled(StringRef pass) const override {
    return next->isPassedOptRemarkEnabled(pass);
  }
  bool isAnyRemarkEnabled() const override { return true; }

  std::unique_ptr<DiagnosticHandler> next;

private:
  /// Analyses name the offending instruction. The verdict after them names the loop.
  void take(const DiagnosticInfoIROptimization &remark) {
    const std::string message = remark.getMsg();
    StringRef text = StringRef(message).split('\n').first.split(". Use #pragma").first;
    const bool isObstacle = text.consume_front("loop not vectorized: ");
    const StringRef name = remark.getRemarkName();
    if (std::exchange(function, &remark.getFunction()) != function)
      reason.clear();
    if (reason.empty() && (isObstacle || name == "VectorizationNotBeneficial"))
      reason = text.rtrim(". ");
    const bool isVerdict =
        name.starts_with("Missed") || name == "VectorizationNotBeneficial" || name == "AllDisabled";
    if (!isVerdict)
      return;
    if (const DiagnosticLocation at = remark.getLocation(); at.isValid() && !reason.empty())
      findings.reasons.try_emplace(
          {function, {baseName(at.getRelativePath()), at.getLine(), at.getColumn()}}, reason);
    reason.clear();
  }

  Findings &findings;
  const Function *function = nullptr;
  std::string reason;
};

void Findings::listen(LLVMContext &context) {
  auto own = std::make_unique<Listener>(*this, context.getDiagnosticHandler());
  listener = own.get();
  context.setDiagnosticHandler(std::move(own));
}

void Findings::stopListening(LLVMContext &context) {
  if (listener && context.getDiagHandlerPtr() == listener)
    context.setDiagnosticHandler(std::move(listener->next));
  listener = nullptr;
}

void Findings::add(const Promotion &promotion) {
  for (unsigned line = promotion.firstLine; line <= promotion.lastLine; ++line)
    promotions.try_emplace({baseName(promotion.file), line, 0},
                           Finding{PRAGMETER_FINDING_PROMOTION, promotion.file, promotion.line,
                                   promotion.text, promotion.fix});
}

std::optional<unsigned> Findings::whyScalar(const Loop &loop) {
  const DILocation *at = loop.getStartLoc().get();
  const auto found =
      at ? reasons.find({loop.getHeader()->getParent(),
                         {baseName(at->getFilename()), at->getLine(), at->getColumn()}})
         : reasons.end();
  if (found == reasons.end())
    return std::nullopt;
  return numberOf({PRAGMETER_FINDING_NOT_VECTORISED, pathOf(*at), at->getLine(), found->second,
                   remedyFor(found->second)});
}

std::optional<unsigned> Findings::promotionAt(const Instruction &instruction) {
  // std::pow and its like are inlined, and the finding is at their call.
  for (const DILocation *at = instruction.getDebugLoc().get(); at && !promotions.empty();
       at = at->getInlinedAt()) {
    if (const auto found = promotions.find({baseName(at->getFilename()), at->getLine(), 0});
        found != promotions.end())
      return numberOf(found->second);
    if (!at->getFilename().contains("include/c++"))
      break;
  }
  return std::nullopt;
}

} // namespace pragmeter::work
