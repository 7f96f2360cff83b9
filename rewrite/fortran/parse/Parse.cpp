#include "rewrite/fortran/parse/Parse.h"

#include "rewrite/fortran/parse/Lower.h"

#include <flang/Parser/parsing.h>

#include <sys/mman.h>
#include <unistd.h>

namespace pragmeter::fortran {
namespace {

using Feature = Fortran::common::LanguageFeature;

/// Stands in for bytes that the parser would decode, so that every byte keeps its place.
constexpr char mask = '?';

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

/// Nothing but statements: directives are read from the lines, and includes are already in place.
std::string codeOf(const Line &line, const Dialect &dialect) {
  std::string code = revealCode(line.text, dialect);
  if (isComment(code, dialect) || includedName(code, dialect))
    return "";
  for (size_t i = 0; i < code.size(); ++i) {
    if (code[i] == '\\' && dialect.backslashEscapes && i + 1 < code.size())
      code[i + 1] = mask;
    if (code[i] == '\\' || static_cast<unsigned char>(code[i]) > '~')
      code[i] = mask;
  }
  return code;
}

/// What the parser reads, and the way back from it to the user's lines.
class ParserInput {
public:
  ParserInput(const ExpandedFile &source, const Dialect &dialect) : source(source) {
    for (const Line &line : source.lines) {
      starts.push_back(text.size());
      text += codeOf(line, dialect) + '\n';
    }
    starts.push_back(text.size());
  }

  /// Flang reads only from a path.
  std::string asFile() const {
    const int descriptor = memfd_create("source", 0);
    if (descriptor < 0)
      throw std::system_error(errno, std::generic_category(), "cannot create a file in memory");
    llvm::raw_fd_ostream(descriptor, false) << text;
    return "/proc/self/fd/" + std::to_string(descriptor);
  }

  size_t lineAt(size_t offset) const {
    return std::ranges::upper_bound(starts, offset) - starts.begin() - 1;
  }
  bool hasCode(size_t line) const { return starts[line + 1] - starts[line] > 1; }

  char original(size_t offset, char cooked) const {
    if (offset >= text.size() || lower(text[offset]) != lower(cooked) || isBlank(cooked))
      return cooked;
    const size_t line = lineAt(offset);
    return source.lines[line].text[offset - starts[line]];
  }

private:
  const ExpandedFile &source;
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
  Flattener(const tree::Parsing &parsing, const ParserInput &input)
      : parsing(parsing), input(input) {}

  Outline flatten(const tree::Program &program) {
    walk(program);
    // Lines that continue a statement with nothing still belong to it.
    for (size_t i = 0; i + 1 < outline.size(); ++i)
      for (size_t line = outline[i].lastLine; line < outline[i + 1].firstLine; ++line)
        if (input.hasCode(line))
          outline[i].lastLine = line;
    return std::move(outline);
  }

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
    const char *start = add(node.source, node.label.value_or(0));
    if (start && !opaqueDepth)
      Describer(outline.back(), start, spelling).describe(unwrap(node.statement));
  }

  /// Returns where the statement's text starts.
  const char *add(tree::CharBlock source, Label label) {
    const char *first = source.begin(), *last = source.end();
    std::optional<size_t> from, to;
    for (; first != last && (isBlank(*first) || !(from = offsetOf(first))); ++first)
      ;
    for (const char *end = last; end != first && !(to = offsetOf(end - 1)); --end)
      ;
    if (!from || !to)
      return nullptr;
    while (first != last && (isBlank(*first) || (label && isDigit(*first))))
      ++first;
    Statement &statement = outline.emplace_back();
    statement.firstLine = input.lineAt(*from);
    statement.lastLine = input.lineAt(*to);
    statement.label = label;
    statement.text = spell({first, last});
    return first;
  }

  std::optional<size_t> offsetOf(const char *cooked) const {
    const auto range = parsing.cooked().GetProvenanceRange(tree::CharBlock(cooked));
    size_t offset = 0;
    if (range && parsing.allCooked().allSources().GetSourceFile(range->start(), &offset))
      return offset;
    return std::nullopt;
  }

  std::string spell(tree::CharBlock cooked) const {
    std::string text;
    for (const char &c : cooked) {
      const std::optional<size_t> offset = isLetter(c) || c == mask ? offsetOf(&c) : std::nullopt;
      text += offset ? input.original(*offset, c) : c;
    }
    return text;
  }

  const tree::Parsing &parsing;
  const ParserInput &input;
  const Describer::Spelling spelling = [this](tree::CharBlock cooked) { return spell(cooked); };
  Outline outline;
  int opaqueDepth = 0;
};

void printErrors(tree::Parsing &parsing, const ParserInput &input, const ExpandedFile &source) {
  constexpr int limit = 5;
  int printed = 0;
  for (const tree::Message &message : parsing.messages().messages()) {
    if (!message.IsFatal() || ++printed > limit)
      continue;
    const auto range = message.GetProvenanceRange(parsing.allCooked());
    size_t offset = 0;
    if (range && parsing.allCooked().allSources().GetSourceFile(range->start(), &offset)) {
      const Line &line = source.lines[std::min(input.lineAt(offset), source.lines.size() - 1)];
      llvm::errs() << line.file << ':' << line.number << ": error: " << message.ToString() << '\n'
                   << line.text << '\n';
    } else {
      llvm::errs() << source.name << ": error: " << message.ToString() << '\n';
    }
  }
  if (!printed)
    llvm::errs() << source.name << ": error: Flang's parser stopped before the end of the file\n";
}

} // namespace

std::optional<Outline> parse(const ExpandedFile &source, const Dialect &dialect) {
  const ParserInput input(source, dialect);
  tree::AllSources sources;
  tree::AllCookedSources cooked(sources);
  tree::Parsing parsing(cooked);
  parsing.Prescan(input.asFile(), optionsFor(dialect));
  if (!parsing.messages().AnyFatalError())
    parsing.Parse(llvm::nulls());
  if (parsing.messages().AnyFatalError() || !parsing.parseTree() || !parsing.consumedWholeFile()) {
    printErrors(parsing, input, source);
    return std::nullopt;
  }
  return Flattener(parsing, input).flatten(*parsing.parseTree());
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
