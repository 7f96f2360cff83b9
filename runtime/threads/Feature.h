// The parts of the runtime that take part in its rare events. Starting and stopping a region calls
// them directly instead.
#pragma once

#include <cstdint>
#include <pragmeter/abi.h>
#include <span>

namespace pragmeter {

class Calibration;
struct ThreadState;

/// Any may be null. Each is called inside the runtime.
struct Feature {
  void (*atStartUp)() = nullptr;
  /// Once, on the first thread that counts events.
  void (*calibrate)(Calibration &) = nullptr;
  /// The thread has its number. It may be in a signal handler.
  void (*attach)(ThreadState &) = nullptr;
  /// On the ending thread, once its regions are closed.
  void (*detach)(ThreadState &) = nullptr;
  /// A site is about to be entered for the first time.
  void (*admit)(const pragmeter_site &) = nullptr;
  /// A finished thread with that many nodes is not to be kept apart.
  void (*pool)(uint32_t nodes) = nullptr;
  /// Brings the board up to date for a snapshot. May throw bad_alloc.
  void (*post)() = nullptr;
  /// In the child, which drops all that its parent measured.
  void (*afterFork)() = nullptr;
};

/// Defined in runtime/lifecycle.
std::span<const Feature> features();

template <typename Hook, typename... Arguments>
void notifyFeatures(Hook Feature::*hook, Arguments &&...arguments) {
  for (const Feature &feature : features())
    if (feature.*hook)
      (feature.*hook)(arguments...);
}

} // namespace pragmeter
