#pragma once

#include <string_view>

namespace pragmeter {

/// A path without its directory.
constexpr std::string_view baseNameOf(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

} // namespace pragmeter
