#pragma once

#include <string>

namespace pragmeter {

/// "a, b, c and 2 more".
class ShortList {
public:
  void add(const std::string &item) {
    if (count++ < mostNamed)
      named.append(count > 1 ? ", " : "").append(item);
  }
  size_t size() const { return count; }
  std::string text() const {
    return count > mostNamed ? named + " and " + std::to_string(count - mostNamed) + " more"
                             : named;
  }

private:
  static constexpr size_t mostNamed = 3;
  std::string named;
  size_t count = 0;
};

} // namespace pragmeter
