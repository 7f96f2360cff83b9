// Counts FLOPs and bytes, after all optimisation, so that it cannot change what is computed.
#pragma once

#include "sites/precision/Promotion.h"

#include <map>
#include <memory>
#include <tuple>
#include <vector>

namespace llvm {
class PassBuilder;
}

namespace pragmeter::work {

using Position = std::tuple<std::string, unsigned, unsigned>; ///< A file's name, line and column.
using NamesByPosition = std::map<Position, std::string>;

struct Options {
  bool perBlock = false; ///< Count in every block, which is slower and gives the same.
  std::vector<Promotion> promotions;
  NamesByPosition arrays; ///< At their accesses, and at calls that give one of their elements.
};

/// The options are read when the pass runs.
void addPasses(llvm::PassBuilder &builder, std::shared_ptr<const Options> options);

} // namespace pragmeter::work
