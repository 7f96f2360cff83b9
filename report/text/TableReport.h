// The report for people: docs/reports.md explains each table.
#pragma once

#include "report/figures/Report.h"

#include <string>

namespace pragmeter {

constexpr const char *distortedLegend =
    "* Distorted: measuring it, and the regions in it, costs over a tenth of its time.\n";

/// Whether it is of a program with a few directives, whose tables fit a screen. No time decides it.
bool isSmall(const Report &report);

std::string headline(const Report &report);
/// What tableReport() has between its headline and its footnotes.
std::string tablesOf(const Report &report);
/// An empty line, what the tables' marks mean, and the notes; or nothing.
std::string footnotes(const Report &report);
/// The lines that start "note:", for a report with no tables.
std::string notesOf(const Report &report);
std::string tableReport(const Report &report);

} // namespace pragmeter
