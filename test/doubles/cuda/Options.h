#pragma once

#include <cstdint>
#include <string_view>

namespace cudadouble {

/// The value of an option in CUDA_DOUBLE: 1 if it has none.
uint64_t option(std::string_view name, uint64_t unset = 0);

/// Ends the program unless the caller kept to `rule`.
[[noreturn]] void broken(const char *rule);
inline void require(bool kept, const char *rule) {
  if (!kept)
    broken(rule);
}

} // namespace cudadouble
