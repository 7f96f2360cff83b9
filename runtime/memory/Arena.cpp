#include "runtime/memory/Arena.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <sys/mman.h>

namespace pragmeter {
namespace {

constexpr size_t firstChunk = 4096, largestChunk = 65536;

} // namespace

void *mapPages(size_t bytes) {
  void *pages = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
  return pages == MAP_FAILED ? nullptr : pages;
}

void unmapPages(void *pages, size_t bytes) {
  if (pages)
    munmap(pages, bytes);
}

void *Arena::allocate(size_t bytes, size_t alignment) {
  const auto aligned = [&](size_t offset) {
    const auto start = reinterpret_cast<uintptr_t>(chunk);
    return roundUp(start + offset, alignment) - start;
  };
  size_t offset = aligned(used);
  if (!chunk || offset + bytes > chunk->bytes) {
    const size_t grown = chunk ? std::min(2 * chunk->bytes, largestChunk) : firstChunk;
    const size_t size = std::max(grown, std::bit_ceil(sizeof(Chunk) + alignment + bytes));
    void *pages = kind == Kind::Shared ? allocateShared(size) : mapPages(size);
    if (!pages)
      return nullptr;
    chunk = new (pages) Chunk{chunk, size};
    offset = aligned(sizeof(Chunk));
  }
  used = offset + bytes;
  return reinterpret_cast<char *>(chunk) + offset;
}

const char *Arena::copy(const char *text) {
  const size_t bytes = text ? strlen(text) : 0;
  void *memory = allocate(bytes + 1, 1);
  return static_cast<const char *>(memory && text ? memcpy(memory, text, bytes) : memory);
}

void Arena::release() {
  const auto giveBack = kind == Kind::Shared ? freeShared : unmapPages;
  Chunk *next = chunk;
  chunk = nullptr;
  while (next) {
    const Chunk freed = *next;
    giveBack(next, freed.bytes);
    next = freed.previous;
  }
}

} // namespace pragmeter
