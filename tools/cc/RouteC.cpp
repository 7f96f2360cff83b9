// C and C++: the real compiler preprocesses, the rewriter adds the calls to that text, and the real
// compiler goes on from there.

#include "tools/cc/Job.h"
#include "tools/rewrite/fortran/Lines.h"
#include "tools/rewrite/fortran/Text.h"

namespace pragmeter {
namespace {

/// Preprocessors print every pragma, however it was spelt, at the start of a line of its own.
bool hasDirective(std::string_view text) {
  constexpr std::string_view pragma = "#pragma";
  for (size_t at = text.find(pragma); at != std::string_view::npos;
       at = text.find(pragma, at + 1)) {
    std::string_view rest = fortran::trimLeft(text.substr(at + pragma.size()));
    const std::string_view before = fortran::trimRight(text.substr(0, at));
    if ((before.empty() || before.ends_with('\n')) && fortran::consume(rest, "meter") &&
        (rest.empty() || !fortran::isNameCharacter(rest.front())))
      return true;
  }
  return false;
}

} // namespace

std::optional<Words> instrumentC(const Job &job) {
  const Argument &source = job.source;
  std::string preprocessed = job.path(), text;
  bool isCxx = source.languageName.starts_with("c++") || source.name().ends_with(".ii");
  if (source.language == Language::PreprocessedC) {
    text = fortran::readFile(preprocessed).value_or("");
  } else {
    preprocessed = job.temporary("preprocessed");
    text = job.preprocess(job.flags() + job.dependencyFlags() + Words{"-dD"} + job.input(),
                          preprocessed);
    // Only the compiler knows: g++ takes a .c file for C++.
    isCxx = text.find("\n#define __cplusplus ") != std::string::npos;
  }
  if (!hasDirective(text))
    return std::nullopt;

  const std::string rewritten = job.namesake(isCxx ? ".ii" : ".i");
  // Standard input is read from a copy, but includes from the working directory.
  const Words beside = source.isStandardInput() ? Words{"-iquote", "."} : Words{};
  job.rewrite({"-o", rewritten, "--preprocessed=" + preprocessed},
              beside + job.flags() + Words{"-x", isCxx ? "c++" : "c"});
  job.showWarnings();
  // The preprocessor has removed the comments that excuse a fall-through, and expanded the macros
  // whose use would be counted.
  return job.flagsAfterPreprocessing() + Words{"-Wno-implicit-fallthrough", "-Wno-unused-macros",
                                               "-x", isCxx ? "c++-cpp-output" : "cpp-output",
                                               rewritten};
}

} // namespace pragmeter
