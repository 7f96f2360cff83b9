// What an OpenMP or OpenACC directive means for the regions around and inside it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace pragmeter::fortran {

struct Parallel {
  enum class Form {
    Declarative,
    Standalone,
    Block,     ///< Runs to its end directive.
    Loop,      ///< Belongs to the loop below it.
    Statement, ///< Belongs to the statement below it, like ATOMIC.
    Section,
    End,
  };
  /// Who passes the directive, compared with who runs what it governs.
  enum class Sharing {
    None,  ///< The thread that passes it waits for all the work.
    Team,  ///< Every thread of a team passes it, and they divide the work.
    Other, ///< It is divided among teams or gangs, or rearranged.
  };

  Form form = Form::Standalone;
  Sharing sharing = Sharing::None;
  std::string name; ///< Such as "parallel do", also for its end directive.
  bool openacc = false;
  bool inactive = false; ///< The compiler takes it for a comment, so it only bounds a region.
  bool device = false;
  bool takesShared = false;
  bool takesPrivate = false;
  /// Whether a counter in the loop's body leaves its meaning and its speed as they are.
  bool allowsCounter = false;
  unsigned collapse = 1; ///< 0 if it is not given as a number.
};

/// `text` is what follows the sentinel.
Parallel classifyOpenMP(std::string_view text);
Parallel classifyOpenACC(std::string_view text);
/// `text` is what readInactive gives. Empty if the directive has no bearing on a region's extent.
std::optional<Parallel> classifyInactive(std::string_view text);

} // namespace pragmeter::fortran
