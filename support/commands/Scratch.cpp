#include "support/commands/Scratch.h"

#include <cstdlib>
#include <cstring>

namespace pragmeter {

Scratch::Scratch() {
  // Like the compilers, pass over a TMPDIR that cannot be used.
  const char *preferred = std::getenv("TMPDIR");
  for (const char *parent : {preferred, "/tmp", "/var/tmp", "."}) {
    if (!parent || !*parent)
      continue;
    std::string name = std::filesystem::absolute(parent) / "pragmeter-cc-XXXXXX";
    if (mkdtemp(name.data())) {
      directory = name;
      return;
    }
  }
  throw std::runtime_error(std::string("cannot create a temporary directory: ") +
                           std::strerror(errno) + "; set TMPDIR to a writable one");
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(directory, ignored);
}

} // namespace pragmeter
