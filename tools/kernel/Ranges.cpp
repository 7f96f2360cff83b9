#include "tools/kernel/Ranges.h"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <fmt/format.h>

namespace pragmeter::kernel {
namespace {

/// The parts of `u[2].mass`.
struct Target {
  explicit Target(const Setting &range) : array(argumentIn(range.name)) {
    path = range.name.substr(array.size());
    if (!path.starts_with('['))
      return;
    const size_t end = path.find(']');
    if (end == std::string::npos)
      throw range.error("the '[' has no ']'");
    field = path.substr(1, end - 1);
    path.erase(0, end + 1);
  }

  bool covers(const Member &member) const { return (member.path + ".").starts_with(path + "."); }

  std::string array, path;
  std::optional<std::string> field;
};

Range parseRange(const Setting &setting, const Member &member, const Scope &scope) {
  const std::vector<std::string> parts = split(setting.text, ':');
  if (parts.size() > 3 || (parts.size() == 3 && parts[2] != "ascending" && parts[2] != "shuffled"))
    throw setting.error("write LOW:HIGH, with :ascending or :shuffled after it if you wish");
  Range range{member, setting.evaluate(parts[0], scope).value,
              setting.evaluate(parts[parts.size() > 1], scope).value};
  if (parts.size() == 3)
    range.order = parts[2] == "ascending" ? Order::Ascending : Order::Shuffled;
  if (range.order == Order::Shuffled && !member.type.isWhole())
    throw setting.error("only integers can be shuffled");
  requireFit(range.low, member.type, setting);
  requireFit(range.high, member.type, setting);
  if (range.low > range.high)
    throw setting.error(
        fmt::format("{} is above {}; write LOW:HIGH", double(range.low), double(range.high)));
  return range;
}

} // namespace

bool hasRange(const Parameter &array, const Member &member, const std::vector<Setting> &ranges) {
  return std::ranges::any_of(ranges, [&](const Setting &range) {
    const Target target(range);
    return target.array == array.name && !target.field && target.covers(member);
  });
}

std::vector<Range> rangesOf(const Parameter &array, uint64_t fields,
                            const std::vector<Setting> &ranges, const Scope &scope) {
  std::vector<Range> result;
  result.reserve(array.members.size());
  // Away from zero, so that roots, logarithms and quotients are all defined.
  for (const Member &member : array.members)
    result.push_back(member.type.isWhole() ? Range{member, 0, 1} : Range{member, 1, 2});
  for (const Setting &setting : ranges) {
    const Target target(setting);
    if (target.array != array.name)
      continue;
    if (std::ranges::none_of(array.members, [&](const Member &m) { return target.covers(m); }))
      throw setting.error(fmt::format("'{}' has no member {}", array.written, target.path));
    for (size_t index = 0; index < array.members.size(); ++index) {
      if (!target.covers(array.members[index]))
        continue;
      Range range = parseRange(setting, array.members[index], scope);
      if (target.field)
        range.field = setting.count(*target.field, scope, 0, UINT32_MAX);
      if (range.field >= fields)
        throw setting.error(fmt::format("the fields of {0} are 0 to {1}; --size {0}=POINTS,FIELDS "
                                        "gives it more",
                                        array.name, fields - 1));
      (range.field ? result.emplace_back() : result[index]) = range;
    }
  }
  return result;
}

void requireFit(long double value, NumberType type, const Setting &setting) {
  const int bits = type.kind == NumberType::Boolean ? 1 : int(type.bytes) * 8;
  const auto refuse = [&](std::string_view cause) {
    return setting.error(fmt::format("{:g} {}", value, cause));
  };
  if (type.isWhole()) {
    const bool isSigned = type.kind == NumberType::Signed;
    const long double end = std::ldexp(1.0L, bits - isSigned);
    if (value != std::trunc(value))
      throw refuse("is not a whole number");
    if (value >= end || value < (isSigned ? -end : 0))
      throw refuse(fmt::format("does not fit {} integer of {} bits",
                               isSigned ? "a signed" : "an unsigned", bits));
  } else if (std::fabs(value) > (bits == 32 ? FLT_MAX : DBL_MAX)) {
    throw refuse(bits == 32 ? "is too large for float" : "is too large for double");
  } else if (value != 0 && std::fabs(value) < (bits == 32 ? FLT_MIN : DBL_MIN)) {
    throw refuse("would be a denormal; use 0, or a larger number");
  }
}

std::string showValue(long double value, NumberType type) {
  if (!type.isWhole())
    return fmt::format("{}", double(value));
  return value < 0 ? std::to_string(int64_t(value)) : std::to_string(uint64_t(value));
}

} // namespace pragmeter::kernel
