// Finds profiles, and sorts them into runs from their first lines alone.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pragmeter {

/// Paths in one block of memory, as there may be 100,000 of them.
class PathList {
public:
  void add(std::string_view directory, std::string_view name);
  size_t size() const { return entries.size(); }
  std::string operator[](size_t index) const;

private:
  struct Entry {
    uint32_t directory;
    uint32_t nameStart;
  };
  std::vector<std::string> directories;
  std::string names; ///< Each ends in a null.
  std::vector<Entry> entries;
};

/// Adds `path` if it is a file, or else the profiles directly in it. Throws InputError.
void findProfiles(const std::string &path, PathList &files);

using Progress = std::function<void(std::string_view step, size_t done, size_t total)>;

struct Run {
  std::string id;
  std::string name; ///< The id, and "@1", "@2" and so on where several runs used that id.
  uint64_t endedUnixMicros = 0;
  std::vector<uint32_t> files; ///< Indices into RunIndex::files, in the order that Merger wants.
};

struct RunIndex {
  RunIndex(PathList paths, const Progress &progress);

  /// The run of that name, or else the newest with that id.
  const Run *find(std::string_view name) const;

  PathList files;
  std::vector<Run> runs;               ///< The last written comes last.
  std::vector<std::string> unreadable; ///< Why, for each file that tells no run.
};

} // namespace pragmeter
