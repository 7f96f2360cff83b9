// Merged and derived figures are right, or absent with a note.
#include "report/figures/Metrics.h"
#include "support/Units.h"
#include "test/unit/profile/Builders.h"

#include <gtest/gtest.h>

namespace pragmeter {
namespace {

constexpr Work given(double amount) { return {Work::State::Given, amount}; }

TEST(Merge, OrdersDepthFirstWithSiblingsAsFirstEntered) {
  Profile first = makeProfile(0, 2), second = makeProfile(1, 2);
  addRow(first, {"z"}, 1);
  addRow(first, {"a"}, 1);
  addRow(first, {"z", "x"}, 1);
  addRow(second, {"a", "x"}, 1);
  addRow(second, {"z", "b"}, 1);
  addRow(second, {"z", "x"}, 1);
  Report report = merge({first, second});
  std::string tree;
  for (const Region &region : report.regions)
    tree += std::string(region.depth, '>') + report.sites[region.site].name +
            showCount(region.totals.calls) + " ";
  EXPECT_EQ(tree, "z1 >x2 >b1 a1 >x1 ");
  EXPECT_EQ(report.regions[4].parent, 3);
}

TEST(Merge, KeepsSitesOfDifferentSourcesApart) {
  Profile first = makeProfile(0, 2), second = makeProfile(1, 2);
  for (Profile *profile : {&first, &second}) {
    addRow(*profile, {"init"}, 1);
    addRow(*profile, {"shared"}, 1);
    profile->sites[0].digest = profile->process.pid;
    profile->sites[1].digest = 7;
  }
  const Report report = merge({first, second});
  ASSERT_EQ(report.regions.size(), 3u);
  EXPECT_NE(report.sites[0].id, report.sites[2].id);
  EXPECT_EQ(report.sites[1].id, first.sites[1].id);
}

TEST(Merge, KeepsElapsedAndSummedTimeApart) {
  Profile profile = makeProfile();
  Row &caller = addRow(profile, {"a"}, 100);
  caller.calls = 7;
  caller.recursiveCalls = 5;
  Row &worker = addRow(profile, {"a"}, 80, 1);
  worker.calls = 0;
  worker.waitNanoseconds = 60;
  const Totals totals = std::move(merge({profile}).regions[0].totals);
  EXPECT_EQ(totals.time(), 100);
  EXPECT_EQ(totals.threadTime(), 180);
  EXPECT_EQ(totals.meanCallTime(), 50);
  EXPECT_EQ(imbalanceOf(totals).meanBusy, 60);
  EXPECT_EQ(imbalanceOf(totals).meanWait, 30);
  EXPECT_EQ(imbalanceOf(totals).maxOverMean, 100.0 / 60);
}

TEST(Merge, SpreadIsOverRanksNotProcesses) {
  Profile zero = makeProfile(0, 3), helper = zero, one = makeProfile(1, 3);
  Profile two = makeProfile(2, 3), child = makeProfile();
  addRow(zero, {"a"}, 10);
  addRow(helper, {"a"}, 20);
  addRow(one, {"b"}, 1);
  addRow(two, {"a"}, 30);
  addRow(two, {"a"}, 60, 1);
  addRow(child, {"a"}, 500);
  Report report = merge({zero, helper, one, two, child});
  const RankSpread &spread = report.regions[0].spread;
  EXPECT_EQ(report.ranks, 3);
  EXPECT_EQ(spread.ranks, 2);
  EXPECT_EQ(spread.minNanoseconds, 20);
  EXPECT_EQ(spread.meanNanoseconds(), 40);
  EXPECT_EQ(spread.maxNanoseconds, 60);
  EXPECT_EQ(spread.slowestRank, 2);
}

TEST(Merge, MatchesEventsByName) {
  Profile first = makeProfile(0, 2), second = makeProfile(1, 2);
  first.events = eventsNamed({"A", "B"});
  second.events = eventsNamed({"C", "A"});
  addRow(first, {"both"}, 1).counters = {1, 2};
  addRow(first, {"first"}, 1).counters = {3, 4};
  addRow(second, {"both"}, 1).counters = {10, 20};
  Report report = merge({first, second});
  EXPECT_EQ(report.regions[0].totals.counter(0), 21);
  EXPECT_FALSE(report.regions[0].totals.counter(1));
  EXPECT_FALSE(report.regions[0].totals.counter(2));
  EXPECT_EQ(report.regions[1].totals.counter(1), 4);
  EXPECT_TRUE(hasNote(report, "B has no total in 'both':"));
  EXPECT_TRUE(hasNote(report, "C has no total in 'both':"));
}

TEST(Merge, AnUnmeasuredPartSpoilsItsSum) {
  Profile profile = makeProfile();
  addRow(profile, {"a"}, 1).iterations = 5;
  addRow(profile, {"a"}, 1, 1).waitNanoseconds.reset();
  Report report = merge({profile});
  const Totals &totals = report.regions[0].totals;
  EXPECT_FALSE(totals.known(totals.iterations));
  EXPECT_FALSE(imbalanceOf(totals).maxOverMean);
  EXPECT_TRUE(hasNote(report, "iteration count has no total"));
  EXPECT_TRUE(hasNote(report, "barrier waiting has no total"));
}

TEST(Merge, SkippedRowsHaveNoTimesAndSpoilNothing) {
  Profile profile = makeProfile();
  profile.events = eventsNamed({"A"});
  addRow(profile, {"a"}, 9).counters = {4};
  for (const char *name : {"a", "b"}) {
    Row &row = addRow(profile, {name}, 0, 1);
    row.calls = 0;
    row.skipped = 2;
    row.minNanoseconds = row.maxNanoseconds = std::nullopt;
  }
  Report report = merge({profile});
  EXPECT_EQ(report.regions[0].totals.counter(0), 4);
  EXPECT_EQ(report.regions[1].totals.skipped, 2);
  EXPECT_FALSE(report.regions[1].totals.time());
  EXPECT_FALSE(report.regions[1].totals.counter(0));
  EXPECT_TRUE(report.notes.empty());
}

TEST(Merge, WorkIncludesNestedRegions) {
  Profile profile = makeProfile();
  addRow(profile, {"a"}, 10).bytes = given(1);
  addRow(profile, {"a", "b"}, 5).flops = given(20);
  addRow(profile, {"a", "b", "c"}, 1).flops = given(30);
  addRow(profile, {"a", "d"}, 1).bytes.state = Work::State::Invalid;
  Report report = merge({profile}, Breakdown::Rank);
  const Region &outer = report.regions[0];
  EXPECT_EQ(rateOf(outer, amountOf(outer.totals.flops)), 5);
  EXPECT_EQ(amountOf(outer.members[0].totals.flops), 50);
  EXPECT_FALSE(amountOf(outer.totals.bytes));
  EXPECT_TRUE(hasNote(report, "work has no total in 'a', 'd'"));
}

TEST(Merge, GivesNoRateForProcessesThatTookTurns) {
  Profile first = makeProfile();
  Row &row = addRow(first, {"a"}, 10);
  row.flops = given(10);
  row.iterations = 5;
  Profile second = first;
  EXPECT_EQ(rateOf(merge({first, second}).regions[0], 20), 2);
  second.process.startedUnixMicros = endedUnixMicros(first.process) + 1;
  Report report = merge({first, second});
  EXPECT_FALSE(rateOf(report.regions[0], 20));
  EXPECT_EQ(nanosecondsPerIteration(report.regions[0]), 2);
  EXPECT_TRUE(hasNote(report, "one after another"));
}

/// Each thread makes `calls` of 100 ns, the last at its place in `lastStarts`.
Report withLastCalls(std::initializer_list<uint64_t> lastStarts, uint64_t calls) {
  Profile profile = makeProfile();
  for (uint32_t thread = 0; const uint64_t start : lastStarts) {
    Row &row = addRow(profile, {"a"}, 100 * calls, thread++);
    row.calls = calls;
    row.minNanoseconds = row.maxNanoseconds = 100;
    row.lastStartNanoseconds = start;
  }
  return merge({profile});
}

TEST(Merge, SingleCallsGiveTheElapsedTime) {
  EXPECT_EQ(elapsedTimeOf(withLastCalls({1000, 1002, 1005}, 1).regions[0]), 100);
  EXPECT_EQ(elapsedTimeOf(withLastCalls({1000, 1050, 5000}, 1).regions[0]), 250);
  EXPECT_EQ(rateOf(withLastCalls({1000, 1100, 1200, 1300}, 1).regions[0], 800), 2);
}

TEST(Merge, ManyCallsHaveARateUnlessThreadsQueue) {
  const auto rate = [](std::initializer_list<uint64_t> lastStarts) {
    return rateOf(withLastCalls(lastStarts, 10).regions[0], 1000);
  };
  EXPECT_EQ(rate({90'000, 90'010, 90'020}), 1) << "in step";
  EXPECT_EQ(rate({70'000, 80'000, 90'000}), 1) << "independent";
  EXPECT_FALSE(rate({90'000, 90'105, 90'210})) << "one straight after another";
  EXPECT_FALSE(rate({1500, 2400, 3000})) << "the lock is never free";
}

TEST(Merge, APoolGivesItsLongestThread) {
  Profile profile = makeProfile();
  Row &row = addRow(profile, {"a"}, 900);
  row.longestNanoseconds = 7;
  row.longestSelfNanoseconds = 6;
  profile.threads[0].pooled = 300;
  Report report = merge({profile});
  EXPECT_EQ(report.regions[0].totals.time(), 7);
  EXPECT_EQ(report.regions[0].totals.selfTime(), 6);
  EXPECT_EQ(report.regions[0].totals.threadTime(), 900);
  EXPECT_FALSE(imbalanceOf(report.regions[0].totals).maxOverMean);
  EXPECT_TRUE(hasNote(report, "pooled"));
}

TEST(Merge, SumsDoNotWrap) {
  Profile profile = makeProfile();
  addRow(profile, {"a"}, 1).calls = UINT64_MAX;
  addRow(profile, {"a"}, 1, 1).calls = 1;
  EXPECT_TRUE(merge({profile}).regions[0].totals.calls == Sum{1} << 64);
}

TEST(Merge, SaysWhichRanksANoteCameFrom) {
  Profile first = makeProfile(0, 2), second = makeProfile(1, 2);
  first.notes = {"all"};
  second.notes = {"all", "one"};
  second.process.complete = false;
  Report report = merge({first, second});
  EXPECT_FALSE(report.complete);
  ASSERT_EQ(report.notes.size(), 3);
  EXPECT_TRUE(report.notes[0].starts_with("rank 1 had not finished"));
  EXPECT_EQ(report.notes[1], "all");
  EXPECT_EQ(report.notes[2], "one (rank 1)");
}

TEST(Metrics, FallBackToWhatWasCounted) {
  Profile profile = makeProfile();
  profile.events = eventsNamed({"PAPI_TOT_INS", "PAPI_L1_DCM", "PAPI_L1_DCA", "PAPI_LST_INS",
                                "PAPI_L2_DCM", "PAPI_DP_OPS", "PAPI_TOT_CYC"});
  addRow(profile, {"a"}, 100).counters = {2000, 50, std::nullopt, 200, 8, 300, 3000};
  Report report = merge({profile});
  std::map<std::string_view, double> values;
  for (const Metric &metric : counterMetrics(report))
    values[metric.key] = metric.of(report.regions[0]).value();
  EXPECT_EQ(
      values,
      (decltype(values){
          {"cpi", 1.5}, {"l1_miss_rate", 0.25}, {"l2_mpki", 4}, {"dp_gflops_per_second", 3}}));
}

TEST(Metrics, TinyChildrenDistortTheirParent) {
  Profile profile = makeProfile();
  profile.process.regionCostNanoseconds = 20;
  addRow(profile, {"main"}, 1'000'000);
  addRow(profile, {"main", "loop"}, 100'000);
  addRow(profile, {"main", "loop", "tiny"}, 30'000).calls = 2000;
  Report report = merge({profile});
  EXPECT_FALSE(isDistorted(report.regions[0]));
  EXPECT_TRUE(hasNote(report, "measuring distorts 'loop', 'tiny':"));
}

TEST(RankSet, NamesGapsAsRanges) {
  RankSet ranks;
  for (uint32_t rank : {1, 2, 2, 4, 8})
    ranks.add(rank);
  EXPECT_EQ(ranks.missing(0).describe(), "ranks 0, 3, 5-7");
  EXPECT_EQ(ranks.missing(UINT32_MAX).describe(), "ranks 0, 3, 5-7, 9-4294967294");
}

Profile withEvent(EventScope scope, Combining combining, std::optional<uint32_t> rank,
                  const char *host, std::initializer_list<int64_t> byThread) {
  Profile profile = makeProfile(rank);
  profile.process.host = host;
  Event &event = profile.events.emplace_back("E");
  event.scope = scope;
  event.combining = combining;
  for (uint32_t thread = 0; const int64_t count : byThread)
    addRow(profile, {"a"}, 1, thread++).counters = {count};
  return profile;
}

TEST(Merge, TakesANodesCounterOnceForEachHost) {
  const auto on = [](uint32_t rank, const char *host, std::initializer_list<int64_t> byThread) {
    return withEvent(EventScope::Node, Combining::Sum, rank, host, byThread);
  };
  const Report report =
      merge({on(0, "x", {60, 30}), on(1, "y", {7}), on(2, "x", {50, 50}), on(3, "x", {95})},
            Breakdown::Rank);
  EXPECT_EQ(report.regions[0].totals.counter(0), Sum(107));
  EXPECT_EQ(report.regions[0].members[0].totals.counter(0), Sum(90));
}

TEST(Merge, WithholdsANodesCounterOfProcessesThatTookTurns) {
  const Profile first = withEvent(EventScope::Node, Combining::Sum, {}, "x", {5});
  Profile second = first;
  second.process.startedUnixMicros += 1'000'000;
  const Report report = merge({first, second});
  EXPECT_FALSE(report.regions[0].totals.counter(0));
  EXPECT_TRUE(hasNote(report, "E has no total in 'a': its processes ran one after another"));
}

TEST(Merge, KeepsAGaugesHighestReading) {
  const Profile gauge = withEvent(EventScope::Node, Combining::Max, 0, "x", {-9, -4});
  const Report report = merge({gauge, withEvent(EventScope::Node, Combining::Max, 1, "y", {-6})});
  EXPECT_EQ(report.regions[0].totals.counter(0), Sum(-4));

  const Report mixed = merge({gauge, withEvent(EventScope::Node, Combining::Sum, 1, "y", {3})});
  EXPECT_FALSE(mixed.regions[0].totals.counter(0));
  EXPECT_TRUE(hasNote(mixed, "E: the processes disagree"));
}

TEST(Units, FollowTheEvent) {
  const auto shown = [](const char *unit, Sum value) {
    Event event("E");
    event.unit = unit;
    return showCounter(event, value);
  };
  EXPECT_EQ(shown("nJ", 3'140'000'000'000), "3.14 kJ");
  EXPECT_EQ(shown("us", 31'400), "31.4 ms");
  EXPECT_EQ(shown("RPM", 1200), "1,200 RPM");
  EXPECT_EQ(shown("", 1200), "1,200");
}

} // namespace
} // namespace pragmeter
