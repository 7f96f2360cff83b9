#include "rewrite/source/Parallel.h"

#include "rewrite/source/Code.h"

#include <vector>

namespace pragmeter::fortran {
namespace {

using Form = Parallel::Form;
using Choices = std::initializer_list<std::string_view>;

/// The words of a directive's name. No variable can stand there, so blanks may be ignored.
class Name {
public:
  explicit Name(std::string_view directive) : text(squeezed(directive)), rest(text) {
    ends = consume(rest, "end");
  }

  /// A word must be listed before any other that is its prefix.
  bool take(Choices choices) {
    for (const std::string_view word : choices)
      if (consume(rest, word)) {
        words.push_back(word);
        return true;
      }
    return false;
  }

  bool skip(std::string_view word) { return consume(rest, word); }

  bool has(Choices choices) const {
    return std::ranges::any_of(words,
                               [&](std::string_view word) { return isOneOf(word, choices); });
  }
  bool endsIn(Choices choices) const { return !words.empty() && isOneOf(words.back(), choices); }
  bool hasClause(std::string_view clause) const { return rest.find(clause) != std::string::npos; }
  std::string_view clauses() const { return rest; }

  Parallel describe(Form form) const {
    Parallel result;
    result.form = ends && form != Form::Declarative ? Form::End : form;
    for (const std::string_view word : words)
      result.name += (result.name.empty() ? "" : " ") + std::string(word);
    constexpr std::string_view collapse = "collapse(";
    if (const size_t at = rest.find(collapse); at != std::string::npos) {
      std::string_view depth = rest.substr(at + collapse.size());
      const std::optional<unsigned> number = consumeNumber(depth);
      result.collapse = number && depth.starts_with(')') ? *number : 0;
    }
    return result;
  }

private:
  std::string text;
  std::string_view rest;
  std::vector<std::string_view> words;
  bool ends = false;
};

Form readOpenMP(Name &name);

/// A metadirective binds as tightly as any directive that it may become.
Form readVariants(std::string_view clauses) {
  Form form = Form::Standalone;
  while (!clauses.empty()) {
    consume(clauses, ",");
    const bool hasSelector = consumeName(clauses) == "when";
    const std::optional<std::string_view> inside = consumeGroup(clauses);
    if (!inside)
      break;
    Name variant(inside->substr(hasSelector ? findOutside(*inside, ":") + 1 : 0));
    const Form its = readOpenMP(variant);
    if (its == Form::Loop)
      return its;
    if (its == Form::Block || its == Form::Statement)
      form = Form::Statement;
  }
  return form;
}

Form readOpenMP(Name &name) {
  const bool begins = name.skip("begin");
  if (name.take({"metadirective"}))
    return begins ? Form::Block : readVariants(name.clauses());
  if (name.take({"declaretarget", "declare", "threadprivate", "requires", "assumes", "nothing",
                 "groupprivate"}))
    return Form::Declarative;
  if (name.take({"error"}))
    return name.hasClause("at(execution)") ? Form::Standalone : Form::Declarative;
  if (name.take({"atomic", "dispatch", "allocators"}))
    return Form::Statement;
  if (name.take({"allocate"}))
    return Form::Declarative;
  if (name.take({"taskwait", "taskyield", "targetupdate", "targetenter", "targetexit", "cancel"}))
    return Form::Standalone;
  if (name.take({"tile", "unroll", "interchange", "reverse", "stripe"}))
    return Form::Loop;
  if (name.take({"ordered"}))
    return name.hasClause("depend(") || name.hasClause("doacross(") ? Form::Standalone
                                                                    : Form::Block;

  while (name.take({"target", "teams", "distribute", "parallel", "master", "masked"}))
    ;
  if (name.take({"do", "taskloop"}))
    name.take({"simd"});
  else
    name.take({"simd", "loop", "sections", "section", "workshare", "workdistribute", "data",
               "single", "critical", "taskgroup", "task", "scope", "assume", "fuse"});
  if (name.endsIn({"do", "taskloop", "simd", "loop", "distribute"}))
    return Form::Loop;
  if (name.endsIn({"section"}))
    return Form::Section;
  return name.describe(Form::Block).name.empty() ? Form::Standalone : Form::Block;
}

} // namespace

Parallel classifyOpenMP(std::string_view text) {
  Name name(text);
  Parallel result = name.describe(readOpenMP(name));
  result.device = name.has({"target", "declaretarget"}) && !name.has({"data"});
  result.takesShared = name.has({"parallel", "teams", "task", "taskloop"});
  result.takesPrivate = result.takesShared || name.has({"simd", "loop"});
  // With ordered(n), nothing may stand between the first n loops. A scan allows no other reduction.
  result.allowsCounter = isOneOf(result.name, {"do", "parallel do"}) &&
                         !name.hasClause("ordered(") && !name.hasClause("(inscan,");

  const std::string_view first = std::string_view(result.name).substr(0, result.name.find(' '));
  if (isOneOf(first, {"do", "sections", "single", "workshare", "master", "masked"}))
    result.sharing = Parallel::Sharing::Team;
  else if (isOneOf(first, {"distribute", "loop", "tile", "fuse", "metadirective"}))
    result.sharing = Parallel::Sharing::Other;
  return result;
}

Parallel classifyOpenACC(std::string_view text) {
  Name name(text);
  Form form = Form::Standalone;
  const bool compute = name.take({"parallel", "kernels", "serial"});
  if (name.take({"loop"}))
    form = Form::Loop;
  else if (compute || name.take({"data", "host_data"}))
    form = Form::Block;
  else if (name.take({"atomic"}))
    form = Form::Statement;
  else if (name.take({"routine", "declare"}))
    form = Form::Declarative;
  else if (name.take({"enter", "exit", "update"}))
    name.take({"data"});
  Parallel result = name.describe(form);
  result.openacc = true;
  result.device = compute || name.has({"loop", "routine"});
  return result;
}

std::optional<Parallel> classifyInactive(std::string_view text) {
  text = trimLeft(text);
  const Parallel active = consumeWord(text, "omp")   ? classifyOpenMP(text)
                          : consumeWord(text, "acc") ? classifyOpenACC(text)
                                                     : Parallel();
  if (active.form == Form::Loop || active.form == Form::Statement ||
      active.form == Form::Declarative)
    return std::nullopt;
  return Parallel{
      .form = active.form, .name = active.name, .openacc = active.openacc, .inactive = true};
}

} // namespace pragmeter::fortran
