#include "runtime/observe/Porter.h"

#include "runtime/observe/KeeperThread.h"

#include <mutex>

namespace pragmeter {

bool Porter::start() { return (socket = openDoor(name)) >= 0 && startThread(serve, this); }

void Porter::offer(pid_t thread, int descriptor) {
  const std::scoped_lock lock(mutex);
  descriptors[thread] = descriptor;
}

void Porter::withdraw(pid_t thread, int descriptor) {
  const std::scoped_lock lock(mutex);
  if (const auto found = descriptors.find(thread);
      found != descriptors.end() && found->second == descriptor)
    descriptors.erase(found);
}

void *Porter::serve(void *self) {
  Porter &porter = *static_cast<Porter *>(self);
  for (;;)
    answerDoor(porter.socket, [&](pid_t thread, const auto &send) {
      const std::scoped_lock lock(porter.mutex);
      if (const auto found = porter.descriptors.find(thread); found != porter.descriptors.end())
        send(found->second);
    });
}

} // namespace pragmeter
