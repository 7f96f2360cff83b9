#include "runtime/cupti/Buffers.h"

#include "runtime/cupti/Decoder.h"
#include "runtime/cupti/Session.h"

#include <sys/mman.h>

namespace pragmeter::cupti {
namespace {

// Each thread that calls CUDA has one. CUPTI drops and counts the records that find none.
constexpr size_t bufferBytes = size_t{1} << 20;
constexpr size_t mostLent = 1024, mostSpare = 8;

constinit Mutex poolMutex;
constinit void *spare[mostSpare] = {};
constinit size_t spareCount = 0, lentCount = 0;
constinit Decoder *decoder = nullptr;
constinit thread_local bool decoding __attribute__((tls_model("initial-exec"))) = false;

void *takeBuffer() {
  const std::scoped_lock lock(poolMutex);
  if (lentCount == mostLent)
    return nullptr;
  void *buffer = spareCount ? spare[--spareCount]
                            : mmap(nullptr, bufferBytes, PROT_READ | PROT_WRITE,
                                   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (buffer == MAP_FAILED)
    return nullptr;
  ++lentCount;
  return buffer;
}

void returnBuffer(void *buffer) {
  const std::scoped_lock lock(poolMutex);
  --lentCount;
  if (spareCount < mostSpare)
    spare[spareCount++] = buffer;
  else
    munmap(buffer, bufferBytes);
}

void onRequest(uint8_t **buffer, size_t *bytes, size_t *mostRecords) {
  const Housekeeping housekeeping;
  // A forked child may have inherited a held lock.
  *buffer = state == State::Forked ? nullptr : static_cast<uint8_t *>(takeBuffer());
  *bytes = *buffer ? bufferBytes : 0;
  *mostRecords = 0;
}

void onComplete(CUcontext, uint32_t, uint8_t *buffer, size_t, size_t usedBytes) {
  if (!buffer || state == State::Forked)
    return;
  const Housekeeping housekeeping;
  decoding = true;
  // Once finished, the process is exiting, and CUPTI may be half destroyed.
  if (state != State::Finished) {
    decoder->decode(buffer, usedBytes);
    countDroppedRecords();
  }
  decoding = false;
  returnBuffer(buffer);
}

} // namespace

void lendBuffers() {
  decoder = new Decoder;
  PRAGMETER_CUPTI_CHECK(cuptiActivityRegisterCallbacks, onRequest, onComplete);
}

bool isDecoding() { return decoding; }

bool buffersPileUp() {
  const std::scoped_lock lock(poolMutex);
  return lentCount > mostSpare / 2;
}

void countDroppedRecords() {
  size_t dropped = 0;
  if (isTracing() && !library.cuptiActivityGetNumDroppedRecords(nullptr, 0, &dropped) && dropped)
    Delivery().addDropped(dropped);
}

} // namespace pragmeter::cupti
