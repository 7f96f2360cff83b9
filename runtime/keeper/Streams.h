// The keeper's copies of the program's stderr, and of its stdout if the report goes there.
#pragma once

#include <span>
#include <sys/types.h>

namespace pragmeter {

/// Closes all that the keeper has inherited but those and `file`.
void keepOnlyStreams(int file);
/// Whether one is held that is not a plain file, so that its reader may be waiting for its end.
bool holdsPipe();
/// Lets go of such a stream if none of these processes has it, and takes it back if one has.
void followStreams(std::span<const pid_t> processes);
/// After the program has died: lets go of a file that its script has since filled anew.
void leaveReusedFiles();
/// Whether a report from the keeper would go where one from the process would.
bool canDeliver();

} // namespace pragmeter
