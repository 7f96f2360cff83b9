#include "report/runs/RunIndex.h"

#include "profile/ProfileWriter.h"
#include "profile/read/ProfileReader.h"
#include "report/figures/Metrics.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <dirent.h>
#include <map>
#include <span>
#include <tuple>
#include <unordered_map>

namespace pragmeter {
namespace {

struct Header {
  uint64_t started;
  uint64_t ended;
  uint64_t process; ///< A hash of host and pid.
  int64_t rank;     ///< noRank sorts last.
  uint32_t size;    ///< 0 if unknown.
  uint32_t file;
  bool forked;
};
constexpr int64_t noRank = INT64_MAX;

/// The processes of one launch, by start.
using Launch = std::vector<Header>;

/// A file named twice, or a copy of it, counts once, in its latest state.
void dropCopies(std::vector<Header> &headers) {
  auto identity = [](const Header &h) { return std::tie(h.started, h.rank, h.process); };
  std::ranges::sort(headers, [&](const Header &a, const Header &b) {
    return std::pair(identity(a), b.ended) < std::pair(identity(b), a.ended);
  });
  headers.erase(std::ranges::unique(headers, {}, identity).begin(), headers.end());
}

/// A launch that lacks some ranks would swallow those of the next that started early. Among the
/// places from `first` to `last`, the next launch begins after the longest lull.
size_t afterLongestLull(std::span<const Header> headers, size_t first, size_t last) {
  size_t best = last;
  uint64_t longest = 0;
  uint64_t busyUntil = 0;
  for (size_t i = 0; i <= last; ++i) {
    if (i >= first && headers[i].started > busyUntil + longest) {
      longest = headers[i].started - busyUntil;
      best = i;
    }
    busyUntil = std::max(busyUntil, headers[i].ended);
  }
  return best;
}

/// How many of `headers`, which share a job size, belong to the first launch. It ends when a rank
/// comes again after all of that rank's processes have ended.
size_t lengthOfFirstLaunch(std::span<const Header> headers) {
  std::unordered_map<int64_t, uint32_t> lastToEnd;
  for (uint32_t i = 0; i < headers.size(); ++i) {
    auto [entry, isNew] = lastToEnd.try_emplace(headers[i].rank, i);
    uint32_t &earlier = entry->second;
    if (!isNew && headers[i].started >= headers[earlier].ended) {
      size_t lull = afterLongestLull(headers, earlier + 1, i);
      // Where those after the lull come again straight away, they were just late, not early.
      auto next = headers.subspan(i, std::min(headers.size() - i, lastToEnd.size()));
      auto nextEnd = std::ranges::find(next.subspan(1), headers[i].rank, &Header::rank);
      bool late = std::any_of(next.begin(), nextEnd, [&](const Header &header) {
        auto seen = lastToEnd.find(header.rank);
        return seen != lastToEnd.end() && seen->second >= lull;
      });
      return late ? i : lull;
    }
    if (headers[i].ended > headers[earlier].ended)
      earlier = i;
  }
  return headers.size();
}

uint64_t endOf(const Launch &launch) { return std::ranges::max(launch, {}, &Header::ended).ended; }
uint64_t startOf(const Launch &launch) { return launch.front().started; }

/// A rankless process joins the job that was running when it began; a forked child, the last job
/// to begin before it. The rest make one run together.
void placeRankless(std::span<const Header> rankless, std::vector<Launch> &launches) {
  std::vector<uint64_t> ends(launches.size());
  std::ranges::transform(launches, ends.begin(), endOf);
  Launch rest;
  for (const Header &header : rankless) {
    size_t begun =
        std::ranges::upper_bound(launches, header.started, {}, startOf) - launches.begin();
    bool joins = begun > 0 && header.started <= ends[begun - 1];
    if (begun > 0 && header.forked)
      joins |= rest.empty() || rest.back().started < startOf(launches[begun - 1]);
    (joins ? launches[begun - 1] : rest).push_back(header);
  }
  if (!rest.empty())
    launches.push_back(std::move(rest));
}

std::vector<Launch> splitIntoLaunches(std::vector<Header> headers) {
  dropCopies(headers);
  auto group = [](const Header &h) { return h.rank == noRank ? noRank : int64_t{h.size}; };
  std::ranges::sort(headers, {},
                    [&](const Header &h) { return std::tuple(group(h), h.started, h.rank); });
  std::vector<Launch> launches;
  std::span<const Header> rest = headers;
  while (!rest.empty() && rest.front().rank != noRank) {
    auto groupEnd = std::ranges::upper_bound(rest, group(rest.front()), {}, group);
    size_t length = lengthOfFirstLaunch({rest.begin(), groupEnd});
    launches.emplace_back(rest.begin(), rest.begin() + length);
    rest = rest.subspan(length);
  }
  std::ranges::sort(launches, {}, startOf);
  placeRankless(rest, launches);
  std::ranges::sort(launches, {}, startOf);
  return launches;
}

Run makeRun(const std::string &id, Launch launch) {
  std::ranges::sort(launch, {},
                    [](const Header &h) { return std::tie(h.rank, h.started, h.process); });
  Run run{id, id, endOf(launch), std::vector<uint32_t>(launch.size())};
  std::ranges::transform(launch, run.files.begin(), &Header::file);
  return run;
}

} // namespace

void PathList::add(std::string_view directory, std::string_view name) {
  if (directories.empty() || directories.back() != directory)
    directories.emplace_back(directory);
  entries.push_back(
      {static_cast<uint32_t>(directories.size() - 1), static_cast<uint32_t>(names.size())});
  names.append(name).push_back('\0');
}

std::string PathList::operator[](size_t index) const {
  return directories[entries[index].directory] + &names[entries[index].nameStart];
}

void findProfiles(const std::string &path, PathList &files) {
  std::unique_ptr<DIR, int (*)(DIR *)> directory(::opendir(path.c_str()), ::closedir);
  if (!directory && errno == ENOTDIR)
    return files.add("", path);
  if (!directory)
    throw InputError(path + " cannot be opened: " + std::strerror(errno));
  std::string prefix = path.ends_with('/') ? path : path + "/";
  while (const dirent *entry = ::readdir(directory.get()))
    if (std::string_view name = entry->d_name; name.ends_with(profileSuffix))
      files.add(prefix, name);
}

RunIndex::RunIndex(PathList paths, const Progress &progress) : files(std::move(paths)) {
  ProfileReader reader;
  std::map<std::string, std::vector<Header>> headersById;
  for (uint32_t file = 0; file < files.size(); ++file) {
    progress("Finding runs", file, files.size());
    try {
      const Process &p = reader.readProcess(files[file]);
      headersById[p.run].push_back({p.startedUnixMicros, endedUnixMicros(p),
                                    std::hash<std::string>()(p.host) + p.pid,
                                    p.rank ? *p.rank : noRank, p.size.value_or(0), file, p.forked});
    } catch (const InputError &error) {
      unreadable.emplace_back(error.what());
    }
  }
  std::ranges::sort(unreadable);

  for (auto &[id, headers] : headersById) {
    std::vector<Launch> launches = splitIntoLaunches(std::move(headers));
    for (size_t i = 0; i < launches.size(); ++i) {
      runs.push_back(makeRun(id, std::move(launches[i])));
      if (launches.size() > 1)
        runs.back().name += "@" + std::to_string(i + 1);
    }
  }
  std::ranges::sort(runs, {},
                    [](const Run &run) { return std::tie(run.endedUnixMicros, run.name); });
}

const Run *RunIndex::find(std::string_view name) const {
  for (auto key : {&Run::name, &Run::id})
    if (auto run = std::ranges::find(runs.rbegin(), runs.rend(), name, key); run != runs.rend())
      return &*run;
  return nullptr;
}

} // namespace pragmeter
