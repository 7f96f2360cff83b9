// The keeper: a process that saves and reports for a measured one and its forked descendants, and
// outlives them by a moment. It is lib/pragmeter/keeper, or a second copy of a static program.
#pragma once

namespace pragmeter {

/// Does not return if those are a keeper's arguments.
void keepIfAsked(int count, char **arguments);

} // namespace pragmeter
