// The file that -o names.
#pragma once

#include <string>
#include <vector>

namespace pragmeter {

/// Sends stdout to a file, which replaces an earlier one only once it is whole. An empty path or
/// "-" leaves stdout alone. Throws InputError, also rather than replace a profile, an input, or
/// anything else that is no report.
class OutputFile {
public:
  OutputFile(std::string path, const std::vector<std::string> &inputs,
             bool (*isReportToo)(std::string_view start));
  OutputFile(const OutputFile &) = delete;
  ~OutputFile();

  void finish();

private:
  [[noreturn]] void fail() const;

  std::string path;
  std::string target; ///< Where its links lead.
  std::string draft;  ///< Empty for a device or a pipe, which is written directly.
};

} // namespace pragmeter
