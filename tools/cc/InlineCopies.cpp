#include "tools/cc/InlineCopies.h"

#include "support/Demangle.h"
#include "tools/cc/ObjectFiles.h"

#include <algorithm>
#include <filesystem>
#include <map>

namespace pragmeter {
namespace {

namespace fs = std::filesystem;

/// Of `-La` or `-L a`.
std::string operandOf(const Argument &argument) {
  return argument.words.size() > 1 ? argument.words[1] : argument.name().substr(2);
}

/// The archive that `-l` finds in the command's own directories; else empty.
std::string archiveFor(const std::string &name, const CommandLine &line) {
  for (const Argument &argument : line.arguments) {
    if (!argument.name().starts_with("-L"))
      continue;
    const fs::path directory = operandOf(argument);
    const fs::path archive =
        directory / (name.starts_with(':') ? name.substr(1) : "lib" + name + ".a");
    std::error_code ignored;
    if (!line.has("-static") && fs::exists(directory / ("lib" + name + ".so"), ignored))
      break;
    if (fs::exists(archive, ignored))
      return archive;
  }
  return "";
}

} // namespace

InlineCopies::InlineCopies(const CommandLine &line) : line(line) {
  if (!line.links())
    return;
  for (const Argument &argument : line.arguments)
    if (argument.kind == Argument::Kind::Input && !argument.isSource())
      add(argument.name(), argument);
    else if (argument.kind == Argument::Kind::Linker && argument.name().starts_with("-l"))
      add(archiveFor(operandOf(argument), line), argument);
}

void InlineCopies::add(const std::string &path, const Argument &argument) {
  forEachFunction(path, [&](const CompiledFunction &copy) {
    // A measured file's copy with no start of its own calls those that have one.
    if (copy.isInLinkedFile || copy.startsRegion != copy.fileStartsRegions)
      return;
    Copies &copies = bySymbol[std::string(copy.symbol)];
    Kind &kind = copy.startsRegion ? copies.measured : copies.unmeasured;
    kind.sizes.insert(copy.size);
    if (kind.first && kind.first <= &argument)
      return;
    kind.first = &argument;
    kind.file = argument.isSource() ? argument.name() : path;
    if (!copy.member.empty())
      kind.file += "(" + std::string(copy.member) + ")";
  });
}

bool InlineCopies::hasUnmeasured() const {
  return std::ranges::any_of(bySymbol,
                             [](const auto &entry) { return entry.second.unmeasured.first; });
}

void InlineCopies::warnOfLostRegions() const {
  std::map<std::string_view, const Copies *> contested;
  for (const auto &[symbol, copies] : bySymbol)
    if (copies.measured.first && copies.unmeasured.first)
      contested.emplace(symbol, &copies);
  if (contested.empty())
    return;

  // Its size tells which copy was kept. In a stripped file, take it to be the first.
  std::map<std::string, std::string> lost;
  bool hasSymbols = false;
  forEachFunction(
      line.output().empty() ? "a.out" : line.output(), [&](const CompiledFunction &kept) {
        hasSymbols = true;
        const auto found = contested.find(kept.symbol);
        if (found != contested.end() && found->second->unmeasured.sizes.contains(kept.size) &&
            !found->second->measured.sizes.contains(kept.size))
          lost[demangled(std::string(kept.symbol))] = found->second->unmeasured.file;
      });
  for (const auto &[symbol, copies] : contested)
    if (!hasSymbols && copies->unmeasured.first < copies->measured.first)
      lost[demangled(std::string(symbol))] = copies->unmeasured.file;

  constexpr size_t mostNamed = 10;
  for (size_t named = 0; const auto &[function, file] : lost)
    if (++named <= mostNamed)
      std::fprintf(stderr,
                   "pragmeter-cc: warning: the regions in '%s' are lost: the linker kept the "
                   "unmeasured copy in %s; build that with Pragmeter too, or link it last\n",
                   function.c_str(), file.c_str());
  if (lost.size() > mostNamed)
    std::fprintf(stderr, "pragmeter-cc: warning: so are those in %zu more\n",
                 lost.size() - mostNamed);
}

} // namespace pragmeter
