// A file with its INCLUDE files in place, each line knowing where it came from.
#pragma once

#include "rewrite/source/Lines.h"

namespace pragmeter::fortran {

struct ExpandedFile {
  std::string name;
  /// An INCLUDE line stays if only the compiler knows where the file is, as with mpif.h.
  std::vector<Line> lines;
};

/// `text` has been through the preprocessor, if it needs one.
ExpandedFile loadSource(std::string_view text, std::string_view file, const Dialect &dialect);

/// Whether the source may hold a directive. Never false when it does.
bool mentionsMeter(std::span<const Line> lines, const Dialect &dialect);

std::optional<std::string> findInclude(const std::string &name, std::string_view includer,
                                       std::string_view mainFile, const Dialect &dialect);

} // namespace pragmeter::fortran
