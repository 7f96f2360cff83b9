// Hands a descriptor from one process to another of the same user, through an abstract socket.
#pragma once

#include <cstdint>
#include <functional>
#include <sys/types.h>

namespace pragmeter {

/// The name that the kernel has given such a socket.
struct Door {
  char name[6];
};

/// Returns the socket, or -1.
int openDoor(Door &door);
/// Answers one caller. `answer` gets its key, and a function that sends a descriptor.
void answerDoor(int socket,
                const std::function<void(pid_t key, const std::function<void(int)> &send)> &answer);

/// -1 unless it comes soon. Safe in a signal handler, and no cancellation point.
int fetchDescriptor(const Door &door, pid_t key);

} // namespace pragmeter
