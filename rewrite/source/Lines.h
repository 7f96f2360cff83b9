// The lines of a Fortran file that are not statements, and how long lines are continued.
#pragma once

#include "rewrite/source/Dialect.h"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pragmeter::fortran {

struct Line {
  std::string text;
  std::string_view file; ///< Lives as long as the process.
  unsigned number = 0;
};

/// Follows and removes line markers; drops a byte-order mark, nulls and carriage returns.
std::vector<Line> splitLines(std::string_view text, std::string_view file);
/// The file that a first line such as `# 1 "a.F90"` names, or else `file`.
std::string originalName(std::string_view text, std::string_view file);
std::string lineMarker(std::string_view file, unsigned number);

bool isComment(std::string_view line, const Dialect &dialect);
/// The name in an INCLUDE line.
std::optional<std::string> includedName(std::string_view line, const Dialect &dialect);
/// The line as the compiler reads it, if `!$` or `D` hides code in it; else unchanged.
std::string revealCode(std::string line, const Dialect &dialect);

/// Flang's preprocessor drops comments, so our directives pass through it under this disguise.
inline constexpr std::string_view disguisedSentinel = "dir$";
inline constexpr std::string_view disguisedWord = "pragmeter";
inline constexpr std::string_view inactiveWord = "inactive";

struct SentinelText {
  std::string text; ///< After the sentinel, with continuation lines joined and comments removed.
  size_t lastLine = 0;
  bool unfinished = false; ///< It ends in `&`, and no line continues it.
};

/// The rest of the line, if it has this sentinel. One that `continues` needs no blank after it.
std::optional<std::string_view> afterSentinel(std::string_view line, std::string_view sentinel,
                                              const Dialect &dialect, bool continues = false);
/// The directive that starts at `first`, if it has this sentinel (`$omp`, say).
std::optional<SentinelText> readSentinel(std::span<const Line> lines, size_t first,
                                         std::string_view sentinel, const Dialect &dialect);
/// One of our directives, in the open or disguised.
std::optional<SentinelText> readMeter(std::span<const Line> lines, size_t first,
                                      const Dialect &dialect);

/// What a line would be with OpenMP or OpenACC on, where that is off: "omp" or "acc" and the
/// directive's words, or "code" for a `!$` line. It may be disguised.
std::optional<SentinelText> readInactive(std::span<const Line> lines, size_t first,
                                         const Dialect &dialect);

/// A statement, or with a sentinel a directive, as lines that fit the form.
std::vector<std::string> wrap(std::string_view text, const Dialect &dialect, unsigned label = 0,
                              std::string_view sentinel = {});

} // namespace pragmeter::fortran
