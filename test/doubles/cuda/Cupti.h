// What the files of the double of libcupti share.
#pragma once

#include "test/doubles/cuda/Machine.h"

/// Starts each function of CUPTI that needs a subscriber. A test can make it fail.
#define CUPTI_ENTRY()                                                                              \
  static const auto injected = CUptiResult(cudadouble::option(__func__));                          \
  cudadouble::requireSubscriber();                                                                 \
  if (injected)                                                                                    \
  return injected

namespace cudadouble {

void requireSubscriber();
/// The function of that name in the real libcupti.
void *realCupti(const char *name);
#define REAL_CUPTI_FUNCTION(name) reinterpret_cast<decltype(&(name))>(cudadouble::realCupti(#name))
/// The real one's, unless an option or the name of this library's file says otherwise.
uint32_t version();

// Activity.cpp
uint64_t startOfCall();
void recordCall(const Call &call);
void recordWork(const Work &work);
void recordCompilation(uint64_t start, uint64_t end, uint32_t correlation);
void stopRecording();
bool tracesPageFaults();

// Buffers.cpp
bool hasBufferCallbacks();
void setBufferCallbacks(CUpti_BuffersCallbackRequestFunc, CUpti_BuffersCallbackCompleteFunc);
/// The record is incomplete until `end`. Its start and end lie at the offset `timesAt`.
void addRecord(const void *record, size_t bytes, uint64_t end = 0, size_t timesAt = 0,
               int device = -1);
void dropRecord();
size_t takeDroppedCount();
void flush(bool forced);
/// A device that is reset loses the times of the work that had not ended at the last flush.
void loseTimes(int device);

// Profiler.cpp
void profile(Work &work, CUcontext context);
void requireNoProfiler(CUcontext context);

} // namespace cudadouble
