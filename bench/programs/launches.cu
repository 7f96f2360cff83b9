// Against the doubles. Prints what its site and our callbacks add to a launch, and what a record
// costs; or, given an argument, the growth over 10 million launches.
#include "resident.h"
#include "timing.h"

#include <Control.h>
#include <algorithm>
#include <cstdio>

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

// As the program feels it: with any wait for the thread that decodes records.
static double launchNanoseconds(void (*batch)(long), long launches) {
  const double start = nanoseconds();
  batch(launches);
  return nanoseconds() - start;
}

// The doubles cost far more than we do, and their cost drifts, so the two take short turns. Sums
// keep the periodic work in, which the fastest turn would leave out.
static double ownCostOfLaunch() {
  constexpr long turns = 250, launches = 2000;
  double extra = 0;
  for (long turn = 0; turn < turns; ++turn)
    extra += launchNanoseconds(withSite, launches) - launchNanoseconds(bare, launches);
  return extra / (turns * launches);
}

static double costOfRecord() {
  const DoubleDeliveries before = doubleDelivered();
  withSite(300'000);
  const DoubleDeliveries after = doubleDelivered();
  return double(after.nanoseconds - before.nanoseconds) / double(after.records - before.records);
}

static double medianOf9(double (*measure)()) {
  double values[9];
  std::generate(values, values + 9, measure);
  std::sort(values, values + 9);
  return values[4];
}

// The most over three million launches, since the records that await settling come and go.
static double peakBytes() {
  double peak = 0;
  for (int sample = 0; sample < 300; ++sample) {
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
    withSite(7'000'000);
    std::printf("%f %f\n", peakBytes(), early);
    return 0;
  }
  // Records first, so that those of bare launches do not thin them out.
  const double record = medianOf9(costOfRecord);
  std::printf("%f %f\n", medianOf9(ownCostOfLaunch), record);
}
