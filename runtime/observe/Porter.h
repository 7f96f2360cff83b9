// Hands each thread its ring. It has a thread of its own, since the program waits for it.
#pragma once

#include "runtime/system/Handover.h"
#include "runtime/system/Mutex.h"

#include <map>

namespace pragmeter {

class Porter {
public:
  /// False, with errno, if it cannot serve. Otherwise it must live until the process ends.
  bool start();
  const Door &door() const { return name; }

  void offer(pid_t thread, int descriptor);
  void withdraw(pid_t thread, int descriptor);

private:
  [[noreturn]] static void *serve(void *self);

  int socket = -1;
  Door name = {};
  Mutex mutex;
  std::map<pid_t, int> descriptors;
};

} // namespace pragmeter
