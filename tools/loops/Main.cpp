// lib/pragmeter/loops. Its stdin has the number of files, and for each a path to open, its name,
// and 1 if it is the program; these end in a 0 byte. Then come samples, as numbers with blanks
// between them: the site, the thread, its number there, the file, the offset, and the registers.
// It prints a packed HotCode. An argument names a processor in place of this one.
#include "tools/loops/Analysis.h"
#include "tools/peaks/Topology.h"
#include "tools/symbols/Binary.h"

#include <chrono>
#include <iostream>
#include <list>
#include <llvm/TargetParser/Host.h>
#include <set>

namespace pragmeter::loops {
namespace {

struct File {
  File(const std::string &path, const std::string &name, bool isProgram)
      : binary(path, name), name(name.substr(name.rfind('/') + 1)),
        isOurs(isProgram || binary.needs("pragmeter_start")) {}

  Binary binary;
  std::string name;
  bool isOurs;
  std::map<uint64_t, Function> functions;
};

struct Piece {
  int site;
  File *file;
  const Function *function;
  size_t loop;

  auto operator<=>(const Piece &) const = default;
};

/// By a chain of multiplications, which take three cycles each.
double measureGigahertz() {
  constexpr int length = 50'000, tries = 5;
  std::chrono::duration<double, std::nano> fastest = std::chrono::seconds(1);
  for (int attempt = 0; attempt < tries; ++attempt) {
    const auto start = std::chrono::steady_clock::now();
    uint64_t value = 3;
    for (int step = 0; step < length; ++step) {
      asm volatile("" : "+r"(value));
      value *= value;
    }
    fastest = std::min<decltype(fastest)>(fastest, std::chrono::steady_clock::now() - start);
  }
  return 3 * length / fastest.count();
}

HotCode describeMachine(const std::string &processor) {
  const peaks::Topology topology = peaks::findTopology();
  const llvm::StringMap<bool> features = llvm::sys::getHostCPUFeatures();
  HotCode code;
  code.processor = processor;
  code.vectorBits = features.lookup("avx512f") ? 512 : features.lookup("avx") ? 256 : 128;
  code.gigahertz = measureGigahertz();
  code.l1Bytes = double(topology.bytesOfOne[Level::L1]);
  code.l2Bytes = double(topology.bytesOfOne[Level::L2]);
  code.l3Bytes = double(topology.bytesOfOne[Level::L3]);
  code.l3Count = double(topology.l3sInMachine);
  return code;
}

class Survey {
public:
  explicit Survey(const std::string &processorName) : processor(processorName) {
    const auto take = [](std::string &field) { return bool(std::getline(std::cin, field, '\0')); };
    std::string count, path, name, isProgram;
    std::vector<File *> numbered;
    for (take(count);
         numbered.size() < std::stoul(count) && take(path) && take(name) && take(isProgram);)
      numbered.push_back(&files.emplace_back(path, name, isProgram == "1"));
    int site = 0;
    size_t file = 0;
    uint64_t offset = 0;
    for (Sample sample; std::cin >> site >> sample.thread >> sample.number >> file >> offset;) {
      for (uint64_t &value : sample.registers)
        std::cin >> value;
      ++samplesBySite[site];
      ++allSamples;
      if (site >= 0 && file < numbered.size() && numbered[file]->isOurs)
        add(site, *numbered[file], offset, sample);
    }
  }

  std::vector<HotLoop> hotLoops() const {
    constexpr size_t mostLoops = 60, fewestSamples = 4, leastPart = 400;
    std::vector<const Piece *> hottest;
    for (const auto &[piece, samples] : pieces)
      if (samples.size() >= std::max(fewestSamples, allSamples / leastPart))
        hottest.push_back(&piece);
    std::ranges::sort(hottest, std::greater(),
                      [&](const Piece *piece) { return pieces.at(*piece).size(); });
    hottest.resize(std::min(hottest.size(), mostLoops));
    std::map<Piece, Analysis> analyses;
    // The program is waiting, and the keeper gives up on all if some take too long.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::milliseconds(400);
    for (const Piece *piece : hottest)
      if (std::chrono::steady_clock::now() < deadline)
        analyses[*piece] = analyse(processor, *piece->function, piece->loop, pieces.at(*piece));
    hottest.resize(analyses.size());
    std::vector<HotLoop> loops;
    for (const Piece *piece : hottest) {
      HotLoop &loop = loops.emplace_back(named(*piece, analyses[*piece]));
      loop.rivalBytes = rivalsOf(*piece, analyses).bytes();
    }
    return loops;
  }

private:
  void add(int site, File &file, uint64_t offset, const Sample &sample) {
    constexpr size_t longestFunction = 1 << 20;
    const Binary::Code code = file.binary.codeAround(offset);
    if (code.bytes.empty() || code.bytes.size() > longestFunction)
      return;
    auto known = file.functions.find(code.offset);
    if (known == file.functions.end())
      known = file.functions.emplace(code.offset, processor.decode(code.bytes, code.offset)).first;
    if (const Instruction *next = known->second.at(offset)) {
      const Piece piece{site, &file, &known->second, known->second.loopOf(*next)};
      pieces[piece].push_back({sample, next});
      byTime.emplace(std::pair(sample.thread, sample.number), piece);
    }
  }

  /// The data of the loops that ran right after it time and again.
  Extent rivalsOf(const Piece &piece, const std::map<Piece, Analysis> &analyses) const {
    std::map<Piece, size_t> followers;
    const std::vector<PlacedSample> &samples = pieces.at(piece);
    for (const PlacedSample &one : samples)
      if (const auto next = byTime.find({one.sample.thread, one.sample.number + 1});
          next != byTime.end() && next->second != piece)
        ++followers[next->second];
    Extent data;
    constexpr size_t leastPart = 10;
    for (const auto &[other, count] : followers)
      if (count > 1 && count * leastPart >= samples.size() && analyses.contains(other))
        data.add(analyses.at(other).data);
    return data;
  }

  HotLoop named(const Piece &piece, const Analysis &analysis) const {
    Binary &binary = piece.file->binary;
    HotLoop loop = analysis.loop;
    loop.site = piece.site;
    loop.share = loop.samples / double(samplesBySite.at(piece.site));
    loop.module = piece.file->name;
    loop.function = binary.functionAt(analysis.hottest->offset);
    const auto place = [&](const Instruction *instruction, auto &into) {
      const SourcePlace source = binary.sourceAt(instruction->offset);
      into.file = source.file;
      into.line = source.line;
    };
    place(analysis.hottest, loop);
    for (auto [access, stream] : llvm::zip(analysis.accesses, loop.streams))
      place(access, stream);
    return loop;
  }

  const Processor processor;
  std::list<File> files;
  std::map<Piece, std::vector<PlacedSample>> pieces;
  std::map<std::pair<uint32_t, uint64_t>, Piece> byTime;
  std::map<int, size_t> samplesBySite;
  size_t allSamples = 0;
};

} // namespace
} // namespace pragmeter::loops

int main(int count, char **arguments) try {
  using namespace pragmeter;
  limitDamage();
  std::ios::sync_with_stdio(false);
  const std::string processor = count > 1 ? arguments[1] : llvm::sys::getHostCPUName().str();
  HotCode code = loops::describeMachine(processor);
  code.loops = loops::Survey(processor).hotLoops();
  std::cout << packHotCode(code) << std::flush;
  _Exit(0); // Freeing it all would only take time.
} catch (const std::exception &error) {
  std::cerr << "loops: " << error.what() << '\n';
  return 1;
}
