#pragma once

#include <cstdlib>
#include <cxxabi.h>
#include <memory>
#include <string>

namespace pragmeter {

/// Anything but a C++ symbol comes back as it is.
inline std::string demangled(const std::string &name) {
  if (!name.starts_with("_Z"))
    return name;
  const std::unique_ptr<char, decltype(&std::free)> text(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  return text ? text.get() : name;
}

} // namespace pragmeter
