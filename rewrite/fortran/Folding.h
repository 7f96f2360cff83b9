// What the compiler knows, or may find out, without running the program.
// sites/bind/Folding.h does the same for C.
#pragma once

#include "rewrite/fortran/Unit.h"

#include <optional>

namespace pragmeter::fortran {

/// What an IF, ELSE IF or SELECT tests, squeezed; else empty.
std::string conditionOf(const Statement &statement);

/// The variables, constants and functions in a squeezed expression.
std::vector<std::string> namesIn(std::string_view expression);

/// Knows logical literals, the PARAMETERs that are set to them, and their negations.
std::optional<bool> constantTruth(const Unit &unit, std::string_view condition);

/// Whether the optimiser can tell a value.
enum class Known {
  Perhaps,     ///< It comes from constants, or from variables that nothing may ever write.
  ByArguments, ///< A caller's constant or an earlier statement may settle it.
  Never,
};

Known howKnown(const Program &program, const Unit &unit, std::string_view expression);

/// Whether an argument in this statement may be a constant.
bool passesConstant(const Program &program, const Unit &unit, const Statement &call);

/// Whether nothing is left of these statements once constant conditions are decided.
bool doesNothing(const Program &program, const Unit &unit, size_t first, size_t last);

} // namespace pragmeter::fortran
