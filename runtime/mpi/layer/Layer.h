// What all parts of the layer share, and the lock that guards it.
#pragma once

#include "runtime/mpi/Host.h"
#include "runtime/mpi/layer/Abi.h"

#include <algorithm>
#include <new>

namespace pragmeter::mpi {

struct Layer {
  Host host{};
  /// The program has promised that only one thread at a time calls MPI, so no lock is needed.
  Relaxed<bool> isSerial;
  Relaxed<bool> isOff;         ///< Calls still have rows, but nothing else is counted.
  Relaxed<bool> isBetweenEnds; ///< Of MPI_Init and MPI_Finalize.
  bool hasSessions = false;
  /// Counts what happens to handles. MPI may give out a handle again before the call that ended its
  /// last use has taken the lock, and this tells the two uses apart.
  Relaxed<uint64_t> step;
};
extern Layer layer;

/// Stops counting for good, and has the report say so.
void giveUp();

/// Null, having given up, when memory has run out.
template <typename T> T *createRecord() {
  void *memory = layer.host.allocate(sizeof(T));
  if (!memory)
    giveUp();
  return memory ? new (memory) T : nullptr;
}

/// Is never held while MPI communicates.
class Lock {
public:
  Lock() = default;
  ~Lock() { release(); }
  Lock(const Lock &) = delete;
  Lock &operator=(const Lock &) = delete;

  /// False if nothing is counted any more.
  bool acquire() {
    if (layer.isOff) [[unlikely]]
      return false;
    return layer.isSerial || (isHeld = acquireMutex());
  }
  void release() {
    if (isHeld)
      releaseMutex();
    isHeld = false;
  }

private:
  static bool acquireMutex();
  static void releaseMutex();

  bool isHeld = false;
};

/// When handles of one sort were last freed. The program may free one while another thread is still
/// in a call that uses it, and then we must not ask MPI about it.
class FreedHandles {
public:
  void add(Handle handle) {
    Slot &slot = slots[placeOf(handle)];
    layer.step += 1;
    slot = {handle, layer.step, slot.handle == handle ? slot.stepOfOthers : slot.step};
  }
  bool mayHold(Handle handle, uint64_t sinceStep) const {
    if (sinceStep == layer.step) [[likely]]
      return false;
    const Slot &slot = slots[placeOf(handle)];
    return (slot.handle == handle ? slot.step : slot.stepOfOthers) > sinceStep;
  }

private:
  static constexpr unsigned placeBits = 11;
  static size_t placeOf(Handle handle) { return handle * 0x9e3779b97f4a7c15 >> (64 - placeBits); }

  struct Slot {
    Handle handle;
    uint64_t step;
    uint64_t stepOfOthers; ///< The latest among the handles that it has replaced.
  } slots[1 << placeBits] = {};
};
extern FreedHandles freedTypes, freedCommunicators;

} // namespace pragmeter::mpi
