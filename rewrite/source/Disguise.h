// Carries directives through Flang's preprocessor, which drops every comment that it does not know.
#pragma once

#include "rewrite/source/Lines.h"

#include <filesystem>

namespace pragmeter::fortran {

/// Whatever the width of its input, Flang writes fixed form this wide.
inline constexpr unsigned flangOutputColumns = 72;

/// Flang's preprocessor doubles the backslashes in literals, so they too go through it disguised.
std::string hideBackslashes(std::string line);
std::string restoreBackslashes(std::string text);

/// A file and all that it may include, whichever way its conditions go.
class IncludeTree {
public:
  IncludeTree(std::string_view text, const std::string &file, const Dialect &dialect);

  bool mentionsMeter() const;
  bool hasPreprocessorLines() const;
  /// The first `#if` on each macro that a compiler may predefine and that no flag settles.
  std::vector<std::pair<Line, std::string>> testsOfReservedMacros() const;
  /// Whether it has an `#include MACRO`, which only the preprocessor can follow.
  bool hasComputedInclude() const { return computedInclude; }

  /// Writes copies in which directives are disguised, and returns the main one's path. They keep
  /// the originals' names and line numbers.
  std::string writeDisguised(const std::filesystem::path &directory, bool backslashesToo) const;

  /// The files that lost their directives on the way into `preprocessed`, being no part of this
  /// tree. A tree that is itself a preprocessor's output passes its own lines.
  std::vector<std::string> strippedFiles(std::span<const Line> preprocessed) const;

private:
  struct File {
    std::filesystem::path path;
    std::vector<Line> lines;
    std::vector<std::pair<size_t, size_t>> includes; ///< A line, and the file it includes.
  };

  void follow(size_t index);
  std::string disguise(const File &file, const std::filesystem::path &directory,
                       bool backslashesToo) const;
  std::filesystem::path copyOf(size_t index, const std::filesystem::path &directory) const;

  Dialect dialect;
  std::vector<File> files;
  bool computedInclude = false;
};

} // namespace pragmeter::fortran
