// Samples, usage and placement, from made-up profiles.
#include "profile/ProfileWriter.h"
#include "profile/read/ProfileReader.h"
#include "report/figures/Sampled.h"
#include "report/text/TableReport.h"
#include "support/InputError.h"
#include "test/unit/profile/Builders.h"

#include <fstream>
#include <gtest/gtest.h>

namespace pragmeter {
namespace {

constexpr uint64_t second = 1'000'000'000;

Profile sampled(uint32_t rank, uint64_t inLibrary, uint64_t unseen = 0) {
  Profile profile = makeProfile(rank, 2);
  profile.process.nanoseconds = 2 * second;
  addRow(profile, {"main"}, 2 * second).selfNanoseconds = second;
  addRow(profile, {"main", "step"}, second);
  profile.samples = {
      1'000'000,
      "app",
      {{"app", "step", "norm", "a.c", 7}, {"libblas.so", "dgemm\x1b", "", ""}},
      {{0, 0, {5, 0, 0, 100}, {}}, {1, unseen, {second / 2, 0, 0, 20}, {{0, 5}, {1, inLibrary}}}}};
  return profile;
}

/// Its threads want a CPU all the time, and get it for that part of it.
Profile placed(std::optional<uint32_t> rank, const std::vector<std::string> &allowed,
               double running) {
  Profile profile = makeProfile(rank, rank ? std::optional(2U) : std::nullopt);
  profile.process.nanoseconds = second;
  addRow(profile, {"main"}, second);
  Usage &usage = profile.usage.emplace();
  usage.allocatedCpus = "0-7";
  usage.cores = {0, 1, 2, 3, 0, 1, 2, 3};
  usage.launcher = rank ? "openmpi" : "";
  for (const std::string &cpus : allowed)
    usage.busyThreads.push_back(
        {uint64_t(second * running), uint64_t(second * (1 - running)), cpus, cpus, 0, second});
  return profile;
}

TEST(CpuLists, AreReadAndWrittenAsLinuxDoes) {
  for (const char *list : {"", "0", "0-3,8,10-11", "8191", "0-8191"})
    EXPECT_EQ(listOf(cpusIn(list)), list);
  EXPECT_EQ(listOf(cpusIn("1,5-2,7")), "1");
  EXPECT_EQ(listOf(cpusIn("0-99999999999")), "");
}

TEST(Samples, NameFortransProceduresAsTheSourceDoes) {
  for (const char *symbol : {"__grid_MOD_solve", "_QMgridPsolve", "_QFmainPsolve", "solve"})
    EXPECT_EQ(nameOf({"app", symbol, "", ""}), "solve");
}

TEST(Samples, AddUpOverRanksAndIntoParents) {
  const Report report = merge({sampled(0, 10), sampled(1, 20)});
  const std::vector<SampleShare> shares = sharesByLine(report, report.regions[1].sampled->counts);
  ASSERT_EQ(shares.size(), 2);
  EXPECT_EQ(shares[0].place->module, "libblas.so");
  EXPECT_EQ(shares[0].share, 0.75);
  EXPECT_NEAR(shares[0].error, 0.134, 0.001);
  EXPECT_EQ(report.regions[0].sampled->all.blockedNanoseconds, second + 10);
  EXPECT_EQ(report.regions[0].sampled->all.grownBytes, 240);
  EXPECT_TRUE(contains(tableReport(report), "dgemm\\x1b"));
  const std::vector<SelfPart> parts = partsOfSelf(report, report.regions[1]);
  ASSERT_EQ(parts.size(), 3);
  EXPECT_EQ(parts[0].name, "[blocked]");
  EXPECT_EQ(parts[1].share, 0.375);
}

TEST(Samples, TooFewGiveNoShares) {
  const Report report = merge({sampled(0, 14)});
  EXPECT_TRUE(sharesByLine(report, report.regions[1].sampled->counts).empty());
  EXPECT_FALSE(contains(tableReport(report), "Inside Self"));
}

TEST(Samples, CostsAreUnknownWhereTimeWentUnseen) {
  const Report late = merge({sampled(0, 10, second / 2), sampled(1, 10)});
  EXPECT_TRUE(wasWatched(late.regions[0]));
  EXPECT_FALSE(wasWatched(late.regions[1]));
  Profile without = sampled(1, 10);
  without.samples.reset();
  EXPECT_FALSE(wasWatched(merge({sampled(0, 10), without}).regions[0]));
}

TEST(Samples, SurviveTheFileAndAreChecked) {
  Profile profile = sampled(0, 10);
  profile.usage = placed(0, {"0-1"}, 0.5).usage;
  const std::string path = testing::TempDir() + "system-" + std::to_string(getpid());
  const auto reread = [&] {
    std::ofstream(path) << writeProfile(profile);
    return writeProfile(ProfileReader().read(path));
  };
  EXPECT_EQ(reread(), writeProfile(profile));
  profile.samples->paths[1].counts[0].place = 2;
  EXPECT_THROW(reread(), InputError);
  profile.samples->paths[1] = {2, 0, {}, {}};
  EXPECT_THROW(reread(), InputError);
  std::remove(path.c_str());
}

TEST(Placement, GoodBindingNeedsNoWord) {
  EXPECT_FALSE(
      merge({placed(0, {"0,4", "1,5"}, 1), placed(1, {"2,6", "3,7"}, 1)}).usage.misplacement);
  EXPECT_FALSE(merge({placed({}, {"0-7"}, 1)}).usage.misplacement);
  EXPECT_FALSE(merge({placed({}, {"0", "1", "2", "3", "4", "5", "6", "7"}, 1)}).usage.misplacement);
}

TEST(Placement, ThreadsOfARankThatIsBoundToOneCpu) {
  const Report report = merge({placed(0, {"0", "0"}, 0.5), placed(1, {"1", "1"}, 0.5)});
  EXPECT_TRUE(hasNote(report, "2 threads share 1 core (CPU 0), and wait for a CPU 50.0%"));
  EXPECT_TRUE(hasNote(report, "though 4 cores were there for them"));
  EXPECT_TRUE(hasNote(report, "mpirun --map-by slot:PE=2"));
}

TEST(Placement, RanksOnTheTwoHalvesOfACore) {
  EXPECT_TRUE(hasNote(merge({placed(0, {"0"}, 1), placed(1, {"4"}, 1)}),
                      "2 ranks share 1 core (CPUs 0,4)"));
  Profile elsewhere = placed(1, {"4"}, 1);
  elsewhere.process.host = "other";
  EXPECT_FALSE(merge({placed(0, {"0"}, 1), elsewhere}).usage.misplacement);
}

TEST(Placement, MoreThreadsThanTheAllocationHas) {
  EXPECT_TRUE(
      hasNote(merge({placed({}, std::vector<std::string>(16, "0-7"), 0.5)}), "run fewer threads"));
}

TEST(Placement, ProcessesThatFollowEachOtherShareNothing) {
  const Profile first = placed({}, {"0"}, 0.5);
  Profile later = first;
  later.process.startedUnixMicros += 1'000'000;
  EXPECT_TRUE(hasNote(merge({first, later}), "other processes"));
  EXPECT_TRUE(hasNote(merge({first, first}), "2 threads share 1 core"));
}

TEST(Placement, OthersTookTheCpu) {
  EXPECT_TRUE(hasNote(merge({placed({}, {"0-7"}, 0.5)}), "other processes"));
}

TEST(Placement, AnIdleAllocationMattersOnlyInAWholeBatchJob) {
  Profile serial = placed({}, {"0-7"}, 1), rank = placed(0, {"0"}, 1);
  serial.usage.value().isBatchJob = rank.usage.value().isBatchJob = true;
  EXPECT_TRUE(hasNote(merge({serial}), "only 1 of the job's 4 cores had work"));
  EXPECT_FALSE(merge({rank}).usage.misplacement);
}

} // namespace
} // namespace pragmeter
