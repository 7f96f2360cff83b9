#include "rewrite/fortran/Region.h"

#include "rewrite/fortran/Callees.h"

namespace pragmeter::fortran {
namespace {

using Form = Parallel::Form;

class Binder {
public:
  Binder(Program &program, const Units &units) : program(program), units(units) {}

  std::vector<Region> run() {
    for (size_t i = 0; i < program.outline.size(); ++i)
      if (program[i].role == Role::Meter)
        bind(i);
    for (const auto &[block, begins] : open)
      for (const size_t region : begins)
        refuse(regions[region], "this 'begin' has no 'end' in the same block; add '!$meter end'");
    std::erase_if(regions, [&](const Region &region) { return isHidden(region); });
    std::map<std::pair<const Unit *, std::string>, unsigned> seen;
    for (unsigned number = 0; Region &region : regions) {
      region.number = ++number;
      if (region.kind != PRAGMETER_SITE_ADD)
        region.ordinal = seen[{region.unit, region.identity()}]++;
      checkContents(region);
    }
    findResults(program, regions);
    return std::move(regions);
  }

private:
  bool refuse(const Region &region, std::string message) {
    program.refuse(*region.meter, region.meter->line, std::move(message));
    return false;
  }

  /// A statement of no known kind may hide where a region ends, or a way out of it.
  bool isHidden(const Region &region) {
    const size_t first =
        region.kind == PRAGMETER_SITE_FUNCTION ? region.unit->doubtful : region.first;
    for (size_t i = first; i <= region.last; ++i)
      if (program[i].unread) {
        program.warnings.emplace(region.meter->line,
                                 "this region is not measured: the statement at " +
                                     program.placeOf(program[i].firstLine) +
                                     " is of no kind that Pragmeter knows, and may leave it; put "
                                     "'!$meter begin' and 'end' around the code above or below");
        return true;
      }
    return false;
  }

  /// The statement below, past whatever else stands above that statement.
  size_t targetOf(size_t index) const {
    while (index < program.outline.size() &&
           (program[index].role == Role::Hint || program[index].isMeter(Verb::Region) ||
            program[index].isMeter(Verb::Ignore)))
      ++index;
    return index;
  }

  void bind(size_t index) {
    const Meter &meter = program[index].meter;
    Region region;
    region.meter = &meter;
    region.first = region.last = index;
    region.line = meter.line;

    const bool measuresNext = meter.verb == Verb::Region || meter.verb == Verb::Ignore;
    const size_t target = targetOf(index);
    if (measuresNext && target == program.outline.size()) {
      refuse(region, "nothing follows this directive; move it above the statement to measure");
    } else if (measuresNext && program[target].role == Role::Procedure) {
      if (meter.verb == Verb::Region && bindProcedure(region, target))
        regions.push_back(region);
    } else if (meter.verb == Verb::Ignore) {
      if (!isMeasurable(target))
        refuse(region, "'ignore' applies to nothing here; move it above a procedure or a loop");
    } else if (checkPlace(region, index)) {
      bindStatements(region, index, target);
    }
  }

  bool checkUnit(const Region &region) {
    if (region.unit->pure)
      return refuse(region, "a PURE or ELEMENTAL procedure cannot be measured from inside; put "
                            "the directive on its call, or drop PURE (for ELEMENTAL, add IMPURE)");
    if (region.unit->device)
      return refuse(region, "this procedure is also compiled for a device, where nothing can be "
                            "measured; put the directive on its call in host code");
    if (region.meter->hasWork() && program.dialect.promotesReal8)
      return refuse(region, "flops() and bytes() need 8-byte reals, which -freal-8-real-* takes "
                            "away; remove the flag or the clauses");
    return true;
  }

