// Settled time, kept just finely enough to correct it for a record that comes very late.
#pragma once

#include "runtime/device/Spans.h"

#include <map>

namespace pragmeter {

using Accounts = std::map<Charge, TimeAccount>;

class History {
public:
  /// Periods come in order. Memory stays bounded, because old ones are joined.
  void append(uint64_t start, uint64_t end, Accounts accounts);
  /// Exact for the periods that `late` covers whole. In the others it adds to the uncertainty.
  void correct(const Span &late);
  Accounts total() const;

private:
  struct Period {
    uint64_t start, end;
    Accounts accounts;
  };
  void joinShortestPair();

  std::vector<Period> periods;
  size_t accountCount = 0;
};

} // namespace pragmeter
