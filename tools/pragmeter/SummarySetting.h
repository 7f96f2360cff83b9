#pragma once

#include "runtime/system/Environment.h"

namespace pragmeter {

/// PRAGMETER_SUMMARY; empty unless it is on or off.
inline std::optional<bool> summarySetting() {
  bool isOn = false;
  return parseSwitch(environment("PRAGMETER_SUMMARY"), isOn) ? std::optional(isOn) : std::nullopt;
}

} // namespace pragmeter
