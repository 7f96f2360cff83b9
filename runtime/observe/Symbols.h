// Names the places of samples. A program of its own does that, lib/pragmeter/symbols, because
// debug information may be huge or damaged.
#pragma once

#include "profile/Samples.h"
#include "runtime/observe/CodeMap.h"

namespace pragmeter {

using AddressCounts = std::map<CodeAddress, uint64_t>;

class Symbols {
public:
  /// Looks up those that are new, the most frequent first, for as long as it may.
  void learn(const AddressCounts &addresses, uint64_t patienceNanoseconds);
  /// Only its module, if it was not learnt.
  Place placeOf(CodeAddress address) const;
  bool knows(CodeAddress address) const { return !address.offset || places.contains(address); }

private:
  std::map<CodeAddress, Place> places;
};

} // namespace pragmeter
