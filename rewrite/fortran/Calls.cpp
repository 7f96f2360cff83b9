#include "rewrite/fortran/Calls.h"

#include "rewrite/source/Text.h"
#include "sites/directive/SiteIdentity.h"

namespace pragmeter::fortran {
namespace {

using Way = Counting::Way;
using Texts = std::vector<std::string>;

const std::string integer = "integer(kind=8)";

void extend(Texts &texts, const Texts &more) {
  texts.insert(texts.end(), more.begin(), more.end());
}

/// Leaves only what every compiler and preprocessor takes as it is, in any source form.
std::string escaped(std::string_view text) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string result;
  for (const unsigned char c : text) {
    if (isLetter(c) || isDigit(c) || std::string_view("_.:/-+=()").find(c) != std::string::npos)
      result += c;
    else
      result += {'%', digits[c / 16], digits[c % 16]};
  }
  return result;
}

std::string parenthesised(const std::string &expression) { return '(' + expression + ')'; }

} // namespace

Calls::Calls(const Program &program, const Region &region, size_t entry)
    : program(program), region(region), entry(entry) {
  const std::string number = std::to_string(region.number);
  const std::string suffix = entry ? "_" + std::to_string(entry) : "";
  site = "pragmeter_site" + number + suffix;
  described = "pragmeter_text" + number + suffix;
  entered = "pragmeter_entry" + number;
  count = "pragmeter_count" + number;
  temporary = "pragmeter_temp" + number;
  work = "pragmeter_work" + number;
  condition = "pragmeter_test" + number;
  measuring = "if (" + site + "(1) == 0_8) ";
}

Code Calls::code(const Texts &statements) const {
  Code result;
  for (const std::string &text : statements)
    result.push_back({text, region.meter->line});
  return result;
}

/// A static counter is emptied by each stop and not by the start, so a recursive entry loses
/// nothing: it folds into the same row.
bool Calls::countIsStatic() const {
  return region.unit->staticLocals && region.counting.way != Way::Reduction;
}

std::vector<Calls::Local> Calls::locals() const {
  const bool isStatic = region.unit->staticLocals;
  std::vector<Local> result;
  if (counts())
    result.push_back({integer, count, "", countIsStatic()});
  if (region.meter->hasWork() || region.counting.way == Way::Formula)
    result.push_back({integer, temporary, "(2)", isStatic});
  if (region.meter->hasWork())
    result.push_back({"real(kind=8)", work, "(2)", isStatic});
  if (!region.entries.empty())
    result.push_back({integer, entered, "", isStatic});
  if (region.meter->subject.covers == Covers::Condition)
    result.push_back({"logical", condition, "", isStatic});
  return result;
}

Code Calls::declarations() const {
  const std::string &skip = region.meter->skip;
  Texts texts;
  for (size_t each = 0; each <= region.entries.size(); ++each) {
    const Calls its(program, region, each);
    texts.push_back(integer + " :: " + its.site + "(4) = (/ 0_8, " +
                    (skip.empty() ? "0_8" : "0_8 + " + parenthesised(skip)) + ", 0_8, 0_8 /)");
    // In a variable, because Flang copies a constant to the stack for each call.
    const std::string fields = its.description();
    texts.push_back("character(len=" + std::to_string(fields.size()) + ") :: " + its.described +
                    " = '" + fields + "'");
  }
  for (const Local &local : locals()) {
    const char *initial = local.name == condition ? " = .false." : " = 0";
    texts.push_back(local.type + " :: " + local.name + local.shape +
                    (local.perThread ? initial : ""));
    if (local.perThread && program.dialect.openmp)
      texts.push_back("!$omp threadprivate(" + local.name + ")");
  }
  return code(texts);
}

Texts Calls::privateClauses() const {
  Texts clauses;
  for (const Local &local : locals())
    if (!local.perThread || !program.dialect.openmp)
      clauses.push_back("private(" + local.name + ")");
  return clauses;
}

std::string Calls::description() const {
  const Meter &meter = *region.meter;
  const Statement &header = program[entry ? region.entries[entry - 1] : region.unit->start];
  const Line &line = program.source.lines[entry ? header.firstLine : region.line];
  const unsigned flags = meter.flags | (counts() ? PRAGMETER_SITE_COUNTS_ITERATIONS : 0) |
                         (meter.choice ? PRAGMETER_SITE_AUTOMATIC : 0) |
                         (meter.subject.isMpi ? PRAGMETER_SITE_MPI : 0);
  const Unit *host = region.unit->host;
  const std::string function = (host ? host->qualifiedName + "::" : "") + lower(header.name);
  const std::string name = meter.name.empty()
                               ? defaultName(region.kind, header.name, line.file, line.number)
                               : meter.name;
  std::string text;
  for (const std::string &field :
       {std::to_string(region.kind), std::to_string(flags), std::to_string(line.number),
        std::to_string(siteId(line.file, function, region.identity(), region.ordinal)),
        escaped(name), escaped(line.file), escaped(function),
        std::to_string(program.digests.of(std::string(line.file)))})
    text += field + ',';
  if (!program.build.empty() && region.kind != PRAGMETER_SITE_ADD)
    text += escaped(program.build) + ',';
  return text + '$';
}

std::string Calls::asReal(const std::string &expression) const {
  if (expression.empty())
    return "0.0_8";
  // A variable may hide the intrinsic. Assignment converts as well, though it can warn.
  return region.unit->find("real") ? expression : "real(" + expression + ", 8)";
}

