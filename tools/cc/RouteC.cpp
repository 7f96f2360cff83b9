// C and C++: the real compiler preprocesses, the rewriter adds the calls to that text, and the real
// compiler goes on from there.

#include "tools/cc/Job.h"

#include "support/commands/Files.h"
#include "support/commands/Strings.h"
#include "tools/cc/Sites.h"

#include <sstream>

namespace pragmeter {
namespace {

/// These change what -E prints, and mean nothing to a compilation.
bool shapesOutput(std::string_view flag) {
  return support::isOneOf(flag, {"-P", "--no-line-commands", "-C", "--comments", "-CC",
                                 "--comments-in-macros", "-dM", "-dN", "-dI", "-dU",
                                 "-fdirectives-only", "-fdebug-cpp", "-fpch-preprocess"});
}

Words forPlainOutput(const Words &flags) {
  Words kept;
  for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
    if (flag->starts_with("-Wp,")) {
      std::string list;
      for (const std::string &item : support::split(flag->substr(4), ','))
        list += shapesOutput(item) ? "" : "," + item;
      if (!list.empty())
        kept.push_back("-Wp" + list);
    } else if (*flag == "-Xpreprocessor" && flag + 1 != flags.end() && shapesOutput(flag[1])) {
      ++flag;
    } else if (!shapesOutput(*flag)) {
      kept.push_back(*flag);
    }
  }
  return kept;
}

/// As options for the rewriter. Only the compiler knows its own directories, and its wrapper's.
Words searchPath(const Job &job, const Words &flags, const std::string &language) {
  const Words question = flags + Words{"-E", "-v", "-x", language, "/dev/null", "-o", "/dev/null"};
  std::istringstream answer(
      ask(job.toolchain.command + fitted(question, job.temporary("arguments"))));
  Words options;
  std::string line;
  while (std::getline(answer, line) && !line.starts_with("#include <"))
    continue;
  while (std::getline(answer, line) && line.starts_with(' '))
    options.push_back("--searched=" + line.substr(1));
  return options;
}

} // namespace

std::optional<Words> instrumentC(Job &job) {
  const Argument &source = job.source;
  const Words flags = forPlainOutput(job.flags());
  std::string preprocessed = job.temporary("preprocessed"), text;
  bool isCxx = source.languageName.starts_with("c++") || source.name().ends_with(".ii");
  if (source.language != Language::PreprocessedC) {
    text = job.preprocess(flags + job.dependencyFlags() + Words{"-dD"} + job.input(), preprocessed);
    // Only the compiler knows: g++ takes a .c file for C++.
    isCxx = text.find("\n#define __cplusplus ") != std::string::npos;
  } else if (job.line.isOn("directives-only")) { // Its macros have yet to be expanded.
    text = job.preprocess(flags + Words{"-fpreprocessed", "-fdirectives-only", "-dD", "-x",
                                        isCxx ? "c++" : "c", source.name()},
                          preprocessed);
  } else {
    preprocessed = job.path();
    text = support::readFile(preprocessed).value_or("");
  }
  job.hasDirectives = hasDirective(text);
  job.hasAmounts = job.hasDirectives && mayHaveAmount(text);
  if (!job.hasDirectives && !job.choosesSites && !mayHaveAutomaticSite(text, job.line))
    return std::nullopt;

  const std::string rewritten = job.namesake(isCxx ? ".ii" : ".i"), language = isCxx ? "c++" : "c";
  // Standard input is read from a copy, but includes from the working directory.
  const Words beside = source.isStandardInput() ? Words{"-iquote", "."} : Words{};
  const Words options = Words{"-o", rewritten, "--preprocessed=" + preprocessed,
                              "--plain-layout=" + job.signOfPlainLayout()} +
                        searchPath(job, flags, language);
  const Words parserFlags = beside + flags + Words{"-x", language};
  if (job.hasDirectives)
    job.rewrite(options, parserFlags);
  else if (!job.tryRewriting(options, parserFlags))
    return std::nullopt;

  // Each macro now looks unused, and the preprocessor has converted the text.
  Words settled = {"-Wno-unused-macros"};
  if (job.line.hasPrefix("-finput-charset=") && preprocessed != job.path())
    settled.emplace_back("-finput-charset=UTF-8");
  return job.flagsAfterPreprocessing() + settled +
         Words{"-x", isCxx ? "c++-cpp-output" : "cpp-output", rewritten};
}

} // namespace pragmeter
