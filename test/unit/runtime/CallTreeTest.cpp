#include "runtime/process/Incidents.h"
#include "runtime/process/Limits.h"
#include "runtime/system/Clock.h"
#include "test/unit/runtime/Harness.h"

#include <cmath>
#include <deque>
#include <unistd.h>

namespace pragmeter::test {
namespace {

constexpr uint32_t countsIterations = PRAGMETER_SITE_COUNTS_ITERATIONS;

pragmeter_token startWithFlops(pragmeter_site &site, double flops) {
  return pragmeter_start_with_work(&site, nullptr, pragmeter_work_begin(&site), flops, 0);
}

TEST(CallTree, TimesAgreeWithTheSystemClock) {
  auto outer = makeSite("timed"), inner = makeSite("nap");
  const uint64_t start = monotonicNanoseconds();
  {
    const Scope scope(outer);
    for (const unsigned microseconds : {1000, 5000}) {
      const Scope nap(inner);
      usleep(microseconds);
    }
  }
  const uint64_t elapsed = monotonicNanoseconds() - start;
  const Profile profile = snapshot();
  const Row whole = rowsOf(profile, "timed").at(0), naps = rowsOf(profile, "timed/nap").at(0);
  EXPECT_LE(whole.nanoseconds, elapsed * 1.01);
  EXPECT_GE(naps.minNanoseconds, 990'000U);
  EXPECT_GE(naps.maxNanoseconds, 4'950'000U);
  EXPECT_NEAR(*naps.minNanoseconds + *naps.maxNanoseconds, naps.nanoseconds, 2);
  EXPECT_NEAR(whole.selfNanoseconds + naps.nanoseconds, whole.nanoseconds, 2);
}

TEST(CallTree, AnOpenLoopHasTimeButNoIterations) {
  auto site = makeSite("open", countsIterations);
  pragmeter_token token = pragmeter_start(&site, nullptr);
  usleep(1000);
  const Row open = rowOf("open");
  pragmeter_stop_loop(token, 7);
  EXPECT_EQ(open.calls, 1U);
  EXPECT_GE(open.nanoseconds, 990'000U);
  EXPECT_FALSE(open.iterations || open.minNanoseconds);
  EXPECT_EQ(rowOf("open").iterations, 7U);
}

TEST(CallTree, CopiesOfASiteShareARow) {
  auto first = makeSite("copied"), second = first;
  (void)Scope(first);
  (void)Scope(second);
  EXPECT_EQ(rowOf("copied").calls, 2U);
}

TEST(CallTree, FindsEveryPathAsTheTableGrows) {
  std::deque<std::string> names;
  std::deque<pragmeter_site> sites;
  for (int index = 0; index < 40; ++index)
    sites.push_back(makeSite(names.emplace_back("wide" + std::to_string(index)).c_str()));
  for (int round = 0; round < 3; ++round)
    for (auto &outer : sites) {
      const Scope scope(outer);
      for (auto &inner : sites)
        if (&inner != &outer)
          (void)Scope(inner);
    }
  const Profile profile = snapshot();
  size_t rows = 0;
  for (const Thread &thread : profile.threads)
    for (const Row &row : thread.rows)
      rows +=
          profile.sites[profile.paths[row.path].site].name.starts_with("wide") && row.calls == 3;
  EXPECT_EQ(rows, 40U * 40);
}

TEST(CallTree, FoldsBeyondTheDepthLimit) {
  const uint64_t before = timesRecorded(Incident::TooDeep);
  std::deque<std::string> names;
  std::deque<pragmeter_site> sites;
  std::deque<Scope> open;
  for (uint32_t depth = 0; depth < deepestNesting + 5; ++depth)
    open.emplace_back(
        sites.emplace_back(makeSite(names.emplace_back("deep" + std::to_string(depth)).c_str())));
  while (!open.empty())
    open.pop_back();
  EXPECT_EQ(timesRecorded(Incident::TooDeep) - before, 5U);
  (void)Scope(sites.front());
  EXPECT_EQ(rowOf("deep0").recursiveCalls, 0U);
}

TEST(CallTree, RecursionFoldsIntoTheOpenRow) {
  auto loop = makeSite("recurs", countsIterations | PRAGMETER_SITE_HAS_FLOPS);
  auto between = makeSite("between");
  pragmeter_token first = startWithFlops(loop, 1);
  {
    const Scope scope(between);
    pragmeter_stop_loop(startWithFlops(loop, 10), 2);
  }
  pragmeter_stop_loop(first, 3);
  const Row row = rowOf("recurs");
  EXPECT_EQ(row.calls, 2U);
  EXPECT_EQ(row.recursiveCalls, 1U);
  EXPECT_EQ(row.iterations, 5U);
  EXPECT_EQ(row.minNanoseconds, row.nanoseconds);
  EXPECT_EQ(row.flops.amount, 1);
  EXPECT_EQ(rowOf("recurs/between").flops.amount, 10);
}

TEST(CallTree, SkipCountsEntriesOverAllPaths) {
  auto left = makeSite("left"), right = makeSite("right"), inside = makeSite("inside");
  auto warm = makeSite("warm", PRAGMETER_SITE_HAS_FLOPS, 3);
  for (pragmeter_site *outer : {&left, &right, &left, &right, &left}) {
    const Scope scope(*outer);
    pragmeter_token token = startWithFlops(warm, 1);
    (void)Scope(inside);
    pragmeter_stop(token);
  }
  for (const char *path : {"left/warm", "left/warm/inside"}) {
    EXPECT_EQ(rowOf(path).skipped, 2U);
    EXPECT_EQ(rowOf(path).calls, 1U);
  }
  EXPECT_EQ(rowOf("right/warm").skipped, 1U);
  EXPECT_EQ(rowOf("left/warm").flops.amount, 1);
}

TEST(CallTree, OneValueThatIsNoAmountSpoilsTheWork) {
  for (const auto &[name, value] :
       {std::pair{"negative", -1.0}, {"nan", std::nan("")}, {"infinite", HUGE_VAL}}) {
    auto site = makeSite(name, PRAGMETER_SITE_HAS_FLOPS);
    for (const double flops : {5.0, value, 5.0})
      pragmeter_stop(startWithFlops(site, flops));
    EXPECT_EQ(rowOf(name).flops.state, Work::State::Invalid) << name;
    EXPECT_EQ(rowOf(name).bytes.state, Work::State::NotGiven);
  }
}

TEST(CallTree, AnOuterStopClosesInnerRegionsAndTheirStopsAreIgnored) {
  const uint64_t abandoned = timesRecorded(Incident::Abandoned);
  const uint64_t unmatched = timesRecorded(Incident::UnmatchedStop);
  auto outer = makeSite("crossed"), inner = makeSite("late", countsIterations);
  pragmeter_token first = pragmeter_start(&outer, nullptr);
  pragmeter_token second = pragmeter_start(&inner, nullptr);
  pragmeter_stop(first);
  pragmeter_stop_loop(second, 9);
  EXPECT_EQ(timesRecorded(Incident::Abandoned) - abandoned, 1U);
  EXPECT_EQ(timesRecorded(Incident::UnmatchedStop) - unmatched, 1U);
  EXPECT_FALSE(rowOf("crossed/late").iterations);
}

TEST(CallTree, RefusesASiteOfAnotherAbi) {
  const uint64_t before = timesRecorded(Incident::UnknownAbi);
  auto site = makeSite("future");
  ++site.version;
  EXPECT_EQ(pragmeter_start(&site, nullptr), nullptr);
  EXPECT_TRUE(site.off);
  EXPECT_EQ(timesRecorded(Incident::UnknownAbi) - before, 1U);
}

} // namespace
} // namespace pragmeter::test
