// A private temporary directory that is removed with its object.
#pragma once

#include <filesystem>

namespace pragmeter {

class Scratch {
public:
  Scratch();
  Scratch(const Scratch &) = delete;
  ~Scratch();

  const std::filesystem::path &path() const { return directory; }

private:
  std::filesystem::path directory;
};

} // namespace pragmeter
