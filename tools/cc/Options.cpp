#include "tools/cc/Options.h"

#include "support/commands/Strings.h"

namespace pragmeter {

bool Options::read(std::string_view word) {
  if (word == "--work") {
    features.countsWork = true;
    return true;
  }
  if (word.starts_with("--") && features.readAutomatic(word.substr(2)))
    return true;
  if (!support::consume(word, "--unmeasured=") || word.empty())
    return false;
  unmeasured.emplace_back(word);
  return true;
}

void Options::readEnvironment(bool isWrapper) {
  const char *patterns = std::getenv("PRAGMETER_UNMEASURED");
  for (const std::string &pattern : support::split(patterns ? patterns : "", ':'))
    if (!pattern.empty())
      unmeasured.push_back(pattern);

  const char *setting = std::getenv(variable);
  const Words words = splitResponseFile(setting ? setting : isWrapper ? "--work" : "");
  try {
    for (const std::string &word : words)
      if (!read(word))
        throw std::runtime_error("unknown option '" + word +
                                 "'; 'pragmeter-cc --help' lists those that it may hold");
  } catch (const std::runtime_error &error) {
    throw std::runtime_error(std::string(variable) + ": " + error.what());
  }
  // Whoever adds a filter, say, still expects a report from a program with no directives.
  if (isWrapper && !words.empty() && !features.automatic.any())
    read("--auto=functions,loops,mpi");
}

void Options::check() const {
  if (!features.automaticOptions.empty() && !features.automatic.any())
    throw std::runtime_error("--" + features.automaticOptions.front() +
                             " needs --auto, such as --auto=functions,loops; to filter when the "
                             "program runs, set PRAGMETER_FILTER");
}

} // namespace pragmeter
