// Runs a program of lib/pragmeter. What may be huge, damaged or slow is left to those.
#pragma once

#include "runtime/observe/CodeMap.h"

namespace pragmeter {

/// What it has printed by its end, or when the patience has run out.
std::string askCompanion(std::string_view name, const std::string &question,
                         uint64_t patienceNanoseconds);

/// The path by which it can open the module's file, and its name. Each ends in a 0 byte.
std::string fieldsOf(const Module &module);

} // namespace pragmeter
