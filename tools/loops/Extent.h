// How much memory a few addresses, drawn at random, stand for.
#pragma once

#include <cstdint>
#include <vector>

namespace pragmeter::loops {

double medianOf(std::vector<double> values);

/// The stretches of memory that the addresses came from.
class Extent {
public:
  Extent() = default;
  explicit Extent(std::vector<int64_t> addresses);

  double bytes() const;
  /// Whether most of the smaller lies in the larger.
  bool overlaps(const Extent &other) const;
  void add(const Extent &other);

private:
  struct Stretch {
    double begin, end;
  };
  std::vector<Stretch> stretches; ///< Rising, and apart.
};

} // namespace pragmeter::loops
