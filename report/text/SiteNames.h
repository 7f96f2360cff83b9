// What sites are called where people read them. JSON and CSV keep the full names.
#pragma once

#include "profile/Profile.h"

#include <span>

namespace pragmeter {

/// Stands in a list of sites for what no region enclosed.
constexpr const char *outsideName = "(outside regions)";

/// The file, without its directory, and the line.
std::string sourceOf(std::string_view file, uint32_t line);
inline std::string sourceOf(const Site &site) { return sourceOf(site.file, site.line); }

/// Whether it is named after its place, as in "solve: loop at jacobi.c:61".
bool isUnnamed(const Site &site);

// These give printable text, one for each site. A name that the user gave stays whole. A long C++
// name keeps only the scopes and template arguments that tell it from the others, and the places of
// its lambdas: "ParallelFor<lambda at a.cpp:9>::execute".

/// To stand beside sourceOf(), as "solve: loop" does. No two sites agree in both.
std::vector<std::string> shortNames(std::span<const Site> sites);
/// To stand alone: "solve: loop at jacobi.c:61".
std::vector<std::string> placedNames(std::span<const Site> sites);

} // namespace pragmeter
