#include "runtime/process/MpiFigures.h"
#include "runtime/mpi/layer/Table.h"

#include <algorithm>
#include <gtest/gtest.h>

namespace pragmeter::mpi {
namespace {

TEST(SizeRecord, FindsTheSamePromptCallsInAnyOrder) {
  uint64_t ticks[] = {70, 127, 128, 255, 256, 9000};
  do {
    SizeRecord record;
    for (const uint64_t each : ticks)
      record.add(8, each);
    ASSERT_EQ(record.fastest, 70U);
    ASSERT_EQ(record.time.sum, 9836U);
    ASSERT_EQ(record.prompt[0].count + record.prompt[1].count, 4U);
    ASSERT_EQ(record.prompt[0].sum + record.prompt[1].sum, 580U);
  } while (std::ranges::next_permutation(ticks).found);
}

TEST(HandleTable, GivesTheNewestOfAKeyAfterGrowing) {
  constexpr int keys = 50, count = 1000;
  Table<int> table;
  for (int value = 0; value < count; ++value)
    table.add(value % keys, value);
  for (int value = count - 1; value >= keys; --value) {
    const auto link = table.locate(value % keys);
    ASSERT_TRUE(link && (*link)->value == value);
    table.remove(link);
  }
  int left = 0;
  table.clear([&](int) { ++left; });
  EXPECT_EQ(left, keys);
  EXPECT_EQ(table.locate(1), nullptr);
}

} // namespace
} // namespace pragmeter::mpi
