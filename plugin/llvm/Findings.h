// What the compiler knows about the code in one file, for the report to show where it is hot.
#pragma once

#include "plugin/work/Finding.h"
#include "sites/precision/Promotion.h"

#include <llvm/Analysis/LoopInfo.h>
#include <map>

namespace pragmeter::work {

class Findings : public FindingList {
public:
  /// From now until stopListening(), the vectoriser's remarks come here as well.
  void listen(llvm::LLVMContext &context);
  void stopListening(llvm::LLVMContext &context);
  void add(const Promotion &promotion);

  // Each returns the number of a finding.
  std::optional<unsigned> whyScalar(const llvm::Loop &loop);
  std::optional<unsigned> promotionAt(const llvm::Instruction &instruction);

private:
  class Listener;
  using Place = std::tuple<std::string, unsigned, unsigned>; ///< A file's name, line and column.

  Listener *listener = nullptr;
  std::map<std::pair<const llvm::Function *, Place>, std::string> reasons;
  std::map<Place, Finding> promotions; ///< With no column.
};

} // namespace pragmeter::work
