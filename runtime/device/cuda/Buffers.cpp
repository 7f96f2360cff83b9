#include "runtime/device/cuda/Buffers.h"

#include "runtime/device/cuda/Decoder.h"
#include "runtime/device/cuda/Session.h"
#include "runtime/system/PerThread.h"

#include <span>
#include <sys/mman.h>

namespace pragmeter::cupti {
namespace {

// Each thread that calls CUDA has one.
constexpr size_t bufferBytes = size_t{1} << 20, mostSpare = 8;
// For when no more memory can be mapped.
constexpr size_t reserveBytes = size_t{1} << 14, reserveCount = 64;

constinit Mutex poolMutex;
constinit uint8_t *spare[mostSpare] = {};
constinit size_t spareCount = 0;
constinit std::atomic<size_t> lentCount = 0;
alignas(uint64_t) constinit uint8_t reserve[reserveCount][reserveBytes] = {};
constinit std::atomic<bool> reserveLent[reserveCount] = {};
constinit Decoder *decoder = nullptr;
constinit PerThread<bool> decoding;

/// A forked child may have inherited a held lock.
bool mayUsePool() { return state != State::Forked; }

/// Never null, which crashes CUPTI before 12.9. It drops and counts the records that do not fit.
std::span<uint8_t> takeBuffer() {
  if (mayUsePool())
    if (const std::scoped_lock lock(poolMutex); spareCount)
      return {spare[--spareCount], bufferBytes};
  void *mapped =
      mmap(nullptr, bufferBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped != MAP_FAILED)
    return {static_cast<uint8_t *>(mapped), bufferBytes};
  for (size_t index = 0; index < reserveCount; ++index)
    if (!reserveLent[index].exchange(true))
      return reserve[index];
  return {reserve[0], 0};
}

void returnBuffer(std::span<uint8_t> buffer) {
  if (buffer.size() == reserveBytes) {
    reserveLent[(uintptr_t(buffer.data()) - uintptr_t(reserve)) / reserveBytes] = false;
    return;
  }
  if (mayUsePool())
    if (const std::scoped_lock lock(poolMutex); spareCount < mostSpare) {
      spare[spareCount++] = buffer.data();
      return;
    }
  munmap(buffer.data(), bufferBytes);
}

void onRequest(uint8_t **buffer, size_t *bytes, size_t *mostRecords) {
  const OverheadGuard guard;
  const std::span<uint8_t> taken = takeBuffer();
  lentCount += !taken.empty();
  *buffer = taken.data();
  *bytes = taken.size();
  *mostRecords = 0;
}

void onComplete(CUcontext, uint32_t, uint8_t *buffer, size_t bytes, size_t usedBytes) {
  if (!buffer || !bytes)
    return;
  const OverheadGuard guard;
  *decoding = true;
  // Once finished, the process is exiting, and CUPTI may be half destroyed.
  if (state != State::Finished && state != State::Forked) {
    decoder->decode(buffer, usedBytes);
    countDroppedRecords();
  }
  *decoding = false;
  --lentCount;
  returnBuffer({buffer, bytes});
}

} // namespace

void lendBuffers() {
  if (!decoder)
    decoder = new Decoder;
  PRAGMETER_CUPTI_CHECK(cuptiActivityRegisterCallbacks, onRequest, onComplete);
}

bool isDecoding() { return *decoding; }

bool buffersPileUp() { return lentCount > mostSpare / 2; }

void countDroppedRecords() {
  size_t dropped = 0;
  if (isTracing() && !library.cuptiActivityGetNumDroppedRecords(nullptr, 0, &dropped) && dropped)
    Delivery().addDropped(dropped);
}

} // namespace pragmeter::cupti