  bool bindProcedure(Region &region, size_t header) {
    region.kind = PRAGMETER_SITE_FUNCTION;
    region.unit = &units.at(header);
    region.first = region.unit->body;
    region.last = region.unit->bodyEnd - 1;
    region.line = program[header].firstLine;
    if (region.meter->hasWork() && !region.unit->entries.empty())
      return refuse(region, "flops() and bytes() cannot be evaluated at the ENTRY at " +
                                program.placeOf(program[region.unit->entries.front()].firstLine) +
                                "; give the work with '!$meter add' in the body");
    return (!region.meter->choice || bindEntries(region)) && checkUnit(region);
  }

  bool bindEntries(Region &region) {
    const Unit &unit = *region.unit;
    region.entries = unit.entries;
    if (region.entries.empty())
      return true;
    if (unit.body == unit.bodyEnd)
      return refuse(region, "it has an ENTRY and no executable statement");
    // A variable tells the stops which site was started.
    return !unit.staticLocals ||
           !(program[unit.start].recursive ||
             callsItself(program, unit, unit.body, unit.bodyEnd - 1)) ||
           refuse(region, "it has an ENTRY, and may recur although its variables are static");
  }

  bool checkPlace(Region &region, size_t index) {
    const size_t start = unitAround(program, index);
    if (start == nowhere || program[start].role == Role::Module || index > units.at(start).bodyEnd)
      return refuse(region, "this directive is outside any procedure's body; move it above a "
                            "SUBROUTINE, FUNCTION or PROGRAM statement, or an executable one");
    region.unit = &units.at(start);
    if (index < region.unit->body || program[targetOf(index + 1)].role == Role::Declaration)
      return refuse(region, "this directive is among declarations, which do not run; move it above "
                            "an executable statement, or above the procedure's first line");
    const Statement &parent = program[program[index].parent];
    if (parent.opens == Opens::Selection && program[index].block == program[index].parent)
      return refuse(region, "nothing can run between SELECT and its first case; move this "
                            "directive above the SELECT, or into a case");
    if (parent.isParallel(Form::Loop) || parent.isParallel(Form::Statement))
      return refuse(region, "this directive splits the '" + parent.parallel.name +
                                "' construct; move it below the end directive");
    for (size_t around = program[index].parent; around != start; around = program[around].parent)
      if (const std::string what = forbidsCalls(around, index); !what.empty())
        return refuse(region, "nothing can be measured " + what + "; move this directive above " +
                                  program.placeOf(program[around].firstLine));
    return checkUnit(region);
  }

  std::string forbidsCalls(size_t around, size_t index) const {
    const Statement &construct = program[around];
    if (construct.loop.concurrent)
      return "inside DO CONCURRENT, whose body must be pure";
    if (construct.opens == Opens::ArrayAssignments)
      return "inside WHERE or FORALL";
    if (construct.role != Role::Parallel || construct.parallel.inactive)
      return "";
    const Parallel &parallel = construct.parallel;
    if (parallel.device)
      return "inside '" + parallel.name + "', which runs on a device";
    if (parallel.name == "metadirective")
      return "inside 'metadirective', which may become any construct";
    if (parallel.name.ends_with("workshare") && !insideParallel(index, around))
      return "inside 'workshare', which takes array statements only";
    unsigned loops = 0;
    for (size_t at = program[index].parent; at != around; at = program[at].parent)
      loops += program[at].role == Role::Do;
    return parallel.form == Form::Loop && loops < parallel.collapse ? "between collapsed loops"
                                                                    : "";
  }

  bool insideParallel(size_t index, size_t limit) const {
    for (size_t at = program[index].parent; at != limit; at = program[at].parent)
      if (program[at].parallel.takesShared)
        return true;
    return false;
  }

  bool isMeasurable(size_t index) const {
    const Statement &target = program[index];
    if (target.role == Role::Parallel)
      return !target.isParallel(Form::End) && !target.isParallel(Form::Declarative);
    return target.role == Role::Action || target.role == Role::FunctionLike ||
           target.role == Role::Do || target.role == Role::Open;
  }

