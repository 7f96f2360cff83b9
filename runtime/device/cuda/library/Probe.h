// Tries a libcupti in a child process, where a crash does no harm.
#pragma once

#include <string>

namespace pragmeter::cupti {

/// `driver` is the path of libcuda, or empty. False too if no process could be started. The program
/// gets no SIGCHLD from this, and its own calls of wait find no child.
bool crashesAtStart(const std::string &cupti, const std::string &driver);

} // namespace pragmeter::cupti
