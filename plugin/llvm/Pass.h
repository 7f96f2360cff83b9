// Counts FLOPs and bytes, after all optimisation, so that it cannot change what is computed.
#pragma once

#include "sites/precision/Promotion.h"

#include <memory>
#include <vector>

namespace llvm {
class PassBuilder;
}

namespace pragmeter::work {

struct Options {
  bool perBlock = false; ///< Count in every block, which is slower and gives the same.
  std::vector<Promotion> promotions;
};

/// The options are read when the pass runs.
void addPasses(llvm::PassBuilder &builder, std::shared_ptr<const Options> options);

} // namespace pragmeter::work
