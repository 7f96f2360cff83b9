#include "report/formats/html/Sources.h"

#include "support/Text.h"
#include "support/commands/Suffixes.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>

namespace pragmeter::html {
namespace {

namespace fs = std::filesystem;

constexpr uintmax_t mostBytesOfOne = 2'000'000;
constexpr uintmax_t mostBytesOfAll = 20'000'000;

/// A profile can name any file, and pages get passed on, so only program text goes into one.
bool isNamedLikeSource(const fs::path &path) {
  const fs::path name = support::lower((path.extension() == ".in" ? path.stem() : path).native());
  return classifySuffix(name.native()) != Suffix::Other ||
         support::isOneOf(name.extension().native(),
                          {".cppm", ".inc", ".inl", ".ipp", ".tpp", ".txx", ".fh", ".fypp"});
}

std::string printableButTabs(std::string_view line) {
  std::string text;
  for (size_t tab; (tab = line.find('\t')) != std::string_view::npos; line.remove_prefix(tab + 1))
    text.append(printable(line.substr(0, tab))).append("\t");
  return text + printable(line);
}

class SourceReader {
public:
  explicit SourceReader(const std::vector<std::string> &profilePaths) {
    for (const std::string &given : profilePaths) {
      std::error_code error;
      const fs::path path = fs::canonical(given, error);
      if (error)
        continue;
      // Saving a profile renames it into its directory, which dates that too.
      profilesWritten = std::max(profilesWritten, fs::last_write_time(path, error));
      const fs::path directory = fs::is_directory(path, error) ? path : path.parent_path();
      for (const fs::path &root : {directory, directory.parent_path()})
        if (roots.size() < mostRoots && std::ranges::find(roots, root) == roots.end())
          roots.push_back(root);
    }
  }

  Source read(const std::string &name, uint32_t lastLine) {
    Source source{name, {}, {}};
    if (std::string problem = fill(source); !problem.empty()) {
      source.lines.clear();
      source.notes = {std::move(problem)};
    } else if (source.lines.size() < lastLine) {
      source.lines.clear();
      source.notes = {"is left out: it has no line " + std::to_string(lastLine) +
                      ", so it is not the file that was compiled"};
    }
    return source;
  }

private:
  struct Found {
    fs::path path;
    bool isElsewhere;
  };

  /// A tree may have moved since it was compiled, so leading directories are dropped in turn.
  std::optional<Found> find(const std::string &name) const {
    std::error_code error;
    if (name.find('\0') != std::string::npos)
      return std::nullopt;
    if (fs::exists(name, error))
      return Found{name, false};
    for (size_t start = name.find_first_not_of('/'); start != std::string::npos;
         start = name.find_first_not_of('/', name.find('/', start)))
      for (const fs::path &root : roots)
        if (fs::path path = root / name.substr(start); fs::exists(path, error))
          return Found{std::move(path), start != 0};
    return std::nullopt;
  }

  /// Returns why it could not, or nothing.
  std::string fill(Source &source) {
    const std::optional<Found> found = find(source.name);
    if (!found)
      return "was not found; run 'pragmeter report' in the directory where it was compiled, or at "
             "the top of a copy of its source tree";
    std::error_code error;
    const fs::path path = fs::canonical(found->path, error);
    if (!fs::is_regular_file(path, error))
      return "is left out: it is not a regular file";
    if (!isNamedLikeSource(path))
      return "is left out: it is not named like a C, C++, CUDA or Fortran file";
    const uintmax_t size = fs::file_size(path, error);
    if (size > mostBytesOfOne)
      return "is left out: it is larger than 2 MB";
    if (bytesRead + size > mostBytesOfAll)
      return "is left out: files with longer regions fill the page's 20 MB of source";

    std::ifstream stream(path, std::ios::binary);
    for (std::string line; std::getline(stream, line);) {
      if (line.ends_with('\r'))
        line.pop_back();
      source.lines.push_back(printableButTabs(line));
    }
    if (!stream.eof())
      return std::string("cannot be read: ") + std::strerror(errno);
    bytesRead += size;
    if (found->isElsewhere)
      source.notes.push_back("is not there; this is " + found->path.string());
    if (fs::last_write_time(path, error) > profilesWritten)
      source.notes.emplace_back("is newer than the profile, so its lines may have moved");
    return {};
  }

  static constexpr size_t mostRoots = 9;
  std::vector<fs::path> roots{"."};
  fs::file_time_type profilesWritten = fs::file_time_type::min();
  uintmax_t bytesRead = 0;
};

} // namespace

std::vector<Source> readSources(const Report &report,
                                const std::vector<std::string> &profilePaths) {
  struct Use {
    uint64_t longestNanoseconds = 0;
    uint32_t lastLine = 0;
  };
  std::map<std::string_view, Use> uses;
  for (const Region &region : report.regions) {
    const Site &site = report.sites[region.site];
    Use &use = uses[site.file];
    use.longestNanoseconds = std::max(use.longestNanoseconds, region.totals.longestNanoseconds);
    use.lastLine = std::max(use.lastLine, site.line);
  }
  for (const Finding &finding : report.findings)
    uses.try_emplace(finding.file);
  uses.erase("");

  std::vector<std::pair<std::string_view, Use>> ranked(uses.begin(), uses.end());
  std::ranges::sort(ranked, std::greater(), [](const auto &entry) {
    return std::pair(entry.second.longestNanoseconds, entry.first);
  });
  SourceReader reader(profilePaths);
  std::vector<Source> sources;
  sources.reserve(ranked.size());
  for (const auto &[name, use] : ranked)
    sources.push_back(reader.read(std::string(name), use.lastLine));
  return sources;
}

} // namespace pragmeter::html
