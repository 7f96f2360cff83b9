#include "rewrite/source/ExpandedFile.h"

#include "rewrite/source/Statements.h"
#include "rewrite/source/Text.h"
#include "support/commands/Files.h"

#include <filesystem>

namespace pragmeter::fortran {
namespace {

namespace fs = std::filesystem;

/// Turns each INCLUDE that runs over several lines into an INCLUDE line.
void joinIncludes(std::vector<Line> &lines, const Dialect &dialect) {
  for (const SourceStatement &statement : splitStatements(lines, dialect))
    if (includedName(statement.text, Dialect()))
      for (size_t line = statement.firstLine; line <= statement.lastLine; ++line)
        lines[line].text = line == statement.firstLine ? statement.text : "";
}

/// `open` holds the files being read. One that includes itself is left for the compiler to refuse.
void append(ExpandedFile &source, std::string_view text, std::string_view file,
            const Dialect &dialect, std::vector<std::string> &open) {
  std::vector<Line> lines = splitLines(text, file);
  if (dialect.continuesIncludes)
    joinIncludes(lines, dialect);
  for (Line &line : lines) {
    std::optional<std::string> path, included;
    if (const std::optional<std::string> name =
            includedName(revealCode(line.text, dialect), dialect))
      path = findInclude(*name, line.file, source.name, dialect);
    if (path && std::ranges::find(open, *path) == open.end())
      included = readFile(*path);
    if (!included) {
      source.lines.push_back(std::move(line));
      continue;
    }
    open.push_back(*path);
    append(source, *included, *path, dialect, open);
    open.pop_back();
  }
}

} // namespace

ExpandedFile loadSource(std::string_view text, std::string_view file, const Dialect &dialect) {
  ExpandedFile source{originalName(text, file), {}};
  std::vector<std::string> open;
  append(source, text, file, dialect, open);
  return source;
}

bool mentionsMeter(std::span<const Line> lines, const Dialect &dialect) {
  for (size_t i = 0; i < lines.size(); ++i)
    if (lines[i].text.find('$') != std::string::npos &&
        (lower(lines[i].text).find("!$meter") != std::string::npos || readMeter(lines, i, dialect)))
      return true;
  return false;
}

std::optional<std::string> findInclude(const std::string &name, std::string_view includer,
                                       std::string_view mainFile, const Dialect &dialect) {
  // Beside the main file for gfortran, beside the including one for Flang.
  const std::string_view first = dialect.compiler == Compiler::Gfortran ? mainFile : includer;
  std::vector<fs::path> directories = {fs::path(first).parent_path()};
  directories.insert(directories.end(), dialect.includeDirectories.begin(),
                     dialect.includeDirectories.end());
  if (dialect.compiler != Compiler::Gfortran)
    directories.insert(directories.end(), {fs::path(), fs::path(mainFile).parent_path()});
  for (const fs::path &directory : directories) {
    std::error_code ignored;
    if (fs::is_regular_file(directory / name, ignored))
      return directory / name;
  }
  return std::nullopt;
}

} // namespace pragmeter::fortran
