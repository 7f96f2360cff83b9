#include "support/commands/Process.h"

#include <gtest/gtest.h>

namespace pragmeter {
namespace {

constexpr Limits ample{.processorSeconds = 1000, .elapsedSeconds = 1000, .residentBytes = 1 << 30};

Ending shell(const Limits &limits, const char *script) {
  return runWithin(limits, {"sh", "-c", script}, {});
}

TEST(Limits, ACommandWithinThemKeepsItsStatus) {
  const Ending ending = shell(ample, "sleep 0.2; exit 7");
  EXPECT_EQ(ending.status, 7);
  EXPECT_EQ(ending.passed, Ending::Limit::None);
}

TEST(Limits, OneThatSpinsIsStopped) {
  Limits limits = ample;
  limits.processorSeconds = 1;
  EXPECT_EQ(shell(limits, "while :; do :; done").passed, Ending::Limit::Time);
}

TEST(Limits, OneThatWaitsIsStopped) {
  Limits limits = ample;
  limits.elapsedSeconds = 1;
  EXPECT_EQ(shell(limits, "exec sleep 100").passed, Ending::Limit::Time);
}

TEST(Limits, OneThatGrowsIsStopped) {
  Limits limits = ample;
  limits.residentBytes = 20'000'000;
  const char *grows = "a=x; while [ ${#a} -lt 50000000 ]; do a=$a$a; done; while :; do :; done";
  EXPECT_EQ(shell(limits, grows).passed, Ending::Limit::Memory);
}

} // namespace
} // namespace pragmeter
