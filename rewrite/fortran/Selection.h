// --auto: adds implicit directives to procedures, loops, some calls and OpenACC constructs.
#pragma once

#include "rewrite/fortran/Program.h"
#include "sites/directive/AutoOptions.h"

namespace pragmeter::fortran {

struct Choice {
  size_t statement = 0; ///< Its `Statement::number`. The directive goes above it.
  size_t line = 0;
  std::string name;
  Subject subject{};
  std::string whySkipped{};
};

/// `program` has been nested. Choices come in source order.
std::vector<Choice> chooseSites(const Program &program, AutoOptions &options);

/// `flat` has not been nested. A directive's `Meter::choice` is the index of its choice.
Outline withDirectivesFor(const std::vector<Choice> &choices, const Outline &flat);

} // namespace pragmeter::fortran
