#include "tools/pragmeter/Colour.h"

#include <cstdio>
#include <cstdlib>
#include <string>
#include <unistd.h>

namespace pragmeter {
namespace {

constexpr std::string_view bold = "\033[1m", faint = "\033[2m", red = "\033[1;31m",
                           green = "\033[32m", yellow = "\033[33m", plain = "\033[0m";

constexpr std::pair<std::string_view, std::string_view> leads[] = {
    {"Pragmeter:", bold}, {"  Verdict:", bold}, {"note:", yellow},
    {"warning:", red},    {"FAIL:", red},       {"ERROR:", red},
    {"pass:", green},     {"Slower:", red},     {"Faster:", green}};

bool wantsColour() {
  const char *refusal = std::getenv("NO_COLOR");
  const char *terminal = std::getenv("TERM");
  return ::isatty(STDOUT_FILENO) && !(refusal && *refusal) &&
         !(terminal && std::string_view(terminal) == "dumb");
}

std::string_view firstLine(std::string_view text) { return text.substr(0, text.find('\n')); }

bool isRule(std::string_view line) {
  return line.starts_with("--") && line.find_first_not_of("- ") == line.npos;
}

std::string paint(std::string_view text) {
  std::string painted;
  while (!text.empty()) {
    const std::string_view line = firstLine(text);
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    std::string_view colour = isRule(line) ? faint : isRule(firstLine(text)) ? bold : "";
    size_t length = colour.empty() ? 0 : line.size();
    for (const auto &[lead, ofLead] : leads)
      if (line.starts_with(lead)) {
        colour = ofLead;
        length = lead.size();
      }
    if (length)
      painted.append(colour).append(line.substr(0, length)).append(plain);
    painted.append(line.substr(length)).append("\n");
  }
  return painted;
}

} // namespace

void printForPeople(std::string_view text) {
  const std::string shown = wantsColour() ? paint(text) : std::string(text);
  std::fwrite(shown.data(), 1, shown.size(), stdout);
}

} // namespace pragmeter
