// Finds the arrays of which an innermost loop takes one element from each cache line.
#pragma once

#include "plugin/work/Addresses.h"
#include "plugin/work/Finding.h"

#include <cstdio>
#include <functional>

namespace pragmeter::work {

struct Access {
  Polynomial address;
  uint64_t bytes;
  bool writes;
  bool isCertain;          ///< Every iteration makes it.
  uint64_t structureBytes; ///< Of the array's elements, if those are structures. Else 0.
  bool isInStructure;      ///< Where only that much is known.
};

struct Nest {
  struct Level {
    LoopId loop;
    Place place;
  };
  std::vector<Level> levels;                            ///< The innermost comes first.
  std::vector<std::pair<Polynomial, Polynomial>> tests; ///< What its exits compare.
  std::vector<Access> accesses;
  bool isFortran = false;
};

/// An access as the source has it. The name may be empty.
struct NamedPlace {
  Place place;
  std::string name;
};

struct Stride {
  Finding finding;
  std::vector<size_t> accesses;
};

class StrideFinder {
public:
  StrideFinder(const Unknowns &unknowns, const Nest &nest)
      : unknowns(unknowns), nest(nest), inner(nest.levels[0].loop) {}

  std::vector<Stride> find(const std::function<NamedPlace(size_t access)> &describe) const {
    constexpr size_t mostInOneLoop = 3;
    std::vector<Stride> found;
    if (isShortOrTile())
      return found;
    std::vector<std::pair<NamedPlace, Stream>> arrays;
    for (const Stream &stream : streamsIn(inner)) {
      if (!isStrided(stream))
        continue;
      const NamedPlace source = describe(stream.accesses[0]);
      const auto twin = std::find_if(arrays.begin(), arrays.end(), [&](const auto &other) {
        return other.first.name == source.name && other.second.step == stream.step;
      });
      if (twin != arrays.end())
        for (const size_t access : stream.accesses)
          twin->second.accesses.push_back(access);
      else if (source.place.line && arrays.size() < mostInOneLoop)
        arrays.emplace_back(source, stream);
    }
    for (const auto &[source, stream] : arrays)
      found.push_back({{PRAGMETER_FINDING_STRIDE, source.place.file, source.place.line,
                        textOf(stream, source.name), fixOf(stream, source.place)},
                       stream.accesses});
    return found;
  }

private:
  static constexpr uint64_t cacheLine = 64;

  /// How an address moves from one iteration of a loop to the next.
  struct Step {
    enum Kind {
      Still,
      Near,    ///< By less than a cache line.
      Far,     ///< By `bytes`.
      Columns, ///< By a dimension of a Fortran array.
      Unsized, ///< By an amount that only the run knows, or from one row's pointer to the next.
      Irregular
    } kind;
    uint64_t bytes = 0;

    bool operator==(const Step &other) const { return kind == other.kind && bytes == other.bytes; }
  };

  /// The accesses to one array that move alike.
  struct Stream {
    std::optional<unsigned> base;
    Step step;
    std::vector<size_t> accesses;
  };

  static uint64_t magnitude(int64_t value) { return value < 0 ? -uint64_t(value) : value; }

  static Step stepOf(int64_t bytes) {
    return magnitude(bytes) >= cacheLine ? Step{Step::Far, magnitude(bytes)}
                                         : Step{bytes ? Step::Near : Step::Still};
  }

  /// The descriptors of Flang and gfortran both have the first stride 40 bytes after the pointer to
  /// the data. Before it is Flang's first extent, or the size of gfortran's elements.
  Unknown::Role roleOf(unsigned factor, std::optional<unsigned> base) const {
    constexpr int64_t firstStride = 40, largestDescriptor = 400;
    const std::optional<Polynomial> &field = unknowns[factor].loadedFrom;
    if (nest.isFortran && base && field && unknowns[*base].loadedFrom) {
      const int64_t offset = (*field - *unknowns[*base].loadedFrom).constant().value_or(0);
      if (offset == firstStride)
        return Unknown::Role::FirstStride;
      if (offset >= firstStride - 8 && offset < largestDescriptor)
        return Unknown::Role::Extent;
    }
    return unknowns[factor].role;
  }

