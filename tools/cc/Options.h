// The options of pragmeter-cc, from its command line and the environment.
#pragma once

#include "tools/cc/Toolchain.h"

namespace pragmeter {

struct Options {
  static constexpr const char *variable = "PRAGMETER_CC_OPTIONS";

  Features features;
  Words unmeasured;

  /// False if `word` is no option of ours. Throws if it is a bad one.
  bool read(std::string_view word);
  /// The wrappers of the module pragmeter-auto have defaults.
  void readEnvironment(bool isWrapper);
  /// Throws if some make no sense without another.
  void check() const;
};

} // namespace pragmeter
