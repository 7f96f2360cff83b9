#include "tools/peaks/Measure.h"

#include "support/InputError.h"
#include "support/Units.h"
#include "tools/peaks/Kernels.h"

#include <algorithm>
#include <barrier>
#include <chrono>
#include <deque>
#include <numeric>
#include <random>
#include <sched.h>
#include <sys/mman.h>
#include <thread>

namespace pragmeter::peaks {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr size_t mebibyte = 1 << 20, lineDoubles = 8;
constexpr auto timeForEach = 120ms, shortestBatch = 4ms;

/// Unlike the clock, this stands still while another program has the core.
std::chrono::nanoseconds threadTime() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

/// Each thread touches its own first, so that it lies on that thread's NUMA node.
class Buffer {
public:
  explicit Buffer(size_t bytes)
      : bytes(bytes),
        memory(mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
    if (memory == MAP_FAILED)
      throw InputError("there is not enough memory for " + showAmount(bytes, "B") + " a core");
    madvise(memory, bytes, MADV_HUGEPAGE);
  }
  Buffer(const Buffer &) = delete;
  ~Buffer() { munmap(memory, bytes); }

  std::span<double> first(size_t count) const {
    return {static_cast<double *>(memory),
            std::min(count, bytes) / granule * granule / sizeof(double)};
  }

private:
  size_t bytes;
  void *memory;
};

/// Links the cache lines into one random cycle, and returns a line of it.
void **linkAtRandom(std::span<double> data) {
  std::vector<uint32_t> order(data.size() / lineDoubles);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, std::minstd_rand()); // NOLINT(bugprone-random-generator-seed)
  const auto lineAt = [&](size_t at) {
    return reinterpret_cast<void **>(&data[order[at % order.size()] * lineDoubles]);
  };
  for (size_t at = 0; at < order.size(); ++at)
    *lineAt(at) = static_cast<void *>(lineAt(at + 1));
  return lineAt(0);
}

/// Threads pinned to their cores, which all run the same steps.
class Team {
public:
  Team(const Topology &topology, bool allCores, const Progress &progress)
      : size(allCores ? topology.cpus.size() : 1), topology(topology), progress(progress),
        member(allCores ? &Peak::allCores : &Peak::oneCore), meeting(ptrdiff_t(size)) {
    // Well inside a cache, and well beyond those in front of it.
    const auto &caches = allCores ? topology.bytesOfAll : topology.bytesOfOne;
    size_t inFront = 0;
    for (const Level level : {Level::L1, Level::L2, Level::L3}) {
      const size_t share = caches[level] / size;
      if (share)
        bytesAt[level] =
            inFront ? std::max(2 * inFront, std::min(4 * inFront, share / 2)) : share / 2;
      inFront += share;
    }
    bytesAt[Level::Memory] = std::max(8 * inFront, std::max(512 * mebibyte / size, 16 * mebibyte));
    bytesAt[Level::Memory] = std::min(bytesAt[Level::Memory], 1024 * mebibyte);
  }

  /// False if other programs kept taking the cores.
  bool measure(Peaks &peaks) {
    std::deque<Buffer> buffers;
    for (size_t number = 0; number < size; ++number)
      buffers.emplace_back(bytesAt[Level::Memory]);
    std::vector<std::jthread> threads;
    threads.reserve(size);
    for (size_t number = 0; number < size; ++number)
      threads.emplace_back([&, number] { work(number, buffers[number], peaks); });
    threads.clear();
    return disturbed <= measurements / 4;
  }

private:
  /// The best rate of one thread's amounts per nanosecond, while all run. Only the first's is
  /// valid.
  template <typename Kernel> double fastest(bool leads, Kernel kernel) {
    const Clock::time_point began = Clock::now();
    double best = 0, bestBusyShare = 0;
    if (leads)
      repeats = 1;
    for (unsigned batches = 0;;) {
      meeting.arrive_and_wait();
      const size_t now = repeats;
      if (now == 0)
        break;
      const Clock::time_point start = Clock::now();
      meeting.arrive_and_wait();
      const auto before = threadTime();
      const double amount = kernel(now);
      const auto busy = threadTime() - before;
      meeting.arrive_and_wait();
      const std::chrono::duration<double, std::nano> taken = Clock::now() - start;
      if (!leads)
        continue;
      if (busy < shortestBatch) {
        repeats *= 2;
        continue;
      }
      if (amount / taken.count() > best) {
        best = amount / taken.count();
        bestBusyShare = busy / taken;
      }
      if (++batches >= 3 && Clock::now() - began > timeForEach)
        repeats = 0;
    }
    meeting.arrive_and_wait();
    if (leads) {
      ++measurements;
      disturbed += bestBusyShare < 0.8;
    }
    return best;
  }

