// Makes Clang take the branches of #if that the real compiler took, whatever they ask: its output
// shows which lines it read.
#pragma once

#include "rewrite/flags/RealCompiler.h"

namespace pragmeter {

/// Replaces each condition that the output settles with 0 or 1, and keeps the lines where they are.
/// `inclusions` must come from `-E -dD`. Returns whether it replaced any.
bool settleBranches(std::string &source, const std::vector<Inclusion> &inclusions);

} // namespace pragmeter
