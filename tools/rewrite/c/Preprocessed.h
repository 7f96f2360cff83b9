// Reads what the real compiler printed for `-E -dD`.
#pragma once

#include "tools/rewrite/c/Text.h"

#include <clang/Basic/IdentifierTable.h>
#include <set>

namespace pragmeter {

/// What the real compiler knows and Clang may not.
struct RealCompiler {
  std::map<std::string, std::string> predefined;
  std::vector<std::string> commandLineMacros; ///< As -D takes them. Wrappers add some.
  std::set<std::string> userFiles;
  std::set<std::string> allFiles;
};

RealCompiler readRealCompiler(llvm::StringRef preprocessed);

/// `identifiers` must outlive the result.
Text tokenisePreprocessed(std::string preprocessed, const clang::LangOptions &language,
                          clang::IdentifierTable &identifiers);

} // namespace pragmeter
