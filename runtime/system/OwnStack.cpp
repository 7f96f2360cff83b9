#include "runtime/system/OwnStack.h"

#include <atomic>
#include <cstddef>
#include <sys/mman.h>

// It keeps a frame pointer, so that debuggers and unwinders find their way back.
extern "C" void pragmeterCallOnStack(void *argument, void (*function)(void *), void *top);
asm(R"(
  .pushsection .text
  .globl pragmeterCallOnStack
  .hidden pragmeterCallOnStack
  .type pragmeterCallOnStack, %function
  .p2align 4
pragmeterCallOnStack:
  .cfi_startproc
)"
#if defined(__x86_64__)
    R"(
  push %rbp
  .cfi_def_cfa_offset 16
  .cfi_offset %rbp, -16
  mov %rsp, %rbp
  .cfi_def_cfa_register %rbp
  mov %rdx, %rsp
  call *%rsi
  leave
  .cfi_def_cfa %rsp, 8
)"
#else
    R"(
  stp x29, x30, [sp, -16]!
  .cfi_def_cfa_offset 16
  .cfi_offset x29, -16
  .cfi_offset x30, -8
  mov x29, sp
  .cfi_def_cfa_register x29
  mov sp, x2
  blr x1
  mov sp, x29
  ldp x29, x30, [sp], 16
  .cfi_def_cfa sp, 0
  .cfi_restore x29
  .cfi_restore x30
)"
#endif
    R"(
  ret
  .cfi_endproc
  .size pragmeterCallOnStack, .-pragmeterCallOnStack
  .popsection
)");

namespace pragmeter {
namespace {

constexpr size_t stackBytes = size_t{1} << 20;
constinit std::atomic<char *> spareStack = nullptr;

} // namespace

void callOnOwnStack(void (*function)(void *), void *argument) {
  char *stack = spareStack.exchange(nullptr);
  if (!stack) {
    void *fresh = mmap(nullptr, stackBytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (fresh == MAP_FAILED)
      return function(argument);
    mprotect(fresh, 1, PROT_NONE);
    stack = static_cast<char *>(fresh);
  }
  pragmeterCallOnStack(argument, function, stack + stackBytes);
  if (char *surplus = spareStack.exchange(stack))
    munmap(surplus, stackBytes);
}

} // namespace pragmeter
