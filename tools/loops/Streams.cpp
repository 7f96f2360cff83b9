#include "tools/loops/Streams.h"

#include <cmath>
#include <set>

namespace pragmeter::loops {
namespace {

constexpr int64_t lineBytes = 64;
constexpr size_t fewestPairs = 6;

/// One for each sample.
using Addresses = std::vector<std::optional<int64_t>>;

struct Access {
  size_t index;
  Pattern pattern;
  int64_t stride = 0; ///< 0 if unknown.
  Addresses addresses = {};
  Extent extent = {};
};

std::optional<int64_t> addressOf(const Rounds &rounds, size_t index, const Sample &sample) {
  constexpr int64_t lowest = 1 << 16, highest = int64_t{1} << 57;
  for (const unsigned round : {Rounds::sampled, Rounds::sampled - 1, Rounds::sampled + 1})
    if (const std::optional<int64_t> address =
            rounds.evaluate(rounds.step(round, index).address, sample.index, sample.registers))
      return *address >= lowest && *address < highest ? address : std::nullopt;
  return std::nullopt;
}

/// Of the thread with the most, as each has caches of its own.
Extent extentOf(const Addresses &addresses, const std::vector<Sample> &samples, uint32_t thread) {
  std::vector<int64_t> known;
  for (const auto &[address, sample] : llvm::zip(addresses, samples))
    if (address && sample.thread == thread)
      known.push_back(*address);
  return Extent(std::move(known));
}

uint32_t busiestThread(const std::vector<Sample> &samples) {
  std::map<uint32_t, size_t> counts = {{0, 0}};
  for (const Sample &sample : samples)
    ++counts[sample.thread];
  return std::ranges::max_element(counts, {}, [](const auto &one) { return one.second; })->first;
}

/// Of an access whose stride could not be worked out.
Pattern patternOf(const Rounds &rounds, size_t index) {
  const std::vector<size_t> loads = rounds.loadsBehind(index);
  if (llvm::any_of(loads,
                   [&](size_t load) { return rounds.recurs(load) && !rounds.strideOf(load); }))
    return Pattern::Chased;
  // Compilers gather by a vector of counters where the stride is not 1.
  return loads.empty() && rounds.path[index]->gatheredLanes ? Pattern::Steady : Pattern::Scattered;
}

std::vector<Access> movingAccesses(const Rounds &rounds, const std::vector<size_t> &own,
                                   const std::vector<Sample> &samples) {
  const uint32_t thread = busiestThread(samples);
  std::vector<Access> accesses;
  for (const size_t index : own) {
    const std::optional<Form> stride = rounds.strideOf(index);
    if (!rounds.path[index]->accesses() || stride == Form())
      continue;
    Access access{index, stride ? Pattern::Steady : patternOf(rounds, index)};
    std::vector<double> strides;
    for (const Sample &sample : samples) {
      access.addresses.push_back(addressOf(rounds, index, sample));
      if (const auto bytes =
              stride ? rounds.evaluate(*stride, sample.index, sample.registers) : std::nullopt)
        strides.push_back(double(*bytes));
    }
    access.stride = int64_t(medianOf(strides));
    access.extent = extentOf(access.addresses, samples, thread);
    if (!stride || access.stride || strides.empty())
      accesses.push_back(std::move(access));
  }
  return accesses;
}

/// From one access to another in the same iteration, if that is known.
std::optional<int64_t> distanceOf(const Rounds &rounds, const Access &from, const Access &to) {
  const Form difference = rounds.step(Rounds::sampled, to.index)
                              .address.minus(rounds.step(Rounds::sampled, from.index).address);
  if (difference.isConstant())
    return int64_t(difference.factorOf(Form::one));
  std::vector<double> distances;
  for (const auto &[first, second] : llvm::zip(from.addresses, to.addresses))
    if (first && second)
      distances.push_back(double(*second - *first));
  return distances.empty() ? std::nullopt : std::optional(int64_t(medianOf(distances)));
}

bool shareAnArray(const Rounds &rounds, const Access &one, const Access &other) {
  if (one.pattern != other.pattern || one.stride != other.stride)
    return false;
  const std::optional<int64_t> distance = distanceOf(rounds, one, other);
  const int64_t near = std::max(std::abs(one.stride), 4 * lineBytes);
  // Rows of a stencil that lie far apart may still meet in a cache, but for that we cannot vouch.
  return (distance && std::abs(*distance) < near) || one.extent.overlaps(other.extent);
}

/// The widest gap between places on a circle: the place behind it, and its width.
std::pair<int64_t, int64_t> widestGap(const std::set<int64_t> &places, int64_t circle) {
  std::pair<int64_t, int64_t> widest = {*places.begin(),
                                        *places.begin() + circle - *places.rbegin()};
  for (auto place = places.begin(), next = std::next(place); next != places.end(); place = next++)
    if (*next - *place > widest.second)
      widest = {*next, *next - *place};
  return widest;
}

/// Rows of one array count once, if the later find what the first has fetched, as in a stencil.
/// But where an outer loop takes several at a time, the first access sees only every nth.
int64_t rowsApart(const Access &first, const std::set<int64_t> &distances) {
  const int64_t near = std::max(std::abs(first.stride), 4 * lineBytes);
  std::vector<int64_t> rows;
  for (const int64_t distance : distances)
    if (rows.empty() || distance - rows.back() >= near)
      rows.push_back(distance);
  const auto count = int64_t(rows.size());
  if (count < 2)
    return 1;
  const int64_t row = (rows.back() - rows.front()) / (count - 1);
  std::set<int64_t> places;
  size_t known = 0;
  for (const std::optional<int64_t> &address : first.addresses)
    if (address && ++known)
      places.insert(*address % (count * row));
  return known >= 2 * fewestPairs && widestGap(places, count * row).second >= (count - 1) * row
             ? count
             : 1;
}

void measureLines(const Rounds &rounds, const std::vector<const Access *> &accesses,
                  Stream &stream) {
  const int64_t stride = std::abs(accesses[0]->stride);
  std::set<int64_t> distances, bytes;
  for (const Access *access : accesses) {
    const int64_t distance = distanceOf(rounds, *accesses[0], *access).value_or(0);
    distances.insert(distance);
    for (unsigned byte = 0; byte < std::max(rounds.path[access->index]->accessBytes, 1U); ++byte)
      bytes.insert(stride ? ((distance + byte) % stride + stride) % stride : distance + byte);
  }
  const auto [start, gap] =
      stride ? widestGap(bytes, stride) : std::pair(*bytes.begin(), int64_t{0});
  std::set<int64_t> fromStart;
  for (const int64_t byte : bytes)
    fromStart.insert(byte >= start ? byte - start : byte - start + stride);
  // A gap of under a line spares none.
  int64_t lines = 0, end = 0;
  for (const int64_t byte : fromStart)
    if (byte >= end) {
      ++lines;
      end = byte + lineBytes;
    }
  const unsigned lanes = rounds.path[accesses[0]->index]->gatheredLanes;
  const bool isSteady = stream.pattern == Pattern::Steady && !lanes;
  const auto copies = double(isSteady ? rowsApart(*accesses[0], distances) : std::max(lanes, 1U));
  stream.stride = double(stride);
  stream.step = double(gap > lineBytes && gap <= stride / lines ? stride / lines : stride);
  stream.used = copies * double(bytes.size());
  stream.fetched =
      copies * double(isSteady ? std::min(lines * lineBytes, stride) : lines * lineBytes);
}

/// The bytes that it moves on by between two samples, if it mostly moves one way.
double advanceOf(const Access &access, const std::vector<Sample> &samples) {
  std::vector<double> moves;
  for (size_t index = 1; index < samples.size(); ++index)
    if (samples[index].thread == samples[index - 1].thread &&
        samples[index].number == samples[index - 1].number + 1 && access.addresses[index] &&
        access.addresses[index - 1])
      moves.push_back(double(*access.addresses[index] - *access.addresses[index - 1]));
  const double usual = medianOf(moves);
  const auto alike = std::ranges::count_if(
      moves, [&](double move) { return std::abs(move - usual) <= std::abs(usual) / 4; });
  return moves.size() >= fewestPairs && 3 * size_t(alike) >= 2 * moves.size() ? std::abs(usual) : 0;
}

/// Where a steady access is at nearly one place, a scattered one that follows it is too.
double windowOf(const Access &scattered, const Access &steady) {
  std::map<int64_t, int64_t> byPlace;
  for (const auto &[place, address] : llvm::zip(steady.addresses, scattered.addresses))
    if (place && address)
      byPlace[*place] = *address;
  std::vector<double> jumps;
  for (auto one = byPlace.begin(); one != byPlace.end() && std::next(one) != byPlace.end(); ++one)
    jumps.push_back(std::abs(double(std::next(one)->second - one->second)));
  constexpr double medianJump = 0.29; // Between two random places in a window.
  return jumps.size() >= fewestPairs ? std::max(medianOf(jumps) / medianJump, 1.0) : 0;
}

} // namespace

std::vector<FoundStream> findStreams(const Rounds &rounds, const std::vector<size_t> &own,
                                     const std::vector<Sample> &samples) {
  const std::vector<Access> accesses = movingAccesses(rounds, own, samples);
  std::vector<std::vector<const Access *>> arrays;
  const Access *widestSteady = nullptr;
  for (const Access &access : accesses) {
    const auto known = std::ranges::find_if(arrays, [&](const auto &array) {
      return shareAnArray(rounds, *array.front(), access) ||
             shareAnArray(rounds, *array.back(), access);
    });
    (known == arrays.end() ? arrays.emplace_back() : *known).push_back(&access);
    if (access.pattern == Pattern::Steady &&
        (!widestSteady || access.extent.bytes() > widestSteady->extent.bytes()))
      widestSteady = &access;
  }
  std::vector<FoundStream> streams;
  for (const std::vector<const Access *> &array : arrays) {
    FoundStream &found = streams.emplace_back();
    Stream &stream = found.stream;
    const Access &widest =
        **std::ranges::max_element(array, {}, [](auto *one) { return one->extent.bytes(); });
    stream.pattern = widest.pattern;
    for (const Access *access : array) {
      found.accesses.push_back(access->index);
      found.extent.add(access->extent);
      stream.loads += rounds.path[access->index]->loads;
      stream.stores += rounds.path[access->index]->stores;
    }
    measureLines(rounds, array, stream);
    stream.footprint = found.extent.bytes();
    stream.advance = advanceOf(widest, samples);
    if (stream.pattern != Pattern::Steady && widestSteady)
      stream.window = windowOf(widest, *widestSteady);
  }
  return streams;
}

std::vector<size_t> findSharedLines(const Rounds &rounds, const std::vector<size_t> &own,
                                    const std::vector<Sample> &samples) {
  std::vector<size_t> shared;
  for (const size_t index : own) {
    if (!rounds.path[index]->accesses() || !rounds.path[index]->stores ||
        rounds.strideOf(index) != Form())
      continue;
    std::map<uint32_t, std::set<int64_t>> linesByThread;
    for (const Sample &sample : samples)
      if (const std::optional<int64_t> address = addressOf(rounds, index, sample))
        linesByThread[sample.thread].insert(*address / lineBytes);
    std::set<int64_t> lines;
    if (llvm::any_of(linesByThread, [&](const auto &one) {
          return one.second.size() == 1 && !lines.insert(*one.second.begin()).second;
        }))
      shared.push_back(index);
  }
  return shared;
}

bool areBunched(const Rounds &rounds, const std::vector<size_t> &own,
                const std::vector<Sample> &samples,
                const std::function<bool(const Sample &)> &isChosen) {
  const std::vector<Access> accesses = movingAccesses(rounds, own, samples);
  const auto widest = std::ranges::max_element(accesses, {}, [](const Access &one) {
    return one.pattern == Pattern::Steady ? one.extent.bytes() : 0;
  });
  if (widest == accesses.end() || widest->pattern != Pattern::Steady)
    return false;
  std::multimap<int64_t, bool> byPlace;
  for (const auto &[address, sample] : llvm::zip(widest->addresses, samples))
    if (address)
      byPlace.emplace(*address, isChosen(sample));
  double chosen = 0, run = 0, longest = 0;
  for (const auto &[place, isOne] : byPlace) {
    chosen += isOne;
    longest = std::max(longest, run = isOne ? 0 : run + 1);
  }
  // The chance of so long a run without one, were they strewn at random.
  constexpr double unlikely = 0.002;
  return chosen > 0 && chosen * std::pow(1 - chosen / double(byPlace.size()), longest) < unlikely;
}

} // namespace pragmeter::loops
