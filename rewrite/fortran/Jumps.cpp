#include "rewrite/fortran/Jumps.h"

#include "rewrite/fortran/Calls.h"
#include "rewrite/source/Text.h"

namespace pragmeter::fortran {
namespace {

/// Whether the number that follows `before` is a label that the statement jumps to.
bool isTargetPosition(Jump jump, std::string_view before, int depth) {
  switch (jump) {
  case Jump::ComputedGoto:
    return before.find(')') == std::string::npos;
  case Jump::Transfer:
    return depth == 1 &&
           std::ranges::any_of(std::initializer_list<std::string_view>{"err=", "end=", "eor="},
                               [&](auto key) { return before.ends_with(key); });
  case Jump::AlternateReturn:
    return before.size() > 2 && isOneOf(before.substr(before.size() - 2), {"(*", ",*", "(&", ",&"});
  default:
    return depth == 0;
  }
}

std::string withTargets(const Statement &statement, const std::map<Label, Label> &replacements) {
  std::string result = statement.text.substr(0, statement.action);
  std::string_view rest = std::string_view(statement.text).substr(statement.action);
  for (int depth = 0; !rest.empty();) {
    const size_t at = std::min(rest.size(), findUnquoted(rest, "()0123456789"));
    result += rest.substr(0, at);
    rest.remove_prefix(at);
    const size_t length = std::min(rest.size(), rest.find_first_not_of("0123456789"));
    std::string_view token = rest.substr(0, std::max<size_t>(length, 1));
    rest.remove_prefix(token.size());
    depth += (token == "(") - (token == ")");

    std::string_view digits = token;
    const auto replacement = replacements.find(consumeNumber(digits).value_or(0));
    if (replacement != replacements.end() &&
        isTargetPosition(statement.jump, squeezed(result.substr(statement.action)), depth))
      result += std::to_string(replacement->second);
    else
      result += token;
  }
  return result;
}

class JumpEditor {
public:
  JumpEditor(Program &program, const Unit &unit, std::span<const Region> regions, Edits &edits)
      : program(program), unit(unit), regions(regions), edits(edits) {
    for (const Region &region : regions)
      for (size_t i = region.first; i <= region.last; ++i)
        if (program[i].label || program[i].jump != Jump::None)
          around[i].push_back(&region);
  }

  void run() {
    for (size_t i = unit.body; i < unit.bodyEnd; ++i)
      for (const Label target : targetsOf(i))
        landings[target].emplace(landingOf(i, target), 0);
    for (auto &[label, places] : landings)
      placeLabels(label, places);
    for (size_t i = unit.start; i < unit.body; ++i)
      editEntry(i);
    for (size_t i = unit.body; i < unit.bodyEnd; ++i)
      edit(i);
  }

private:
  /// Outermost first. Knows only jumps and statements with a label.
  std::span<const Region *const> regionsAround(size_t index) const {
    const auto found = around.find(index);
    return found == around.end() ? std::span<const Region *const>() : found->second;
  }

  Label newLabel() {
    while (labelled.contains(--unused))
      ;
    return unused;
  }

  std::set<Label> targetsOf(size_t index) const {
    const Statement &jump = program[index];
    std::set<Label> targets;
    if (jump.jump != Jump::Assign)
      targets.insert(jump.targets.begin(), jump.targets.end());
    if (jump.jump == Jump::AssignedGoto && targets.empty())
      for (size_t i = unit.body; i < unit.bodyEnd; ++i)
        if (program[i].jump == Jump::Assign && program[i].name == jump.name)
          targets.insert(program[i].targets.front());
    // The compiler reports labels that are missing.
    std::erase_if(targets, [&](Label label) {
      return !labelled.contains(label) || program[labelled.at(label)].role == Role::Inert;
    });
    return targets;
  }

  /// A jump to the first statement of a region enters it properly, by landing on its directive.
  size_t landingOf(size_t source, Label label) {
    const size_t target = labelled.at(label);
    for (const Region *region : regionsAround(target)) {
      if (region->contains(source))
        continue;
      size_t first = region->first;
      while (program[first].isMeter(Verb::Region) || program[first].isMeter(Verb::Begin) ||
             program[first].isMeter(Verb::Ignore) || program[first].role == Role::Hint)
        ++first;
      if (first == target)
        return region->first;
      if (region->meter->choice)
        program.refuse(*region->meter, 0,
                       "a jump at " + program.placeOf(program[source].firstLine) + " enters it");
      else
        program.error(program[source].firstLine,
                      "this jumps to label " + std::to_string(label) + ", inside the region at " +
                          program.placeOf(region->meter->line) +
                          "; make the region take in this jump, or start it at that label");
    }
    return target;
  }

  /// The label goes to the earliest place that jumps land on, and the others get new ones.
  void placeLabels(Label label, std::map<size_t, Label> &places) {
    for (auto &[place, placed] : places)
      placed = place == places.begin()->first ? label : newLabel();
    const size_t target = labelled.at(label);
    if (places.begin()->first == target)
      return;
    edits[target].label = 0;
    for (const auto &[place, placed] : places)
      edits[place].landings.push_back(placed);
  }

  /// `destination` may be `nowhere`, which is outside them all.
  Code stopsOnWay(size_t source, size_t destination) const {
    Code code;
    const std::span open = regionsAround(source);
    for (auto region = open.rbegin(); region != open.rend(); ++region)
      if (!(*region)->contains(destination))
        append(code, Calls(program, **region).stop());
    return code;
  }

