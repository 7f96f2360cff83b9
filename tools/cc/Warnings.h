// gcc's warnings depend on comments, macros and layout, which preprocessed text has lost. So if
// there are any, they come from compiling the user's own source.
#pragma once

#include "tools/cc/Job.h"

namespace pragmeter {

/// Compiles rewritten C or C++, and returns the status. Shows the warnings that the source itself
/// gets, and throws if that does not compile. Whatever else there is to say is left in `log`.
int compileWithOwnWarnings(Job &job, const Words &arguments, const std::string &log);

} // namespace pragmeter
