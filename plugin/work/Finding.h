// What the compiler knows about a piece of code, for the report to show where it is hot.
#pragma once

#include "plugin/work/Cost.h"
#include "support/StableHash.h"

#include <map>
#include <pragmeter/work.h>
#include <set>
#include <string>
#include <vector>

namespace pragmeter::work {

struct Place {
  std::string file;
  unsigned line = 0; ///< 0 if it is not known.

  bool operator<(const Place &other) const {
    return std::tie(line, file) < std::tie(other.line, other.file);
  }
};

struct Finding {
  pragmeter_finding_kind kind;
  std::string file;
  unsigned line;
  std::string text, fix;

  uint64_t id() const { return stableHash(file + ':' + std::to_string(line) + text); }
};

/// The findings that concern a loop or a call, by their numbers.
struct Concerns {
  std::set<unsigned> allWork, stores;

  void weigh(Cost &cost) const {
    for (const unsigned finding : stores)
      if (const uint64_t bytes = cost.counts[PRAGMETER_WORK_STORED])
        cost.weights[finding] = bytes;
    for (const unsigned finding : allWork)
      cost.weights[finding] = cost.flops() + cost.bytes();
  }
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
