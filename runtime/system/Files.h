// File access that bypasses stdio and raises no signal in the program.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace pragmeter {

std::optional<std::string> readFile(const std::string &path);
/// The fields of /proc/PID/stat, numbered as in proc(5), from 3 up. Empty if unreadable.
std::string processStatField(const std::string &pid, unsigned field);
std::string absolutePath(const std::string &path);
bool isPlainInFileName(char c);
/// Shortened, and with any other character replaced.
std::string safeInFileName(std::string_view text);
std::string describeError(int error);

// These return 0 or an errno value.
int writeAll(int descriptor, std::string_view text);
int writeFile(const std::string &path, std::string_view text);
/// Readers see the old file or the new one, whenever the process dies.
int replaceFile(const std::string &directory, const std::string &name, std::string_view text);

/// Whether a report may take the place of what is there: nothing, an empty file, a device or pipe,
/// or an earlier report. `isOneToo` tells a format that has no heading by the start of the file.
bool mayHoldReport(const std::string &path, bool (*isOneToo)(std::string_view start) = nullptr);
/// Unless the file holds something else. Returns why it could not, or nothing.
std::string writeReport(const std::string &path, std::string_view report);

/// Leaves out what is not open.
void closeDescriptors(int first, int last);

struct FileIdentity {
  uint64_t device = 0, inode = 0; ///< Both 0 for a descriptor that is closed.
  bool operator==(const FileIdentity &) const = default;
};
FileIdentity identityOf(int descriptor);

/// By descriptor.
using StandardStreams = std::array<FileIdentity, 3>;
/// What stdout and stderr were before the program could open a file. Set it by then.
StandardStreams &standardStreams();
void inspectStandardStreams();
/// False once the program has closed stdout or stderr, or has put something else there.
bool isStillStandard(int descriptor);
/// Writes nothing unless isStillStandard().
void writeStandard(int descriptor, std::string_view text);
/// One line on stderr.
void warn(std::string_view message);

} // namespace pragmeter
