#include "runtime/system/Handover.h"

#include <cstddef>
#include <cstring>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

namespace pragmeter {
namespace {

constexpr socklen_t addressBytes = offsetof(sockaddr_un, sun_path) + sizeof(Door);

/// One byte, with room for one descriptor.
struct Message {
  Message() = default;
  Message(const Message &) = delete;
  Message &operator=(const Message &) = delete;

  char byte = 0;
  iovec part{&byte, 1};
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))] = {};
  msghdr header{nullptr, 0, &part, 1, control, sizeof control, 0};
};

void limitWaits(long socket) {
  constexpr timeval patience{0, 50'000};
  for (const int direction : {SO_RCVTIMEO, SO_SNDTIMEO})
    syscall(SYS_setsockopt, socket, SOL_SOCKET, direction, &patience, sizeof patience);
}

/// Anyone on the host can reach an abstract socket.
bool isSameUser(long socket) {
  ucred peer{};
  socklen_t bytes = sizeof peer;
  return syscall(SYS_getsockopt, socket, SOL_SOCKET, SO_PEERCRED, &peer, &bytes) == 0 &&
         peer.uid == geteuid();
}

} // namespace

int openDoor(Door &door) {
  const int listener = socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
  sockaddr_un address{AF_UNIX, {}};
  auto *generic = reinterpret_cast<sockaddr *>(&address);
  socklen_t bytes = sizeof address;
  if (bind(listener, generic, sizeof(sa_family_t)) != 0 || listen(listener, SOMAXCONN) != 0 ||
      getsockname(listener, generic, &bytes) != 0 || bytes != addressBytes) {
    close(listener);
    return -1;
  }
  memcpy(&door, address.sun_path, sizeof door);
  return listener;
}

void answerDoor(int socket,
                const std::function<void(pid_t, const std::function<void(int)> &)> &answer) {
  const int caller = accept4(socket, nullptr, nullptr, SOCK_CLOEXEC);
  if (caller < 0)
    return void(usleep(10'000)); // Out of descriptors.
  limitWaits(caller);
  if (pid_t key = 0; isSameUser(caller) && recv(caller, &key, sizeof key, 0) == sizeof key)
    answer(key, [caller](int descriptor) {
      Message message;
      cmsghdr &rights = *reinterpret_cast<cmsghdr *>(message.control);
      rights.cmsg_len = CMSG_LEN(sizeof descriptor);
      rights.cmsg_level = SOL_SOCKET;
      rights.cmsg_type = SCM_RIGHTS;
      memcpy(CMSG_DATA(&rights), &descriptor, sizeof descriptor);
      sendmsg(caller, &message.header, MSG_NOSIGNAL);
    });
  close(caller);
}

int fetchDescriptor(const Door &door, pid_t key) {
  const long socket = syscall(SYS_socket, AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0);
  if (socket < 0)
    return -1;
  sockaddr_un address{AF_UNIX, {}};
  __builtin_memcpy(address.sun_path, &door, sizeof door);
  limitWaits(socket);
  Message message;
  int descriptor = -1;
  if (syscall(SYS_connect, socket, &address, addressBytes) == 0 && isSameUser(socket) &&
      syscall(SYS_sendto, socket, &key, sizeof key, MSG_NOSIGNAL, nullptr, 0) == sizeof key &&
      syscall(SYS_recvmsg, socket, &message.header, MSG_CMSG_CLOEXEC) == 1 &&
      message.header.msg_controllen >= CMSG_LEN(sizeof descriptor))
    __builtin_memcpy(&descriptor, CMSG_DATA(reinterpret_cast<cmsghdr *>(message.control)),
                     sizeof descriptor);
  syscall(SYS_close, socket);
  return descriptor;
}

} // namespace pragmeter
