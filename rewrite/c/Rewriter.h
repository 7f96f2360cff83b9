// One run of Clang over a file, and the instrumented text that comes of it.
#pragma once

#include "rewrite/RewriterStatus.h"
#include "rewrite/c/Preprocessed.h"
#include "sites/directive/AutoOptions.h"

namespace pragmeter {

struct Job {
  std::vector<std::string> command;
  /// The real compiler's output, to be edited in place of the source. Clang's errors then cost no
  /// more than the sites that they hide. Null edits the source, which Clang must accept.
  const std::string *preprocessed = nullptr;
  /// Whose predefined macros the user's files see. Null leaves them Clang's.
  const RealCompiler *impersonated = nullptr;
  /// Leaves device code and system headers' functions unparsed, and so any directive in them.
  bool skipsBodies = false;
  /// After a crash: Clang is given no OpenMP construct. See OpenMPScreen.h.
  bool hidesOpenMP = false;
  /// What Clang reads in place of these files.
  std::map<std::string, std::string> respelt{};
  AutoOptions automatic{};
  std::string build{}; ///< The text of pragmeter_site::build, if known.
  bool countsWork = false;
};

struct Outcome {
  /// Also the exit status.
  enum Status {
    Done = RewriterStatus::done,
    BadDirective = RewriterStatus::badDirective,
    NotParsed = RewriterStatus::unparsed
  } status = NotParsed;
  std::string text;
  std::string diagnostics;
  bool lostSites = false;      ///< To errors of Clang's, which `diagnostics` tells of.
  bool hasPlainLayout = false; ///< See Layout.h.
};

Outcome rewrite(const Job &job);

} // namespace pragmeter
