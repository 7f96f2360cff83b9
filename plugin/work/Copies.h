// Says why a Fortran statement copies an array, from what it does with its temporaries.
#pragma once

#include "plugin/work/Finding.h"

#include <optional>
#include <set>

namespace pragmeter::work {

/// Filling a temporary of no more bytes costs nothing to speak of. Descriptors are smaller too.
constexpr unsigned smallTemporary = 256;

struct Temporary {
  bool isRead = false, isWritten = false;
  bool accumulates = false; ///< A loop both reads and writes it, as that of matmul does.
  /// The arrays whose elements go to it and come from it unchanged. A name may be empty.
  std::optional<std::string> filledFrom, drainedTo;
};

struct CopyingStatement {
  std::map<const void *, Temporary> temporaries;
  bool callsProcedure = false;
};

struct Copy {
  Finding finding;
  bool concernsStores; ///< Of the statement's loops that compute, besides those that only copy.
  bool packs = false;
};

/// No order of loops helps a stride that comes from packing an argument.
inline Finding withFixOfPacking(Finding stride, const std::map<Place, Copy> &copies) {
  if (const auto found = copies.find({stride.file, stride.line});
      found != copies.end() && found->second.packs)
    stride.fix = found->second.finding.fix;
  return stride;
}

/// Which of several arguments is not contiguous may be known only to the run.
inline Finding packingOf(const std::set<std::string> &names, const Place &place) {
  constexpr size_t mostNames = 3;
  std::string subject;
  for (const std::string &name : names)
    subject += (subject.empty() ? "`" : " or `") + name + '`';
  if (names.empty() || names.count("") || names.size() > mostNames)
    subject = "an argument";
  return {PRAGMETER_FINDING_COPY, place.file, place.line,
          subject + " is copied for this call, since what is passed is not contiguous",
          "pass a contiguous section, or make the dummy argument assumed-shape and not contiguous"};
}

inline std::optional<Copy> copyIn(const CopyingStatement &statement, const Place &place) {
  const auto copy = [&](const std::string &text, const char *fix, bool concernsStores) {
    return Copy{{PRAGMETER_FINDING_COPY, place.file, place.line, text, fix}, concernsStores};
  };
  std::set<std::string> packed;
  std::optional<std::string> assigned;
  bool isWritten = false, accumulates = false;
  for (const auto &[identity, temporary] : statement.temporaries) {
    if (temporary.filledFrom && (statement.callsProcedure || !temporary.isRead))
      packed.insert(*temporary.filledFrom);
    else if (temporary.isWritten && temporary.drainedTo)
      assigned = std::max(assigned, temporary.drainedTo); // Whichever order they come in.
    isWritten |= temporary.isWritten;
    accumulates |= temporary.accumulates;
  }
  if (statement.temporaries.empty())
    return std::nullopt;
  if (!packed.empty())
    return Copy{packingOf(packed, place), false, true};
  if (assigned)
    return copy((assigned->empty() ? "the result" : '`' + *assigned + '`') +
                    " is assigned through a temporary copy, in case the two sides overlap",
                "assign to a second array, and swap the two; a plain loop is right only if the "
                "sides never overlap",
                false);
  if (statement.callsProcedure && !isWritten)
    return copy("a function's result is copied from a temporary array",
                "make the function elemental, or a subroutine that fills its argument", true);
  return copy("part of this statement is copied to a temporary array",
              "write it as a loop over the elements", !accumulates);
}

} // namespace pragmeter::work
