// The small programs with which a build system tries the compiler.
#pragma once

#include "tools/cc/CommandLine.h"

namespace pragmeter {

/// Whether autoconf, CMake or Meson is asking. They read what the compiler and the program print,
/// and would take a report for part of the answer.
bool isProbe(const CommandLine &line);

} // namespace pragmeter
