// A source delivers from its own thread while regions run, threads end and the profile is saved.
#include "runtime/device/Source.h"
#include "runtime/system/Clock.h"
#include "test/unit/runtime/Harness.h"

#include <future>
#include <thread>

namespace pragmeter::test {
namespace {

TEST(Devices, RecordsFromAnotherThreadReachTheirRegionAndItsAccountSums) {
  constexpr uint64_t launchers = 3, launches = 1000;
  auto outer = makeSite("open before the source"), launch = makeSite("launching");
  const auto launchAll = [&] {
    std::vector<KernelRecord> records;
    for (uint64_t count = 0; count < launches; ++count) {
      const Scope scope(launch);
      const uint64_t start = readClock();
      records.push_back({currentCharge(), 0, 0, start, readClock(), {}});
    }
    return records;
  };
  {
    const Scope scope(outer);
    addDeviceSource({});
    std::vector<std::future<std::vector<KernelRecord>>> batches;
    batches.reserve(launchers);
    for (uint64_t count = 0; count < launchers; ++count)
      batches.push_back(std::async(std::launch::async, launchAll));
    const std::jthread source([&] {
      for (auto &batch : batches)
        for (KernelRecord record : batch.get()) {
          Delivery delivery;
          record.device = delivery.device(DeviceApi::Cuda, 0);
          record.name = delivery.kernelName("_Z4axpyPf");
          delivery.add(record);
        }
    });
  }

  const Profile profile = snapshot();
  ASSERT_TRUE(profile.device);
  EXPECT_EQ(profile.device->kernels, std::vector<std::string>{"axpy(float*)"});
  const auto deviceRowOf = [&](uint32_t path) {
    const auto found = std::ranges::find(profile.device->rows, int32_t(path), &DeviceRow::path);
    return found == profile.device->rows.end() ? DeviceRow{} : *found;
  };
  DeviceRow launched = deviceRowOf(rowsOf(profile, launch.name).at(0).path);
  EXPECT_EQ(launched.work.kernel(0, 0).launches.count, launchers * launches);

  const Row around = rowsOf(profile, outer.name).at(0);
  const TimeAccount account = deviceRowOf(around.path).account.value_or(TimeAccount{});
  EXPECT_GT(account.parts[TimePart::Kernel], 0U);
  EXPECT_NEAR(account.total(), around.nanoseconds, around.nanoseconds / 1000.0);
}

} // namespace
} // namespace pragmeter::test
