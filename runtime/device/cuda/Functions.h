// What each function of CUDA's two APIs means to us, told from its name, since every release adds
// some.
#pragma once

#include "runtime/device/Records.h"
#include "runtime/device/cuda/library/Library.h"

#include <string_view>

namespace pragmeter::cupti {

enum class Role : uint8_t {
  Ignored, ///< Unknown, or so quick that tracing it would cost more than it takes.
  Plain,
  // The driver's, which the runtime API calls in its turn.
  Submit, ///< Gives the device other work than one kernel or a graph.
  Launch, ///< cuLaunchKernel and its cooperative form, whose parameters begin alike.
  LaunchEx,
  LaunchGraph,
  InstantiateGraph, ///< In any of its forms, whose parameters begin alike.
  DestroyGraph,
  BeginCapture,
  EndCapture,
  DestroyContext,
  ResetDevice,
  ReleaseDevice,
  // Of either API.
  ResetCurrentDevice,
  AllocateManaged
};

struct Function {
  Role role = Role::Ignored;
  HostActivity activity = HostActivity::Api;
};

/// `name` may end in a version, or in the mark of the per-thread default stream.
Function classify(std::string_view name);

class Functions {
public:
  static constexpr CUpti_CallbackId mostIds = 2048;

  Function &at(bool ofDriver, CUpti_CallbackId id) { return all[ofDriver][id < mostIds ? id : 0]; }

private:
  Function all[2][mostIds];
};

} // namespace pragmeter::cupti
