/* Runs exactly `instructions` instructions, an even number, after the one or two that load it. */
static inline __attribute__((always_inline)) void spin(long instructions) {
  long left = instructions / 2;
#ifdef __aarch64__
  __asm__ volatile("1: subs %0, %0, #1; b.ne 1b" : "+r"(left) : : "cc", "memory");
#else
  __asm__ volatile("1: sub $1, %0; jnz 1b" : "+r"(left) : : "cc", "memory");
#endif
}
