// Every figure of a region, declared once. Tables, JSON, HTML, CSV, expressions and gates all take
// their values, marks and names from here.
#pragma once

#include "report/figures/Report.h"

#include <functional>
#include <string_view>

namespace pragmeter {

/// A region, with its totals or those of one of its threads or ranks.
struct Subject {
  const Report &report;
  const Region &region;
  const Totals &totals = region.totals;
  const RankSpread *spread = nullptr; ///< For the figures of ranks, in place of balanceOf().
};

/// Empty if not measured.
struct Amount {
  Amount() = default;
  Amount(std::optional<double> number) : number(number) {}
  static Amount exactly(std::optional<Sum> whole);

  std::optional<double> number;
  std::optional<Sum> whole; ///< For a count, which may need more than a double's 53 bits.
  bool isEstimate = false;
  bool isLowerBound = false;
};

/// A duration is in nanoseconds, and is exported in seconds.
enum class Quantity { Count, Duration, Fraction, Plain, Flops, Bytes, Rank };
constexpr bool isCount(Quantity q) { return q == Quantity::Count || q >= Quantity::Flops; }
/// How much a figure differs between runs of one program, from least to most.
enum class Noise { Exact, Counter, Time };

struct FigureEntry {
  std::string name;
  /// The group of a region's JSON that has it, and its key there if that is not its name. "" is the
  /// region and each of its threads or ranks, "region" the region alone, "ranks" each spread over
  /// ranks, and any other the object of that name. Null if it has no key, or one in an object that
  /// kernels, devices or the whole run have too: DeviceJson, MpiJson and SystemJson write those.
  const char *object;
  std::string_view key;
  std::string heading;
  std::string help;
  Quantity quantity;
  Noise noise;
  std::function<Amount(const Subject &)> of;
  /// Where this is false, it has no cell and no key.
  bool (*appliesTo)(const Subject &) = [](const Subject &) { return true; };
  bool addsUp = false; ///< It is the region's own part plus the figures of those inside it.
  const Event *event = nullptr;
  std::string_view family = {}; ///< The name that Catalogue::named() finds it by.

  Amount operator()(const Subject &subject) const {
    return appliesTo(subject) ? of(subject) : Amount();
  }
  /// As tables show it: rounded, with its unit, and ">", "~" or "-".
  std::string show(const Subject &subject) const;
};

class Catalogue {
public:
  /// The report must outlive it.
  explicit Catalogue(const Report &report);

  /// Names with blanks between them. `events` and `derived` stand for all that the run counted, and
  /// all that follows from it; `account` for the parts of the time account.
  std::vector<const FigureEntry *> named(std::string_view names) const;
  const std::vector<FigureEntry> &all() const { return entries; }

private:
  std::vector<FigureEntry> entries;
};

} // namespace pragmeter
