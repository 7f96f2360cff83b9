#include "runtime/process/Incidents.h"
#include "runtime/process/Limits.h"
#include "runtime/process/Process.h"
#include "runtime/threads/Teams.h"
#include "test/unit/runtime/Harness.h"

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <pragmeter/pragmeter.h>
#include <thread>

namespace pragmeter::test {
namespace {

template <typename Body> void onThreads(unsigned count, Body body) {
  std::vector<std::jthread> workers;
  workers.reserve(count);
  for (unsigned number = 0; number < count; ++number)
    workers.emplace_back(body, number);
}

std::filesystem::file_time_type lastSaved() {
  std::error_code error;
  for (const auto &file : std::filesystem::directory_iterator(outputDirectory()))
    if (file.path().extension() == ".json")
      return file.last_write_time(error);
  return {};
}

TEST(Concurrency, ThreadsRaceForFirstUseWhileTheFlushRuns) {
  auto outer = makeSite("raced"), inner = makeSite("step", PRAGMETER_SITE_COUNTS_ITERATIONS);
  std::atomic<bool> done = false;
  std::atomic<uint64_t> steps = 0;
  std::jthread watcher([&] {
    for (int saves = 0; saves < 5; ++saves)
      for (const auto seen = lastSaved(); lastSaved() == seen;)
        std::this_thread::yield();
    pragmeter_totals totals{};
    pragmeter_region_totals("step", &totals, sizeof totals);
    EXPECT_EQ(pragmeter_flush(), PRAGMETER_OK);
    done = true;
  });
  onThreads(4, [&](unsigned) {
    const Scope scope(outer);
    uint64_t own = 0;
    for (; !done.load(std::memory_order_relaxed); ++own) {
      pragmeter_stop_loop(pragmeter_start(&inner, nullptr), 2);
      std::this_thread::yield();
    }
    steps += own;
  });
  pragmeter_totals totals{};
  ASSERT_EQ(pragmeter_region_totals("step", &totals, sizeof totals), PRAGMETER_OK);
  EXPECT_EQ(uint64_t(totals.calls), steps);
  EXPECT_EQ(uint64_t(totals.iterations), 2 * steps);
  EXPECT_EQ(callsOf("raced"), 4U);
}

TEST(Concurrency, FinishedThreadsArePooledBeyondTheLimit) {
  auto site = makeSite("brief");
  constexpr unsigned batch = 16, batches = finishedThreadsKeptApart / batch + 2;
  for (unsigned round = 0; round < batches; ++round)
    onThreads(batch, [&](unsigned) { (void)Scope(site); });
  EXPECT_EQ(callsOf("brief"), batch * batches);
  const Profile profile = snapshot();
  EXPECT_LE(profile.threads.size(), finishedThreadsKeptApart + 2);
  EXPECT_TRUE(std::ranges::any_of(profile.threads, [](const Thread &t) { return t.pooled >= 32; }));
}

TEST(Concurrency, ATokenOfAFinishedThreadIsNotFollowed) {
  const uint64_t before = timesRecorded(Incident::UnmatchedStop);
  auto site = makeSite("foreign");
  pragmeter_token token = nullptr;
  onThreads(1, [&](unsigned) { token = pragmeter_start(&site, nullptr); });
  pragmeter_stop(token);
  EXPECT_EQ(timesRecorded(Incident::UnmatchedStop) - before, 1U);
  EXPECT_EQ(callsOf("foreign"), 1U);
}

// As in libgomp's nested teams, the workers end before their master settles their wait.
TEST(Concurrency, WorkersMirrorTheirMasterAndMayEndFirst) {
  auto loop = makeSite("led", PRAGMETER_SITE_TEAM_ITERATIONS), share = makeSite("share");
  onThreads(1, [&](unsigned) {
    const Scope scope(loop);
    for (const unsigned workers : {1, 5, 2}) {
      Team *team = beginTeam(workers + 1);
      onThreads(workers, [&](unsigned number) {
        beginImplicitTask(team, number + 1);
        (void)Scope(share);
        pragmeter_team_iterations(&loop, 10);
        finishImplicitTask();
      });
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
      endTeam(team);
    }
  });
  uint64_t iterations = 0, waited = 0;
  for (const Row &row : rowsOf(snapshot(), "led")) {
    iterations += row.iterations.value_or(0);
    waited += row.waitNanoseconds.value_or(0);
  }
  EXPECT_EQ(callsOf("led"), 1U);
  EXPECT_EQ(callsOf("led/share"), 8U);
  EXPECT_EQ(iterations, 80U);
  EXPECT_GE(waited, 8 * 1'980'000U);
}

TEST(Concurrency, StrayIterationsArePlacedOnlyWhenThereIsOnePath) {
  auto loop = makeSite("strays", PRAGMETER_SITE_TEAM_ITERATIONS), other = makeSite("elsewhere");
  {
    const Scope scope(loop);
    pragmeter_team_iterations(&loop, 1);
    onThreads(3, [&](unsigned) { pragmeter_team_iterations(&loop, 10); });
  }
  EXPECT_EQ(rowOf("strays").iterations, 31U);
  {
    const Scope scope(other);
    (void)Scope(loop);
  }
  EXPECT_FALSE(rowOf("strays").iterations);
}

} // namespace
} // namespace pragmeter::test
