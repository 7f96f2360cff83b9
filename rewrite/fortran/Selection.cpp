#include "rewrite/fortran/Selection.h"

#include "rewrite/fortran/Arrays.h"
#include "rewrite/fortran/Callees.h"
#include "rewrite/fortran/Folding.h"
#include "rewrite/fortran/Inlining.h"
#include "rewrite/fortran/PureCalls.h"
#include "rewrite/source/Code.h"
#include "sites/directive/SiteIdentity.h"
#include "sites/directive/Skipping.h"

namespace pragmeter::fortran {
namespace {

using Form = Parallel::Form;

constexpr const char *notAlone = "its statement does other work, which would count with it";
constexpr const char *onPieces = "its procedure is called in a loop, on short arrays or slices";

/// As the standard spells it, or empty.
std::string mpiCallIn(const Statement &statement) {
  const std::string text = squeezed(std::string_view(statement.text).substr(statement.action));
  std::string_view rest = text;
  if (statement.role != Role::Action || statement.assigns || !consume(rest, "callmpi_") ||
      findUnquoted(rest, "%") < rest.find('(') ||
      (rest.find('(') != rest.npos && !rest.ends_with(')')))
    return "";
  std::string name = "MPI_" + std::string(rest.substr(0, rest.find('(')));
  if (!isMpiCall(name) || !isLetter(name[4]))
    return "";
  name[4] += 'A' - 'a';
  return name;
}

/// OpenACC's constructs that compute on a device, or move data to or from one.
bool usesDevice(const Statement &statement) {
  const Parallel &parallel = statement.parallel;
  return parallel.openacc && !parallel.inactive && parallel.form != Form::End &&
         startsWithAny(parallel.name,
                       {"parallel", "kernels", "serial", "data", "enter", "exit", "update"});
}

class Selector {
public:
  Selector(const Program &program, AutoOptions &options)
      : program(program), options(options), units(findUnits(program)), pureCalls(program, units) {}

  std::vector<Choice> run() {
    tailRecursion = findTailRecursion(program, units);
    calledOnPieces = findCalledOnPieces(program);
    const auto procedures = std::ranges::count_if(
        units, [&](const auto &entry) { return program[entry.first].role == Role::Procedure; });
    for (const auto &[start, unit] : units)
      ownNames.insert(lower(unit.name));
    for (const auto &[start, unit] : units)
      if (program[start].role == Role::Procedure)
        visit(unit, !isMainProgram(program[start]) && (unit.host || procedures > 1));
    return std::move(choices);
  }

private:
  /// The first of the directives and hints that stand directly above a statement.
  size_t headOf(size_t index) const {
    while (index > 0 &&
           (program[index - 1].role == Role::Hint || program[index - 1].isMeter(Verb::Region) ||
            program[index - 1].isMeter(Verb::Ignore)))
      --index;
    return index;
  }

  bool isMarked(size_t index, Verb verb) const {
    for (size_t above = headOf(index); above < index; ++above)
      if (program[above].isMeter(verb))
        return true;
    return false;
  }

  const char *whyNoSites(const Unit &unit) const {
    if (isMarked(unit.start, Verb::Ignore))
      return skipping::ignored;
    for (size_t i = unit.start; i < unit.body; ++i)
      if (program[i].role == Role::Parallel && squeezed(program[i].text).starts_with("declaresimd"))
        return skipping::vectorised;
    return nullptr;
  }

