#pragma once

#include <cmath>
#include <optional>

namespace pragmeter {

/// A sum from flops() or bytes() clauses. One value that is no amount spoils every total above it.
struct Work {
  enum class State { NotGiven, Given, Invalid };
  State state = State::NotGiven;
  double amount = 0;

  bool operator==(const Work &) const = default;
};

inline void addWork(Work &total, const Work &part) {
  if (part.state == Work::State::NotGiven || total.state == Work::State::Invalid)
    return;
  total.amount += part.amount;
  total.state = std::isfinite(total.amount) ? part.state : Work::State::Invalid;
}

inline std::optional<double> amountOf(const Work &work) {
  return work.state == Work::State::Given ? std::optional(work.amount) : std::nullopt;
}

} // namespace pragmeter
