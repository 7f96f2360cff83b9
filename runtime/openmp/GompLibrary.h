// Finds the libgomp that a call would have reached without us.
#pragma once

#include <cstddef>

namespace pragmeter {

enum class GompFunction {
#define PRAGMETER_GOMP(name) name,
#include "runtime/openmp/GompFunctions.inc"
  Count
};

struct GompLibrary {
  void *functions[size_t(GompFunction::Count)];
  int (*threadNumber)();
  int (*mostThreads)();
  /// False when measuring is off, and for libomp's imitation of libgomp, which OMPT covers.
  bool observed;
  void *handle;
  const GompLibrary *next;

  template <typename Signature> Signature *get(GompFunction function) const {
    return reinterpret_cast<Signature *>(functions[size_t(function)]);
  }
};

/// `code` is any address in the caller's code. Libraries may each bring a libgomp of their own.
const GompLibrary &gompLibraryFor(const void *code);

} // namespace pragmeter
