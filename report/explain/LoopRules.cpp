// Puts into words what limits a site's loops, and what to do about it.
#include "report/explain/Judge.h"
#include "support/BaseName.h"
#include "support/Format.h"
#include "support/Text.h"
#include "support/Units.h"

namespace pragmeter {
namespace {

std::string showBytes(double bytes) { return showAmount(bytes, "B"); }

/// " on line 40", with the file if it is not the site's; nothing without debug information.
std::string at(const Site &site, const std::string &file, double line) {
  if (line <= 0)
    return "";
  return baseNameOf(file) == baseNameOf(site.file)
             ? fmt::format(" on line {:.0f}", line)
             : fmt::format(" at {}:{:.0f}", baseNameOf(file), line);
}

std::string nameOf(const Site &site, const HotLoop &loop) {
  if (loop.depth > 0)
    return "the loop" + at(site, loop.file, loop.line);
  const std::string function =
      withoutFortranModule(loop.function.substr(0, loop.function.find_first_of("(.")));
  return !function.empty() && function.size() <= 40 ? function
                                                    : "the code" + at(site, loop.file, loop.line);
}

const char *verdictOn(const LoopLimit &found) {
  return found.level == Level::Memory ? "memory-bound" : "cache-bound";
}

bool isScalar(const HotLoop &loop) {
  return loop.vectorBits <= 0 || loop.scalarOperations > 2 * loop.vectorOperations;
}

} // namespace

std::map<Limit, std::vector<LoopLimit>> Judge::limitsOfLoops() const {
  constexpr double fewestInLoops = 8;
  std::map<Limit, std::vector<LoopLimit>> limits;
  double samples = 0;
  if (report.hotCode)
    for (const HotLoop &loop : report.hotCode->loops)
      if (loop.site == hotspot.site) {
        LoopLimit found = limitOf(report, loop, threadsOnHost(), exclusions());
        // Such code keeps every variable in memory, which hides what the loop is like.
        if (flags.isUnoptimised() && found.limit <= Limit::Branches)
          found = {&loop, Limit::Instructions, 0.8};
        limits[found.limit].push_back(found);
        samples += loop.samples;
      }
  if (samples < fewestInLoops)
    limits.clear();
  return limits;
}

Explanation Judge::ofLoops(const std::vector<LoopLimit> &loops) const {
  const LoopLimit &first = loops.at(0);
  const HotLoop &loop = *first.loop;
  Explanation result;
  if (loop.behindAtomics >= 0.4 * loop.samples)
    result = {
        {},
        "contended",
        showPercent(loop.behindAtomics / loop.samples) + " of the samples in " +
            nameOf(site, loop) + " wait for atomic updates",
        {"let each thread add up on its own, as a reduction does, and combine the results once"}};
  else if (first.limit == Limit::Latency && !first.stream)
    result = {{},
              "contended",
              "several threads keep storing into one cache line, in " + nameOf(site, loop),
              {"add up in a local variable, or pad each thread's data to 64 bytes"}};
  else if (first.limit == Limit::Memory || first.limit == Limit::Cache)
    result = ofBandwidth(loops);
  else if (first.limit == Limit::Stride)
    result = ofStride(first);
  else if (first.limit == Limit::Latency)
    result = ofLatency(first);
  else if (first.limit == Limit::Dependency)
    result = ofChain(loop);
  else if (first.limit == Limit::Branches)
    result = {{},
              "branch-bound",
              fmt::format("{} of the samples in {} are where a mispredicted branch would land",
                          showPercent(loop.behindBranches / loop.samples), nameOf(site, loop)),
              {advice::onBranches}};
  else
    result = ofCore(loops);
  result.limit = first.limit;
  // Conversions and half the lanes slow every part of the core.
  if (const Ruling promoted = first.limit <= Limit::Cache ? promotes() : std::nullopt) {
    const bool staysAsItIs = first.limit == Limit::Dependency || first.limit == Limit::Divider;
    const std::string next = result.advice.at(0);
    result = *promoted;
    result.limit = staysAsItIs ? first.limit : result.limit;
    result.advice.push_back(next);
  }
  result.gain = result.gain > 0 ? result.gain : first.gain;
  if (first.limit < Limit::Branches && !flags.isUnoptimised())
    result.gain = std::min(result.gain, first.coreGain);

  constexpr double muchCopied = 0.25;
  if (const Cause *copy = causeOf(FindingKind::Copy, muchCopied);
      copy && !copy->finding->fix.empty()) {
    result.reason += copyClause();
    result.advice.insert(result.advice.begin(), copy->finding->fix);
    result.gain = shareOf(FindingKind::Copy);
  }
  return result;
}

Explanation Judge::ofBandwidth(const std::vector<LoopLimit> &loops) const {
  const LoopLimit &first = loops[0];
  const HotLoop &loop = *first.loop;
  const Level inner = Level(size_t(first.level) - 1);
  const double room = cacheBytes(*report.hotCode, inner, threadsOnHost());
  Explanation result{
      {},
      verdictOn(first),
      fmt::format(
          "{} streams about {}{} from {}; {} {}", nameOf(site, loop), showBytes(first.bytes),
          first.bytes > room ? "" : ", by turns with other data,", levelNames[first.level],
          inner == Level::L3 ? "the caches hold" : std::string(levelNames[inner]) + " holds",
          showBytes(room)),
      {advice::onMemory}};
  // The others may be its remainder, or the loop around it.
  const auto passes = std::ranges::count_if(loops, [](const LoopLimit &one) {
    constexpr double longLoop = 32;
    return one.loop->depth == 1 && one.loop->trips >= longLoop && one.loop->share >= 0.1;
  });
  if (passes > 1)
    result.advice[0] =
        fmt::format("fuse its {} passes into one loop, or work in blocks that fit in {}; "
                    "single precision halves the bytes",
                    passes, levelNames[inner]);
  else if (loop.elementBits == 32)
    result.advice[0] =
        "move fewer bytes: fuse passes over the same arrays, or work in blocks that fit in cache";
  return result;
}

Explanation Judge::ofStride(const LoopLimit &found) const {
  const Stream &stream = *found.stream;
  const std::string stride =
      stream.stride > 0 ? "a stride of " + showBytes(stream.step > 0 ? stream.step : stream.stride)
                        : "a stride";
  // A few lines apart, these are records; further, rows.
  constexpr double largestRecord = 1024;
  const bool isRecord =
      stream.stride < largestRecord && found.loop->trips * stream.stride > stream.footprint / 4;
  // Swapping the loops of a transposition only moves the stride to the other array.
  const auto countIf = [&](auto test) {
    return std::ranges::count_if(found.loop->streams, [&](const Stream &other) {
      return other.pattern == Pattern::Steady && other.footprint > stream.footprint / 2 &&
             test(other.used >= other.fetched);
    });
  };
  const bool transposes =
      countIf(std::identity()) >= std::max<ptrdiff_t>(countIf(std::logical_not()), 1);
  const char *onRows =
                 transposes
                     ? "work in tiles of some 32 by 32, or store one of the arrays transposed; or "
                       "swap the loops, if that takes the stride off all"
                     : "swap the loops, so that the inner one runs along memory; or work in tiles",
             *onRecords =
                 "keep the fields that it uses in arrays of their own (a structure of arrays)";
  Explanation result{
      {},
      verdictOn(found),
      fmt::format("an array{} is {} at {}{}, using {} of each cache line",
                  stream.footprint > 0 ? " of about " + showBytes(stream.footprint) : "",
                  stream.loads > 0 ? "read" : "written", stride, at(site, stream.file, stream.line),
                  showPercent(stream.used / stream.fetched)),
      {isRecord ? onRecords : onRows}};
  if (isRecord)
    result.advice.emplace_back(onRows);
  else if (stream.stride < largestRecord)
    result.advice.emplace_back(onRecords);
  if (const Cause *cause = causeOf(FindingKind::Stride, 0.2)) {
    const Finding &finding = *cause->finding;
    result.reason = finding.text + at(site, finding.file, finding.line);
    if (finding.text.find("stride of") == std::string::npos && stream.stride > 0)
      result.reason += ", here " + stride;
    if (!finding.fix.empty())
      result.advice = {finding.fix};
  }
  return result;
}

Explanation Judge::ofLatency(const LoopLimit &found) const {
  const Stream &stream = *found.stream;
  const std::string where = at(site, stream.file, stream.line);
  const std::string over =
      stream.footprint > 0 ? ", over about " + showBytes(stream.footprint) : "";
  if (stream.pattern == Pattern::Chased)
    return {{},
            "latency-bound",
            fmt::format("each load{} waits for the one that gives its address{}", where, over),
            {advice::onChasing}};
  return {
      {},
      "latency-bound",
      fmt::format("the accesses{} are scattered{}, where no prefetcher can follow", where, over),
      {"sort or renumber the data, so that what is used together lies together; or prefetch a "
       "few iterations ahead"}};
}

Explanation Judge::ofChain(const HotLoop &loop) const {
  const double needed = std::max(
      {loop.arithmeticCycles, loop.dividerCycles, loop.accessCycles, loop.otherCycles, 1.0});
  Explanation result{
      {},
      "compute-bound",
      fmt::format("{} waits for a chain of results, {:.0f} cycles an iteration, where "
                  "its work needs {:.0f}",
                  nameOf(site, loop), loop.cycles, needed),
      {"interleave several independent chains: swap or unroll an outer loop, so that "
       "the inner one works on several at once"}};
  if (loop.readsOwnResults > 0 && loop.chainCycles < needed) {
    result.reason =
        nameOf(site, loop) + " waits for results that its earlier iterations have stored";
    result.advice = {"shorten the chain: multiply by stored reciprocals in place of its division; "
                     "or colour the unknowns, so that neighbouring iterations are independent"};
  } else if (loop.chainIsSum && loop.vectorOperations > loop.scalarOperations) {
    result.advice = {"keep several independent partial sums, by unrolling the loop"};
  } else if (loop.chainIsSum) {
    const std::string flag = flags.toReorderSums();
    result.reason =
        fmt::format("{} adds up in order, {:.0f} cycles an iteration, where its work needs {:.0f}",
                    nameOf(site, loop), loop.cycles, needed);
    result.advice = {fmt::format("{}let the sum be reordered, with {}{}; rounding will differ",
                                 loop.chainInMemory ? "add up in a local variable, and " : "",
                                 flags.simdDirective(" reduction"),
                                 flag.empty() ? "" : " or " + flag)};
    result.gain = 0.85;
  } else if (loop.chainInMemory) {
    result.advice.emplace_back("carry the value in a local variable, not through memory");
  }
  return result;
}

/// Puts first what would give it vectors, or wider ones.
void Judge::adviseVectors(const HotLoop &loop, Explanation &explanation) const {
  const double widest = report.hotCode->vectorBits;
  const double used = isScalar(loop) ? std::max(loop.elementBits, 32.0) : loop.vectorBits;
  const std::string wider = flags.toWiden(isScalar(loop) ? 0 : used);
  std::string change = wider;
  const bool isSimple = std::ranges::all_of(
      loop.streams, [](const Stream &stream) { return stream.pattern != Pattern::Chased; });
  if (isScalar(loop) && loop.depth == 1 && loop.calls <= 0 && isSimple) {
    const Cause *cause = causeOf(FindingKind::NotVectorised, 0.3);
    const std::string flag = flags.toVectorise();
    if (flag.starts_with("build") && !wider.empty())
      change = "vectorise it: build with -O3 -march=native";
    else if (!flag.empty())
      change = "vectorise it: " + flag;
    else if (cause && !cause->finding->fix.empty())
      change =
          fmt::format("vectorise the loop{}: {}",
                      at(site, cause->finding->file, cause->finding->line), cause->finding->fix);
    else
      change = fmt::format("vectorise it, with {} if its iterations are independent{}",
                           flags.simdDirective(""), wider.empty() ? "" : "; and " + wider);
  }
  constexpr double fewestTrips = 4;
  if (change.empty() || used >= widest || (loop.trips > 0 && loop.trips < fewestTrips) ||
      (isScalar(loop) && change == wider))
    return;
  explanation.advice.insert(explanation.advice.begin(), change);
  explanation.gain = 1 - used / widest;
}

Explanation Judge::ofCore(const std::vector<LoopLimit> &loops) const {
  const HotLoop &loop = *loops[0].loop;
  const Limit limit = loops[0].limit;
  const std::string name = nameOf(site, loop);
  const std::string width = isScalar(loop) ? "scalar" : fmt::format("{:.0f}-bit", loop.vectorBits);
  const char *each = loop.depth > 0 ? "an iteration" : "a call";
  Explanation result{{}, "compute-bound", {}, {}};
  if (flags.isUnoptimised()) {
    result.reason = "it was built without optimisation";
    result.advice = {"build with -O2 or -O3"};
    return result;
  }
  if (limit == Limit::Divider) {
    result.reason = fmt::format("{} keeps the divider busy, with {} {}", name, width,
                                loop.roots <= 0       ? "divisions"
                                : loop.divisions <= 0 ? "roots"
                                                      : "divisions and roots");
    result.advice = {loop.elementBits <= 0 ? "replace integer division and remainders by counters, "
                                             "masks, or a divisor that the compiler knows"
                     : loop.divisions <= 0
                         ? "take fewer roots: compare squares, or use single precision"
                         : advice::onDivisions};
    if (const std::string flag = flags.toVectoriseRoots();
        loop.roots > 0 && isScalar(loop) && loop.depth == 1 && !flag.empty()) {
      result.advice.insert(result.advice.begin() + (loop.divisions > 0),
                           "let its roots be vectorised: build with " + flag);
      return result;
    }
    Explanation vectors;
    adviseVectors(loop, vectors);
    if (loop.elementBits > 0)
      result.advice.insert(result.advice.end(), vectors.advice.begin(), vectors.advice.end());
    return result;
  }
  if (limit == Limit::Arithmetic) {
    result.reason =
        fmt::format("{} keeps the arithmetic units busy, with {} operations", name, width);
    result.advice = {loop.elementBits == 64
                         ? "do fewer operations, or use single precision where it is enough"
                         : "do fewer operations: hoist or reuse what repeats"};
  } else if (limit == Limit::LoadsStores) {
    result.reason = fmt::format("{} is held by its {} loads and stores{}", name, width,
                                loops[0].level == Level::Memory ? ", more than by memory"
                                                                : ", with its data in cache");
    result.advice = {
        "do more with each value while it is in a register: fuse loops, or unroll the outer one"};
  } else {
    result.reason = fmt::format(
        "{} runs {:.0f} instructions {}, {:.0f} of them floating point{}", name, loop.instructions,
        each, loop.scalarOperations + loop.vectorOperations, loop.calls > 0 ? ", and calls" : "");
    result.advice = {"do less in each iteration: hoist index arithmetic and tests out of the loop"};
  }
  constexpr double shortLoop = 6;
  if (isCallBound(loop)) {
    const std::string flag = flags.toInlineAcrossFiles();
    result.advice.insert(
        result.advice.begin(),
        fmt::format("let the calls be inlined: define the callee in the same file{}, and "
                    "avoid calls through pointers",
                    flag.empty() ? "" : " or build with " + flag));
  } else if (loop.trips > 0 && loop.trips <= shortLoop && isScalar(loop) &&
             sampledShare(Owner::OpenMp) < 0.1) {
    result.advice.insert(
        result.advice.begin(),
        "its inner loop is short: make the count a constant, or put a longer loop inside");
  } else {
    adviseVectors(loop, result);
  }
  if (flags.isBarelyOptimised() && result.advice[0].find("-O3") == std::string::npos)
    result.advice.insert(result.advice.begin(), "build with -O2 or -O3");
  return result;
}

} // namespace pragmeter
