// Bad input or usage, which ends a command.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace pragmeter {

constexpr int badInputStatus = 2;

/// Each problem gives the place, the cause and, where there is one, the remedy.
struct InputError : std::runtime_error {
  explicit InputError(const std::string &problem) : runtime_error(problem), problems{problem} {}
  explicit InputError(std::vector<std::string> several)
      : runtime_error(several.front()), problems(std::move(several)) {}

  std::vector<std::string> problems;
};

} // namespace pragmeter
