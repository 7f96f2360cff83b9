// What the compiler knows about a piece of code, for the report to show where it is hot.
#pragma once

#include "support/StableHash.h"

#include <map>
#include <pragmeter/work.h>
#include <string>
#include <vector>

namespace pragmeter::work {

struct Finding {
  pragmeter_finding_kind kind;
  std::string file;
  unsigned line;
  std::string text, fix;

  uint64_t id() const { return stableHash(file + ':' + std::to_string(line) + text); }
};

/// Numbers those of one file.
class FindingList {
public:
  unsigned numberOf(const Finding &finding) {
    const auto [known, isNew] = numbers.try_emplace(finding.id(), all.size());
    if (isNew)
      all.push_back(finding);
    return known->second;
  }
  const Finding &operator[](unsigned number) const { return all[number]; }

private:
  std::map<uint64_t, unsigned> numbers;
  std::vector<Finding> all;
};

} // namespace pragmeter::work
