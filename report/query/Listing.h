// The lines and columns that the user chose from a report.
#pragma once

#include "report/query/Figures.h"

namespace pragmeter {

enum class ListingStyle { Table, Csv, Folded, Stable };

/// The values of the options of the same names.
struct ListingChoice {
  std::vector<std::string> metrics;
  std::string columns;
  std::string sort;
  size_t top = 0; ///< 0 for all.
};

struct Listing {
  /// Throws InputError.
  Listing(const Report &report, const ListingChoice &choice, ListingStyle style);

  const Report &report;
  Figures figures;
  std::vector<const Figure *> columns;
  std::vector<size_t> lines;      ///< Indices into Report::regions, depth first.
  std::vector<std::string> notes; ///< The report's, and its own.
};

} // namespace pragmeter
