// Decides which collectors can become directives. Whatever is not proved safe stays.
#pragma once

#include "papi-wrap/migrate/Uses.h"

namespace pragmeter::migrate {

struct Range {
  Index start;
  Index stop;
  bool isOneStatement = false;
};

struct Collector {
  std::string handle;
  std::string name;
  const Declarator *declarator = nullptr;
  std::vector<const Use *> uses;
  std::vector<Range> ranges;

  /// Why it stays, and the item to look at. Empty if it converts.
  std::string obstacle;
  Index obstacleAt = none;
};

/// The result points into `uses`.
std::vector<Collector> findCollectors(const SourceFile &source, const Outline &outline,
                                      const Uses &uses);

} // namespace pragmeter::migrate
