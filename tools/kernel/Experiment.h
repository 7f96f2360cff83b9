// The large call that is timed, and the small one that is compared with the reference.
#pragma once

#include "tools/kernel/Plan.h"

namespace pragmeter::kernel {

struct Experiment {
  /// Reads the signatures, and works everything out. Throws InputError.
  explicit Experiment(const Options &options);

  Options options;
  Signature kernel, reference;
  std::string referenceName; ///< For people.
  Plan timed, checked;
  Plan ofReference; ///< Its arguments have the names of the kernel's.
  double tolerance;
  bool wasShrunk = false; ///< Whether we chose the sizes of the check.
};

/// Those of the compiler's flags that suit a file of the kernel or of the reference.
std::vector<std::string> flagsFor(Language language, const Experiment &experiment);

} // namespace pragmeter::kernel
