#include "report/diff/Statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace pragmeter {
namespace {

/// The regularised incomplete beta function, from its power series in x.
double incompleteBeta(double a, double b, double x) {
  if (x > (a + 1) / (a + b + 2))
    return 1 - incompleteBeta(b, a, 1 - x);
  double sum = 0, term = 1;
  for (int n = 0; term > sum * 1e-15; ++n) {
    sum += term;
    term *= x * (a + b + n) / (a + 1 + n);
  }
  return sum / a *
         std::exp(a * std::log(x) + b * std::log1p(-x) + std::lgamma(a + b) - std::lgamma(a) -
                  std::lgamma(b));
}

struct Mean {
  Number value;
  Number variance; ///< Of the mean itself.
  Number freedom;
};

/// Yuen's mean of `sorted` without `trimmed` values at each end; with none, the ordinary mean.
Mean meanOf(std::vector<Number> sorted, size_t trimmed) {
  const Number kept = sorted.size() - 2 * trimmed;
  const Number least = sorted[trimmed], most = sorted[sorted.size() - 1 - trimmed];
  if (least == most)
    return {least, 0, kept - 1};
  const Number value =
      std::accumulate(sorted.begin() + trimmed, sorted.end() - trimmed, 0.0L) / kept;
  for (Number &x : sorted)
    x = std::clamp(x, least, most);
  const Number centre = std::accumulate(sorted.begin(), sorted.end(), 0.0L) / sorted.size();
  Number squares = 0;
  for (const Number x : sorted)
    squares += (x - centre) * (x - centre);
  return {value, squares / (kept * (kept - 1)), kept - 1};
}

struct Difference {
  Mean before, after;
  Number margin = 0;

  /// Welch's interval, which allows each side its own variance.
  Difference(Mean before, Mean after, double risk) : before(before), after(after) {
    const Number variance = before.variance + after.variance;
    if (variance == 0)
      return;
    const auto part = [&](const Mean &m) {
      return m.variance == 0 ? 0 : m.variance * m.variance / m.freedom;
    };
    margin =
        criticalT(variance * variance / (part(before) + part(after)), risk) * std::sqrt(variance);
  }
};

} // namespace

double criticalT(double freedom, double risk) {
  double low = 1e-3, high = 1e15;
  while (high > low * (1 + 1e-9)) {
    const double t = std::sqrt(low * high);
    (incompleteBeta(freedom / 2, 0.5, freedom / (freedom + t * t)) > risk ? low : high) = t;
  }
  return high;
}

Shift shiftBetween(std::vector<Number> before, std::vector<Number> after, double risk) {
  std::ranges::sort(before);
  std::ranges::sort(after);
  const Number leastBefore = before.front(), leastAfter = after.front();
  const bool beforeIsFixed = leastBefore == before.back(),
             afterIsFixed = leastAfter == after.back();
  // Noise in times is a factor, so logarithms even it out.
  const bool inLogarithms = leastBefore > 0 && leastAfter > 0 && !(beforeIsFixed && afterIsFixed);
  if (inLogarithms)
    for (std::vector<Number> *side : {&before, &after})
      for (Number &x : *side)
        x = std::log(x);
  const auto restore = [&](Number x) { return inLogarithms ? std::exp(x) : x; };

  // One disturbed run spoils the mean, and trimming wastes undisturbed ones. So both intervals are
  // drawn, each at half the risk, and then either may be taken. Trimmed runs that tie tell nothing
  // of the noise.
  constexpr size_t runsPerTrimmed = 5;
  const bool trims = std::min(before.size(), after.size()) >= runsPerTrimmed;
  Difference best(meanOf(before, 0), meanOf(after, 0), trims ? risk / 2 : risk);
  if (trims) {
    const Difference trimmed(meanOf(before, before.size() / runsPerTrimmed),
                             meanOf(after, after.size() / runsPerTrimmed), risk / 2);
    if (trimmed.margin > 0 && trimmed.margin < best.margin)
      best = trimmed;
  }
  Shift shift{beforeIsFixed ? leastBefore : restore(best.before.value),
              afterIsFixed ? leastAfter : restore(best.after.value), std::nullopt};
  if (before.size() > 1 && after.size() > 1)
    shift.interval = {restore(best.after.value - best.margin),
                      restore(best.after.value + best.margin)};
  return shift;
}

} // namespace pragmeter
