#include "plugin/llvm/Remedies.h"

#include "plugin/llvm/Callees.h"
#include "plugin/llvm/Names.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/TargetParser/Triple.h>

using namespace llvm;

namespace pragmeter::work {
namespace {

std::string remedyForCalls(const Loop &loop, const Build &build) {
  bool callsOthers = false, setsErrno = false, needsLibrary = false;
  for (const BasicBlock *block : loop.blocks())
    for (const Instruction &instruction : *block)
      if (const auto *call = dyn_cast<CallBase>(&instruction)) {
        const StringRef math = mathNameOf(*call);
        callsOthers |= math.empty() && !isa<IntrinsicInst>(call);
        setsErrno |= !math.empty() && call->mayWriteToMemory();
        needsLibrary |= isCostlyMath(math);
      }
  if (callsOthers)
    return "let that function be inlined, or move the call out of the loop";
  const Function &function = *loop.getHeader()->getParent();
  // Not every release has this library for other processors.
  const bool lacksLibrary = needsLibrary && !build.library.isFunctionVectorizable("sin") &&
                            Triple(function.getParent()->getTargetTriple()).isX86();
  const std::string flags =
      std::string(setsErrno && !isFortran(function) ? " -fno-math-errno" : "") +
      (lacksLibrary ? " -fveclib=libmvec" : "");
  return flags.empty() ? "" : "build with" + flags;
}

} // namespace

std::string remedyFor(StringRef reason, const Loop &loop, const Build &build) {
  const Function &function = *loop.getHeader()->getParent();
  if (containsAny(reason, {"library call", "call instruction"}))
    return remedyForCalls(loop, build);
  const StringRef turnOn = build.isBelowO2 || function.hasMinSize()
                               ? "build with -O2 or higher"
                               : "remove the option or directive that turns the vectoriser off";
  const std::pair<StringRef, StringRef> remedies[] = {
      // Flang has no -fassociative-math, and Clang ignores it without two more flags.
      {"reorder floating-point",
       "allow the sum to be reordered, with an OpenMP simd reduction clause or -ffast-math"},
      {"reorder memory",
       isFortran(function)
           ? "if its iterations are independent, say so with OpenMP's simd directive"
           : "if the arrays never overlap, declare the pointers restrict"},
      {"array bounds", "if its iterations are independent, say so with OpenMP's simd directive"},
      {"unsafe dependent memory",
       "write to another array than the one that is read, or swap loops"},
      {"early exit", "move the test that leaves the loop out of it"},
      {"number of loop iterations", "copy the loop's bound into a local variable"},
      {"explicitly request", turnOn},
      {"explicitly disabled", turnOn}};
  for (const auto &[words, remedy] : remedies)
    if (reason.contains(words))
      return remedy.str();
  return "";
}

} // namespace pragmeter::work
