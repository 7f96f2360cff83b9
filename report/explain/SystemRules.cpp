// Limits of time that a site's own code did not take.
#include "report/explain/Judge.h"
#include "report/figures/Metrics.h"
#include "support/Format.h"
#include "support/Matching.h"
#include "support/Text.h"
#include "support/Units.h"

#include <fmt/ranges.h>

namespace pragmeter {
namespace {

using support::containsAny;

/// As the source calls it: "pow", for glibc's "__ieee754_pow_fma".
std::string plainName(const Place &place) {
  std::string_view name = place.function;
  if (place.module.starts_with("libmvec.") && name.starts_with("_ZGV"))
    name.remove_prefix(name.find('_', 1) + 1);
  else if (!place.module.starts_with("libm.") && !place.module.starts_with("libc."))
    return place.function;
  for (const std::string_view start : {"__ieee754_", "__GI___libc_", "__GI_", "__libc_", "__"})
    if (name.starts_with(start))
      name.remove_prefix(start.size());
  for (const char *variant :
       {"_fma", "_skx", "_avx", "_sse", "_evex", "_erms", "_finite", "f64", "f32x"})
    name = name.substr(0, name.find(variant));
  return std::string(name);
}

bool doesIo(const Report &report) {
  constexpr Sum much = 1'000'000;
  return report.usage.bytesRead.value_or(0) + report.usage.bytesWritten.value_or(0) >= much;
}

} // namespace

std::vector<std::string> Judge::systemFigures() const {
  constexpr size_t mostNamed = 3;
  std::vector<std::string> all;
  const std::vector<SampleShare> hot = sharesByInlined(report, own.samples);
  for (size_t rank = 0;
       hot.size() > 1 && rank < std::min(hot.size(), mostNamed) && hot[rank].share >= 0.1; ++rank)
    all.push_back(showPercent(hot[rank].share) + " of its samples in " +
                  shorten(printable(nameOf(*hot[rank].place)), 40));
  for (const auto &[share, words] : {std::pair(own.blockedShare(), " blocked"),
                                     std::pair(own.cpuWaitShare(), " waiting for a CPU"),
                                     std::pair(own.kernelShare(), " in the kernel")})
    if (share >= 0.05)
      all.push_back(showPercent(share) + words);
  if (own.costs && own.costs->grownBytes >= 10'000'000)
    all.push_back("memory grew by " + showAmount(double(own.costs->grownBytes), "B"));
  return all;
}

double Judge::sampledShare(Owner owner) const {
  const std::map<Owner, double> shares = sharesByOwner(report, own.samples);
  return totalOf(own.samples) >= fewestSamples / 2 && shares.contains(owner) ? shares.at(owner) : 0;
}

Explanation Judge::blocked() const {
  if (own.awaitsThreads)
    return {Limit::Blocked,
            "blocked",
            "it sleeps while other threads work, so their sites tell what to change",
            {}};
  const char *onIo = "read, write and sync less often, in larger pieces, or in the background",
             *onWaits =
                 "wait for the event itself, not in a sleep or a poll; hold locks for less time";
  return {Limit::Blocked,
          "blocked",
          "it waits for I/O, a lock or a timer for " + showPercent(own.blockedShare()) +
              " of its own time",
          {doesIo(report) ? onIo : onWaits, doesIo(report) ? onWaits : onIo},
          own.blockedShare()};
}

Explanation Judge::inKernel() const {
  constexpr double touchedBytesPerNanosecond = 0.25; // At the slowest.
  const double grown = own.costs ? double(own.costs->grownBytes) : 0;
  const std::string reason =
      "about " + showPercent(own.kernelShare()) + " of its own time is in the kernel, ";
  if (grown > touchedBytesPerNanosecond * own.kernelShare() * own.time)
    return {Limit::System,
            "system-bound",
            reason + "which maps the " + showAmount(grown, "B") + " that it touches first",
            {"allocate less, reuse buffers, or use huge pages"},
            own.kernelShare()};
  const std::string
      onCalls =
          "make fewer and larger system calls: buffer reads and writes, and do not flush each",
      onPages = "keep large buffers rather than allocate them anew";
  return {Limit::System, "system-bound", reason + "for system calls or page faults",
          doesIo(report) ? std::vector{onCalls, onPages}
                         : std::vector{onPages + ", and make fewer system calls"},
          own.kernelShare()};
}

std::string Judge::adviceOnLibrary(const Place &place) const {
  const std::string name = plainName(place);
  const Cause *copy = causeOf(FindingKind::Copy, 0);
  const bool packs =
      containsAny(name, {"internal_pack", "internal_unpack", "CopyInAssign", "CopyOutAssign"});
  if (packs || containsAny(name, {"memcpy", "memmove", "_FortranAAssign"})) {
    if (copy && !copy->finding->fix.empty())
      return copy->finding->fix;
    return packs
               ? "Fortran copies an argument that is not contiguous: pass a contiguous section, or "
                 "make the dummy assumed-shape"
               : "copy less: swap pointers, pass by reference, or work in place";
  }
  if (containsAny(name, {"memset", "bzero"}))
    return "clear less memory, or clear it in the loop that fills it";
  if (containsAny(name, {"malloc", "free", "calloc", "realloc", "operator new", "operator delete"}))
    return "allocate once, outside the loop, and reuse the memory";
  if (doesIo(report) && containsAny(name, {"printf", "scanf", "strto", "__mpn_", "hack_digit",
                                           "formatted", "_FortranAio"}))
    return "read and write binary data in place of formatted text";
  if (containsAny(name, {"random", "rand"}))
    return "draw random numbers in batches, or with a generator that is inlined";
  const bool isVector = place.module.starts_with("libmvec");
  if (isVector || place.module.starts_with("libm.") || place.module.starts_with("libm-")) {
    const std::string less = fmt::format(
        "call {} less: hoist or tabulate it{}", name.empty() ? "math functions" : name,
        name.starts_with("pow") || name.empty() ? ", and multiply for whole powers" : "");
    if (const std::string wider = flags.toWiden(0); isVector && !wider.empty())
      return wider + ", for wider vectors; or " + less;
    const std::string vector = isVector ? "" : flags.toVectoriseMath();
    return vector.empty() ? less : less + "; or vectorise the calls with " + vector;
  }
  return "call " +
         shorten(printable(name.empty() ? place.module : name.substr(0, name.find('('))), 40) +
         " less, or on larger pieces, and see that you link a build that is tuned for this "
         "processor";
}

Explanation Judge::inOpenMp() const {
  double all = 0, locking = 0, dealing = 0;
  for (const auto &[number, count] : own.samples)
    if (const Place &place = report.sampling.places[number];
        ownerOf(report, place) == Owner::OpenMp) {
      all += double(count);
      locking += containsAny(place.function, {"critical", "lock", "atomic", "mutex", "ordered"})
                     ? double(count)
                     : 0;
      dealing += containsAny(place.function, {"dynamic", "guided", "dispatch", "_next"})
                     ? double(count)
                     : 0;
    }
  const double share = own.runningByOwner()[Owner::OpenMp];
  const std::string reason =
      "about " + showPercent(share) + " of its time is in the OpenMP runtime";
  if (locking > all / 4)
    return {Limit::Blocked,
            "contended",
            reason + ", at locks and critical sections",
            {"let each thread add up on its own, as a reduction does, and take locks less often"},
            share};
  return {Limit::Library,
          "in libraries",
          reason,
          {dealing > all / 4
               ? "deal out larger chunks, as with schedule(dynamic, 64), or use schedule(static)"
               : "give each construct more work: fewer and larger parallel regions, tasks, chunks "
                 "and critical sections"},
          share};
}

Explanation Judge::inLibraries() const {
  constexpr size_t mostNamed = 3;
  std::map<std::pair<std::string, std::string>, SampleShare> functions;
  const auto total = double(totalOf(own.samples));
  for (const auto &[number, count] : own.samples)
    if (const Place &place = report.sampling.places[number];
        ownerOf(report, place) == Owner::Library) {
      SampleShare &one = functions[{place.module, plainName(place)}];
      one.place = &place;
      one.share += double(count) / total;
    }
  std::vector<SampleShare> shares;
  shares.reserve(functions.size());
  for (const auto &[name, one] : functions)
    shares.push_back(one);
  std::ranges::sort(shares, {},
                    [](const SampleShare &one) { return std::pair(-one.share, one.place); });
  std::vector<std::string> named;
  for (const SampleShare &one : shares)
    if (const Place &place = *one.place;
        named.size() < mostNamed && (named.empty() || one.share >= 0.05))
      named.push_back(fmt::format("{}{}{} {}", shorten(printable(plainName(place)), 40),
                                  place.function.empty() ? "" : " of ", place.module,
                                  showPercent(one.share)));
  const double share = sampledShare(Owner::Library);
  return {Limit::Library,
          "in libraries",
          fmt::format("{} of its samples are in libraries: {}{}", showPercent(share),
                      fmt::join(named, ", "), copyClause()),
          {adviceOnLibrary(*shares.at(0).place)},
          share * own.runningShare() / std::max(1 - own.cpuWaitShare(), 0.01)};
}

} // namespace pragmeter
