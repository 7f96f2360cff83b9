// What the compiler knows about the code in one file, for the report to show where it is hot.
#pragma once

#include "plugin/llvm/Copies.h"
#include "plugin/llvm/Pass.h"
#include "plugin/llvm/Remedies.h"

#include <llvm/Analysis/LoopInfo.h>
#include <map>

namespace pragmeter::work {

class Findings : public FindingList {
public:
  explicit Findings(std::shared_ptr<const Options> options) : options(std::move(options)) {}

  /// From now until stopListening(), the vectoriser's remarks come here as well.
  void listen(llvm::LLVMContext &context, bool isBelowO2);
  void stopListening(llvm::LLVMContext &context);
  /// Before vectorisation, while the function's accesses are still those of the source.
  void survey(llvm::Function &function);
  /// Before the function is counted. The questions below are then about it.
  void begin(llvm::Function &function, const llvm::TargetLibraryInfo &library);

  /// For an innermost loop.
  Concerns concerning(const llvm::Loop &loop);
  // Each returns the number of a finding.
  std::optional<unsigned> promotionAt(const llvm::Instruction &instruction);
  std::optional<unsigned> copyByMemcpy(const llvm::Instruction &instruction);
  std::optional<unsigned> copyByRuntime(const llvm::CallBase &call);

private:
  class Listener;
  /// A location's scope, the call that it was inlined at, its line and its column.
  using Origin = std::tuple<const llvm::MDNode *, const llvm::MDNode *, unsigned, unsigned>;

  struct Surveyed {
    std::multimap<Origin, unsigned> strides; ///< By their accesses.
    std::map<Place, Copy> copies;
  };

  static Origin originOf(const llvm::DILocation &at);
  std::optional<unsigned> whyScalar(const llvm::Loop &loop);
  const Copy *copyAt(const llvm::Instruction &instruction) const;
  void addCopy(const llvm::Loop &loop, Concerns &concerns);

  const std::shared_ptr<const Options> options;
  Listener *listener = nullptr;
  bool isBelowO2 = false;
  std::map<std::pair<const llvm::Function *, Position>, std::string> reasons;
  std::map<Position, Finding> promotions; ///< With no column.
  std::map<const llvm::Function *, Surveyed> surveyed;

  // Of the function that is being counted.
  const Surveyed *current = nullptr;
  const llvm::TargetLibraryInfo *library = nullptr;
  std::optional<ArrayNames> names;
};

} // namespace pragmeter::work
