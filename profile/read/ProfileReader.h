// Reads profile files, and trusts nothing in them.
#pragma once

#include "profile/Profile.h"
#include "support/InputError.h"

#include <memory>
#include <string>

namespace pragmeter {

namespace limits {
constexpr uint64_t fileBytes = uint64_t{1} << 30;
constexpr size_t jsonNesting = 32;
constexpr size_t events = 1024;
constexpr size_t paths = size_t{1} << 22;
constexpr uint32_t treeDepth = 4096;
} // namespace limits

/// Reuses its memory from file to file, so a result lasts until the next call. Throws InputError.
class ProfileReader {
public:
  ProfileReader();
  ~ProfileReader();

  const Profile &read(const std::string &path);
  /// Reads only the first line, unless the file was reformatted.
  const Process &readProcess(const std::string &path);

private:
  struct State;
  std::unique_ptr<State> state;
};

} // namespace pragmeter
