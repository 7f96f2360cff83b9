#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace pragmeter {

/// What the real compiler knows and Clang may not.
struct RealCompiler {
  std::map<std::string, std::string> predefined;
  std::vector<std::string> commandLineMacros; ///< As -D takes them. Wrappers add some.
  std::set<std::string> userFiles;
  std::set<std::string> allFiles;

  bool isGcc() const {
    return predefined.contains("__GNUC__") && !predefined.contains("__clang__");
  }
};

} // namespace pragmeter
