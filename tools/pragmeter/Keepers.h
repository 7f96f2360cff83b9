// A killed program's profile is written by its keeper, a moment after the program has gone.
#pragma once

#include <string_view>

namespace pragmeter {

/// Waits for the keepers on this host that are about to save. Those of `run`, if given, also get a
/// moment for processes that have outlived the command.
void awaitKeepers(std::string_view run = {});

} // namespace pragmeter
