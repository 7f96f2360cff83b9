// What the core tells the device figures. Defined in runtime/device. In a program that uses no
// device, no source is ever added, and regions stay on the fast path.
#pragma once

#include "runtime/system/Mutex.h"

#include <atomic>
#include <cstdint>

namespace pragmeter {

struct Node;
struct ThreadState;
class Watch;

enum class Flush {
  IfBehind, ///< As Finished, but only if records are piling up.
  Finished, ///< Hand over what has finished, without waiting for the device.
  Final     ///< The last report follows. CUDA may already have shut down.
};

/// While it is not 0, each thread calls watchThread() at its next chance.
inline constinit std::atomic<uint32_t> deviceSourceCount = 0;

// On the thread itself, inside the runtime. A watched thread leaves the fast path for good.
void watchThread(ThreadState &thread, uint64_t now);
/// `node` is about to be opened or closed. Warm-up entries are left out.
void watchOpening(Watch &watch, const Node &node, uint64_t now);
void watchClosing(Watch &watch, const Node &node, uint64_t now);
void unwatchThread(ThreadState &thread);

/// The program is using CUDA. Starts its source, unless that has been tried.
void noticeCuda();
/// At start-up: sees to it that the source starts when CUDA does.
void noticeLoadedCuda();

/// Guards the ledger. No other lock but a Watch's own is taken while it is held.
extern Mutex devicesMutex;

void flushDevices(Flush how);
/// Puts the figures so far on the board. May throw bad_alloc.
void postDevices();
/// Held from taking the figures until they are posted.
extern Mutex postingMutex;
/// If there is a source, a thread posts them now and then, in case the process is killed.
void startPoster();
/// How many threads that is.
long posterThreads();
/// In a forked child, after its threads have been forgotten.
void forgetDevices();

} // namespace pragmeter
