// What the numbers of an argument are drawn from.
#pragma once

#include "tools/kernel/Settings.h"

namespace pragmeter::kernel {

enum class Order { Random, Ascending, Shuffled };

struct Range {
  Member member;
  long double low = 0, high = 0;
  Order order = Order::Random;
  std::optional<uint64_t> field = {}; ///< If it is for one field alone.
};

bool hasRange(const Parameter &array, const Member &member, const std::vector<Setting> &ranges);

/// One for each member, in order, and then those for single fields.
std::vector<Range> rangesOf(const Parameter &array, uint64_t fields,
                            const std::vector<Setting> &ranges, const Scope &scope);

/// Throws unless the type holds `value`, and not as a denormal.
void requireFit(long double value, NumberType type, const Setting &setting);

/// Whole numbers in full, and others as briefly as reads back the same.
std::string showValue(long double value, NumberType type);

} // namespace pragmeter::kernel
