// The linker keeps one copy of an inline function or a template's instance. If that is from a file
// built without Pragmeter, the function's regions vanish for every caller.
#pragma once

#include "tools/cc/CommandLine.h"

#include <cstdint>
#include <set>
#include <unordered_map>

namespace pragmeter {

class InlineCopies {
public:
  /// Reads the objects and archives that the command links, if it does.
  explicit InlineCopies(const CommandLine &line);

  /// Reads the object that stands for one of the command's arguments.
  void add(const std::string &path, const Argument &argument);

  bool hasUnmeasured() const;
  /// Call it once the link has succeeded.
  void warnOfLostRegions() const;

private:
  struct Kind {
    std::set<uint64_t> sizes;
    const Argument *first = nullptr;
    std::string file; ///< That the first is in.
  };
  struct Copies {
    Kind measured, unmeasured;
  };

  const CommandLine &line;
  std::unordered_map<std::string, Copies> bySymbol;
};

} // namespace pragmeter
