// Starting CUPTI, and fetching its last records while CUDA still runs.
//
//   Calls.cpp    as a CUDA call begins, enters its correlation id and region in Origins
//   Buffers.cpp  lends CUPTI buffers, and gets them back on CUPTI's thread
//   Decoder.cpp  finds each record's region in Origins, and hands it to runtime/device
//   Replay.cpp   with PRAGMETER_GPU_METRICS, runs each launch under the Range Profiler
#pragma once

#include "runtime/device/cuda/library/Library.h"
#include "runtime/system/Clock.h"

#include <atomic>

namespace pragmeter::cupti {

enum class State : uint8_t { Off, Tracing, Finished, Failed, Forked };
extern std::atomic<State> state;
/// Whether CUPTI may be called.
inline bool isTracing() noexcept { return state.load(std::memory_order_acquire) == State::Tracing; }

// See Tracer.h.
void expectTracing() noexcept;
bool startTracing(Instant clock, uint64_t began, std::string &problem) noexcept;

/// Fetches the records of the work that has ended, without waiting for the rest.
void flushFinished();

// From CUPTI's callbacks.
/// A CUDA call has returned, so CUDA's own exit handlers will run after one registered now.
void finishAtExit();
/// The driver has finished starting, outside any call that we saw begin.
void onDriverStarted();
void onContextInUse();
void onFatalError(CUptiResult error);
/// What has been traced cannot be trusted.
void abandonTracing(const Failure &failure);
void noticeManagedMemory();
void noticeUnmeasuredWork();

} // namespace pragmeter::cupti
