#include "rewrite/source/Disguise.h"

#include "rewrite/source/ExpandedFile.h"
#include "rewrite/source/Parallel.h"
#include "rewrite/source/Text.h"
#include "support/commands/Files.h"

#include <set>

namespace pragmeter::fortran {
namespace {

namespace fs = std::filesystem;

/// What follows `#include`.
std::optional<std::string_view> includeOperand(std::string_view line) {
  line = trimLeft(line);
  if (!consume(line, "#"))
    return std::nullopt;
  line = trimLeft(line);
  return consumeWord(line, "include") ? std::optional(trimLeft(line)) : std::nullopt;
}

bool isSameFile(const fs::path &a, const fs::path &b) {
  std::error_code ignored;
  return fs::equivalent(a, b, ignored);
}

/// A switched-off directive that may bound a region, in as few words as tell that.
std::optional<std::string> boundAt(std::span<const Line> lines, size_t line, bool belowMeter,
                                   const Dialect &dialect) {
  using Form = Parallel::Form;
  const std::optional<SentinelText> directive = readInactive(lines, line, dialect);
  const std::optional<Parallel> parallel =
      directive ? classifyInactive(directive->text) : std::nullopt;
  if (!parallel || parallel->name.ends_with("simd"))
    return std::nullopt;
  if (parallel->form == Form::Standalone)
    return belowMeter ? std::optional("code") : std::nullopt;
  return (parallel->openacc ? "acc " : "omp ") +
         std::string(parallel->form == Form::End ? "end " : "") + parallel->name;
}

constexpr char hiddenBackslash = '\x7f';

} // namespace

std::string hideBackslashes(std::string line) {
  // One at the end continues the line.
  const size_t length = trimRight(line).size();
  std::replace(line.begin(), line.begin() + (length ? length - 1 : 0), '\\', hiddenBackslash);
  return line;
}

std::string restoreBackslashes(std::string text) {
  std::ranges::replace(text, hiddenBackslash, '\\');
  return text;
}

IncludeTree::IncludeTree(std::string_view text, const std::string &file, const Dialect &dialect)
    : dialect(dialect), files{{file, splitLines(text, file), {}}} {
  for (size_t index = 0; index < files.size(); ++index)
    follow(index);
}

void IncludeTree::follow(size_t index) {
  for (size_t line = 0; line < files[index].lines.size(); ++line) {
    const std::string text = revealCode(files[index].lines[line].text, dialect);
    std::optional<std::string> name = includedName(text, dialect);
    if (const std::optional<std::string_view> operand = includeOperand(text)) {
      if (operand->starts_with('"') || operand->starts_with('<'))
        name = operand->substr(1, operand->find_first_of("\">", 1) - 1);
      else
        computedInclude = true;
    }
    const std::optional<std::string> path =
        name ? findInclude(*name, files[index].path.native(), files[0].path.native(), dialect)
             : std::nullopt;
    if (!path)
      continue;
    const size_t included =
        std::ranges::find_if(files,
                             [&](const File &file) { return isSameFile(file.path, *path); }) -
        files.begin();
    if (included == files.size()) {
      const std::optional<std::string> contents = readFile(*path);
      if (!contents)
        continue;
      files.push_back({*path, splitLines(*contents, *path), {}});
    }
    files[index].includes.emplace_back(line, included);
  }
}

bool IncludeTree::mentionsMeter() const {
  return std::ranges::any_of(
      files, [&](const File &file) { return fortran::mentionsMeter(file.lines, dialect); });
}

std::vector<std::pair<Line, std::string>> IncludeTree::testsOfReservedMacros() const {
  std::set<std::string> known = {"_OPENMP", "__PRAGMETER__"};
  for (const std::string &macro : dialect.macros)
    known.insert(macro.substr(2, macro.find('=') - 2));
  std::vector<std::pair<Line, std::string>> tests;
  for (const File &file : files)
    for (const Line &line : file.lines) {
      const std::string start = squeezed(line.text), &text = line.text;
      if (!start.starts_with("#if") && !start.starts_with("#elif"))
        continue;
      for (auto at = text.begin(); at != text.end();) {
        const auto end = std::find_if_not(at, text.end(), isNameCharacter);
        if (const std::string name(at, end); name.starts_with('_') && known.insert(name).second)
          tests.emplace_back(line, name);
        at = std::find_if(end, text.end(), isNameCharacter);
      }
    }
  return tests;
}

bool IncludeTree::hasPreprocessorLines() const {
  return std::ranges::any_of(files, [](const File &file) {
    return std::ranges::any_of(
        file.lines, [](const Line &line) { return trimLeft(line.text).starts_with('#'); });
  });
}

fs::path IncludeTree::copyOf(size_t index, const fs::path &directory) const {
  const std::string prefix = index ? std::to_string(index) + "-" : "";
  return directory / (prefix + files[index].path.filename().native());
}

std::string IncludeTree::disguise(const File &file, const fs::path &directory,
                                  bool backslashesToo) const {
  auto hide = [&](const std::string &line) {
    return backslashesToo ? hideBackslashes(line) : line;
  };
  std::string text;
  auto include = file.includes.begin();
  bool inStep = false, belowMeter = false;
  auto addDisguised = [&](const std::string &words) {
    for (const std::string &part : wrap(words, dialect, 0, disguisedSentinel))
      text += hide(part) + '\n';
    inStep = false;
  };
  for (size_t i = 0; i < file.lines.size(); ++i) {
    const Line &line = file.lines[i];
    const Line &previous = file.lines[i ? i - 1 : 0];
    if (!inStep || line.file != previous.file || line.number != previous.number + 1)
      text += lineMarker(line.file, line.number) + '\n';
    // A marker in a branch that is not taken is skipped too, so each branch gets its own.
    const std::string start = squeezed(line.text);
    inStep = !start.starts_with("#el") && !start.starts_with("#endif");

    if (include != file.includes.end() && include->first == i) {
      text += "#include \"" + copyOf(include++->second, directory).native() + "\"\n";
    } else if (const std::optional<SentinelText> meter = readMeter(file.lines, i, dialect)) {
      // A directive that is cut short must still be refused once it is through.
      addDisguised(std::string(disguisedWord) + ' ' + meter->text +
                   (meter->unfinished ? " (" : ""));
      i = meter->lastLine;
      belowMeter = true;
    } else if (const std::optional<std::string> bound =
                   boundAt(file.lines, i, belowMeter, dialect)) {
      addDisguised(std::string(inactiveWord) + ' ' + *bound);
      belowMeter = false;
    } else {
      text += hide(line.text) + '\n';
      belowMeter &= isComment(line.text, dialect);
    }
  }
  return text;
}

std::string IncludeTree::writeDisguised(const fs::path &directory, bool backslashesToo) const {
  for (size_t index = 0; index < files.size(); ++index)
    writeFile(copyOf(index, directory), disguise(files[index], directory, backslashesToo));
  return copyOf(0, directory);
}

std::vector<std::string> IncludeTree::strippedFiles(std::span<const Line> preprocessed) const {
  std::set<std::string_view> named, kept;
  for (size_t i = 0; i < preprocessed.size(); ++i) {
    named.insert(preprocessed[i].file);
    if (readMeter(preprocessed, i, dialect))
      kept.insert(preprocessed[i].file);
  }
  std::vector<std::string> stripped;
  for (const std::string_view name : named) {
    if (kept.contains(name) ||
        std::ranges::any_of(files, [&](const File &file) { return isSameFile(file.path, name); }))
      continue;
    const std::optional<std::string> text = readFile(std::string(name));
    if (text && fortran::mentionsMeter(splitLines(*text, name), dialect))
      stripped.emplace_back(name);
  }
  return stripped;
}

} // namespace pragmeter::fortran
