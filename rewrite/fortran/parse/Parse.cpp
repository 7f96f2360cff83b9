#include "rewrite/fortran/parse/Parse.h"

#include "rewrite/fortran/parse/Keywords.h"
#include "rewrite/fortran/parse/Lower.h"

#include <flang/Parser/parsing.h>

#include <sys/mman.h>
#include <unistd.h>

namespace pragmeter::fortran {
namespace {

using Feature = Fortran::common::LanguageFeature;

tree::Options optionsFor(const Dialect &dialect) {
  constexpr int unlimited = 1000000;
  tree::Options options;
  options.isFixedForm = dialect.fixedForm;
  options.fixedFormColumns = dialect.columns ? static_cast<int>(dialect.columns) : unlimited;
  options.features.Enable(Feature::LogicalAbbreviations);
  options.features.Enable(Feature::XOROperator);
  options.features.Enable(Feature::OldStyleParameter);
  options.features.Enable(Feature::Unsigned);
  options.features.DisableAllWarnings();
  return options;
}

/// What the parser reads: the statements' code, a line each, so that columns, continuation lines
/// and constants are read by the compiler's rules and not by Flang's.
class ParserInput {
public:
  explicit ParserInput(const Outline &outline) {
    constexpr size_t labelField = 6;
    for (const Statement &statement : outline) {
      std::string label = statement.label ? std::to_string(statement.label) : "";
      label.resize(labelField, ' ');
      text += label;
      starts.push_back(text.size());
      (text += statement.code) += '\n';
    }
  }

  /// Flang reads only from a path.
  std::string asFile() const {
    const int descriptor = memfd_create("source", 0);
    if (descriptor < 0)
      throw std::system_error(errno, std::generic_category(), "cannot create a file in memory");
    llvm::raw_fd_ostream(descriptor, false) << text;
    return "/proc/self/fd/" + std::to_string(descriptor);
  }

  size_t statementAt(size_t offset) const {
    return std::ranges::upper_bound(starts, offset) - starts.begin() - 1;
  }
  size_t startOf(size_t statement) const { return starts[statement]; }

private:
  std::string text;
  std::vector<size_t> starts;
};

template <class T>
concept NeverParsed =
    AnyOf<T, tree::OpenMPConstruct, tree::OpenMPDeclarativeConstruct,
          tree::OpenMPMisplacedEndDirective, tree::OpenMPInvalidDirective, tree::OpenACCConstruct,
          tree::OpenACCDeclarativeConstruct, tree::OpenACCRoutineConstruct,
          tree::AccEndCombinedDirective, tree::CUFKernelDoConstruct, tree::CompilerDirective>;

/// Walks down to each statement, and no further.
class Flattener {
public:
  Flattener(const tree::Parsing &parsing, const ParserInput &input, Outline &outline)
      : parsing(parsing), input(input), outline(outline) {}

  void describe(const tree::Program &program) { walk(program); }

private:
  template <class T> void walk(const T &node) {
    // What these hold describes types and other procedures, not the unit they stand in.
    constexpr bool opaque =
        AnyOf<T, tree::InterfaceBlock, tree::DerivedTypeDef, tree::StructureDef>;
    opaqueDepth += opaque;
    if constexpr (NeverParsed<T>)
      return;
    else if constexpr (::TupleTrait<T>)
      std::apply([&](const auto &...parts) { (walk(parts), ...); }, node.t);
    else if constexpr (::UnionTrait<T>)
      std::visit([&](const auto &choice) { walk(choice); }, node.u);
    else if constexpr (::WrapperTrait<T>)
      walk(node.v);
    opaqueDepth -= opaque;
  }
  template <class T> void walk(const Fortran::common::Indirection<T> &node) { walk(node.value()); }
  template <class T> void walk(const std::optional<T> &node) {
    if (node)
      walk(*node);
  }
  template <class T> void walk(const std::list<T> &nodes) {
    for (const T &node : nodes)
      walk(node);
  }
  template <class T> void walk(const tree::Statement<T> &node) {
    const std::string_view text = trimRight({node.source.begin(), node.source.size()});
    if (opaqueDepth || text.empty())
      return;
    const size_t index = input.statementAt(offsetOf(&text.back()));
    const Describer::Place placeOf = [&](const char *cooked) {
      return offsetOf(cooked) - input.startOf(index);
    };
    Describer(outline.at(index), placeOf).describe(unwrap(node.statement));
  }