  void bindStatements(Region &region, size_t index, size_t target) {
    std::vector<size_t> &begins = open[program[index].block];
    switch (region.meter->verb) {
    case Verb::End:
      return close(region, begins);
    case Verb::Begin:
      begins.push_back(regions.size());
      region.line = program[nextCode(index)].firstLine;
      break;
    case Verb::Add:
      region.kind = PRAGMETER_SITE_ADD;
      break;
    default:
      if (!(region.meter->measuresBody ? bindBody(region, index) : bindTarget(region, target)))
        return;
    }
    regions.push_back(region);
  }

  size_t nextCode(size_t index) const {
    while (program[index].role == Role::Meter || program[index].role == Role::Hint ||
           program[index].isParallel(Form::Loop))
      ++index;
    return index;
  }

  void close(const Region &end, std::vector<size_t> &begins) {
    if (begins.empty()) {
      refuse(end, "this 'end' has no 'begin' in the same block; both must be at one level of "
                  "nesting");
      return;
    }
    Region &region = regions[begins.back()];
    begins.pop_back();
    region.last = end.first;
    if (!end.meter->name.empty() && end.meter->name != region.meter->name)
      refuse(end, "this 'end' closes the 'begin' at " + program.placeOf(region.meter->line) +
                      ", which has another name; regions must nest");
  }

  bool bindBody(Region &region, size_t index) {
    const size_t parent = program[index].parent;
    while (region.last + 1 < program[parent].last &&
           !(program[region.last + 1].parent == parent &&
             program[region.last + 1].isParallel(Form::Section)))
      ++region.last;
    region.line = program[program[index].block].firstLine;
    return true;
  }

  bool bindTarget(Region &region, size_t index) {
    const Statement &target = program[index];
    if (target.role == Role::Inert || target.role == Role::Entry)
      return refuse(region, "the statement below does not run; move this directive above an "
                            "executable statement");
    if (!isMeasurable(index))
      return refuse(region, "nothing to measure follows this directive; move it directly above a "
                            "statement, or use 'begin' and 'end'");
    if (region.meter->subject.covers != Covers::Condition)
      region.last = target.last;
    region.line = program[nextCode(index)].firstLine;
    region.sharedByTeam = target.parallel.sharing == Parallel::Sharing::Team;
    if (program[nextCode(index)].role == Role::Do) {
      region.kind = PRAGMETER_SITE_LOOP;
      region.counting = chooseCounting(program, *region.unit, index);
    } else {
      region.kind = region.meter->subject.kind;
      if (!region.meter->subject.counted.empty() && program.dialect.hasBlocks)
        region.counting.way = Counting::Way::Size;
    }
    return true;
  }

  void checkContents(const Region &region) {
    for (size_t i = region.first; i <= region.last; ++i) {
      const Statement &statement = program[i];
      const auto place = [&] { return " at " + program.placeOf(statement.firstLine); };
      if (statement.role == Role::Entry && region.kind != PRAGMETER_SITE_FUNCTION)
        refuse(region, "the ENTRY" + place() + " leads into this region; end the region above it");
      if (statement.role == Role::Parallel && statement.parallel.name == "cancel" &&
          !region.contains(cancelled(i)))
        refuse(region, "the 'cancel'" + place() + " can leave this region without closing it; " +
                           "measure the construct that is cancelled");
    }
  }

  size_t cancelled(size_t index) const {
    do
      index = program[index].parent;
    while (program[index].role != Role::Parallel && !program[index].isUnit());
    return index;
  }

  Program &program;
  const Units &units;
  std::vector<Region> regions;
  std::map<size_t, std::vector<size_t>> open; ///< For each block, its `begin`s that await an `end`.
};

} // namespace

std::vector<Region> findRegions(Program &program, const Units &units) {
  return Binder(program, units).run();
}

} // namespace pragmeter::fortran
