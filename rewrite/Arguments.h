// What both rewriters take: FILE [-o OUT] [--preprocessed=TEXT] [--build=RECORD] [--work]
// [the options of --auto] -- FLAGS
#pragma once

#include "sites/directive/AutoOptions.h"

#include <span>

namespace pragmeter {

struct RewriterArguments {
  std::string file, output;
  std::string preprocessed; ///< A file with the real compiler's -E output.
  std::string build;        ///< The text of pragmeter_site::build, if known.
  bool countsWork = false;
  std::vector<std::string> flags;
  AutoOptions automatic;

  /// Removes one argument and its value from the front of `words`, if it is one of these.
  /// Throws if the value is wrong.
  bool take(std::span<const std::string> &words);

  /// Whether the flags leave the compiler free to fuse across statements, as gcc and Flang do.
  bool mayContract() const;
};

} // namespace pragmeter