Texts Calls::evaluateWork() const {
  return {"call pragmeter_f_begin_work(" + site + ", " + described + ", " + temporary + "(1))",
          "if (" + temporary + "(1) /= 0_8) then", work + "(1) = " + asReal(region.meter->flops),
          work + "(2) = " + asReal(region.meter->bytes), "end if"};
}

/// In steps and through variables, so that nothing overflows, and no compiler sees constants
/// whose division it would warn about.
Texts Calls::countByFormula() const {
  const std::string total = temporary + "(1)", trips = temporary + "(2)";
  Texts texts = {total + " = 1_8"};
  for (const size_t loop : region.counting.loops)
    for (const LoopRange &range : program[loop].loop.ranges) {
      const std::string step = range.step.empty() ? "1_8" : parenthesised(range.step);
      extend(texts, {trips + " = " + range.upper,
                     trips + " = (" + trips + " - " + parenthesised(range.lower) + " + " + step +
                         ") / " + step,
                     "if (" + trips + " < 0_8) " + trips + " = 0_8",
                     total + " = " + total + " * " + trips});
    }
  texts.push_back(count + " = " + count + " + " + total);
  return texts;
}

Texts Calls::countByDryRun() const {
  Texts kinds = {"block"}, variables = {"block"}, loops, ends;
  std::string guard;
  for (const size_t index : region.counting.loops) {
    const Loop &loop = program[index].loop;
    guard = loop.mask.empty() ? "" : "if (" + loop.mask + ") ";
    for (const LoopRange &range : loop.ranges) {
      std::string type = loop.indexType;
      if (type.empty()) {
        const std::string kind = "pragmeter_kind" + std::to_string(kinds.size());
        kinds.push_back("integer, parameter :: " + kind + " = kind(" + range.variable + ")");
        type = "integer(kind=" + kind + ")";
      }
      variables.push_back(type + " :: " + range.variable);
      loops.push_back("do " + range.variable + " = " + range.lower + ", " + range.upper +
                      (range.step.empty() ? "" : ", " + range.step));
      ends.emplace_back("end do");
    }
  }
  Texts texts = kinds;
  extend(texts, variables);
  extend(texts, loops);
  texts.push_back(guard + count + " = " + count + " + 1_8");
  extend(texts, ends);
  extend(texts, {"end block", "end block"});
  return texts;
}

Code Calls::start() const {
  const Way way = region.counting.way;
  const bool hasWork = region.meter->hasWork();
  Texts texts, preparation;
  if (!region.entries.empty())
    texts.push_back(entered + " = " + std::to_string(entry) + "_8");
  if (counts() && !countIsStatic())
    texts.push_back(count + " = 0_8");
  if (way == Way::Formula || way == Way::DryRun)
    preparation = way == Way::Formula ? countByFormula() : countByDryRun();
  if (hasWork)
    extend(preparation, evaluateWork());
  if (region.sharedByTeam && !preparation.empty()) {
    preparation.insert(preparation.begin(), "!$omp master");
    preparation.emplace_back("!$omp end master");
  }
  // For the team's other threads, and for compilers that do not see a call define it.
  if (hasWork)
    preparation.insert(preparation.begin(), temporary + "(1) = 0_8");

  const std::string both = site + ", " + described, saved = temporary + "(1), " + work;
  std::string call = "call pragmeter_f_start(" + both + ")";
  if (region.kind == PRAGMETER_SITE_ADD)
    call = "call pragmeter_f_add_work(" + site + ", " + saved + ")";
  else if (hasWork)
    call = "call pragmeter_f_start_work(" + both + ", " + saved + ")";

  if (preparation.empty()) {
    texts.push_back(measuring + call);
  } else {
    texts.push_back(measuring + "then");
    extend(texts, preparation);
    extend(texts, {call, "end if"});
  }
  return code(texts);
}

Code Calls::countIteration() const {
  return {{count + " = " + count + " + 1_8", program[region.counting.loops.back()].firstLine}};
}

/// After the statement, which may allocate its target. The block hides any `size` of the user's.
Code Calls::countElements() const {
  if (region.counting.way != Way::Size)
    return {};
  return code({"block", "intrinsic size",
               count + " = size(" + region.meter->subject.counted + ", kind=8)", "end block"});
}

Code Calls::keepResults() const {
  Texts texts;
  // Only these two are known to let one procedure take any type.
  if (program.dialect.compiler != Compiler::Unknown)
    for (const std::string &name : region.results)
      texts.push_back(measuring + "call pragmeter_f_keep(" + parenthesised(name) + ")");
  return code(texts);
}

Code Calls::stop() const {
  if (!region.entries.empty()) {
    Texts texts;
    for (size_t each = 0; each <= region.entries.size(); ++each) {
      const std::string its = Calls(program, region, each).site;
      texts.push_back("if (" + entered + " == " + std::to_string(each) + "_8 .and. " + its +
                      "(1) == 0_8) call pragmeter_f_stop(" + its + ")");
    }
    return code(texts);
  }
  if (!counts())
    return code({measuring + "call pragmeter_f_stop(" + site + ")"});
  // An address on the stack would keep Flang from making tail calls. Where VALUE may be unknown or
  // mean another thing, the parentheses pass a copy, so that the counter can stay in a register.
  const bool hasValue = program.dialect.compiler != Compiler::Unknown && program.dialect.hasBlocks;
  Texts texts = {measuring +
                 (hasValue
                      ? "call pragmeter_f_stop_counted(" + site + ", " + count + ")"
                      : "call pragmeter_f_stop_loop(" + site + ", " + parenthesised(count) + ")")};
  if (countIsStatic())
    texts.push_back(count + " = 0_8");
  return code(texts);
}

} // namespace pragmeter::fortran
