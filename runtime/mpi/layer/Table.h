// A hash table that needs no C++ library, and may hold a key several times.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <new>

namespace pragmeter::mpi {

template <typename T> class Table {
public:
  struct Entry {
    Entry *next;
    uint64_t key;
    T value;
  };
  /// Where an entry hangs. It is valid until the table changes.
  using Link = Entry **;

  /// The newest entry with that key that `accepts`, or null.
  template <typename Test> Link locate(uint64_t key, Test accepts) {
    if (!buckets)
      return nullptr;
    for (Link link = &buckets[placeOf(key)]; *link; link = &(*link)->next)
      if ((*link)->key == key && accepts((*link)->value))
        return link;
    return nullptr;
  }
  Link locate(uint64_t key) {
    return locate(key, [](const T &) { return true; });
  }

  /// Null when memory has run out.
  T *add(uint64_t key, const T &value) {
    if (count >= width && !grow())
      return nullptr;
    void *memory = spare ? spare : malloc(sizeof(Entry));
    if (!memory)
      return nullptr;
    if (spare)
      spare = spare->next;
    Entry *&head = buckets[placeOf(key)];
    head = new (memory) Entry{head, key, value};
    ++count;
    return &head->value;
  }

  void remove(Link link) {
    Entry *entry = *link;
    *link = entry->next;
    entry->next = spare;
    spare = entry;
    --count;
  }

  /// Hands each value to `release`, and frees all memory.
  template <typename Release> void clear(Release release) {
    for (size_t place = 0; place < width; ++place)
      while (buckets[place]) {
        release(buckets[place]->value);
        remove(&buckets[place]);
      }
    for (Entry *next = nullptr; spare; spare = next) {
      next = spare->next;
      free(spare);
    }
    free(static_cast<void *>(buckets));
    *this = Table();
  }

private:
  size_t placeOf(uint64_t key) const { return key * 0x9e3779b97f4a7c15 >> 32 & (width - 1); }

  /// Each chain splits in two, and keeps its order.
  [[gnu::noinline]] bool grow() {
    const size_t oldWidth = width, newWidth = width ? 2 * width : 8;
    auto *wider = static_cast<Entry **>(calloc(newWidth, sizeof(Link)));
    if (!wider)
      return false;
    width = newWidth;
    for (size_t place = 0; place < oldWidth; ++place) {
      Link ends[] = {&wider[place], &wider[place + oldWidth]};
      for (Entry *entry = buckets[place]; entry; entry = entry->next) {
        Link &end = ends[placeOf(entry->key) != place];
        *end = entry;
        end = &entry->next;
      }
      *ends[0] = *ends[1] = nullptr;
    }
    free(static_cast<void *>(buckets));
    buckets = wider;
    return true;
  }

  Entry **buckets = nullptr;
  Entry *spare = nullptr;
  size_t width = 0, count = 0;
};

} // namespace pragmeter::mpi
