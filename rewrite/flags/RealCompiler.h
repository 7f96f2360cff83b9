#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace pragmeter {

/// The lines of a file that left something in the output, one time that it was read.
using Inclusion = std::set<unsigned>;

/// What the real compiler knows and Clang may not.
struct RealCompiler {
  std::map<std::string, std::string> predefined;
  std::vector<std::string> commandLineMacros; ///< As -D takes them. Wrappers add some.
  std::set<std::string> userFiles;
  std::set<std::string> allFiles;
  std::map<std::string, std::vector<Inclusion>> inclusions; ///< Of the user's files.
  /// Where it looks for `<headers>`, in order. Empty if it was not asked.
  std::vector<std::string> searchPath;
  bool hasSystemDirective = false; ///< A `#pragma meter` stands in a system header.

  bool isGcc() const {
    return predefined.contains("__GNUC__") && !predefined.contains("__clang__");
  }
};

} // namespace pragmeter
