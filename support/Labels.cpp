#include "support/Labels.h"

#include "support/Width.h"

#include <algorithm>
#include <map>

namespace pragmeter {
namespace {

constexpr size_t usualStep = 2;
constexpr size_t deepestIndent = 16;
constexpr std::string_view arrow = " > ", gap = "...";

/// Deep in the tree, a level's number takes the place of more indentation.
std::string prefixOf(const Label &label, size_t step) {
  std::string prefix(std::min(label.depth * step, deepestIndent), ' ');
  if (label.depth * step > deepestIndent)
    prefix.append("[").append(std::to_string(label.depth + 1)).append("] ");
  return prefix;
}

std::string_view suffixOf(const Label &label) { return label.marked ? " *" : ""; }

/// The first `count` of the names that lead to it. "a > > c" would lack b, and "> c" both.
std::string leadOf(const Label &label, size_t count) {
  std::string lead;
  for (size_t i = 0; i < count; ++i)
    lead.append(label.via[i]).append(arrow);
  return count < label.via.size() ? lead.append(arrow.substr(1)) : lead;
}

size_t widthAround(const Label &label, size_t step, size_t leading) {
  return prefixOf(label, step).size() + displayWidth(leadOf(label, leading)) +
         suffixOf(label).size();
}

size_t commonStart(std::string_view one, std::string_view other) {
  return std::ranges::mismatch(one, other).in1 - one.begin();
}

/// For each text, where it parts from the one that is most like it.
std::map<std::string_view, size_t> partingsOf(const std::vector<Label> &labels) {
  std::map<std::string_view, size_t> partings;
  for (const Label &label : labels)
    partings[label.text];
  for (auto one = partings.begin(), next = one; one != partings.end(); one = next)
    if (++next != partings.end()) {
      next->second = commonStart(one->first, next->first);
      one->second = std::max(one->second, next->second);
    }
  return partings;
}

/// Cuts out the middle, or else what comes before the word at `parting`.
std::string cut(std::string_view text, size_t room, size_t parting) {
  constexpr size_t keptStart = 7, context = 6;
  std::string usual = shorten(text, room);
  const size_t keptEnd = commonStart(std::string(text.rbegin(), text.rend()),
                                     std::string(usual.rbegin(), usual.rend()));
  const bool isKept = parting + 2 < commonStart(text, usual) || parting + keptEnd >= text.size();
  const auto isAscii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
  if (isKept || parting < keptStart + gap.size() + context || !std::ranges::all_of(text, isAscii))
    return usual;
  const size_t word = text.find_last_of(" _:<(/", parting - 1) + 1;
  const size_t rest = room - keptStart - gap.size();
  const size_t from = std::min(std::max(word, parting - context), text.size() - rest);
  std::string result = std::string(text.substr(0, keptStart)).append(gap);
  return from + rest == text.size()
             ? result.append(text.substr(from))
             : result.append(text.substr(from, rest - gap.size())).append(gap);
}

} // namespace

size_t fullWidthOf(const std::vector<Label> &labels) {
  size_t width = 0;
  for (const Label &label : labels)
    width =
        std::max(width, widthAround(label, usualStep, label.via.size()) + displayWidth(label.text));
  return width;
}

std::vector<FittedLabel> fitLabels(const std::vector<Label> &labels, size_t width,
                                   bool mayTighten) {
  constexpr size_t longestAbove = 300;
  const size_t shortestCut = mayTighten ? 48 : 24;
  const auto fits = [&](const Label &label, size_t step, size_t leading) {
    return widthAround(label, step, leading) + displayWidth(label.text) <= width;
  };
  const bool allFit =
      std::ranges::all_of(labels, [&](const Label &label) { return fits(label, usualStep, 0); });
  const size_t step = mayTighten && !allFit ? 1 : usualStep;
  auto partings = allFit ? std::map<std::string_view, size_t>() : partingsOf(labels);

  std::vector<std::string> cuts(labels.size());
  std::map<std::string_view, std::string_view> meanings; // Empty for a cut that has several.
  for (size_t i = 0; i < labels.size(); ++i) {
    const Label &label = labels[i];
    const size_t around = widthAround(label, step, 0);
    if (fits(label, step, 0) || around + shortestCut > width)
      continue;
    cuts[i] = cut(label.text, width - around, partings[label.text]);
    if (std::string_view &known = meanings.try_emplace(cuts[i], label.text).first->second;
        known != label.text)
      known = {};
  }

  std::vector<FittedLabel> fitted;
  for (size_t i = 0; i < labels.size(); ++i) {
    const Label &label = labels[i];
    size_t leading = label.via.size();
    while (leading && !fits(label, step, leading))
      --leading;
    const std::string prefix = prefixOf(label, step), lead = leadOf(label, leading);
    const std::string suffix(suffixOf(label));
    if (fits(label, step, leading))
      fitted.push_back({"", prefix + lead + label.text + suffix});
    else if (!cuts[i].empty() && !meanings[cuts[i]].empty())
      fitted.push_back({"", prefix + lead + cuts[i] + suffix});
    else
      fitted.push_back(
          {wrap(prefix, lead + cut(label.text, longestAbove, partings[label.text]) + suffix), ""});
  }
  return fitted;
}

} // namespace pragmeter
