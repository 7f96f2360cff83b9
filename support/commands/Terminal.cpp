#include "support/commands/Terminal.h"

#include "support/InputError.h"
#include "support/Text.h"
#include "support/Units.h"
#include "support/Width.h"

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <sys/ioctl.h>
#include <unistd.h>

namespace pragmeter {

void complain(std::string_view problem) {
  std::fprintf(stderr, "pragmeter: %s\n", printable(problem).c_str());
}

void complain(const std::exception &error) {
  const auto *input = dynamic_cast<const InputError *>(&error);
  if (!input)
    return complain(error.what());
  for (const std::string &problem : input->problems)
    complain(problem);
}

void fitTablesTo(int file) {
  constexpr size_t mostColumns = 1000;
  const char *given = std::getenv("COLUMNS");
  const std::string_view text = given ? given : "";
  size_t columns = 0;
  if (std::from_chars(text.begin(), text.end(), columns).ptr != text.end())
    columns = 0;
  if (winsize size{}; columns == 0 && ::ioctl(file, TIOCGWINSZ, &size) == 0)
    columns = size.ws_col;
  if (columns != 0)
    tableColumns = std::clamp(columns, fewestColumns, mostColumns);
}

ProgressLine::ProgressLine() : onTerminal(::isatty(STDERR_FILENO)) {}

ProgressLine::~ProgressLine() {
  if (shownWidth)
    std::fprintf(stderr, "\r%*s\r", static_cast<int>(shownWidth), "");
}

void ProgressLine::operator()(std::string_view step, size_t done, size_t total) {
  constexpr size_t manyFiles = 1000;
  constexpr std::chrono::milliseconds pause(200);
  if (!onTerminal)
    return;
  auto now = std::chrono::steady_clock::now();
  if (now - lastShown < pause && (done != 0 || total < manyFiles))
    return;
  lastShown = now;
  std::string text = std::string(step) + ": " + showCount(done) + " of " + showCount(total);
  shownWidth = std::max(shownWidth, text.size());
  std::fprintf(stderr, "\r%-*s", static_cast<int>(shownWidth), text.c_str());
}

} // namespace pragmeter
