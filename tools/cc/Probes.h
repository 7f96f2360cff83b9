// The small programs with which a build system tries the compiler.
#pragma once

#include "tools/cc/CommandLine.h"

namespace pragmeter {

/// Whether autoconf, CMake or Meson is asking. They read what the compiler and the program print,
/// and would take a report for part of the answer.
bool isProbe(const CommandLine &line);

/// CMake remembers a compiler by its path, which for a link to pragmeter-cc says only `name`. So
/// while it identifies one, this notes in the build directory which is meant, and later returns
/// that.
std::string compilerOfBuildDirectory(const std::string &name);

} // namespace pragmeter