  size_t offsetOf(const char *cooked) const {
    size_t offset = 0;
    if (const auto range = parsing.cooked().GetProvenanceRange(tree::CharBlock(cooked)))
      parsing.allCooked().allSources().GetSourceFile(range->start(), &offset);
    return offset;
  }

  const tree::Parsing &parsing;
  const ParserInput &input;
  Outline &outline;
  int opaqueDepth = 0;
};

/// Flang's parser needs stack for each operator of a statement, and time that doubles with each
/// level of some parentheses.
bool overwhelmsParser(const Statement &statement) {
  constexpr size_t longest = 4000;
  constexpr int deepest = 10;
  int depth = 0;
  return statement.code.size() > longest || std::ranges::any_of(statement.code, [&](char c) {
           return (depth += (c == '(' || c == '[') - (c == ')' || c == ']')) > deepest;
         });
}

bool describeByParser(Outline &outline, Dialect dialect) {
  if (std::ranges::any_of(outline, overwhelmsParser))
    return false;
  const ParserInput input(outline);
  tree::AllSources sources;
  tree::AllCookedSources cooked(sources);
  tree::Parsing parsing(cooked);
  dialect.columns = 0;
  parsing.Prescan(input.asFile(), optionsFor(dialect));
  if (!parsing.messages().AnyFatalError())
    parsing.Parse(llvm::nulls());
  if (parsing.messages().AnyFatalError() || !parsing.parseTree() || !parsing.consumedWholeFile())
    return false;
  Flattener(parsing, input, outline).describe(*parsing.parseTree());
  return true;
}

} // namespace

std::optional<Outline> parse(const ExpandedFile &source, const Dialect &dialect) {
  Outline outline = outlineOf(splitStatements(source.lines, dialect));
  if (describeByParser(outline, dialect) || describeByKeywords(outline))
    return outline;
  llvm::errs() << source.name << ": error: the file ends inside a program unit; add its END\n";
  return std::nullopt;
}

std::optional<std::string> preprocess(const std::string &file, const Dialect &dialect) {
  tree::Options options = optionsFor(dialect);
  options.prescanAndReformat = true;
  options.expandIncludeLinesInPreprocessedOutput = false;
  options.searchDirectories = dialect.includeDirectories;
  options.features.Enable(Feature::OpenMP, dialect.openmp);
  options.features.Enable(Feature::OpenACC, dialect.openacc);
  options.predefinitions.emplace_back("__PRAGMETER__", "1");
  if (dialect.openmp)
    options.predefinitions.emplace_back("_OPENMP", "201511");
  for (const std::string &macro : dialect.macros) {
    const size_t equals = macro.find('=');
    std::optional<std::string> value;
    if (macro.starts_with("-D"))
      value = equals == std::string::npos ? "1" : macro.substr(equals + 1);
    options.predefinitions.emplace_back(macro.substr(2, equals - 2), value);
  }

  tree::AllSources sources;
  tree::AllCookedSources cooked(sources);
  tree::Parsing parsing(cooked);
  parsing.Prescan(file, options);
  if (parsing.messages().AnyFatalError()) {
    parsing.messages().Emit(llvm::errs(), cooked);
    return std::nullopt;
  }
  std::string text;
  llvm::raw_string_ostream stream(text);
  parsing.EmitPreprocessedSource(stream);
  return text;
}

} // namespace pragmeter::fortran
