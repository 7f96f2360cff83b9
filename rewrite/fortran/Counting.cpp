#include "rewrite/fortran/Region.h"
#include "rewrite/source/Text.h"

namespace pragmeter::fortran {
namespace {

using Way = Counting::Way;

/// Whether evaluating it once more might run one of the user's functions.
bool mayCall(std::string_view expression, const Unit &unit) {
  const std::string text = ' ' + squeezed(expression);
  for (size_t open = text.find('('); open != std::string::npos; open = text.find('(', open + 1)) {
    size_t start = open;
    while (isNameCharacter(text[start - 1]))
      --start;
    const std::string name = text.substr(start, open - start);
    const Variable *variable = text[start - 1] == '%' ? nullptr : unit.find(name);
    if (!name.empty() && !(variable && variable->array) &&
        !isOneOf(name, {"size", "lbound", "ubound", "len", "len_trim", "min", "max", "mod",
                        "modulo", "abs", "int", "nint", "ceiling", "floor", "merge", "ishft"}))
      return true;
  }
  return false;
}

Way fromBounds(const Program &program, const Unit &unit, const std::vector<size_t> &loops) {
  bool regular = true;
  std::vector<std::string> outerVariables;
  for (const size_t index : loops) {
    const Loop &loop = program[index].loop;
    if (loop.ranges.empty())
      return Way::None;
    regular &= loop.mask.empty();
    for (const LoopRange &range : loop.ranges) {
      const std::string bounds = range.lower + ',' + range.upper + ',' + range.step;
      if (mayCall(bounds, unit))
        return Way::None;
      for (const std::string &outer : outerVariables)
        regular &= !mentions(bounds, outer);
    }
    outerVariables.push_back(loop.ranges.front().variable);
  }
  if (regular)
    return Way::Formula;
  return program.dialect.hasBlocks && !unit.find("kind") ? Way::DryRun : Way::None;
}

} // namespace

Counting chooseCounting(const Program &program, const Unit &unit, size_t target) {
  Counting counting;
  const Statement &first = program[target];
  if (first.role == Role::Do) {
    counting.loops = {target};
    counting.way = first.loop.concurrent ? fromBounds(program, unit, counting.loops) : Way::Counter;
    return counting;
  }

  const Parallel &parallel = first.parallel;
  if (parallel.collapse == 0 || parallel.sharing == Parallel::Sharing::Other)
    return counting;
  for (size_t i = target + 1; counting.loops.size() < parallel.collapse; ++i) {
    if (i > first.last || program[i].role == Role::Parallel)
      return counting;
    if (program[i].role == Role::Do)
      counting.loops.push_back(i);
  }
  counting.directive = target;
  if (!parallel.allowsCounter)
    counting.way = fromBounds(program, unit, counting.loops);
  else
    counting.way = parallel.sharing == Parallel::Sharing::Team ? Way::Counter : Way::Reduction;
  return counting;
}

} // namespace pragmeter::fortran
