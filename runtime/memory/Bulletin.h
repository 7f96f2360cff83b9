// What a process keeps on its own heap, and tells the keeper now and then.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

namespace pragmeter {

class View;

/// Lies in shared memory. A reader gets one posting whole, whenever the process dies.
class Bulletin {
public:
  /// Throws bad_alloc.
  void post(std::string_view bytes);
  /// Empty if nothing has been posted.
  std::string read(const View &view) const;

private:
  std::atomic<uint64_t *> latest = nullptr; ///< The number of bytes, and then those.
  std::atomic<uint32_t> version = 0;
};

} // namespace pragmeter
