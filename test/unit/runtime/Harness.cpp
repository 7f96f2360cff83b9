#include "test/unit/runtime/Harness.h"

#include "runtime/snapshot/OwnFigures.h"
#include "runtime/threads/ThreadState.h"
#include "support/StableHash.h"

#include <filesystem>
#include <pragmeter/pragmeter.h>
#include <thread>

namespace pragmeter::test {
namespace {

char scratchDirectory[] = "/tmp/pragmeter-unit-XXXXXX";

// The runtime has the first priority that is not reserved, and these two must go around it.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wprio-ctor-dtor"
#endif
[[gnu::constructor(100)]] void configureRuntime() {
  setenv("PRAGMETER_OUTPUT", mkdtemp(scratchDirectory), 1);
  setenv("PRAGMETER_REPORT", "off", 1);
}

[[gnu::destructor(100)]] void removeScratchDirectory() {
  std::filesystem::remove_all(scratchDirectory);
}

/// Reads the trees as a keeper does, but where the sanitizers see it.
class Saver : public testing::Environment {
  void SetUp() override {
    thread = std::jthread([](const std::stop_token &stop) {
      for (; !stop.stop_requested(); usleep(1000))
        pragmeter_flush();
    });
  }
  void TearDown() override { thread = {}; }

  std::jthread thread;
};
[[maybe_unused]] const auto *const saver = testing::AddGlobalTestEnvironment(new Saver);

std::string nameOfPath(const Profile &profile, uint32_t index) {
  const auto [parent, site] = profile.paths[index];
  return (parent == noParent ? "" : nameOfPath(profile, parent) + "/") + profile.sites[site].name;
}

} // namespace

pragmeter_site makeSite(const char *name, uint32_t flags, uint64_t skip) {
  pragmeter_site site{};
  site.size = sizeof site;
  site.version = PRAGMETER_ABI_VERSION;
  site.kind = PRAGMETER_SITE_BLOCK;
  site.flags = flags;
  site.skip = skip;
  site.id = stableHash(name);
  site.name = name;
  site.file = "unit.c";
  site.function = "test";
  return site;
}

Profile snapshot() {
  const OverheadGuard guard;
  return takeOwnSnapshot();
}

std::vector<Row> rowsOf(const Profile &profile, const std::string &path) {
  std::vector<Row> rows;
  for (const Thread &thread : profile.threads)
    for (const Row &row : thread.rows)
      if (path.ends_with(profile.sites[profile.paths[row.path].site].name) &&
          nameOfPath(profile, row.path) == path)
        rows.push_back(row);
  return rows;
}

Row rowOf(const std::string &path) {
  const std::vector<Row> rows = rowsOf(snapshot(), path);
  EXPECT_EQ(rows.size(), 1U) << path;
  return rows.empty() ? Row{} : rows.front();
}

uint64_t callsOf(const std::string &path) {
  uint64_t calls = 0;
  for (const Row &row : rowsOf(snapshot(), path))
    calls += row.calls;
  return calls;
}

} // namespace pragmeter::test
