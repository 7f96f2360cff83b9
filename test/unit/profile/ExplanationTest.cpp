// Rooflines and verdicts, from made-up counts and times.
#include "profile/Events.h"
#include "report/explain/Hotspots.h"
#include "report/figures/Roofline.h"
#include "test/unit/profile/Builders.h"

#include <gtest/gtest.h>

namespace pragmeter {
namespace {

using enum Op;
using Ops = std::initializer_list<std::pair<Op, uint64_t>>;

constexpr uint64_t elapsed = 1'000'000;

Peaks somePeaks() {
  return {"made up", 4,         256,
          {80, 320}, {40, 160}, {{{{200, 800}, {100, 400}, {50, 150}, {10, 25}}}},
          {100, 120}};
}

Row &addCounted(Profile &profile, Ops ops, uint64_t nanoseconds = elapsed, uint32_t thread = 0) {
  Row &row = addRow(profile, {"loop"}, nanoseconds, thread);
  PerValue<Op, uint64_t> &counted = row.counted.emplace();
  for (const auto &[op, amount] : ops)
    counted[op] = amount;
  return row;
}

Profile profileOf(Ops ops, std::optional<uint32_t> rank = {}) {
  Profile profile = makeProfile(rank);
  profile.machine = "made up";
  profile.peaks = somePeaks();
  addCounted(profile, ops);
  return profile;
}

std::string verdictOn(std::initializer_list<Profile> profiles) {
  const Report report = merge(profiles);
  const Explanation first = *explain(report).at(0).explanation;
  return std::string(first.verdict) + ": " + first.reason;
}

#define EXPECT_VERDICT(profile, text) EXPECT_PRED2(contains, verdictOn({profile}), text)

const Ops streaming = {{Fp64, 500'000}, {Loaded, 8'000'000}};

TEST(Roofline, TakesTheLowestCeilingAbove) {
  const auto roofOf = [](Ops ops) {
    const Report report = merge({profileOf(ops)});
    const Roofline roof = rooflineOf(report, report.regions[0]).value_or(Roofline());
    return std::pair(roof.name(), roof.share);
  };
  using Roof = std::pair<std::string_view, double>;
  EXPECT_EQ(roofOf(streaming), Roof("memory", 0.8));
  EXPECT_EQ(roofOf({{Loaded, 75'000'000}}), Roof("L2", 0.75));
  EXPECT_EQ(roofOf({{Fp32, 40'000'000}, {Loaded, 1000}}), Roof("compute", 0.5));
}

TEST(Roofline, ScalesWithThreadsUpToTheMachine) {
  Profile profile = profileOf(streaming);
  for (uint32_t thread = 1; thread < 3; ++thread)
    addCounted(profile, streaming, elapsed, thread);
  const Report report = merge({profile});
  const Ceilings ceilings = ceilingsOf(report, report.regions[0]).value_or(Ceilings());
  EXPECT_DOUBLE_EQ(ceilings.compute, 120);
  EXPECT_EQ(ceilings.bandwidth[Level::Memory], 25);
}

TEST(Roofline, IsLeftOutForMixedMachines) {
  Profile other = profileOf(streaming, 1);
  other.machine = "another";
  const Report report = merge({profileOf(streaming, 0), other});
  EXPECT_FALSE(rooflineOf(report, report.regions[0]));
  EXPECT_TRUE(hasNote(report, "different kinds of machine"));
}

TEST(Verdicts, FollowCountedWorkInPlainCases) {
  EXPECT_VERDICT(
      profileOf({{Fp64, 30'000'000}, {VectorFlops, 30'000'000}, {VectorWidth, 960'000'000}}),
      "compute-bound: it reaches 75.0% of the peak");
  EXPECT_VERDICT(profileOf({{Fp64, 500'000}, {Divisions, 500'000}, {Loaded, 30'000'000}}),
                 "compute-bound: it divides");
  EXPECT_VERDICT(profileOf({{Fp64, 900'000'000}}), "cannot tell");
  EXPECT_VERDICT(profileOf({{Loaded, 400'000}, {MathCalls, 50'000}}), "math library every 20");
  EXPECT_VERDICT(profileOf({{Loaded, 80'000}, {ChasedLoads, 10'000}}), "latency-bound");
  EXPECT_VERDICT(profileOf({{Loaded, 80'000}, {ChasedLoads, 10}}), "cannot tell");
}

TEST(Verdicts, TakeMemorysSpeedForNoProofOfMemory) {
  Profile profile = makeProfile();
  profile.process.nanoseconds = 1000 * elapsed;
  profile.peaks = somePeaks();
  addCounted(profile, {{Fp64, 500'000'000}, {Loaded, 8'000'000'000}}, 1000 * elapsed);
  profile.usage.emplace().peakBytes = 4'000'000;
  EXPECT_VERDICT(profile, "cannot tell");
  profile.usage->peakBytes = 4'000'000'000;
  EXPECT_VERDICT(profile, "memory-bound: it loads and stores 8.00 GB/s, 80.0% of");
}

TEST(Verdicts, PutImbalanceAndDistortionFirst) {
  Profile profile = profileOf(streaming);
  addCounted(profile, {}, elapsed, 1).waitNanoseconds = elapsed / 2;
  EXPECT_VERDICT(profile, "imbalanced: its busiest thread works 1.00 ms, 1.33 times");
  Profile quick = profileOf(streaming, 1);
  quick.threads[0].rows[0].nanoseconds = elapsed / 4;
  EXPECT_PRED2(contains, verdictOn({profileOf(streaming, 0), quick}), "imbalanced: rank 0 takes");
  profile.process.regionCostNanoseconds = elapsed / 2.0;
  EXPECT_VERDICT(profile, "too small to measure");
}

Profile withMisses(Ops ops, int64_t misses) {
  Profile profile = profileOf(ops);
  profile.events = eventsNamed({events::l3Misses, events::cycles, events::instructions});
  profile.threads[0].rows[0].counters = {misses, 3'000'000, 100'000};
  return profile;
}

TEST(Verdicts, UseCacheMissesWhereTheyWereCounted) {
  EXPECT_VERDICT(withMisses({{UncountedCalls, 1}}, 125'000),
                 "memory-bound: its L3 misses move at least 8.00 GB/s");
  EXPECT_VERDICT(withMisses({{Loaded, 64'000}}, 8000), "latency-bound: it misses L3 every 125 ns");
}

TEST(Verdicts, TakeFewMissesForNoProofOfLittleTraffic) {
  EXPECT_VERDICT(withMisses(streaming, 8000), "cannot tell");
  EXPECT_VERDICT(withMisses({{UncountedCalls, 1}}, 8000), "cannot tell");
}

TEST(Peaks, ComeBackAsWrittenOrNotAtAll) {
  const std::string text = writePeaks(somePeaks());
  EXPECT_EQ(writePeaks(readPeaks(text).value_or(Peaks())), text);
  for (size_t length = 0; length < text.rfind(' '); ++length)
    EXPECT_FALSE(readPeaks(text.substr(0, length))) << length;
}

} // namespace
} // namespace pragmeter
