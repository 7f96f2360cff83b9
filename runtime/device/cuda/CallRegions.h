// Under `pragmeter run --gpu`, the driver's calls are regions, since the program may have none.
// Compiling, loading and each kernel's first launch go under one region, "set-up".
#pragma once

#include "runtime/device/cuda/Functions.h"
#include "runtime/system/ForModules.h"

#include <atomic>
#include <pragmeter/abi.h>

namespace pragmeter::cupti {

PRAGMETER_FOR_MODULES extern std::atomic<bool> wantsCallRegions;

struct PRAGMETER_FOR_MODULES CallRegion {
  /// Opens none for a call that takes no time to speak of, or inside a launch site.
  static CallRegion openFor(Function function, const CUpti_CallbackData &call);
  static CallRegion openSetUp(std::string_view name);

  explicit operator bool() const { return setUp || own; }
  void close();

  pragmeter_token setUp, own;
};

} // namespace pragmeter::cupti
