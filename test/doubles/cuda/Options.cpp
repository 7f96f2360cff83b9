#include "test/doubles/cuda/Options.h"

#include <cstdio>
#include <cstdlib>

namespace cudadouble {

uint64_t option(std::string_view name, uint64_t unset) {
  static const char *const options = std::getenv("CUDA_DOUBLE");
  for (std::string_view rest = options ? options : ""; !rest.empty();) {
    const std::string_view item = rest.substr(0, rest.find(','));
    if (item == name)
      return 1;
    if (item.starts_with(name) && item[name.size()] == '=')
      return std::strtoull(&item[name.size() + 1], nullptr, 10);
    rest.remove_prefix(item.size() + (item.size() < rest.size()));
  }
  return unset;
}

void broken(const char *rule) {
  std::fprintf(stderr, "CUDA double: %s\n", rule);
  std::abort();
}

} // namespace cudadouble
