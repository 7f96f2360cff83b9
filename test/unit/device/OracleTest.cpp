// Seeded random timelines, against an oracle that looks at every tick by itself.
#include "runtime/device/Ledger.h"

#include <gtest/gtest.h>
#include <random>

namespace pragmeter {
namespace {

using Record = std::variant<KernelRecord, TransferRecord, HostRecord>;

uint64_t startOf(const Record &record) {
  return std::visit([](const auto &any) { return any.start; }, record);
}

/// Threads that wander through a tree of regions, beside devices with several streams each.
class Scenario {
public:
  static constexpr uint64_t length = 600;

  struct Walk {
    uint64_t began, ended;
    std::vector<Step> steps;
  };
  std::vector<Charge> parents = {outsideRegions};
  std::vector<Walk> threads; ///< By id.
  uint32_t deviceCount;
  std::vector<Record> records;

  explicit Scenario(unsigned seed) : random(seed) {
    for (uint64_t regions = between(1, 6); regions > 0; --regions)
      parents.push_back(between(0, parents.size() - 1));
    for (uint64_t count = between(1, 3); count > 0; --count)
      addThread();
    deviceCount = between(1, 3);
    for (DeviceIndex device = 0; device < deviceCount; ++device)
      for (uint64_t streams = between(0, 3); streams > 0; --streams)
        addStream(device);
    std::ranges::shuffle(records, random);
  }

  uint64_t between(uint64_t least, uint64_t most) { return least + random() % (most - least + 1); }

private:
  template <typename Add> void forSpans(uint64_t from, uint64_t to, Add add) {
    const uint64_t longest = between(1, 120), widestGap = between(1, 400);
    for (uint64_t start = from + between(0, widestGap); start < to;) {
      const uint64_t end = std::min(to, start + between(0, longest));
      add(start, end);
      start = end + between(0, widestGap);
    }
  }

  Charge anyRegion() { return between(0, parents.size() - 1); }

  void addThread() {
    const uint32_t id = threads.size();
    Walk &walk = threads.emplace_back(Walk{between(1, 200), between(200, length), {}});
    for (uint64_t time = walk.began; time < walk.ended; time += between(0, 40))
      walk.steps.push_back({time, anyRegion(), uint32_t(between(0, 3))});
    walk.steps.push_back({walk.ended, outsideRegions});
    for (int depth = 0; depth < 3; ++depth)
      forSpans(walk.began, walk.ended, [&](uint64_t start, uint64_t end) {
        const auto activity = HostActivity(between(0, size_t(HostActivity::Count) - 1));
        records.emplace_back(HostRecord{anyRegion(), id, activity, start, end});
      });
  }

  void addStream(DeviceIndex device) {
    forSpans(1, length, [&](uint64_t start, uint64_t end) {
      const auto kind = TransferKind(between(0, size_t(TransferKind::Count) - 1));
      if (between(0, 1))
        records.emplace_back(KernelRecord{anyRegion(), device, 0, start, end, {}});
      else
        records.emplace_back(TransferRecord{anyRegion(), device, kind, start, end, 8});
    });
  }

  std::mt19937 random;
};

class Oracle {
public:
  explicit Oracle(const Scenario &scenario) : scenario(scenario) {
    for (uint32_t id = 0; id < scenario.threads.size(); ++id)
      ofThreads.push_back(follow(id));
  }

  /// How many ticks lie in the wrong part. Threads that tie for the longest stay are all right.
  uint64_t misplaced(Charge region, const TimeAccount &account) const {
    uint64_t least = UINT64_MAX;
    for (const std::vector<TimeAccount> &accounts : ofThreads)
      if (accounts[region].total() == elapsed(region))
        least = std::min(least, excess(account, accounts[region]));
    return least;
  }

  uint64_t elapsed(Charge region) const {
    uint64_t longest = 0;
    for (const std::vector<TimeAccount> &accounts : ofThreads)
      longest = std::max(longest, accounts[region].total());
    return longest;
  }

  TimeAccount ofDevice(DeviceIndex device) const {
    TimeAccount account;
    for (const TimePart part : paint([&](const auto &record) {
           if constexpr (requires { record.device; })
             return record.device == device;
           return false;
         }))
      account.parts[part] += part != TimePart::Host;
    return account;
  }

  static uint64_t excess(const TimeAccount &one, const TimeAccount &other) {
    uint64_t sum = 0;
    for (const TimePart part : valuesOf<TimePart>())
      sum += one.parts[part] - std::min(one.parts[part], other.parts[part]);
    return sum;
  }

private:
  static TimePart partOf(const KernelRecord &) { return TimePart::Kernel; }
  static TimePart partOf(const TransferRecord &record) {
    using enum TransferKind;
    return record.kind == OnDevice || record.kind == Peer || record.kind == Memset
               ? TimePart::LocalTransfer
               : TimePart::HostTransfer;
  }
  static TimePart partOf(const HostRecord &record) {
    switch (record.activity) {
    case HostActivity::Profiler:
      return TimePart::Profiler;
    case HostActivity::Initialisation:
      return TimePart::Initialisation;
    case HostActivity::Allocation:
      return TimePart::Allocation;
    case HostActivity::Copy:
      return TimePart::CopyCall;
    default:
      return TimePart::Api;
    }
  }

