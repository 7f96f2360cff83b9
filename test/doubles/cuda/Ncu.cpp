// What ncu.sh has the driver load. It writes the raw page of Nsight Compute 2025.3, as CSV.
#include "test/doubles/cuda/Machine.h"

#include <cstdio>
#include <cstdlib>
#include <cxxabi.h>
#include <sstream>
#include <unistd.h>

using namespace cudadouble;

namespace {

std::FILE *page = nullptr;
std::vector<std::string> metrics;

std::string functionName(const std::string &symbol) {
  char *demangled = abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr);
  const std::string name = demangled ? demangled : symbol;
  std::free(demangled);
  return name.substr(0, name.find('('));
}

void writeHeadings() {
  std::fprintf(page, "==PROF== Connected to process %d\n", getpid());
  std::fputs(R"("ID","Process ID","Process Name","Host Name","Kernel Name","Context","Stream",)"
             R"("Block Size","Grid Size","Device","CC")",
             page);
  std::string units = R"("","","","","","","","","","","")";
  for (const std::string &metric : metrics) {
    std::fprintf(page, R"(,"%s")", metric.c_str());
    units += metric.ends_with(".sum") ? R"(,"")" : R"(,"%")";
  }
  std::fprintf(page, "\n%s\n", units.c_str());
}

void writeKernel(Work &work, CUcontext context) {
  static int count = 0;
  if (work.kind != Work::Kernel)
    return;
  std::fprintf(page, R"csv("%d","%d","program","host","%s","%u","%u",)csv", count++, getpid(),
               functionName(work.function->name).c_str(), context->id, work.stream);
  std::fprintf(page, R"csv("(%u, %u, %u)","(%u, %u, %u)","%d","9.0")csv", work.block.x,
               work.block.y, work.block.z, work.grid.x, work.grid.y, work.grid.z, work.device);
  const double factor = 1 + double(option("ncu-error")) / 100;
  for (const std::string &metric : metrics) {
    const double value =
        metric == "gpu__time_duration.sum" ? double(work.nanoseconds) : metricValue(metric);
    std::fprintf(page, R"(,"%.*f")", metric.ends_with(".sum") ? 0 : 2, value * factor);
  }
  std::fputc('\n', page);
}

constexpr Observer observer{[](Call &, CUpti_ApiCallbackSite) {},
                            [](CUpti_CallbackIdResource, CUcontext) {}, writeKernel,
                            [](const Work &) {}, [](uint64_t, uint64_t, uint32_t) {}};

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the driver names it.
extern "C" int InitializeInjection() {
  const char *path = std::getenv("NCU_DOUBLE_LOG"), *names = std::getenv("NCU_DOUBLE_METRICS");
  page = path && names ? std::fopen(path, "w") : nullptr;
  if (!page)
    return 0;
  std::istringstream list(names);
  for (std::string name; std::getline(list, name, ',');)
    metrics.push_back(name);
  writeHeadings();
  observe(observer);
  return 1;
}
