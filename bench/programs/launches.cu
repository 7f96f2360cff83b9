// Against the doubles. Prints what a launch costs with its site and our callbacks, what it costs
// without them, and what a record costs; or, given an argument, the growth over 10 million
// launches.
#include "resident.h"

#include <Control.h>
#include <algorithm>
#include <cstdio>
#include <ctime>

__global__ void step() {}

static void withSite(long launches) {
  for (long i = 0; i < launches; ++i)
    step<<<1, 1>>>();
}

static void bare(long launches) {
  doubleMuteTool(true);
  for (long i = 0; i < launches; ++i)
#pragma meter ignore
    step<<<1, 1>>>();
  doubleMuteTool(false);
}

struct Cost {
  double launch = 1e9, record = 1e9;
};

static double cpuNanoseconds() {
  timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return double(now.tv_sec) * 1e9 + double(now.tv_nsec);
}

// Long enough to hold the periodic work too, on whichever thread it runs.
static void keepFastest(Cost &best, void (*batch)(long)) {
  constexpr long launches = 300'000;
  const DoubleDeliveries before = doubleDelivered();
  const double start = cpuNanoseconds();
  batch(launches);
  const DoubleDeliveries after = doubleDelivered();
  const double all = cpuNanoseconds() - start, decoding = after.nanoseconds - before.nanoseconds;
  best.launch = std::min(best.launch, (all - decoding) / launches);
  best.record = std::min(best.record, decoding / double(after.records - before.records));
}

// The most over a million launches, since the records that await settling come and go.
static double peakBytes() {
  double peak = 0;
  for (int sample = 0; sample < 100; ++sample) {
    withSite(10'000);
    peak = std::max(peak, anonymousBytes());
  }
  return peak;
}

int main(int count, char **) {
  doubleKernelTakes(100);
  withSite(1'000'000);
  if (count > 1) {
    const double early = peakBytes();
    withSite(9'000'000);
    std::printf("%f %f\n", peakBytes(), early);
    return 0;
  }
  // Apart, so that the records of the bare launches do not thin out the others.
  Cost measured, baseline;
  for (int turn = 0; turn < 2; ++turn) {
    for (int batch = 0; batch < 4; ++batch)
      keepFastest(baseline, bare);
    withSite(600'000);
    for (int batch = 0; batch < 4; ++batch)
      keepFastest(measured, withSite);
  }
  std::printf("%f %f %f\n", measured.launch, baseline.launch, measured.record);
}
