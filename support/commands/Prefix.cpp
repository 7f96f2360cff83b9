#include "support/commands/Prefix.h"

namespace pragmeter {

std::filesystem::path installPrefix() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
}

} // namespace pragmeter
