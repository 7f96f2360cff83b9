#include "runtime/memory/View.h"

#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

namespace pragmeter {

View::~View() {
  for (const Mapping &mapping : mappings)
    munmap(mapping.here, mapping.bytes);
}

bool View::mapNextSegment() const {
  Segment segment{};
  if (pread(descriptor, &segment, sizeof segment, off_t(nextOffset)) != sizeof segment ||
      !segment.bytes)
    return false;
  void *here = mmap(nullptr, segment.bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor,
                    off_t(nextOffset));
  if (here == MAP_FAILED)
    throw std::bad_alloc();
  mappings.push_back(
      {reinterpret_cast<uintptr_t>(segment.address), segment.bytes, static_cast<char *>(here)});
  nextOffset += segment.bytes;
  mappedBytes += segment.bytes;
  return true;
}

const View::Mapping &View::mappingOf(uintptr_t address) const {
  for (size_t index = 0; index < mappings.size() || mapNextSegment(); ++index)
    if (address - mappings[index].address < mappings[index].bytes)
      return mappings[index];
  throw DamagedFigures();
}

char *View::locate(const void *pointer, size_t bytes, size_t alignment) const {
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  const Mapping &mapping = mappingOf(address);
  const size_t offset = address - mapping.address;
  if (bytes > mapping.bytes - offset || address % alignment)
    throw DamagedFigures();
  return mapping.here + offset;
}

std::string View::text(const char *pointer) const {
  if (descriptor < 0)
    return pointer;
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  const Mapping &mapping = mappingOf(address);
  const char *start = mapping.here + (address - mapping.address);
  return {start, strnlen(start, mapping.here + mapping.bytes - start)};
}

void *View::firstBlock() const {
  return !mappings.empty() || mapNextSegment() ? mappings.front().here + sizeof(Segment) : nullptr;
}

} // namespace pragmeter
