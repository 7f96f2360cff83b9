// What the commands say on stderr.
#pragma once

#include <chrono>
#include <exception>
#include <string_view>

namespace pragmeter {

/// One line, which starts "pragmeter: ".
void complain(std::string_view problem);
void complain(const std::exception &error);

/// Makes tables as wide as COLUMNS says, or else as the terminal that `file` is, if it is one.
void fitTablesTo(int file);

/// Shows how far a long job is, on a terminal only, and wipes the line afterwards.
class ProgressLine {
public:
  ProgressLine();
  ProgressLine(const ProgressLine &) = delete;
  ~ProgressLine();

  void operator()(std::string_view step, size_t done, size_t total);

private:
  bool onTerminal;
  size_t shownWidth = 0;
  std::chrono::steady_clock::time_point lastShown = std::chrono::steady_clock::now();
};

} // namespace pragmeter