  Step stepOf(const Access &access, LoopId loop) const {
    const std::optional<unsigned> base = unknowns.baseOf(access.address);
    const std::optional<Polynomial> step = unknowns.stepOf(access.address, loop);
    if (!step) {
      const bool changesRow = base && unknowns[*base].variesIn.count(loop) &&
                              unknowns[*base].loadedFrom &&
                              unknowns.stepOf(*unknowns[*base].loadedFrom, loop);
      return {changesRow ? Step::Unsized : Step::Irregular};
    }
    if (const std::optional<int64_t> bytes = step->constant())
      return stepOf(*bytes);
    const auto has = [&](Unknown::Role role) {
      return step->hasUnknown([&](unsigned factor) { return roleOf(factor, base) == role; });
    };
    // That stride is in elements or in bytes, and is taken for one element.
    if (step->terms.size() == 1 && has(Unknown::Role::FirstStride))
      return stepOf(
          int64_t(std::max(magnitude(step->terms.begin()->second), access.structureBytes)));
    return {has(Unknown::Role::Extent) ? Step::Columns : Step::Unsized};
  }

  std::vector<Stream> streamsIn(LoopId loop) const {
    std::vector<Stream> streams;
    for (size_t number = 0; number < nest.accesses.size(); ++number) {
      const Access &access = nest.accesses[number];
      const Stream own{unknowns.baseOf(access.address), stepOf(access, loop), {number}};
      const auto twin = std::find_if(streams.begin(), streams.end(), [&](const Stream &other) {
        return own.base && other.base == own.base && other.step == own.step;
      });
      if (twin == streams.end())
        streams.push_back(own);
      else
        twin->accesses.push_back(number);
    }
    return streams;
  }

  /// Such a loop comes back to its cache lines while they are still there.
  bool isShortOrTile() const {
    constexpr uint64_t fewIterations = 16;
    for (const auto &[left, right] : nest.tests) {
      const Polynomial distance = left - right;
      const uint64_t step = magnitude(constantStepOf(distance, inner));
      if (step && distance.terms.size() == 1 + distance.terms.count({}) &&
          magnitude(distance.constantTerm()) / step < fewIterations)
        return true;
      for (const Polynomial &index : {left, right})
        for (size_t level = 1; level < nest.levels.size(); ++level)
          if (magnitude(constantStepOf(index, inner)) == 1 &&
              !(unknowns.stepOf(index, nest.levels[level].loop).value_or(0) == 0))
            return true;
    }
    return false;
  }

  int64_t constantStepOf(const Polynomial &value, LoopId loop) const {
    return unknowns.stepOf(value, loop).value_or(0).constant().value_or(0);
  }

  /// Whether an outer loop goes on where a few iterations of the inner one have ended.
  bool isInTile(const Access &access) const {
    constexpr int64_t widestTile = 64;
    const Polynomial step = unknowns.stepOf(access.address, inner).value_or(0);
    for (size_t level = 1; level < nest.levels.size() && !(step == 0); ++level) {
      const Polynomial outer = unknowns.stepOf(access.address, nest.levels[level].loop).value_or(0);
      if (outer.terms.empty())
        continue;
      const uint64_t width =
          magnitude(outer.terms.begin()->second) / magnitude(step.terms.begin()->second);
      if (width > 1 && width <= widestTile && outer == step * int64_t(width))
        return true;
    }
    return false;
  }

  std::vector<size_t> contiguousLevelsOf(const Access &access) const {
    std::vector<size_t> levels;
    for (size_t level = 1; level < nest.levels.size(); ++level)
      if (stepOf(access, nest.levels[level].loop).kind == Step::Near)
        levels.push_back(level);
    return levels;
  }

  bool isStrided(const Stream &stream) const {
    const Step::Kind kind = stream.step.kind;
    if (kind != Step::Far && kind != Step::Columns && kind != Step::Unsized)
      return false;
    const Access &first = nest.accesses[stream.accesses[0]];
    std::map<uint64_t, uint64_t> used; // Bytes, by their offset within one step.
    bool isCertain = false, isOneElement = true;
    for (const size_t number : stream.accesses) {
      const Access &access = nest.accesses[number];
      int64_t offset = access.address.constantTerm();
      if (const auto period = int64_t(stream.step.bytes); period > 0)
        offset = (offset % period + period) % period;
      used[offset] = std::max(used[offset], access.bytes);
      isCertain |= access.isCertain;
      isOneElement &= access.address == first.address;
    }
    // Where cache lines begin is not known, so they are taken to fall as well as they can.
    uint64_t bytes = 0, lines = 0, lineStart = 0;
    for (const auto &[offset, size] : used) {
      if (!lines || offset - lineStart >= cacheLine)
        ++lines, lineStart = offset;
      bytes += size;
    }
    if (!isCertain || 2 * bytes > lines * cacheLine || isInTile(first))
      return false;
    if (kind == Step::Far)
      return stream.step.bytes / used.size() >= cacheLine;
    // Columns of which several elements are used are likely to be short: x, y and z, say.
    return !contiguousLevelsOf(first).empty() || (kind == Step::Columns && isOneElement);
  }