  template <typename Counts> std::vector<TimePart> paint(Counts counts) const {
    std::vector<TimePart> ticks(Scenario::length, TimePart::Host);
    const auto cover = [&](const auto &record) {
      for (uint64_t tick = record.start; counts(record) && tick < record.end; ++tick)
        ticks[tick] = std::min(ticks[tick], partOf(record));
    };
    for (const Record &record : scenario.records)
      std::visit(cover, record);
    return ticks;
  }

  std::vector<TimeAccount> follow(uint32_t id) const {
    const std::vector<TimePart> ticks = paint([&](const auto &record) {
      if constexpr (requires { record.thread; })
        return record.thread == id;
      return true;
    });
    std::vector<TimeAccount> accounts(scenario.parents.size());
    const std::vector<Step> &steps = scenario.threads[id].steps;
    for (size_t at = 0; at + 1 < steps.size(); ++at)
      for (uint64_t tick = steps[at].time; tick < steps[at + 1].time; ++tick) {
        const bool paying = tick < steps[at].time + steps[at].cost;
        const TimePart part = std::min(ticks[tick], paying ? TimePart::Profiler : TimePart::Host);
        for (Charge region = steps[at].region; region; region = scenario.parents[region])
          accounts[region].parts[part] += 1;
      }
    return accounts;
  }

  const Scenario &scenario;
  std::vector<std::vector<TimeAccount>> ofThreads;
};

/// Settles bit by bit. A record comes before its time is settled, or up to `delay` ticks after.
Ledger play(Scenario &scenario, uint64_t delay) {
  Ledger ledger;
  for (Charge region = 1; region < scenario.parents.size(); ++region)
    ledger.region(scenario.parents[region], region);
  for (uint32_t id = 0; id < scenario.threads.size(); ++id) {
    const Scenario::Walk &walk = scenario.threads[id];
    const auto key = ledger.timelines.beginThread(id, walk.began, outsideRegions);
    ledger.timelines.addSteps(key, walk.steps);
    ledger.timelines.endThread(key, walk.ended);
  }
  std::vector<uint64_t> arrivals;
  arrivals.reserve(scenario.records.size());
  for (const Record &record : scenario.records)
    arrivals.push_back(scenario.between(0, startOf(record) + delay));

  const uint64_t stride = scenario.between(5, Scenario::length);
  for (uint64_t from = 0; from <= Scenario::length + delay;) {
    const uint64_t until = from + scenario.between(1, stride);
    for (size_t at = 0; at < arrivals.size(); ++at)
      if (arrivals[at] >= from && arrivals[at] < until)
        std::visit([&](const auto &record) { ledger.add(record); }, scenario.records[at]);
    ledger.settle(from = until);
  }
  return ledger;
}

constexpr unsigned seeds = 300;

TEST(Oracle, RecordsInAnyOrderGiveTheExactAccount) {
  TimeAccount seen;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    SCOPED_TRACE(seed);
    Scenario scenario(seed);
    const Oracle oracle(scenario);
    const Ledger ledger = play(scenario, 0);
    Accounts accounts = ledger.timelines.regionAccounts();
    for (Charge region = 1; region < scenario.parents.size(); ++region) {
      ASSERT_EQ(accounts[region].total(), oracle.elapsed(region));
      ASSERT_EQ(oracle.misplaced(region, accounts[region]), 0U);
      seen.add(accounts[region]);
    }
    for (DeviceIndex device = 0; device < scenario.deviceCount; ++device)
      ASSERT_EQ(ledger.timelines.deviceAccount(device).parts, oracle.ofDevice(device).parts);
  }
  EXPECT_EQ(seen.uncertain, 0U);
  for (const uint64_t part : seen.parts)
    EXPECT_GT(part, 0U);
}

TEST(Oracle, LateRecordsKeepTheSumAndStayWithinTheStatedError) {
  uint64_t misplaced = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    SCOPED_TRACE(seed);
    Scenario scenario(seed);
    const Oracle oracle(scenario);
    const Ledger ledger = play(scenario, scenario.between(1, Scenario::length));
    Accounts accounts = ledger.timelines.regionAccounts();
    for (Charge region = 1; region < scenario.parents.size(); ++region) {
      ASSERT_EQ(accounts[region].total(), oracle.elapsed(region));
      ASSERT_LE(oracle.misplaced(region, accounts[region]), accounts[region].uncertain);
      misplaced += oracle.misplaced(region, accounts[region]);
    }
    for (DeviceIndex device = 0; device < scenario.deviceCount; ++device) {
      const TimeAccount account = ledger.timelines.deviceAccount(device);
      ASSERT_LE(Oracle::excess(oracle.ofDevice(device), account), account.uncertain);
    }
  }
  EXPECT_GT(misplaced, 0U);
}

} // namespace
} // namespace pragmeter