  void visit(const Unit &unit, bool mayBeInlined) {
    const char *obstacle = whyNoSites(unit);
    isCovered = isMarked(unit.start, Verb::Region);
    if (options.functions && !isCovered) {
      isCovered = offer(unit, unit.start, unit.start, PRAGMETER_SITE_FUNCTION, obstacle,
                        doubtOfProcedure(unit, mayBeInlined));
    }
    for (size_t i = unit.body; i < unit.bodyEnd; ++i) {
      const Statement &statement = program[i];
      if (statement.role == Role::Do && options.loops)
        offerLoop(unit, i, mayBeInlined, obstacle);
      if (const std::string call = options.mpi ? mpiCallIn(statement) : "";
          !call.empty() && !ownNames.contains(lower(call)))
        offer(unit, i, i, PRAGMETER_SITE_LAUNCH, obstacle ? obstacle : whyNotHere(unit, i), nullptr,
              {.name = call,
               .isMpi = true,
               .covers = statement.action ? Covers::Action : Covers::All});
      else if (unit.pure || isMarked(i, Verb::Region))
        continue;
      else if (usesDevice(statement) && (options.functions || options.loops))
        offer(unit, headOf(i), i, PRAGMETER_SITE_BLOCK, obstacle ? obstacle : whyNotHere(unit, i),
              nullptr, {.name = "acc " + statement.parallel.name});
      else if (!(options.functions && offerPureCall(unit, i, obstacle)) && options.loops)
        offerArrayLoop(unit, i, obstacle);
      if (statement.opens == Opens::ArrayAssignments)
        i = statement.last;
    }
  }

  bool offerPureCall(const Unit &unit, size_t index, const char *obstacle) {
    const std::optional<PureCall> call = pureCalls.in(index);
    if (!call)
      return false;
    const char *doubt = !call->doubt && takesPieces(unit) ? onPieces : call->doubt;
    for (const Unit *callee : call->callees) {
      obstacle = obstacle ? obstacle : whyNoSites(*callee);
      if (!doubt && options.fusesProducts && returnsProduct(program, *callee))
        doubt = skipping::product;
    }
    if (!obstacle)
      obstacle = whyNotHere(unit, index);
    if (!obstacle && !call->covers)
      obstacle = notAlone;
    return offer(unit, headOf(index), index, PRAGMETER_SITE_LAUNCH, obstacle, doubt,
                 {.name = call->name, .covers = call->covers.value_or(Covers::All)});
  }

  void offerArrayLoop(const Unit &unit, size_t index, const char *obstacle) {
    const std::optional<ArrayLoop> loop = depthOf(unit, index) <= options.loopDepth
                                              ? arrayLoopOf(program, program[index])
                                              : std::nullopt;
    if (!loop)
      return;
    if (!obstacle)
      obstacle = loop->covers ? whyNotHere(unit, index) : notAlone;
    offer(unit, headOf(index), index, PRAGMETER_SITE_LOOP, obstacle,
          doubtOfArrayLoop(unit, index, *loop),
          {.name = "loop",
           .kind = PRAGMETER_SITE_LOOP,
           .covers = loop->covers.value_or(Covers::All),
           .counted = loop->counted});
  }

  bool takesPieces(const Unit &unit) const {
    return calledOnPieces.contains(program[unit.start].number);
  }

  const char *doubtOfArrayLoop(const Unit &unit, size_t index, const ArrayLoop &loop) const {
    if (!loop.isLong)
      return skipping::shortLoop;
    // A module's array is as long as ever.
    if (std::string_view array = loop.counted;
        takesPieces(unit) &&
        (array.empty() || unit.variables.contains(std::string(consumeName(array)))))
      return onPieces;
    return doubtOfRecursion(unit, index, index);
  }

  bool recursInTail(size_t first, size_t last) const {
    return tailRecursion.lower_bound(first) != tailRecursion.upper_bound(last);
  }

  const char *doubtOfProcedure(const Unit &unit, bool mayBeInlined) const {
    if (mayBeInlined && isLikelyInlined(program, unit))
      return skipping::small;
    if (mayBeInlined && doesNothing(program, unit, unit.body, unit.bodyEnd - 1))
      return skipping::idle;
    if (recursInTail(unit.start, unit.bodyEnd))
      return skipping::tailRecursion;
    return mayBeInlined && options.fusesProducts && returnsProduct(program, unit)
               ? skipping::product
               : nullptr;
  }

  const char *doubtOfLoop(const Unit &unit, size_t loop, bool mayUnroll) const {
    const size_t last = program[loop].last;
    if (mayUnroll && becomesStraightLine(program, loop, last))
      return skipping::shortLoop;
    if (doesNothing(program, unit, loop, last))
      return skipping::idle;
    return doubtOfRecursion(unit, loop, last);
  }

