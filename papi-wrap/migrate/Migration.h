// Turns the papi-wrap calls of a program into directives.
#pragma once

#include "papi-wrap/migrate/Diff.h"

#include <span>

namespace pragmeter::migrate {

struct Migration {
  Edits edits;
  size_t converted = 0;
  size_t left = 0;
  /// What was left alone and why, by line from 0.
  std::multimap<size_t, std::string> remarks;
};

/// One for each source. They are taken together, since one file may print another's collectors.
std::vector<Migration> migrate(std::span<const SourceFile> sources);

} // namespace pragmeter::migrate
