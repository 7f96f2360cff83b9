// Makes profiles by hand.
#pragma once

#include "report/merge/Merger.h"

#include <algorithm>
#include <initializer_list>

namespace pragmeter {

inline Profile makeProfile(std::optional<uint32_t> rank = {}, std::optional<uint32_t> size = {}) {
  Profile profile;
  profile.process = {.run = "job",
                     .program = "app",
                     .host = "node",
                     .pid = 100 + rank.value_or(0),
                     .rank = rank,
                     .size = size,
                     .complete = true,
                     .startedUnixMicros = 1000,
                     .nanoseconds = 1'000'000};
  return profile;
}

inline std::vector<Event> eventsNamed(std::initializer_list<std::string_view> names) {
  return {names.begin(), names.end()};
}

/// A row of one call. The names serve as ids, and the paths above it are made as needed.
inline Row &addRow(Profile &profile, const std::vector<std::string> &names, uint64_t nanoseconds,
                   uint32_t thread = 0) {
  int32_t parent = noParent;
  for (const std::string &name : names) {
    uint32_t site = std::ranges::find(profile.sites, name, &Site::name) - profile.sites.begin();
    if (site == profile.sites.size())
      profile.sites.push_back(
          {std::hash<std::string>()(name), name, SiteKind::Block, "a.c", 1, ""});
    auto path = std::ranges::find_if(
        profile.paths, [&](const Path &p) { return p.parent == parent && p.site == site; });
    if (path == profile.paths.end())
      path = profile.paths.insert(path, {parent, site});
    parent = static_cast<int32_t>(path - profile.paths.begin());
  }
  while (profile.threads.size() <= thread)
    profile.threads.push_back({static_cast<uint32_t>(profile.threads.size()), 0, {}});
  Row &row = profile.threads[thread].rows.emplace_back();
  row.path = parent;
  row.calls = 1;
  row.nanoseconds = row.selfNanoseconds = nanoseconds;
  row.minNanoseconds = row.maxNanoseconds = nanoseconds;
  row.counters.resize(profile.events.size());
  return row;
}

inline Report merge(std::initializer_list<Profile> profiles, Breakdown by = Breakdown::None) {
  Merger merger(by);
  for (const Profile &profile : profiles)
    merger.add(profile);
  return std::move(merger).finish();
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline bool hasNote(const Report &report, std::string_view part) {
  return std::ranges::any_of(report.notes, [&](auto &note) { return contains(note, part); });
}

} // namespace pragmeter
