// Reads a profile, and makes reports of it.
#include "report/explain/Explanation.h"
#include "report/explain/SuggestedFilter.h"
#include "report/formats/json/ChromeTrace.h"
#include "report/formats/json/JsonReport.h"
#include "report/runs/RunReport.h"
#include "report/text/TableReport.h"
#include "support/InputError.h"

#include <sys/mman.h>
#include <unistd.h>

using namespace pragmeter;

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  static const int file = memfd_create("profile", 0);
  static std::FILE *nowhere = std::fopen("/dev/null", "w");
  if (ftruncate(file, 0) != 0 || pwrite(file, data, size, 0) != ssize_t(size))
    std::abort();
  const auto quietly = [](std::string_view, size_t, size_t) {};
  try {
    PathList paths;
    findProfiles("/proc/self/fd/" + std::to_string(file), paths);
    const RunIndex index(std::move(paths), quietly);
    for (const Run &run : index.runs) {
      const Report report =
          reportRun(index, run, Breakdown(size % (size_t(Breakdown::Site) + 1)), quietly);
      const std::vector<Hotspot> explanations = explain(report);
      writeJsonReport(report, nowhere, explanations);
      std::fputs(
          (tableReport(report) + explanationText(report, explanations) + suggestFilter(report))
              .c_str(),
          nowhere);
      writeChromeTrace(index, run, nowhere);
    }
  } catch (const InputError &) {
    return 0;
  }
  return 0;
}
