// Whether an automatic site is left out, in every language.
#pragma once

#include "sites/directive/AutoOptions.h"

namespace pragmeter {

/// Null if it is measured. Naming a site in the filter overrules a doubt, but no obstacle.
inline const char *whySkipped(Filter::Choice choice, const char *obstacle, const char *doubt) {
  if (choice == Filter::Choice::Excluded)
    return skipping::filtered;
  if (obstacle)
    return obstacle;
  return choice == Filter::Choice::Named ? nullptr : doubt;
}

} // namespace pragmeter
