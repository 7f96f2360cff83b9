// All that differs between Open MPI and MPICH, so that one build serves both and needs neither.
#pragma once

#include "runtime/mpi/Library.h"

#include <cstring>

namespace pragmeter::mpi {

/// Every argument of MPI is an integer or a pointer, and is passed in a whole register or stack
/// slot. The upper half of an int's is undefined.
using Word = uintptr_t;
/// A pointer in Open MPI, and an int in MPICH.
using Handle = uintptr_t;

/// Room for either ABI's MPI_Status.
struct alignas(8) StatusRoom {
  char bytes[24];
};

struct Status {
  int source, tag, error;
  bool isCancelled;
  uint64_t bytes;
};

constexpr int undefined = -32766;
constexpr int distributedGraph = 3;

struct Abi {
  bool isMpich;
  int procNull, root, cartesian, truncationError, errorInStatus;
  Word inPlace, statusIgnore;
  Handle world, noOperation;
#define PRAGMETER_MPI_QUERY(member, name, ...) int (*member)(__VA_ARGS__) = nullptr;
#include "runtime/mpi/layer/Queries.inc"

  Handle handleIn(Word word) const { return isMpich ? uint32_t(word) : word; }
  Handle handleAt(const void *array, size_t index = 0) const {
    return isMpich ? static_cast<const uint32_t *>(array)[index]
                   : static_cast<const Handle *>(array)[index];
  }
  Status statusAt(const void *array, size_t index = 0) const {
    if (isMpich) {
      const auto *fields = static_cast<const int *>(array) + 5 * index;
      const auto low = uint32_t(fields[0]), high = uint32_t(fields[1]);
      return {fields[2], fields[3], fields[4], (high & 1) != 0, uint64_t(high >> 1) << 32 | low};
    }
    const auto *fields = static_cast<const int *>(array) + 6 * index;
    uint64_t bytes = 0;
    memcpy(&bytes, fields + 4, sizeof bytes);
    return {fields[0], fields[1], fields[2], fields[3] != 0, bytes};
  }
  bool hasClass(int error, int wanted) const {
    int found = 0;
    return errorClass(error, &found) == 0 && found == wanted;
  }
};

extern Abi abi;

/// Fills in `abi`. False if the library lacks something.
bool learnAbi(const Library &library);

} // namespace pragmeter::mpi
