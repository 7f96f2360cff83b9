// What a call means for the counts: whether they must be up to date, and whether it adds its own.
#pragma once

#include "plugin/gcc/Gcc.h"

namespace pragmeter::gcc {

std::string_view symbolOf(tree declaration);
/// Empty for a call through a pointer, and for one of GCC's internal functions.
std::string_view symbolOf(const gcall *call);

/// The `double` name of the math function that it calls, or else empty.
std::string_view mathNameOf(const gcall *call);
MemoryCall memoryCallOf(const gcall *call);
/// Whether the call itself shows all that it does.
bool isOpen(const gcall *call);

/// Whether gfortran's runtime packs or unpacks an argument here, in a way that we can count.
bool copiesArgument(const gcall *call);

class Callees {
public:
  /// Needs the call graph, which is taken apart as functions are compiled.
  void excludeResolvers();
  /// GCC compiles callees first, so their callers can ask.
  void noteIfQuiet(function *body);

  bool isCounted(tree declaration) const;
  /// Whether the counts must be up to date before it.
  bool observes(gimple *statement) const;
  /// Whether only the callee can tell that it is counted.
  bool needsToken(const gcall *call) const;

private:
  /// The function that the call is sure to reach, if this file has it.
  static tree definitionOf(const gcall *call);
  /// Whether the call may reach the runtime, or not come back.
  bool leaves(const gcall *call) const;

  std::set<unsigned> early, quiet; ///< By DECL_UID.
};

} // namespace pragmeter::gcc
