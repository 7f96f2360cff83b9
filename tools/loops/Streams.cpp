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

/// Rows of one array count once, as the later find what the first has fetched.
void measureLines(const Rounds &rounds, const std::vector<const Access *> &accesses,
                  Stream &stream) {
  const int64_t stride = std::abs(accesses[0]->stride);
  std::set<int64_t> bytes;
  for (const Access *access : accesses) {
    const Instruction &instruction = *rounds.path[access->index];
    const int64_t distance = distanceOf(rounds, *accesses[0], *access).value_or(0);
    for (int64_t byte = distance; byte < distance + instruction.accessBytes; ++byte)
      bytes.insert(stride ? (byte % stride + stride) % stride : byte);
  }
  // A gap of under a line spares none.
  int64_t fetched = 0, end = INT64_MIN;
  for (const int64_t byte : bytes)
    if (byte >= end) {
      fetched += lineBytes;
      end = byte + lineBytes;
    }
  const double lanes = std::max(rounds.path[accesses[0]->index]->gatheredLanes, 1U);
  stream.stride = double(stride);
  stream.used = lanes * double(bytes.size());
  if (stream.pattern != Pattern::Steady || lanes > 1)
    stream.fetched = lanes * double(fetched);
  else
    stream.fetched = double(std::min(fetched, stride));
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

} // namespace pragmeter::loops
