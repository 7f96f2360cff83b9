// The text of pragmeter_site::build. People share profiles, so it holds only flags that are known
// to carry no path, macro or other free text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace pragmeter {

/// "AMD clang 17.0.0" for "AMD clang version 17.0.0 (CLANG: AOCC_5.0.0)"; likewise for Flang.
std::string llvmCompilerName(std::string_view versionLine);
/// The digits and dots that `text` starts with.
std::string releaseAtStart(std::string_view text);

/// Drops what is not allowed of `flags`, which are spelt as for gcc, Clang or Flang, and must not
/// include the separate values of other options.
std::string buildRecord(const std::string &compiler, const std::vector<std::string> &flags);

} // namespace pragmeter
