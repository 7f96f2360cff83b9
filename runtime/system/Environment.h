// How settings are spelt. `pragmeter run` must read them as the program that it starts does.
#pragma once

#include <string>
#include <string_view>

namespace pragmeter {

/// The variable's value; empty if it is not set.
std::string_view environment(const char *variable);
/// Unlike setenv, it is safe while other threads read the environment. Never frees anything.
void setEnvironment(std::string_view variable, std::string_view value);

std::string_view trimmed(std::string_view value);
/// Trimmed, and in lower case.
std::string settingWord(std::string_view value);

/// False, and `result` is left alone, if `value` means neither on nor off.
bool parseSwitch(std::string_view value, bool &result);

enum class ReportTarget { Stderr, Stdout, Off, File };
/// What a value of PRAGMETER_REPORT means. For a file, it is the path.
ReportTarget reportTargetOf(std::string_view value);

} // namespace pragmeter
