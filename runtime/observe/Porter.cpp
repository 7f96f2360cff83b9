#include "runtime/observe/Porter.h"

#include "runtime/system/Signals.h"

#include <cerrno>
#include <mutex>

namespace pragmeter {

bool startThread(void *(*work)(void *), void *argument) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, size_t{256} << 10);
  const SignalsBlocked blocked;
  pthread_t created;
  errno = pthread_create(&created, &attributes, work, argument);
  pthread_attr_destroy(&attributes);
  return errno == 0;
}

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
