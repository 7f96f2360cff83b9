// The report for people: docs/reports.md explains each table.
#pragma once

#include "report/text/Tree.h"

#include <string>

namespace pragmeter {

constexpr const char *distortedLegend =
    "* Distorted: measuring it, and the regions in it, costs over a tenth of its time.\n";

/// A small report has all its tables. Any other has its tree, what the run was asked for, and
/// these.
struct TableChoice {
  std::vector<std::string> names; ///< Of tableNames().
  bool folds = true;
};
/// The last is "all".
std::vector<std::string> tableNames();

std::string headline(const Report &report);
/// The tree alone, and what its marks mean.
std::string timeTable(const Report &report);
/// What tableReport() has between its headline and its footnotes.
std::string tablesOf(const Report &report, const TableChoice &choice = {});
/// An empty line, what the tables' marks mean, which others there are, and the notes; or nothing.
std::string footnotes(const Report &report, const TableChoice &choice = {});
/// Says that times are maxima, where a reader might take them for sums.
std::string maximumLegend(const Report &report);
/// The lines that start "note:".
std::string noteLines(std::span<const std::string> notes);
std::string tableReport(const Report &report, const TableChoice &choice = {});

} // namespace pragmeter
