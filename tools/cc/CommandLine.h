// A compiler's arguments, as gcc, Clang and Flang read them.
#pragma once

#include "support/commands/Process.h"

#include <initializer_list>
#include <string_view>

namespace pragmeter {

enum class Language { Other, C, PreprocessedC, Header, Fortran };

struct Argument {
  enum class Kind {
    Flag,
    Input,
    Output,       ///< -o
    Stage,        ///< -c, -S, -E and others that say where to stop
    LanguageName, ///< -x
    Dependencies, ///< -MD and its like
    Preprocessor, ///< Must not apply a second time to preprocessed text
    Linker,
    SaveTemporaries,
  };
  Kind kind = Kind::Flag;
  Words words; ///< With its value, if that is a word of its own.
  Language language = Language::Other;
  std::string languageName; ///< For an input, the -x in force; else empty.

  const std::string &name() const { return words.front(); }
  bool isSource() const { return language != Language::Other; }
  bool isStandardInput() const { return name() == "-" || name() == "/dev/stdin"; }
};

class CommandLine {
public:
  /// Reads response files.
  explicit CommandLine(const Words &given);

  bool has(std::string_view flag) const;
  bool hasPrefix(std::string_view prefix) const;
  /// Whether -fNAME was given, and no -fno-NAME after it.
  bool isOn(std::string_view name) const;

  bool preprocessesOnly() const { return has("-E") || has("-M") || has("-MM"); }
  bool links() const;
  std::string output() const;
  std::vector<const Argument *> sources() const;

  /// The words of all arguments but those of these kinds.
  Words without(std::initializer_list<Argument::Kind> kinds) const;
  Words only(Argument::Kind kind) const;

  Words given; ///< As they were typed, with response files unread.
  std::vector<Argument> arguments;
};

Words splitResponseFile(std::string_view text);

/// `words`, through a response file at `path` if they are too many for a command line.
Words fitted(const Words &words, const std::string &path);

} // namespace pragmeter
