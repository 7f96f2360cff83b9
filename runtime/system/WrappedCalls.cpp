// The library, its modules and the keeper are linked with --wrap for these, so their calls come
// here.
#include <bit>
#include <cstddef>
#include <cstdint>
#include <dlfcn.h>
#include <link.h>
#include <span>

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

// The static libstdc++ and libgcc of a newer system name these two, which glibc 2.28 lacks.
char __wrap___libc_single_threaded = 0;

#if __GLIBC_PREREQ(2, 35)
// The unwinder asks only for the table of the file that holds `address`.
int __wrap__dl_find_object(void *address, dl_find_object *result) {
  struct Search {
    uintptr_t address, table;
  } search{reinterpret_cast<uintptr_t>(address), 0};
  const auto visit = [](dl_phdr_info *file, size_t, void *data) {
    Search &search = *static_cast<Search *>(data);
    int isInside = 0;
    search.table = 0;
    for (const ElfW(Phdr) &segment : std::span(file->dlpi_phdr, file->dlpi_phnum)) {
      const uintptr_t start = file->dlpi_addr + segment.p_vaddr;
      isInside |= segment.p_type == PT_LOAD && search.address - start < segment.p_memsz;
      if (segment.p_type == PT_GNU_EH_FRAME)
        search.table = start;
    }
    return isInside;
  };
  if (!dl_iterate_phdr(visit, &search))
    return -1;
  *result = {};
  result->dlfo_eh_frame = std::bit_cast<void *>(search.table);
  return 0;
}
#endif
}
