// The shared library is linked with --wrap, so that it allocates from the C library directly. The
// program's own allocator may hold regions, be locked, or not expect a second thread.
#include <cstddef>

extern "C" {

void *__libc_malloc(size_t bytes);
void *__libc_realloc(void *memory, size_t bytes);
void __libc_free(void *memory);

void *__wrap_malloc(size_t bytes) { return __libc_malloc(bytes); }
void *__wrap_realloc(void *memory, size_t bytes) { return __libc_realloc(memory, bytes); }
void __wrap_free(void *memory) { __libc_free(memory); }
}
