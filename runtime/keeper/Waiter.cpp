#include "runtime/keeper/Waiter.h"

#include "runtime/observe/KeeperThread.h"
#include "runtime/system/FamilyFile.h"

#include <sys/resource.h>

namespace pragmeter {
namespace {

constinit uint64_t threadCount = 0;

} // namespace

Waiter::Waiter(Family &family, uint64_t byte) : family(family), byte(byte) {
  // Our threads count against `ulimit -u`, which is there for the program's.
  constexpr rlim_t share = 64;
  if (rlimit limit{}; byte > firstStripe && getrlimit(RLIMIT_NPROC, &limit) == 0 &&
                      threadCount >= limit.rlim_cur / share)
    return;
  thread = startThread(wait, this);
  threadCount += rings();
}

Waiter::~Waiter() {
  if (thread)
    pthread_join(*thread, nullptr);
  threadCount -= rings();
}

void *Waiter::wait(void *self) {
  Waiter &waiter = *static_cast<Waiter *>(self);
  while (!setLock(waiter.family.descriptor, waiter.byte, F_RDLCK, F_OFD_SETLKW) &&
         isHeld(waiter.family.descriptor, waiter.byte))
    usleep(10'000);
  setLock(waiter.family.descriptor, waiter.byte, F_UNLCK);
  waiter.gone = true;
  waiter.family.ring();
  return nullptr;
}

bool Waiter::haveGone(bool askKernel) {
  if (!gone && (askKernel || !thread) && !isHeld(family.descriptor, byte))
    gone = true;
  return gone;
}

} // namespace pragmeter
