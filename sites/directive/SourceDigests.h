// The digests of the files that sites lie in.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace pragmeter {

class SourceDigests {
public:
  /// Reads the file itself, since the compiler may have been given a preprocessed copy. 0 if there
  /// is no such regular file.
  uint64_t of(const std::string &path);

private:
  std::map<std::string, uint64_t> known;
};

} // namespace pragmeter
