#include "tools/loops/Analysis.h"

#include "tools/loops/Core.h"

#include <cmath>
#include <set>

namespace pragmeter::loops {
namespace {

using enum Instruction::Flow;

/// The analysis needs time and memory by the square of these.
constexpr size_t longestPath = 3000, mostSamples = 300;

/// A sample comes halfway through the loop, on average.
double tripsOf(const Function &function, size_t loop, const Rounds &rounds,
               const std::vector<Sample> &samples) {
  for (size_t index = rounds.path.size(); index-- > 0;) {
    const Instruction &branch = *rounds.path[index];
    const std::optional<size_t> condition = rounds.conditionOf(index);
    if (branch.flow != Branch || !condition ||
        llvm::all_of(function.blocks[function.blockOf(branch)].successors,
                     [&](size_t next) { return function.holds(loop, next); }))
      continue;
    const std::optional<Form> stride = rounds.strideOf(*condition, &Rounds::Step::compared);
    std::vector<double> remaining;
    for (const Sample &sample : samples) {
      const auto valueOf = [&](const Form &form) {
        return rounds.evaluate(form, sample.index, sample.registers);
      };
      const auto gap = valueOf(rounds.step(Rounds::sampled, *condition).compared);
      if (const auto move = stride ? valueOf(*stride) : std::nullopt; gap && move && *move)
        remaining.push_back(std::abs(double(*gap) / double(*move)));
    }
    if (std::ranges::sort(remaining); remaining.size() >= 3)
      return std::round(remaining[remaining.size() * 4 / 5] * 5 / 4) + 1;
  }
  return 0;
}

/// Those of the whole loop, but for the ones that test a counter or an invariant.
std::set<const Instruction *> dataBranchesOf(const Function &function, size_t loop,
                                             const Rounds &rounds) {
  std::set<const Instruction *> branches;
  for (const Function::Block &block : function.blocks)
    if (const Instruction &last = function.instructions[block.end - 1];
        block.loop == loop && (last.flow == Branch || last.flow == IndirectJump))
      branches.insert(&last);
  for (size_t index = 0; index < rounds.path.size(); ++index) {
    const std::optional<size_t> condition = rounds.conditionOf(index);
    if (rounds.path[index]->flow == Branch &&
        (!condition || (!rounds.step(Rounds::sampled, *condition).compared.terms.empty() &&
                        rounds.strideOf(*condition, &Rounds::Step::compared))))
      branches.erase(rounds.path[index]);
  }
  return branches;
}

using Counts = std::map<const Instruction *, size_t>;

/// An interrupt is taken once the oldest instruction has finished, so a sample names the next.
Counts blame(const Function &function, const Path &path, const std::vector<PlacedSample> &samples) {
  Counts counts;
  for (const PlacedSample &sample : samples) {
    const Path candidates = function.before(*sample.next);
    const auto likeliest = std::ranges::max_element(
        candidates, {}, [&](const Instruction *one) { return llvm::is_contained(path, one); });
    const Instruction *blamed = candidates.empty() ? sample.next : *likeliest;
    // A compare finishes together with its branch.
    if (blamed->flow == Branch && blamed != function.instructions.data())
      --blamed;
    ++counts[function.loopOf(*blamed) == function.loopOf(*sample.next) ? blamed : sample.next];
  }
  return counts;
}

/// After a wrong guess the core is empty, and the first instruction of the right way is the oldest
/// for a long time. One that may be slow in itself counts only if the other way's is slow too.
std::set<const Instruction *> landingsOf(const Function &function, const Rounds &rounds,
                                         const std::set<const Instruction *> &branches,
                                         Counts &counts) {
  const auto mayBeSlow = [&](const Instruction *landing) {
    const size_t index = std::ranges::find(rounds.path, landing) - rounds.path.begin();
    return landing->loads || landing->unit == Instruction::Unit::Divider ||
           (landing->unit == Instruction::Unit::Arithmetic && index < rounds.path.size() &&
            rounds.recurs(index));
  };
  std::set<const Instruction *> landings;
  for (const Instruction *branch : branches) {
    Path ways;
    for (const size_t block : function.blocks[function.blockOf(*branch)].successors)
      ways.push_back(&function.instructions[function.blocks[block].begin]);
    size_t all = 0;
    for (const Instruction *way : ways)
      all += counts[way];
    for (const Instruction *way : ways)
      if (!way->stores && (!mayBeSlow(way) || 5 * counts[way] <= 4 * all))
        landings.insert(way);
  }
  return landings;
}

/// As with sorted data: what some branch guards runs only in stretches, which a predictor learns.
bool branchesInStretches(const Function &function, const Rounds &rounds,
                         const std::set<const Instruction *> &branches,
                         const std::vector<Sample> &samples, const std::vector<size_t> &own) {
  std::set<size_t> guarded;
  for (const Instruction *branch : branches) {
    const std::vector<size_t> &ways = function.blocks[function.blockOf(*branch)].successors;
    // What follows a way out of the loop runs nearly always.
    if (llvm::all_of(ways,
                     [&](size_t way) { return function.holds(function.loopOf(*branch), way); }))
      for (const size_t way : ways)
        if (function.blocks[way].predecessors.size() == 1 &&
            llvm::is_contained(rounds.path, &function.instructions[function.blocks[way].begin]))
          guarded.insert(way);
  }
  // A sample names the instruction after the one that ran.
  return areBunched(rounds, own, samples, [&](const Sample &sample) {
    return sample.index && guarded.contains(function.blockOf(*rounds.path[sample.index - 1]));
  });
}

bool readsOwnResults(const std::vector<FoundStream> &streams) {
  return llvm::any_of(streams, [&](const FoundStream &written) {
    return written.stream.stores > 0 && written.stream.pattern == Pattern::Steady &&
           llvm::any_of(streams, [&](const FoundStream &read) {
             return read.stream.pattern == Pattern::Scattered &&
                    read.extent.overlaps(written.extent);
           });
  });
}

} // namespace

Analysis analyse(const Processor &processor, const Function &function, size_t loop,
                 const std::vector<PlacedSample> &samples) {
  std::map<size_t, size_t> samplesByBlock;
  for (const PlacedSample &sample : samples)
    ++samplesByBlock[function.blockOf(*sample.next)];
  Path path = function.busiestPath(loop, samplesByBlock);
  path.resize(std::min(path.size(), longestPath));
  std::vector<size_t> own;
  std::map<const Instruction *, size_t> indices;
  for (size_t index = 0; index < path.size(); ++index)
    if (function.loopOf(*path[index]) == loop)
      own.push_back(indices[path[index]] = index);

  std::vector<Sample> onPath;
  constexpr size_t together = 8;
  const size_t thinning = samples.size() / mostSamples + 1;
  for (size_t number = 0; number < samples.size(); ++number)
    if (const auto index = indices.find(samples[number].next);
        index != indices.end() && number / together % thinning == 0)
      onPath.emplace_back(samples[number].sample).index = index->second;

  Analysis analysis;
  HotLoop &result = analysis.loop;
  const Rounds rounds(function, loop, path);
  result.samples = double(samples.size());
  result.depth = !loop ? 0 : function.loops[loop].holdsLoops ? 2 : 1;
  result.trips = loop ? tripsOf(function, loop, rounds, onPath) : 0;
  measureCore(processor, rounds, own, result);
  Counts counts = blame(function, path, samples);
  analysis.hottest = std::ranges::max_element(counts, {}, &Counts::value_type::second)->first;
  for (const auto &[instruction, count] : counts)
    result.behindDivisions += instruction->unit == Instruction::Unit::Divider ? double(count) : 0;
  const std::set<const Instruction *> branches = dataBranchesOf(function, loop, rounds);
  for (const Instruction *landing : landingsOf(function, rounds, branches, counts)) {
    result.behindBranches += double(counts[landing]);
    ++result.landings;
  }
  if (result.behindBranches > 0 && branchesInStretches(function, rounds, branches, onPath, own))
    result.behindBranches = 0;
  for (const auto &[instruction, count] : counts)
    result.behindAtomics += instruction->isAtomic ? double(count) : 0;
  result.sharesLines = !findSharedLines(rounds, own, onPath).empty();
  const std::vector<FoundStream> streams = findStreams(rounds, own, onPath);
  result.readsOwnResults = readsOwnResults(streams);
  for (const FoundStream &found : streams) {
    Stream &stream = result.streams.emplace_back(found.stream);
    for (const size_t index : found.accesses)
      stream.stalls += double(counts[path[index]]);
    analysis.accesses.push_back(path[*std::ranges::max_element(
        found.accesses, {}, [&](size_t index) { return counts[path[index]]; })]);
    analysis.data.add(found.extent);
  }
  return analysis;
}

} // namespace pragmeter::loops
