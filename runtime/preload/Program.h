// The one region of a program that `pragmeter run --preload` measures.
#pragma once

namespace pragmeter {

/// Whether the runtime was preloaded into a program that has no regions of its own.
bool wrapsProgram();
/// Whether that program is a shell, a launcher or one of their helpers, and so is left alone.
bool isBystander();
/// At start-up, and in a forked child. Does nothing the second time.
void enterProgram();

} // namespace pragmeter
