#include "profile/Peaks.h"

#include "support/Format.h"
#include "support/Units.h"

namespace pragmeter {
namespace {

constexpr std::string_view firstLine = "pragmeter-peaks 1\n";

template <typename AnyPeaks, typename Visit> void forEachFigure(AnyPeaks &peaks, Visit visit) {
  visit("cores", peaks.cores);
  visit("vector_bits", peaks.vectorBits);
  forEachCeiling(peaks, [&](auto key, auto &peak) { visit(key, peak.oneCore, peak.allCores); });
}

/// The rest of the line that starts with `key`.
std::string_view valuesAfter(std::string_view text, std::string_view key) {
  const size_t at = text.find(fmt::format("\n{} ", key));
  text = at == std::string_view::npos ? "" : text.substr(at + key.size() + 2);
  return text.substr(0, text.find_first_of("\r\n"));
}

bool takeNumber(std::string_view &text, double &number) {
  constexpr double absurd = 1e9;
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
  const std::string_view word = text.substr(0, text.find_first_of(" \t"));
  text.remove_prefix(word.size());
  number = readNumber(word).value_or(-1);
  return number >= 0 && number < absurd;
}

} // namespace

std::string writePeaks(const Peaks &peaks) {
  std::string text = fmt::format("{}machine {}\n", firstLine, peaks.machine);
  forEachFigure(peaks, [&](std::string_view key, auto... values) {
    text += key;
    ((text += fmt::format(" {:.5g}", values)), ...);
    text += '\n';
  });
  return text;
}

std::optional<Peaks> readPeaks(std::string_view text) {
  Peaks peaks{};
  peaks.machine = valuesAfter(text, "machine");
  bool valid =
      text.substr(0, text.find_first_of("\r\n")) == firstLine.substr(0, firstLine.size() - 1);
  forEachFigure(peaks, [&](std::string_view key, auto &...values) {
    std::string_view rest = valuesAfter(text, key);
    valid = valid && (takeNumber(rest, values) && ...);
  });
  for (const Peak &needed : {peaks.fp32, peaks.fp64, peaks.bandwidth[Level::Memory], peaks.latency,
                             Peak{peaks.cores, peaks.vectorBits}})
    valid = valid && needed.oneCore > 0 && needed.allCores > 0;
  return valid ? std::optional(peaks) : std::nullopt;
}

} // namespace pragmeter
