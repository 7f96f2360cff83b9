// Whom records are charged to, and that memory stays flat.
#include "runtime/device/Ledger.h"

#include <gtest/gtest.h>

extern "C" size_t __sanitizer_get_current_allocated_bytes();

namespace pragmeter {
namespace {

class Books : public testing::Test {
protected:
  static constexpr uint32_t threadId = 7;

  void walk(std::vector<Step> steps) { ledger.timelines.addSteps(thread, steps); }
  DeviceWork &workOf(Charge region) { return ledger.figures.rows[region].work; }
  TimeAccount accountOf(Charge region) const { return ledger.timelines.regionAccounts()[region]; }

  Ledger ledger;
  Charge outer = ledger.region(outsideRegions, 1), launch = ledger.region(outer, 2);
  Timelines::ThreadKey thread = ledger.timelines.beginThread(threadId, 0, outsideRegions);
};

TEST_F(Books, AKernelThatOutlivesItsSiteIsChargedToItAndAccountedWhereItRan) {
  walk({{100, outer}, {110, launch}, {120, outer}, {200, outsideRegions}});
  ledger.add(KernelRecord{launch, 0, 0, 150, 450, {}});
  ledger.settle(1000);
  EXPECT_EQ(workOf(launch).kernel(0, 0).launches.time, 300U);
  EXPECT_TRUE(workOf(outer).empty());
  EXPECT_EQ(accountOf(launch).parts[TimePart::Kernel], 0U);
  EXPECT_EQ(accountOf(outer).parts[TimePart::Kernel], 50U);
}

TEST_F(Books, RecordsWithNoIdGoToTheRunningKernelOrElseTheOpenRegion) {
  walk({{100, outer}, {110, launch}, {120, outer}, {500, outsideRegions}});
  ledger.add(FaultRecord{200, 3, true});
  ledger.add(FaultRecord{400, 2, false});
  ledger.add(FaultRecord{600, 1, false});
  ledger.add(TransferRecord{chargeByTime, 0, TransferKind::UnifiedToDevice, 210, 220, 4096});
  ledger.add(HostRecord{chargeByTime, threadId, HostActivity::Initialisation, 160, 170});
  ledger.add(KernelRecord{launch, 0, 0, 150, 300, {}});
  ledger.settle(1000);
  EXPECT_EQ(workOf(launch).deviceFaults, 3U);
  EXPECT_EQ(workOf(launch).transfer(0, TransferKind::UnifiedToDevice).bytes, 4096U);
  EXPECT_EQ(workOf(outer).hostFaults, 2U);
  EXPECT_EQ(workOf(outer).calls[HostActivity::Initialisation].time, 10U);
  EXPECT_EQ(workOf(outsideRegions).hostFaults, 1U);
}

TEST_F(Books, AnUntimedKernelWithAForeignIdIsOnlyCounted) {
  ledger.add(KernelRecord{12345, 0, 0, 0, 0, {}});
  const Occurrences launches = workOf(outsideRegions).kernel(0, 0).launches;
  EXPECT_EQ(launches.count, 1U);
  EXPECT_FALSE(launches.knownTime());
}

TEST_F(Books, MetricsAreSummedOrWeightedAsTheirNamesSay) {
  ledger.figures.metrics = {"bytes.sum", "busy.avg.pct", "absent.pct"};
  const double nan = std::numeric_limits<double>::quiet_NaN();
  ledger.add(MetricRecord{launch, 0, 0, std::array{10.0, 20.0, nan}, 3});
  ledger.add(MetricRecord{launch, 0, 0, std::array{5.0, 60.0, nan}, 1});
  const std::vector<MetricValue> &metrics = workOf(launch).kernel(0, 0).metrics;
  EXPECT_EQ(metrics[0].value, 15);
  EXPECT_EQ(metrics[1].value, 30);
  EXPECT_EQ(metrics[2].weight, 0);
}

TEST_F(Books, MemoryStopsGrowingAndNoTimeIsLost) {
  constexpr uint64_t perRound = 50, rounds = 400;
  uint64_t now = 1;
  const auto run = [&] {
    for (uint64_t round = 0; round < rounds; ++round) {
      for (uint64_t count = 0; count < perRound; ++count, now += 10) {
        walk({{now, launch}, {now + 2, outer}});
        ledger.add(KernelRecord{launch, 0, 0, now + 3, now + 7, {}});
        ledger.add(FaultRecord{now + 4});
      }
      ledger.endRound(now);
    }
    return __sanitizer_get_current_allocated_bytes();
  };
  const size_t warm = run();
  EXPECT_LE(run(), warm + 2048);
  ledger.settle(now);
  EXPECT_EQ(accountOf(outer).parts[TimePart::Kernel], 2 * rounds * perRound * 4);
  EXPECT_EQ(accountOf(outer).total(), now - 1);
  EXPECT_EQ(workOf(launch).hostFaults, 2 * rounds * perRound);
}

} // namespace
} // namespace pragmeter
