// Regions that one call opens by name and another closes, with no token between them.
//
// An end closes the innermost open region of its opener. The call tree knows which that is, so
// tasks, fibers and jumps need nothing more. Only what the tree cannot show is kept as a LooseEnd.
#pragma once

#include "runtime/entry/Names.h"

namespace pragmeter {

/// Of pragmeter_begin(), in any language.
constexpr Opener publicOpener{stableHash("pragmeter_begin")};

void beginNamed(Opener opener, std::string_view name) noexcept;
void endNamed(uint64_t opener) noexcept;
/// Closes the innermost regions for as long as they are that opener's, whose ends will not come.
void abandonNamed(uint64_t opener) noexcept;

/// Around a fork. The child may end what its parent began, and that is no mistake.
void countNamedBeforeFork();
void inheritNamed();

} // namespace pragmeter
