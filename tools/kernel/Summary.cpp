#include "tools/kernel/Summary.h"

#include "support/Text.h"
#include "support/TextTable.h"
#include "support/Units.h"

#include <fmt/format.h>

namespace pragmeter::kernel {
namespace {

std::string showExtents(std::array<uint64_t, 3> extents) {
  std::string text = showCount(extents[0]);
  for (size_t i = 1; i < extents.size(); ++i)
    if (extents[i] > 1 || extents[2] > 1)
      text += " x " + showCount(extents[i]);
  return text;
}

std::string showShape(const Shape &shape) {
  return showExtents({shape.points, shape.fields, shape.rows});
}

std::string showLayout(const Shape &shape) {
  constexpr const char *names[] = {"AoS", "SoA", "AoSoA"};
  const char *name = names[size_t(shape.layout)];
  return shape.width > 1 ? fmt::format("{} {}", name, shape.width) : shape.fields > 1 ? name : "";
}

std::string showScalar(const Range &range) {
  return range.member.type.isWhole() && range.low >= 0 ? showCount(uint64_t(range.low))
                                                       : showValue(range.low, range.member.type);
}

std::string showRange(const Range &range) {
  constexpr const char *orders[] = {"", ", ascending", ", shuffled"};
  const std::string low = showValue(range.low, range.member.type);
  return range.low == range.high ? low
                                 : low + " to " + showValue(range.high, range.member.type) +
                                       orders[size_t(range.order)];
}

} // namespace

std::string summarise(const Experiment &experiment) {
  TextTable table{"Argument", {{"Timed"}, {"Checked"}, {"Layout", true}, {"Values", true}}};
  const auto add = [&](const std::string &label, uint32_t depth, std::vector<std::string> cells) {
    cells.resize(table.columns.size());
    // The members of an array in a struct share a line.
    if (table.labels.empty() || table.labels.back().text != label)
      table.addRow({printable(label), depth}, std::move(cells));
  };
  const Plan &timed = experiment.timed, &checked = experiment.checked;
  for (size_t i = 0; i < timed.arguments.size(); ++i) {
    const auto &[parameter, shape, ranges] = timed.arguments[i];
    if (parameter.passing == Parameter::Result)
      continue;
    const bool isPlain = ranges[0].member.path.empty();
    if (parameter.passing != Parameter::Value)
      add(parameter.name, 0,
          {showShape(shape), showShape(checked.arguments[i].shape), showLayout(shape),
           isPlain ? showRange(ranges[0]) : ""});
    for (size_t j = 0; j < ranges.size(); ++j) {
      const Range &range = ranges[j];
      const std::string label = parameter.name +
                                (range.field ? fmt::format("[{}]", *range.field) : "") +
                                range.member.path;
      if (parameter.passing == Parameter::Value)
        add(label, 0, {showScalar(range), showScalar(checked.arguments[i].ranges[j])});
      else if (label != parameter.name)
        add(label, 1, {"", "", "", showRange(range)});
    }
  }
  if (experiment.kernel.entry) {
    add("(grid)", 0, {showExtents(timed.grid), showExtents(checked.grid)});
    add("(block)", 0, {showExtents(timed.block), showExtents(checked.block)});
  }
  return printable(experiment.kernel.name + " in " + experiment.kernel.file) + "\n" +
         table.render();
}

} // namespace pragmeter::kernel
