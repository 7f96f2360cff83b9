// The C library's calls that change whose stack a thread runs on. The loader finds these first.
#include "runtime/process/Process.h"
#include "runtime/system/Loader.h"
#include "runtime/system/PerThread.h"
#include "runtime/threads/ThreadState.h"

#include <alloca.h>
#include <ucontext.h>

namespace pragmeter {
namespace {

void *realFunction(std::atomic<void *> &known, const char *name) {
  if (!known) {
    const OverheadGuard guard;
    void *next = findNextSymbol(name);
    known = next ? next : findGlobalSymbol(name);
  }
  return known;
}

// These two are apart from the switch, after which the thread may be another.
[[gnu::noinline]] void comeBackToHost(uint16_t depth) {
  hot.hostLevels = 0;
  if (!mayMeasure() || hot.current->depth <= depth)
    return;
  // A fiber has left by other means.
  const Transition transition(*hot.thread);
  const Node *own = hot.current;
  while (own->depth > depth)
    own = own->parent;
  record(Incident::Abandoned, hot.thread->closeInside(*own));
}

[[gnu::noinline]] void comeBackToFiber(const SuspendedCall *calls, size_t count) {
  if (!hot.hostLevels)
    hot.hostLevels = hot.current->depth + 1;
  if (count)
    resumeFiber(calls, count);
}

struct Vfork {
  void *returnAddress; ///< The child overwrites the stack.
  const Node *open;
};
constinit PerThread<Vfork> vforks;

} // namespace
} // namespace pragmeter

using namespace pragmeter;

extern "C" [[gnu::visibility("default")]] int swapcontext(ucontext_t *from,
                                                          const ucontext_t *to) noexcept {
  static constinit std::atomic<void *> known = nullptr;
  auto *real = reinterpret_cast<decltype(swapcontext) *>(realFunction(known, "swapcontext"));
  if (!isMeasuring() || !mayMeasure())
    return real(from, to);
  // The first context that a thread leaves is the host of its fibers. Its regions stay open, and
  // the fibers' regions lie inside them.
  if (const uint16_t depth = hot.current->depth; !hot.hostLevels || depth + 1 < hot.hostLevels) {
    hot.hostLevels = depth + 1;
    const int result = real(from, to);
    comeBackToHost(depth);
    return result;
  }
  const size_t count = hot.current->depth + 1 - hot.hostLevels;
  auto *calls = static_cast<SuspendedCall *>(alloca(count * sizeof(SuspendedCall)));
  if (count)
    suspendFiber(calls, count);
  const int result = real(from, to);
  comeBackToFiber(calls, count);
  return result;
}

/// Returned in two registers.
struct TwoWords {
  uintptr_t first, second;
};

/// Gives the real function, and whether to come back to pragmeterAfterVfork().
extern "C" [[gnu::used]] TwoWords pragmeterBeforeVfork(void *returnAddress) {
  static constinit std::atomic<void *> known = nullptr;
  const auto real = reinterpret_cast<uintptr_t>(realFunction(known, "vfork"));
  if (!isMeasuring() || !mayMeasure() || vforks->returnAddress)
    return {real, false};
  *vforks = {returnAddress, hot.current};
  // Counters and a first region belong to the thread, which the child only borrows.
  hot.insideRuntime = !hot.thread || !hot.thread->fast;
  return {real, true};
}

/// Gives the result and the return address. The child has made its calls in our tree, and has left
/// its regions by exec or _exit.
extern "C" [[gnu::used]] TwoWords pragmeterAfterVfork(int result) {
  const Vfork before = *vforks;
  if (result != 0) {
    vforks->returnAddress = nullptr;
    hot.insideRuntime = false;
    if (hot.thread)
      hot.thread->closeInside(*before.open);
  }
  return {uintptr_t(result), reinterpret_cast<uintptr_t>(before.returnAddress)};
}

asm(R"(
  .pushsection .text
  .globl vfork
  .type vfork, %function
  .p2align 4
vfork:
)"
#if defined(__x86_64__)
    R"(
  endbr64
  mov (%rsp), %rdi
  push %rdi
  call pragmeterBeforeVfork
  pop %rdi
  test %rdx, %rdx
  jnz 1f
  jmp *%rax
1:
  pop %rdi
  call *%rax
  mov %eax, %edi
  call pragmeterAfterVfork
  push %rdx
  ret
)"
#else
    R"(
  hint #34
  stp x29, x30, [sp, -16]!
  mov x0, x30
  bl pragmeterBeforeVfork
  ldp x29, x30, [sp], 16
  mov x16, x0
  cbnz x1, 1f
  br x16
1:
  blr x16
  bl pragmeterAfterVfork
  mov x30, x1
  ret
)"
#endif
    R"(
  .size vfork, .-vfork
  .popsection
)");
