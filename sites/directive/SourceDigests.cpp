#include "sites/directive/SourceDigests.h"

#include "support/SourceDigest.h"

#include <filesystem>
#include <fstream>
#include <sstream>

namespace pragmeter {

uint64_t SourceDigests::of(const std::string &path) {
  const auto [entry, isNew] = known.try_emplace(path);
  if (std::error_code ignored; isNew && std::filesystem::is_regular_file(path, ignored))
    if (std::ostringstream bytes; bytes << std::ifstream(path, std::ios::binary).rdbuf())
      entry->second = sourceDigest(bytes.view());
  return entry->second;
}

} // namespace pragmeter