  /// The statement that is still inside every region that this EXIT, CYCLE or STOP stays in.
  size_t boundOf(size_t index) const {
    const Statement &jump = program[index];
    for (size_t at = jump.parent; at != unit.start; at = program[at].parent) {
      const Statement &around = program[at];
      // Regions outside a parallel construct may belong to another thread. The runtime closes them.
      if (jump.jump == Jump::Stop ? around.role == Role::Parallel
          : jump.name.empty()     ? around.role == Role::Do
                                  : around.name == jump.name)
        return at;
    }
    return nowhere;
  }

  void edit(size_t index) {
    switch (program[index].jump) {
    case Jump::None:
    case Jump::Assign:
      return editEntry(index);
    case Jump::Return:
      return stopBefore(index, stopsOnWay(index, nowhere));
    case Jump::Stop:
    case Jump::Exit:
    case Jump::Cycle:
      return stopBefore(index, stopsOnWay(index, boundOf(index)));
    case Jump::AssignedGoto:
      return editAssignedGoto(index);
    default:
      return editTargets(index);
    }
  }

  /// An ENTRY starts the procedure's region, unless control only passes by.
  void editEntry(size_t index) {
    if (program[index].role != Role::Entry)
      return;
    const size_t line = program[index].firstLine;
    Code starts;
    bool hasOwnSite = false;
    for (const Region &region : regions)
      if (region.kind == PRAGMETER_SITE_FUNCTION) {
        hasOwnSite |= !region.entries.empty();
        const auto upToHere =
            std::ranges::count_if(region.entries, [&](size_t each) { return each <= index; });
        append(starts, Calls(program, region, upToHere).start());
      }
    // One among the declarations leads to the procedure's own start, unless it moves below them.
    const bool moves = index < unit.body;
    if (starts.empty() || (moves && !hasOwnSite))
      return;
    const Label past = newLabel();
    Code &before = edits[moves ? unit.body : index].before;
    before.push_back({"go to " + std::to_string(past), line});
    if (moves) {
      before.push_back({program[index].text, line});
      edits[index].text = "";
      edits[index].label = 0;
    }
    Code &after = moves ? before : edits[index].after;
    append(after, starts);
    after.push_back({"continue", line, past});
  }

  void stopBefore(size_t index, const Code &stops) {
    if (stops.empty())
      return;
    const Statement &jump = program[index];
    Edit &edit = edits[index];
    if (jump.label && !edit.label) {
      edit.label = 0;
      if (landings.contains(jump.label) || !endsLabelledLoop(index))
        edit.landings.push_back(jump.label);
    }
    if (jump.action) {
      edit.before.push_back({jump.text.substr(0, jump.action) + " then", jump.firstLine});
      edit.text = jump.text.substr(jump.action);
      edit.after.push_back({"end if", jump.firstLine});
    }
    append(edit.before, stops);
  }

  bool endsLabelledLoop(size_t index) const {
    return program[program[index].parent].loop.endLabel == program[index].label;
  }

  Label landingLabel(size_t source, Label label) {
    return landings.at(label).at(landingOf(source, label));
  }

  /// Its labels are values, which cannot be changed for one jump alone.
  void editAssignedGoto(size_t index) {
    std::optional<Code> stops;
    for (const Label label : targetsOf(index)) {
      Code way = stopsOnWay(index, labelled.at(label));
      if (landingLabel(index, label) != label || (stops && stops->size() != way.size()))
        return refuseAssignedGoto(index);
      stops = std::move(way);
    }
    stopBefore(index, stops.value_or(Code()));
  }

  void refuseAssignedGoto(size_t index) {
    bool hasChosen = false;
    for (const Region &region : regions)
      if (region.meter->choice && region.kind != PRAGMETER_SITE_FUNCTION) {
        program.refuse(*region.meter, 0, "its procedure has an assigned GO TO");
        hasChosen = true;
      }
    if (!hasChosen)
      program.error(program[index].firstLine,
                    "only some targets of this assigned GO TO cross a region's edge; "
                    "use a computed GO TO, or measure a region that holds them all");
  }

  /// Sends each jump out of a region to a few lines below, which stop the region and jump on.
  void editTargets(size_t index) {
    const size_t line = program[index].firstLine;
    std::map<Label, Label> replacements;
    Code detours;
    for (const Label label : targetsOf(index)) {
      Label first = landingLabel(index, label);
      if (Code stops = stopsOnWay(index, labelled.at(label)); !stops.empty()) {
        stops.push_back({"go to " + std::to_string(first), line});
        stops.front().label = first = newLabel();
        append(detours, stops);
      }
      if (first != label)
        replacements[label] = first;
    }
    if (!replacements.empty())
      edits[index].text = withTargets(program[index], replacements);
    if (detours.empty())
      return;
    const Label past = newLabel();
    Code &after = edits[index].after;
    after.push_back({"go to " + std::to_string(past), line});
    append(after, detours);
    after.push_back({"continue", line, past});
  }

  Program &program;
  const Unit &unit;
  std::span<const Region> regions;
  Edits &edits;
  const std::map<Label, size_t> &labelled = unit.labelled;
  std::map<size_t, std::vector<const Region *>> around;
  /// For each label that is jumped to, the places where those jumps land, and the label there.
  std::map<Label, std::map<size_t, Label>> landings;
  Label unused = 100000;
};

} // namespace

void editJumps(Program &program, const Unit &unit, std::span<const Region> regions, Edits &edits) {
  JumpEditor(program, unit, regions, edits).run();
}

} // namespace pragmeter::fortran
