// Fits the names of a tree into a table's first column, so that each can still be told apart.
#pragma once

#include "support/TextTable.h"

namespace pragmeter {

/// With nothing cut or left out.
size_t fullWidthOf(const std::vector<Label> &labels);

struct FittedLabel {
  std::string above; ///< Whole lines, for a name that could not be cut to fit.
  std::string cell;
};
/// `mayTighten` lets it halve the indentation, and cut only very long names.
std::vector<FittedLabel> fitLabels(const std::vector<Label> &labels, size_t width, bool mayTighten);

} // namespace pragmeter
