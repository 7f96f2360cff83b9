// Limits, advice and the summary, from made-up samples and loops.
#include "profile/HotCode.h"
#include "report/explain/ExitReport.h"
#include "report/explain/Summary.h"
#include "support/Text.h"
#include "test/unit/profile/Builders.h"

#include <gtest/gtest.h>
#include <sstream>

namespace pragmeter {
namespace {

constexpr uint64_t second = 1'000'000'000;
constexpr double kilobyte = 1 << 10, megabyte = 1 << 20;

Stream streamOver(double bytes, double stride = 32, double used = 32) {
  Stream stream;
  stream.loads = 1;
  stream.stride = stride;
  stream.used = used;
  stream.fetched = std::min(stride, 64.0);
  stream.footprint = bytes;
  return stream;
}

/// It needs one cycle for its loads, and less for all else.
HotLoop loopOver(std::vector<Stream> streams) {
  HotLoop loop;
  loop.samples = 100;
  loop.share = loop.depth = loop.vectorOperations = 1;
  loop.module = "app";
  loop.trips = 1000;
  loop.instructions = 6;
  loop.vectorBits = 256;
  loop.elementBits = 64;
  loop.arithmeticCycles = loop.otherCycles = 0.5;
  loop.accessCycles = loop.cycles = 1;
  loop.streams = std::move(streams);
  return loop;
}

Profile profileWith(const HotLoop &loop, const Build &build = {"gcc 12.2.0", "-O3 -march=native"}) {
  Profile profile = makeProfile();
  profile.process.nanoseconds = second;
  addRow(profile, {"sweep"}, second);
  profile.samples = {3'000'000, "app", {{"app", "sweep", "", "a.c", 7}}, {{0, 0, {}, {{0, 300}}}}};
  profile.usage.emplace().builds = {build};
  profile.hotCode = std::make_shared<HotCode>(
      HotCode{"haswell", 256, 3, 32 * kilobyte, megabyte, 32 * megabyte, 1, 3e6, {loop}});
  return profile;
}

std::string judged(const Profile &profile) {
  const Report report = merge({profile});
  const Explanation first = explain(report).at(0).explanation.value();
  std::string text = std::string(limitNames[first.limit]) + ": " + first.reason;
  for (const std::string &advice : first.advice)
    text += " | " + advice;
  return text;
}

std::string limitOf(const HotLoop &loop) {
  const std::string text = judged(profileWith(loop));
  return text.substr(0, text.find(':'));
}

TEST(Limits, OfOneLoopFollowWhereItsDataLies) {
  const auto over = [](double bytes) {
    return limitOf(loopOver({streamOver(bytes), streamOver(bytes)}));
  };
  EXPECT_EQ(over(4 * kilobyte), "loads-stores");
  EXPECT_EQ(over(200 * kilobyte), "cache");
  EXPECT_EQ(over(4 * megabyte), "cache");
  EXPECT_EQ(over(100 * megabyte), "memory");
}

TEST(Limits, AreNotMemoryForALoopThatIsSlowerOrDwells) {
  HotLoop loop = loopOver({streamOver(100 * megabyte)});
  loop.arithmeticCycles = loop.cycles = 20;
  EXPECT_EQ(limitOf(loop), "arithmetic");
  loop = loopOver({streamOver(100 * megabyte)});
  loop.streams[0].advance = 100 * kilobyte;
  EXPECT_EQ(limitOf(loop), "loads-stores");
}

TEST(Limits, OfAStrideNeedLinesThatAreGoneBeforeTheirNextUse) {
  HotLoop loop = loopOver({streamOver(8 * megabyte, 8000, 8)});
  EXPECT_PRED2(contains, judged(profileWith(loop)), "at a stride of 8.00 kB, using 12.5% of each");
  loop.trips = 20;
  EXPECT_NE(limitOf(loop), "stride");
}

TEST(Limits, OfLatencyNeedStallsOnDataThatIsScatteredFar) {
  HotLoop loop = loopOver({streamOver(100 * megabyte)});
  Stream &stream = loop.streams[0];
  stream.pattern = Pattern::Scattered;
  stream.stalls = 80;
  EXPECT_EQ(limitOf(loop), "latency");
  stream.window = 50 * kilobyte;
  EXPECT_NE(limitOf(loop), "latency");
}

TEST(Limits, NameThePartOfTheCore) {
  const auto with = [](double HotLoop::*field, double value) {
    HotLoop loop = loopOver({});
    loop.landings = loop.divisions = 1;
    loop.*field = value;
    return limitOf(loop);
  };
  EXPECT_EQ(with(&HotLoop::dividerCycles, 4), "divider");
  EXPECT_EQ(with(&HotLoop::chainCycles, 4), "dependency");
  EXPECT_EQ(with(&HotLoop::otherCycles, 4), "instructions");
  EXPECT_EQ(with(&HotLoop::behindBranches, 60), "branches");
  EXPECT_EQ(with(&HotLoop::cycles, 0), "unknown");
  EXPECT_EQ(with(&HotLoop::share, 0.2), "unknown");
}

TEST(Limits, AreUnknownWhereLargeDataMayHaveGoneUnseen) {
  Profile profile = profileWith(loopOver({streamOver(0)}));
  EXPECT_TRUE(judged(profile).starts_with("loads-stores"));
  profile.usage->peakBytes = 1'000'000'000;
  EXPECT_TRUE(judged(profile).starts_with("unknown"));
}

TEST(Limits, AreNoBandwidthInTiles) {
  HotLoop loop = loopOver({streamOver(4 * megabyte)});
  loop.trips = 10;
  EXPECT_EQ(limitOf(loop), "loads-stores");
}

TEST(Limits, NameContention) {
  HotLoop loop = loopOver({});
  loop.sharesLines = 1;
  EXPECT_PRED2(contains, judged(profileWith(loop)), "one cache line");
  loop.behindAtomics = 90;
  EXPECT_PRED2(contains, judged(profileWith(loop)), "atomic updates");
  Profile profile = profileWith(loopOver({}));
  profile.hotCode.reset();
  profile.samples->places[0] = {"libgomp.so.1", "GOMP_critical_start", "", ""};
  EXPECT_TRUE(judged(profile).starts_with("blocked: about 100.0% of its time is in the OpenMP"));
}

TEST(Summary, AdvisesNothingForAThreadThatJoinsOthers) {
  Profile profile = profileWith(loopOver({}));
  addRow(profile, {"main"}, second, 1);
  profile.samples->paths.push_back({1, 0, {.blockedNanoseconds = second}, {}});
  const Report report = merge({profile});
  const std::string text = summaryText(report, explain(report));
  EXPECT_PRED2(contains, text, "computing 100%");
  EXPECT_FALSE(contains(text, "main:")) << text;
}

TEST(Limits, GiveWayToCounters) {
  HotLoop loop = loopOver({});
  const auto withMisses = [&](int64_t misses) {
    Profile profile = profileWith(loop);
    profile.events = eventsNamed({events::cycles, events::branchMisses});
    profile.threads[0].rows[0].counters = {3'000'000'000, misses};
    return judged(profile);
  };
  EXPECT_TRUE(withMisses(100'000'000).starts_with("branches"));
  loop.behindBranches = 60;
  EXPECT_TRUE(withMisses(1000).starts_with("loads-stores"));
}

TEST(Advice, NamesNoFlagThatWasGivenOrThatTheCompilerLacks) {
  HotLoop scalar = loopOver({}), sum = scalar;
  scalar.vectorBits = scalar.vectorOperations = sum.vectorOperations = 0;
  scalar.scalarOperations = sum.scalarOperations = sum.chainIsSum = 1;
  sum.chainCycles = 4;
  const auto flagsFor = [](const HotLoop &loop, const Build &build) {
    std::istringstream words(judged(profileWith(loop, build)));
    std::string flags;
    for (std::string word; words >> word;)
      flags += word[0] == '-' ? word.substr(0, word.find_first_of(";)")) + ' ' : "";
    return flags;
  };
  EXPECT_EQ(flagsFor(scalar, {"gcc 12.2.0", "-O2 -march=x86-64"}), "-O3 -march=native ");
  EXPECT_EQ(flagsFor(scalar, {"gcc 12.2.0", "-O2 -march=native"}), "-O3 ");
  EXPECT_EQ(flagsFor(scalar, {"clang 22.1.0", "-march=znver4 -O2 -fopenmp"}), "");
  EXPECT_EQ(flagsFor(loopOver({}), {"Debian clang 22.1.0", "-O1 -march=znver4"}), "-O2 -O3 ");
  EXPECT_EQ(flagsFor(scalar, {"nvc 24.1", "-O2"}), "");
  EXPECT_EQ(flagsFor(sum, {"gcc 12.2.0", "-O3"}), "-fopenmp-simd -ffast-math ");
  EXPECT_EQ(flagsFor(sum, {"gcc 12.2.0", "-Ofast -fopenmp"}), "");
  EXPECT_EQ(flagsFor(scalar, {"gcc 12.2.0", "-g"}), "-O2 -O3 ");
}

TEST(Hotspots, SumASiteOverItsPaths) {
  Profile profile = makeProfile();
  addRow(profile, {"minor"}, 100'000);
  for (int caller = 0; caller < 60; ++caller) {
    addRow(profile, {std::to_string(caller)}, 15'000).selfNanoseconds = 0;
    addRow(profile, {std::to_string(caller), "hot"}, 15'000);
  }
  const Report report = merge({profile});
  const std::vector<Hotspot> hotspots = explain(report);
  ASSERT_EQ(hotspots.size(), 2);
  EXPECT_EQ(report.sites[hotspots[0].site].name, "hot");
  EXPECT_DOUBLE_EQ(hotspots[0].share, 0.9);
  EXPECT_TRUE(hotspots[0].explanation);
}

TEST(Summary, DividesTheTimeAndRanksTheChanges) {
  Profile profile = profileWith(loopOver({streamOver(100 * megabyte)}), {"gcc 12.2.0", "-O0"});
  profile.process.nanoseconds = 4 * second;
  addRow(profile, {"write"}, 2 * second);
  profile.samples->paths.push_back({1, 0, {.blockedNanoseconds = 2 * second}, {}});
  const Report report = merge({profile});
  const std::vector<Hotspot> hotspots = explain(report);
  const Summary summary = summaryOf(report, hotspots);
  EXPECT_PRED2(contains, summaryText(report, hotspots),
               "I/O and sleep 50%, computing 25%, outside regions 25%");
  ASSERT_EQ(summary.changes.size(), 2);
  EXPECT_EQ(summary.changes[0].gain, 0.5);
  EXPECT_LT(summary.changes[1].gain, 0.25);
  EXPECT_PRED2(contains, summary.spoilers.at(0), "without optimisation");
}

TEST(Summary, FitsAScreenWhateverTheNamesAndNotes) {
  for (const int sites : {3, 10, 60}) {
    Profile profile = profileWith(
        loopOver({}), {"gcc 12.2.0", "-O0 -fsanitize=address " + std::string(300, 'f')});
    profile.process.nanoseconds = sites * second;
    for (int site = 1; site < sites; ++site) {
      addRow(profile, {std::string(150, 'x') + "\n\x1b" + std::to_string(site)}, second);
      profile.sites.back().file = std::string(200, 'f');
      profile.sites.back().automatic = true;
      profile.samples->paths.push_back({site, 0, {.blockedNanoseconds = second}, {}});
      profile.notes.push_back(std::string(150, 'n') + std::to_string(site));
    }
    std::istringstream text(exitReport(profile));
    size_t lines = 0;
    for (std::string line; std::getline(text, line); ++lines) {
      EXPECT_LE(displayWidth(line), reportColumns) << line;
      EXPECT_EQ(line, printable(line));
    }
    EXPECT_LE(lines, screenLines) << text.str();
    EXPECT_PRED2(contains, text.str(), "Hot site");
  }
}

TEST(HotCode, ComesBackAsPackedOrNotAtAll) {
  const std::string text = packHotCode(*profileWith(loopOver({streamOver(1e6)})).hotCode);
  EXPECT_EQ(packHotCode(unpackHotCode(text).value()), text);
  for (size_t length = 0; length < text.size(); ++length)
    EXPECT_FALSE(unpackHotCode(text.substr(0, length))) << length;
}

} // namespace
} // namespace pragmeter
