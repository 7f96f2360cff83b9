// How settings are spelt. `pragmeter run` must read them as the program that it starts does.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pragmeter {

/// The variable's value; empty if it is not set.
std::string_view environment(const char *variable);
/// Unlike setenv, it is safe while other threads read the environment. Never frees anything.
void setEnvironment(std::string_view variable, std::string_view value);

/// Without the blanks, and the quotes, that a file of variables may leave around it.
std::string_view trimmed(std::string_view value);
/// Trimmed, and in lower case.
std::string settingWord(std::string_view value);

/// False, and `result` is left alone, if `value` means neither on nor off.
bool parseSwitch(std::string_view value, bool &result);

/// `off`, `none` and the like, for a setting that otherwise names something.
bool meansNothing(std::string_view value);

/// With a leading `~` made the home directory, which not every launcher or shell does.
std::string withHome(std::string_view path);
/// Empty for a word that was hardly meant for a file's name, such as `on` or `-`, and for what only
/// a shell can expand, such as `$HOME/x`.
std::optional<std::string> pathOf(std::string_view value);

/// The directory that a value of PRAGMETER_OUTPUT names; "" for none. Empty if it is neither.
std::optional<std::string> outputDirectoryOf(std::string_view value);
constexpr const char *expectedOutput = "a directory, such as ./profiles, or off";

enum class ReportTarget { Stderr, Stdout, Off, File };
/// What a value of PRAGMETER_REPORT means, if anything. For a file, pathOf() gives the path.
std::optional<ReportTarget> reportTargetOf(std::string_view value);
constexpr const char *expectedReport =
    "stderr, stdout, off or a file for the tables, such as ./report.txt; 'pragmeter report "
    "--format' makes other formats from saved profiles";

/// The line for a malformed setting.
std::string describeIgnored(std::string_view variable, std::string_view value,
                            std::string_view expected);

} // namespace pragmeter
