// C and C++: the real compiler preprocesses, the rewriter adds the calls to that text, and the real
// compiler goes on from there.

#include "tools/cc/Job.h"

#include "support/commands/Files.h"
#include "tools/cc/Sites.h"

namespace pragmeter {

std::optional<Words> instrumentC(const Job &job) {
  const Argument &source = job.source;
  std::string preprocessed = job.path(), text;
  bool isCxx = source.languageName.starts_with("c++") || source.name().ends_with(".ii");
  if (source.language == Language::PreprocessedC) {
    text = support::readFile(preprocessed).value_or("");
  } else {
    preprocessed = job.temporary("preprocessed");
    text = job.preprocess(job.flags() + job.dependencyFlags() + Words{"-dD"} + job.input(),
                          preprocessed);
    // Only the compiler knows: g++ takes a .c file for C++.
    isCxx = text.find("\n#define __cplusplus ") != std::string::npos;
  }
  const bool hasDirectives = hasDirective(text);
  if (!hasDirectives && !job.choosesSites && !mayHaveAutomaticSite(text, job.line))
    return std::nullopt;

  const std::string rewritten = job.namesake(isCxx ? ".ii" : ".i");
  // Standard input is read from a copy, but includes from the working directory.
  const Words beside = source.isStandardInput() ? Words{"-iquote", "."} : Words{};
  const Words options = {"-o", rewritten, "--preprocessed=" + preprocessed};
  const Words flags = beside + job.flags() + Words{"-x", isCxx ? "c++" : "c"};
  if (hasDirectives)
    job.rewrite(options, flags);
  else if (!job.tryRewriting(options, flags))
    return std::nullopt;
  job.showWarnings();
  // The preprocessor has removed the comments that excuse a fall-through, and expanded the macros
  // whose use would be counted.
  return job.flagsAfterPreprocessing() + Words{"-Wno-implicit-fallthrough", "-Wno-unused-macros",
                                               "-x", isCxx ? "c++-cpp-output" : "cpp-output",
                                               rewritten};
}

} // namespace pragmeter
