#include "report/formats/html/Sources.h"

#include "report/figures/Sampled.h"
#include "support/SourceDigest.h"
#include "support/Text.h"
#include "support/commands/Files.h"
#include "support/commands/Suffixes.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <map>
#include <utility>

namespace pragmeter::html {
namespace {

namespace fs = std::filesystem;

constexpr uintmax_t mostBytesOfOne = 2'000'000;
constexpr uintmax_t mostBytesOfAll = 20'000'000;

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

/// Whether the user can be taken to have chosen it, by where the command runs. A home directory, or
/// one above that, holds too much to stand for all that is below it. `path` is canonical.
bool liesInWorkingTree(const fs::path &path) {
  const fs::path here = fs::current_path(), inside = path.lexically_relative(here);
  if (std::ranges::any_of(inside, [](auto &part) { return part.native().starts_with('.'); }))
    return false;
  const char *home = std::getenv("HOME");
  std::error_code error;
  const fs::path toHome = fs::weakly_canonical(home ? home : "/", error).lexically_relative(here);
  const bool isBroad = here == "/" || toHome.empty() || *toHome.begin() != "..";
  return !isBroad || !inside.has_parent_path();
}

struct Use {
  bool hasRegions = false; ///< Only for such a file does the compiler take a digest.
  bool isMissed = true;    ///< Nobody expects the sources of libraries and of the system.
  uint64_t longestNanoseconds = 0;
  uint32_t lastLine = 0;
};

class SourceReader {
public:
  SourceReader(const std::vector<std::string> &profilePaths, bool hasDigests)
      : hasDigests(hasDigests) {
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

  /// Those with regions must come first.
  void add(Source source, const Use &use) {
    std::string problem = "was not found; run 'pragmeter report' in the directory where it was "
                          "compiled, or at the top of a copy of its source tree";
    for (bool isFirst = true; const Found &found : find(source.name)) {
      std::error_code error;
      const fs::path path = fs::canonical(found.path, error);
      const size_t known = sourcesByPath.try_emplace(path, sources.size()).first->second;
      if (!use.hasRegions && known < sources.size())
        return sources[known].otherNames.push_back(source.name);
      const std::string flaw = fill(source, found, use);
      if (flaw.empty())
        return sources.push_back(std::move(source));
      if (std::exchange(isFirst, false))
        problem = flaw;
    }
    source.notes = {problem};
    if (use.isMissed)
      sources.push_back(std::move(source));
    else
      std::erase_if(sourcesByPath,
                    [&](const auto &known) { return known.second == sources.size(); });
  }

  std::vector<Source> sources;

private:
  struct Found {
    fs::path path;
    bool isElsewhere;
  };

  /// A tree may have moved since it was compiled, so leading directories are dropped in turn.
  std::vector<Found> find(const std::string &name) const {
    std::vector<Found> found;
    std::error_code error;
    if (name.find('\0') != std::string::npos)
      return found;
    if (fs::exists(name, error))
      found.push_back({name, false});
    for (size_t start = name.find_first_not_of('/'); start != std::string::npos;
         start = name.find_first_not_of('/', name.find('/', start)))
      for (const fs::path &root : roots)
        if (fs::path path = root / name.substr(start); fs::exists(path, error))
          found.push_back({std::move(path), start != 0});
    return found;
  }

  /// Returns why it could not, or nothing.
  std::string fill(Source &source, const Found &found, const Use &use) {
    std::error_code error;
    const fs::path path = fs::canonical(found.path, error);
    if (!fs::is_regular_file(path, error))
      return "is left out: it is not a regular file";
    if (!isNamedLikeSource(path))
      return "is left out: it is not named like a C, C++, CUDA or Fortran file";
    if (!source.digest && hasDigests && use.hasRegions)
      return "is left out: the profile has no digest to show that the program was built from it";
    if (!source.digest && !liesInWorkingTree(path))
      return "is left out: the profile has no digest of it, so it must lie in the working "
             "directory; run 'pragmeter report' at the top of its tree";
    const uintmax_t size = fs::file_size(path, error);
    if (size > mostBytesOfOne)
      return "is left out: it is larger than 2 MB";
    if (bytesRead + size > mostBytesOfAll)
      return "is left out: files with longer regions fill the page's 20 MB of source";

    const std::optional<std::string> text = support::readFile(path);
    if (!text)
      return std::string("cannot be read: ") + std::strerror(errno);
    if (source.digest && source.digest != sourceDigest(*text))
      return "is left out: it has changed since it was compiled, or is another file";
    std::vector<std::string> lines = support::split(*text, '\n');
    if (lines.back().empty())
      lines.pop_back();
    if (lines.size() < use.lastLine)
      return "is left out: it has no line " + std::to_string(use.lastLine) +
             ", so it is not the file that was compiled";
    for (const std::string_view line : lines)
      source.lines.push_back(printableButTabs(line.substr(0, line.size() - line.ends_with('\r'))));
    bytesRead += size;
    if (found.isElsewhere)
      source.notes.push_back("is not there; this is " + found.path.string());
    if (!source.digest && fs::last_write_time(path, error) > profilesWritten)
      source.notes.emplace_back("is newer than the profile, so its lines may have moved");
    return {};
  }

  bool hasDigests;
  std::map<fs::path, size_t> sourcesByPath;
  static constexpr size_t mostRoots = 9;
  std::vector<fs::path> roots{"."};
  fs::file_time_type profilesWritten = fs::file_time_type::min();
  uintmax_t bytesRead = 0;
};

/// The sampled lines of the files that have a hundredth of all samples or more.
std::vector<SampleShare> linesOfHotFiles(const Report &report) {
  std::vector<SampleShare> lines = sharesByLine(report, allSamplesOf(report));
  std::map<std::string_view, double> shares;
  for (const SampleShare &line : lines)
    shares[line.place->file] += line.share;
  std::erase_if(lines, [&](const SampleShare &line) { return shares[line.place->file] < 0.01; });
  return lines;
}

} // namespace

std::vector<Source> readSources(const Report &report,
                                const std::vector<std::string> &profilePaths) {
  using File = std::pair<std::string_view, std::optional<uint64_t>>;
  std::map<File, Use> uses;
  for (const Region &region : report.regions) {
    const Site &site = report.sites[region.site];
    Use &use = uses[{site.file, site.digest}];
    use.hasRegions = true;
    use.longestNanoseconds = std::max(use.longestNanoseconds, region.totals.longestNanoseconds);
    use.lastLine = std::max(use.lastLine, site.line);
  }
  const auto addUnlessKnown = [&](const std::string &file, uint32_t line, bool isOwn) {
    auto at = uses.lower_bound({file, std::nullopt});
    if (at == uses.end() || at->first.first != file)
      at = uses.try_emplace({file, std::nullopt},
                            Use{.isMissed = isOwn && !file.starts_with("/usr/")})
               .first;
    if (Use &use = at->second; !use.hasRegions)
      use.lastLine = std::max(use.lastLine, line);
  };
  for (const Finding &finding : report.findings)
    addUnlessKnown(finding.file, finding.line, true);
  for (const SampleShare &line : linesOfHotFiles(report))
    addUnlessKnown(line.place->file, line.place->line, report.sampling.isInProgram(*line.place));
  std::erase_if(uses, [](const auto &entry) { return entry.first.first.empty(); });

  std::vector<std::pair<File, Use>> ranked(uses.begin(), uses.end());
  std::ranges::sort(ranked, std::greater(), [](const auto &entry) {
    return std::tuple(entry.second.hasRegions, entry.second.longestNanoseconds, entry.first);
  });
  SourceReader reader(profilePaths, std::ranges::any_of(report.sites, [](const Site &site) {
                        return site.digest.has_value();
                      }));
  for (const auto &[file, use] : ranked)
    reader.add({std::string(file.first), file.second}, use);
  return std::move(reader.sources);
}

} // namespace pragmeter::html