  void work(size_t number, const Buffer &buffer, Peaks &peaks) {
    cpu_set_t *own = CPU_ALLOC(topology.cpus[number] + 1);
    const size_t setBytes = CPU_ALLOC_SIZE(topology.cpus[number] + 1);
    CPU_ZERO_S(setBytes, own);
    CPU_SET_S(topology.cpus[number], setBytes, own);
    sched_setaffinity(0, setBytes, own);
    CPU_FREE(own);
    const std::span<double> all = buffer.first(SIZE_MAX);
    std::ranges::fill(all, 0.0);

    const bool leads = number == 0;
    const Kernels &kernels = bestKernels();
    constexpr size_t rounds = 2, steps = rounds * (2 + 4 * size_t(Level::Count)) + 1;
    size_t done = 0;
    const auto raise = [&](Peak &peak, auto kernel) {
      if (leads)
        progress(size == 1 ? "Measuring one core" : "Measuring all cores", done++, steps);
      const double rate = double(size) * fastest(leads, kernel);
      if (leads)
        peak.*member = std::max(peak.*member, rate);
    };
    // Twice, some seconds apart, because other load on a machine comes in bursts.
    for (size_t round = 0; round < rounds; ++round) {
      raise(peaks.fp32, kernels.fp32);
      raise(peaks.fp64, kernels.fp64);
      for (const Level level : valuesOf<Level>())
        for (Stream *stream : kernels.streams)
          if (const std::span<double> data = buffer.first(bytesAt[level]); !data.empty())
            raise(peaks.bandwidth[level], [&](size_t count) { return stream(data, count); });
    }
    void **line = linkAtRandom(all);
    raise(peaks.latency, [&](size_t count) {
      for (size_t step = 0; step < count; ++step)
        line = static_cast<void **>(*static_cast<void *volatile *>(line));
      return double(count);
    });
    if (leads)
      peaks.latency.*member = double(size) / (peaks.latency.*member);
  }

  const size_t size;
  const Topology &topology;
  const Progress &progress;
  double Peak::*const member;
  PerValue<Level, size_t> bytesAt{}; ///< For each thread.
  std::barrier<> meeting;
  unsigned measurements = 0, disturbed = 0;
  size_t repeats = 0; ///< Of the next batch; 0 ends a measurement.
};

} // namespace

Measurement measure(const Topology &topology, const Progress &progress) {
  Measurement result{};
  Peaks &peaks = result.peaks;
  peaks.cores = double(topology.cpus.size());
  peaks.vectorBits = bestKernels().vectorBits;
  for (const bool allCores : {false, true})
    result.machineWasBusy |= !Team(topology, allCores, progress).measure(peaks);
  // What one core can do, all can, by leaving it to one.
  const auto settle = [](Peak &peak) { peak.allCores = std::max(peak.allCores, peak.oneCore); };
  settle(peaks.fp32);
  settle(peaks.fp64);
  std::ranges::for_each(peaks.bandwidth, settle);
  return result;
}

} // namespace pragmeter::peaks
