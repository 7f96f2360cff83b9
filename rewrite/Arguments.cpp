#include "rewrite/Arguments.h"

#include "support/commands/Strings.h"

#include <stdexcept>

namespace pragmeter {

bool RewriterArguments::take(std::span<const std::string> &words) {
  std::string_view word = words.front();
  size_t taken = 1;
  if (word == "--") {
    flags.assign(words.begin() + 1, words.end());
    taken = words.size();
  } else if (word == "-o" && words.size() > 1) {
    output = words[taken++];
  } else if (support::consume(word, "--preprocessed=")) {
    preprocessed = word;
  } else if (support::consume(word, "--build=")) {
    build = word;
  } else if (word == "--work") {
    countsWork = true;
  } else if (support::consume(word, "--")) {
    const std::optional<std::string> problem = automatic.read(word);
    if (!problem)
      return false;
    if (!problem->empty())
      throw std::runtime_error(*problem);
  } else if (file.empty() && !word.starts_with('-')) {
    file = word;
  } else {
    return false;
  }
  words = words.subspan(taken);
  return true;
}

bool RewriterArguments::mayContract() const {
  bool isFast = true;
  for (std::string_view flag : flags)
    if (support::consume(flag, "-ffp-contract="))
      isFast = flag == "fast";
  return isFast;
}

} // namespace pragmeter
