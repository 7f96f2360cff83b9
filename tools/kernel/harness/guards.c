/* Catches a kernel that leaves its arrays. Each lies between pages that cannot be touched, and the
 * margins that alignment leaves are compared afterwards. */
#define _GNU_SOURCE
#include "harness.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const size_t alignment = 64, least_guard_bytes = (size_t)64 << 20;
static const struct call *volatile suspect;

void fail(int status, const char *format, ...) {
  char text[1024];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  dprintf(STDERR_FILENO, "pragmeter: %s\n", text);
  _exit(status);
}

static size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

static size_t guard_bytes(const struct argument *argument) {
  return least_guard_bytes + argument->block_bytes;
}

void allocate(struct argument *argument) {
  const struct shape *shape = &argument->shape;
  argument->bytes = shape->rows * padded_points(shape) * shape->fields * argument->element_bytes;
  const size_t aligned = round_up(argument->bytes, alignment);
  argument->block_bytes = round_up(aligned + alignment, (size_t)sysconf(_SC_PAGESIZE));
  const size_t guard = guard_bytes(argument);
  char *all =
      mmap(NULL, argument->block_bytes + 2 * guard, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  argument->initial_block = malloc(argument->block_bytes);
  if (all == MAP_FAILED || !argument->initial_block ||
      mprotect(all + guard, argument->block_bytes, PROT_READ | PROT_WRITE))
    fail(2, "no memory for two copies of the %zu bytes of %s; choose smaller sizes",
         argument->bytes, argument->name);
  argument->block = all + guard;
  argument->data = argument->block + argument->block_bytes - aligned;
}

void release(struct argument *argument) {
  munmap(argument->block - guard_bytes(argument),
         argument->block_bytes + 2 * guard_bytes(argument));
  free(argument->initial_block);
}

void fail_outside(const struct call *call, const char *verb, const struct argument *argument,
                  ptrdiff_t offset) {
  const ptrdiff_t bytes = (ptrdiff_t)argument->element_bytes;
  const ptrdiff_t index = (offset < 0 ? offset - bytes + 1 : offset) / bytes;
  fail(1, "%s %s %s[%td], %s its %zu elements; mend the kernel, or --size, --layout or --range",
       call->name, verb, argument->name, index, offset < 0 ? "before" : "past the end of",
       argument->bytes / argument->element_bytes);
}

/* The program ends here, so formatting in a handler risks nothing further. */
static void on_crash(int signal, siginfo_t *info, void *context) {
  (void)context;
  const struct call *call = suspect;
  if (!call)
    fail(2, "the harness crashed outside the kernel, with signal %d", signal);
  for (size_t index = 0; signal == SIGSEGV && index < call->argument_count; ++index) {
    const struct argument *argument = &call->arguments[index];
    const uintptr_t first = (uintptr_t)argument->block - guard_bytes(argument);
    if ((uintptr_t)info->si_addr - first < argument->block_bytes + 2 * guard_bytes(argument))
      fail_outside(call, "crashed at", argument, (char *)info->si_addr - argument->data);
  }
  fail(1, "%s crashed with signal %d (%s); --keep leaves the programs for a debugger", call->name,
       signal, strsignal(signal));
}

static void on_early_exit(void) {
  if (suspect)
    fail(1, "%s called exit", suspect->name);
}

void blame_crashes_on(const struct call *call) {
  static char stack[1 << 16]; /* The kernel may have used up its own. */
  static bool installed;
  suspect = call;
  if (installed)
    return;
  installed = true;
  atexit(on_early_exit);
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
  const struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK};
  const int signals[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
  for (size_t index = 0; index < sizeof signals / sizeof *signals; ++index)
    sigaction(signals[index], &action, NULL);
}

void check_bounds(const struct call *call, const struct argument *argument) {
  const size_t front = argument->data - argument->block;
  for (size_t offset = front + argument->bytes; offset < argument->block_bytes; ++offset)
    if (argument->block[offset] != argument->initial_block[offset])
      fail_outside(call, "wrote to", argument, (ptrdiff_t)(offset - front));
  for (size_t offset = front; offset-- > 0;)
    if (argument->block[offset] != argument->initial_block[offset])
      fail_outside(call, "wrote to", argument, (ptrdiff_t)(offset - front));
}
