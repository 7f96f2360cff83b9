// One `!$meter` directive, read with the grammar that all languages share.
#pragma once

#include "pragmeter/abi.h"
#include "sites/directive/Directive.h"

#include <string_view>

namespace pragmeter::fortran {

/// Of an IF, the condition or the statement that it guards can be measured alone.
enum class Covers { All, Condition, Action };

/// What --auto chose, if it is no procedure and no DO loop.
struct Subject {
  std::string name; ///< Such as `MPI_Send`, or `loop` for a statement on arrays.
  pragmeter_site_kind kind = PRAGMETER_SITE_BLOCK;
  bool isMpi = false;
  Covers covers = Covers::All;
  std::string counted{}; ///< An array that has an element for each iteration.
};

struct Meter {
  Verb verb = Verb::Region;
  std::string name;
  std::string skip, flops, bytes; ///< Fortran expressions; empty if not given.
  uint32_t flags = 0;             ///< From siteFlags().
  size_t line = 0;                ///< Index into the source's lines.
  /// It was written above a task or a section, and has been moved in to measure the whole body.
  bool measuresBody = false;

  std::optional<size_t> choice{}; ///< Set if --auto made it.
  Subject subject{};

  bool hasWork() const { return !flops.empty() || !bytes.empty(); }
};

/// `text` is what follows the sentinel. The string is an error message.
std::variant<Meter, std::string> parseMeter(std::string_view text);

} // namespace pragmeter::fortran
