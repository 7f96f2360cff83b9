// Device figures from the file to the verdict.
#include "profile/ProfileWriter.h"
#include "profile/read/ProfileReader.h"
#include "report/figures/DeviceMetrics.h"
#include "report/figures/DeviceViews.h"
#include "report/text/TableReport.h"
#include "test/unit/profile/Builders.h"

#include <fstream>
#include <gtest/gtest.h>
#include <unistd.h>

namespace pragmeter {
namespace {

using enum TimePart;

TimeAccount accountWith(std::initializer_list<std::pair<TimePart, uint64_t>> parts) {
  TimeAccount account;
  for (const auto &[part, time] : parts)
    account.parts[part] = time;
  return account;
}

/// "step" copies each way, and holds a site that launches "axpy" twice.
Profile gpuProfile(TimeAccount step = accountWith({{Kernel, 600}, {Host, 400}}),
                   std::optional<uint32_t> rank = {}) {
  Profile profile = makeProfile(rank, rank ? std::optional(2U) : std::nullopt);
  addRow(profile, {"step"}, step.total());
  addRow(profile, {"step", "site"}, 10);
  profile.sites[1].kind = SiteKind::Launch;
  DeviceProfile &device = profile.device.emplace();
  device.watched[DeviceApi::Cuda] = true;
  device.devices = {{DeviceApi::Cuda, 3, "Chip", accountWith({{Kernel, 600}})}};
  device.kernels = {"axpy"};
  device.records = 1000;
  device.rows = {{0, {}, step}, {1, {}, accountWith({{Api, 10}})}};
  DeviceWork &own = device.rows[0].work;
  own.transfer(0, TransferKind::ToDevice).add({0, {}, {1, 0, 100}, 2000});
  own.transfer(0, TransferKind::UnifiedFromDevice).add({0, {}, {1, 0, 100}, 500});
  own.calls[HostActivity::Allocation] = {1, 0, 30};
  own.deviceFaults = 7;
  KernelFigures &kernel = device.rows[1].work.kernel(0, 0);
  kernel.launches = {2, 0, 600};
  kernel.duration = {200, 400};
  kernel.shape = {
      {{{8, 16}, {2, 2}, {1, 1}}}, {{{256, 256}, {1, 1}, {1, 1}}},     {32, 32}, {0, 1024},
      {500'000, 500'000},          1U << unsigned(CachePreference::L1)};
  return profile;
}

KernelFigures &axpyOf(Profile &profile) { return profile.device->rows[1].work.kernel(0, 0); }

Profile withMetrics(double compute, double memory, uint32_t passes = 1) {
  Profile profile = gpuProfile();
  profile.device->metrics = {"sm__throughput.avg.pct_of_peak_sustained_elapsed",
                             "gpu__compute_memory_throughput.avg.pct_of_peak_sustained_elapsed"};
  profile.device->metricPasses = passes;
  axpyOf(profile).metrics = {{compute, 1}, {memory, 1}};
  return profile;
}

std::string_view verdictOn(const Profile &profile) {
  const Report report = merge({profile});
  return verdictOf(report, report.regions[0]).value_or("none");
}

/// With each run of blanks as one.
std::string squeezedReport(const Report &report) {
  std::string text = tableReport(report);
  const auto repeats = std::ranges::unique(text, [](char a, char b) { return a == ' ' && b == a; });
  text.erase(repeats.begin(), repeats.end());
  return text;
}

void expectLines(const Report &report, std::initializer_list<std::string_view> lines) {
  const std::string text = squeezedReport(report);
  for (const std::string_view line : lines)
    EXPECT_TRUE(contains(text, line)) << line << "\nis not in\n" << text;
}

/// What the reader makes of the text, written again, or else its error.
std::string reread(const std::string &text) {
  const std::string path = testing::TempDir() + "pragmeter-device-" + std::to_string(getpid());
  std::ofstream(path) << text;
  std::string result;
  try {
    result = writeProfile(ProfileReader().read(path));
  } catch (const InputError &error) {
    result = error.what();
  }
  unlink(path.c_str());
  return result;
}

TEST(Devices, ReadBackAsWritten) {
  const std::string text = writeProfile(withMetrics(12.5, 80, 3));
  EXPECT_EQ(reread(text), text);
}

TEST(Devices, IndicesOutOfRangeAreRefused) {
  const auto errorAfter = [](auto damage) {
    Profile profile = withMetrics(1, 2);
    damage(*profile.device);
    return reread(writeProfile(profile));
  };
  EXPECT_PRED2(contains, errorAfter([](auto &d) { d.kernels.clear(); }), "a kernel's name");
  EXPECT_PRED2(contains, errorAfter([](auto &d) { d.devices.clear(); }), "a transfer's device");
  EXPECT_PRED2(contains, errorAfter([](auto &d) { d.metrics.pop_back(); }), "more values");
  EXPECT_PRED2(contains, errorAfter([](auto &d) { d.rows[0].path = 2; }), "a device row's path");
}

TEST(Devices, TheLargestCauseGivesTheVerdict) {
  const auto on = [](TimePart one, TimePart other) {
    TimeAccount account = accountWith({{Kernel, 30}, {Host, 30}, {Profiler, 500}});
    account.parts[one] += 20;
    account.parts[other] += 20;
    return verdictOn(gpuProfile(account));
  };
  EXPECT_EQ(on(Kernel, Api), "GPU-bound");
  EXPECT_EQ(on(HostTransfer, CopyCall), "transfer-bound");
  EXPECT_EQ(on(Api, Initialisation), "launch-bound");
  EXPECT_EQ(on(Host, Allocation), "CPU-bound");
}

TEST(Devices, ResidentDataSavesExposedHostCopiesAndAllocation) {
  const Report report = merge({gpuProfile(accountWith({{Kernel, 500},
                                                       {LocalTransfer, 40},
                                                       {HostTransfer, 300},
                                                       {CopyCall, 70},
                                                       {Allocation, 30},
                                                       {Host, 60}}))});
  EXPECT_EQ(residentTimeOf(report, report.regions[0]), 600);
  EXPECT_EQ(utilisationOf(report.regions[0]), 0.5);
  EXPECT_TRUE(hasNote(report, "It assumes that the data is on the device"));
  expectLines(report, {"step 500 ns 340 ns 0 ns 30 ns 70 ns 60 ns 0 ns\n",
                       "step 2 2.00 kB 500 B 50.0% 600 ns GPU-bound\n"});
}

TEST(Devices, MetricsGiveAVerdictAndWarnOfReplay) {
  const auto on = [](double compute, double memory) {
    const Report report = merge({withMetrics(compute, memory)});
    return verdictOf(report, workByKernel(report)[0].total).value_or("none");
  };
  EXPECT_EQ(on(85, 70), "compute-bound");
  EXPECT_EQ(on(20, 61), "memory-bound");
  EXPECT_EQ(on(59, 40), "latency-bound");
  EXPECT_TRUE(hasNote(merge({withMetrics(1, 1, 8)}), "8 passes, so each kernel was replayed"));
  EXPECT_FALSE(hasNote(merge({withMetrics(1, 1, 1)}), "replayed"));
}

TEST(Devices, DoubtfulFiguresAreWithheldWithAReason) {
  const auto expectWithheld = [](std::string_view reason, auto spoil) {
    Profile profile = gpuProfile();
    spoil(profile);
    EXPECT_EQ(verdictOn(profile), "none") << reason;
    EXPECT_TRUE(hasNote(merge({profile}), reason)) << reason;
  };
  expectWithheld("11 device records were dropped", [](auto &p) { p.device->droppedRecords = 11; });
  expectWithheld("came without times", [](auto &p) { axpyOf(p).launches.untimed = 1; });
  expectWithheld("came too late", [](auto &p) { p.device->rows[0].account->uncertain = 11; });
}

TEST(Devices, ARegionThatDoesNotWaitForItsKernelsHasNoVerdict) {
  Profile slowFirstLaunch = gpuProfile();
  Row &site = slowFirstLaunch.threads[0].rows[1];
  site.maxNanoseconds = site.nanoseconds = slowFirstLaunch.device->rows[1].account->parts[Api] =
      500;
  const Report report = merge({slowFirstLaunch});
  EXPECT_FALSE(verdictOf(report, report.regions[1]));
  EXPECT_TRUE(hasNote(report, "ran on after it"));
  EXPECT_EQ(verdictOn(gpuProfile(accountWith({{Host, 300}}))), "none");
  EXPECT_EQ(verdictOn(gpuProfile(accountWith({{Host, 900}}))), "CPU-bound");
}

TEST(Devices, RanksAddTheirWorkAndTheSlowestGivesTheAccount) {
  const Profile fast = gpuProfile(accountWith({{Kernel, 600}}), 0);
  Profile slow = gpuProfile(accountWith({{Kernel, 600}, {HostTransfer, 900}}), 1);
  slow.device->kernels = {"other", "axpy"};
  axpyOf(slow).name = 1;
  EXPECT_EQ(merge({fast, slow}).regions[0].device->account->parts[HostTransfer], 900U);
  expectLines(merge({fast, slow}, Breakdown::Kernel), {"\naxpy 4 1.20 us 300 ns 200 ns 400 ns\n"});
  expectLines(merge({fast, slow}, Breakdown::Device),
              {"rank 0 cuda 3 (Chip) 600 ns 600 ns 0.1%\nrank 1 cuda 3 (Chip) 600 ns"});
}

TEST(Devices, BySiteShowsShapesBandwidthCallsAndFaults) {
  expectLines(merge({gpuProfile()}, Breakdown::Site),
              {"\nsite 2 600 ns 300 ns 200 ns 400 ns\n axpy 2 ",
               "\nsite 8..16 x 2 256 32 0..1,024 l1 50.0%\n", "\n to device 1 2,000 100 ns 20.0\n",
               "\nstep 0 ns 30 ns ", "\nstep 0 7\n"});
}

} // namespace
} // namespace pragmeter
