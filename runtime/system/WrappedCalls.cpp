// The shared library is linked with --wrap for these, so its own calls to them come here.
#include <cstddef>
#include <cstdint>

extern "C" {

// We allocate from the C library directly: the program's own allocator may hold regions, be
// locked, or not expect a second thread.
void *__libc_malloc(size_t bytes);
void *__libc_realloc(void *memory, size_t bytes);
void __libc_free(void *memory);

void *__wrap_malloc(size_t bytes) { return __libc_malloc(bytes); }
void *__wrap_realloc(void *memory, size_t bytes) { return __libc_realloc(memory, bytes); }
void __wrap_free(void *memory) { __libc_free(memory); }

// fmt's one call into libm, whose loading would add a quarter to a small program's start-up.
double __wrap_ceil(double value) {
  constexpr double alwaysWhole = 0x1p52;
  if (!(value > -alwaysWhole && value < alwaysWhole))
    return value;
  const auto truncated = double(int64_t(value));
  return truncated < value ? truncated + 1 : truncated;
}
}
