#pragma once

namespace pragmeter {

/// Call at start-up.
void inspectOmpt();
/// Why LLVM's libomp does not report its teams to us; null if it does, or will once it starts.
const char *whyOmptIsSilent();
/// Whether an OpenMP runtime has taken us as its tool.
bool isOmptActive();

} // namespace pragmeter