  size_t scatteredArraysIn(LoopId loop) const {
    const std::vector<Stream> streams = streamsIn(loop);
    std::set<std::optional<unsigned>> arrays;
    for (const Stream &stream : streams)
      if (stream.step.kind != Step::Still && stream.step.kind != Step::Near)
        arrays.insert(stream.base);
    return arrays.size();
  }

  /// A loop that only repeats the nest, as time steps do, cannot go inside it.
  bool movesAnyIn(LoopId loop) const {
    const std::vector<Stream> streams = streamsIn(loop);
    return std::any_of(streams.begin(), streams.end(),
                       [](const Stream &stream) { return stream.step.kind == Step::Near; });
  }

  static std::string sizeText(uint64_t bytes) {
    const char *const units[] = {"bytes", "kB", "MB", "GB"};
    double value = double(bytes);
    size_t unit = 0;
    for (; value >= 999.5 && unit + 1 < std::size(units); ++unit)
      value /= 1000;
    char text[32];
    std::snprintf(text, sizeof text, "%.3g %s", value, units[unit]);
    return text;
  }

  std::string textOf(const Stream &stream, const std::string &name) const {
    bool reads = false, writes = false;
    for (const size_t number : stream.accesses)
      (nest.accesses[number].writes ? writes : reads) = true;
    return (name.empty() ? "an array" : '`' + name + '`') + " is " +
           (!writes ? "read"
            : reads ? "read and written"
                    : "written") +
           " at a stride of " +
           (stream.step.bytes ? sizeText(stream.step.bytes)
            : nest.isFortran  ? "a column or more"
                              : "a row or more");
  }

  /// GCC knows no line for a loop that OpenMP shares out.
  std::string swapOf(size_t level, const Place &access) const {
    const auto lineOf = [&](const Place &loop) {
      return loop.line && loop.file == access.file ? std::to_string(loop.line) : "";
    };
    const std::string outer = lineOf(nest.levels[level].place), own = lineOf(nest.levels[0].place);
    if (!outer.empty() && !own.empty() && outer != own)
      return "swap the loops at lines " + outer + " and " + own;
    if (level == 1 && outer.empty() != own.empty())
      return "swap the loop at line " + outer + own + " and the one " +
             (own.empty() ? "inside it" : "around it");
    if (!own.empty() && outer == own && nest.isFortran)
      return "write it as loops, of which the innermost runs over the first index";
    if (!own.empty() && outer == own && level == 1)
      return "swap the two loops at line " + own;
    return std::string("order the loops so that the innermost runs over its ") +
           (nest.isFortran ? "first" : "last") + " index";
  }

  std::string fixOf(const Stream &stream, const Place &place) const {
    const Access &access = nest.accesses[stream.accesses[0]];
    const std::vector<size_t> levels = contiguousLevelsOf(access);
    // The best swap may be one that leaves this array still, and mends another too.
    size_t best = 0;
    for (size_t level = 1; level < nest.levels.size() && !levels.empty(); ++level)
      if (stepOf(access, nest.levels[level].loop).kind <= Step::Near &&
          scatteredArraysIn(nest.levels[level].loop) < scatteredArraysIn(nest.levels[best].loop) &&
          movesAnyIn(nest.levels[level].loop))
        best = level;
    if (best)
      return swapOf(best, place);
    if (!levels.empty())
      return "loop over tiles of some 16 by 16 elements, since another order of the loops would "
             "only move the stride";
    if (stream.step.bytes && (access.isInStructure || access.structureBytes == stream.step.bytes))
      return "give the fields that this loop uses arrays of their own: a structure of arrays";
    return "lay the array out so that the elements which this loop uses are adjacent";
  }

  const Unknowns &unknowns;
  const Nest &nest;
  const LoopId inner;
};

} // namespace pragmeter::work