  const char *doubtOfRecursion(const Unit &unit, size_t loop, size_t last) const {
    if (recursInTail(loop, last))
      return skipping::tailRecursion;
    return isCovered && callsItself(program, unit, loop, last) ? skipping::recursiveLoop : nullptr;
  }

  const char *whyNotHere(const Unit &unit, size_t index) const {
    for (size_t at = index; at != unit.start; at = program[at].parent) {
      if (isMarked(at, Verb::Ignore))
        return skipping::ignored;
      const Parallel &parallel = program[at].parallel;
      if (at != index && program[at].role == Role::Parallel &&
          squeezed(program[at].text).find("ordered(") != std::string::npos)
        return "it is in an ordered loop";
      if (at != index && (parallel.name.ends_with("simd") || parallel.name.ends_with(" loop") ||
                          parallel.name == "loop"))
        return skipping::vectorised;
    }
    return nullptr;
  }

  unsigned depthOf(const Unit &unit, size_t loop) const {
    unsigned depth = 1;
    for (size_t at = program[loop].parent; at != unit.start; at = program[at].parent)
      depth += program[at].role == Role::Do;
    return depth;
  }

  void offerLoop(const Unit &unit, size_t loop, bool mayBeInlined, const char *obstacle) {
    size_t construct = loop;
    while (program[program[construct].parent].isParallel(Form::Loop))
      construct = program[construct].parent;
    const unsigned depth = depthOf(unit, construct);
    if (depth > options.loopDepth || isMarked(construct, Verb::Region) ||
        usesDevice(program[construct]))
      return;
    if (!obstacle)
      obstacle = whyNotHere(unit, construct);
    offer(unit, headOf(construct), loop, PRAGMETER_SITE_LOOP, obstacle,
          construct == loop ? doubtOfLoop(unit, loop, depth > 1 || mayBeInlined) : nullptr);
  }

  /// `naming` is the kind of site that it is named like. True if it is not left out.
  bool offer(const Unit &unit, size_t head, size_t code, pragmeter_site_kind naming,
             const char *obstacle, const char *doubt, Subject subject = {}) {
    const Line &line = program.source.lines[program[code].firstLine];
    Choice choice{program[head].number, program[code].firstLine,
                  defaultName(naming, unit.name, line.file, line.number, subject.name),
                  std::move(subject)};
    const Filter::Choice verdict = options.choose({.name = choice.name,
                                                   .function = unit.qualifiedName,
                                                   .file = line.file,
                                                   .ignoresCase = true});
    if (const char *reason = whySkipped(verdict, obstacle, doubt))
      choice.whySkipped = reason;
    return choices.emplace_back(std::move(choice)).whySkipped.empty();
  }

  const Program &program;
  AutoOptions &options;
  const Units units;
  PureCalls pureCalls;
  std::set<std::string> ownNames;
  std::set<size_t> tailRecursion, calledOnPieces;
  bool isCovered = false; ///< The procedure being visited has a region of its own.
  std::vector<Choice> choices;
};

} // namespace

std::vector<Choice> chooseSites(const Program &program, AutoOptions &options) {
  return options.any() ? Selector(program, options).run() : std::vector<Choice>();
}

Outline withDirectivesFor(const std::vector<Choice> &choices, const Outline &flat) {
  std::map<size_t, size_t> above;
  for (size_t index = 0; index < choices.size(); ++index)
    if (choices[index].whySkipped.empty())
      above[choices[index].statement] = index;
  Outline outline;
  for (const Statement &statement : flat) {
    if (const auto found = above.find(statement.number); found != above.end()) {
      Statement &directive = outline.emplace_back();
      directive.role = Role::Meter;
      directive.firstLine = directive.lastLine = statement.firstLine;
      directive.meter.line = choices[found->second].line;
      directive.meter.choice = found->second;
      directive.meter.subject = choices[found->second].subject;
      if (!directive.meter.subject.name.empty())
        directive.meter.name = choices[found->second].name;
    }
    outline.push_back(statement);
  }
  return outline;
}

} // namespace pragmeter::fortran
