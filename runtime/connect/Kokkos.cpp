// Kokkos's kernels and regions, through its tools interface.
#include "runtime/connect/Connect.h"
#include "runtime/connect/Connector.h"
#include "runtime/entry/BeginEnd.h"
#include "runtime/system/Environment.h"
#include "support/Demangle.h"

// Kokkos 3.2 and later have these, and 3.5 the last. That we name them makes a program export its
// own copy. Unlike the variables, they work in every release without a warning, and a tool that the
// user names replaces what they set.
// NOLINTBEGIN(*-naming)
struct Kokkos_Tools_ToolSettings;
#pragma GCC visibility push(default)
namespace Kokkos::Tools::Experimental {
using Begin = void(const char *, uint32_t, uint64_t *);
using End = void(uint64_t);
[[gnu::weak]] void set_begin_parallel_for_callback(Begin *);
[[gnu::weak]] void set_begin_parallel_reduce_callback(Begin *);
[[gnu::weak]] void set_begin_parallel_scan_callback(Begin *);
[[gnu::weak]] void set_end_parallel_for_callback(End *);
[[gnu::weak]] void set_end_parallel_reduce_callback(End *);
[[gnu::weak]] void set_end_parallel_scan_callback(End *);
[[gnu::weak]] void set_push_region_callback(void (*)(const char *));
[[gnu::weak]] void set_pop_region_callback(void (*)());
[[gnu::weak]] void set_request_tool_settings_callback(void (*)(uint32_t,
                                                               Kokkos_Tools_ToolSettings *));
} // namespace Kokkos::Tools::Experimental
#pragma GCC visibility pop
// NOLINTEND(*-naming)

namespace pragmeter {
namespace {

/// A label that only starts like the name of a type, such as `2D`, comes back as it is.
std::string readableType(std::string_view label) {
  constexpr size_t shortest = 5;
  constexpr std::string_view prefix = "typeinfo name for ";
  if (label.size() < shortest || label.find_first_of("123456789NZ*") != 0)
    return std::string(label);
  // GCC marks a local type with a star.
  const std::string text = demangled("_ZTS" + std::string(label.substr(label[0] == '*')));
  return text.starts_with(prefix) ? text.substr(prefix.size()) : std::string(label);
}

/// A kernel with no label goes by the mangled type of its functor, and then by that of its tag.
std::string readableLabel(std::string_view label) {
  const size_t slash = label.find('/');
  const std::string functor = readableType(label.substr(0, slash));
  if (functor == label.substr(0, slash))
    return std::string(label);
  return slash == label.npos ? functor : functor + '/' + readableType(label.substr(slash + 1));
}

constexpr Opener kernels{stableHash("Kokkos kernel"), readableLabel};
constexpr Opener regions{stableHash("Kokkos region")};

void beginKernel(const char *label, uint32_t, uint64_t *kernel) {
  *kernel = 0;
  beginNamed(kernels, nameAt(label));
}

void endKernel(uint64_t) { endNamed(kernels.id); }
void push(const char *label) { beginNamed(regions, nameAt(label)); }

void pop() {
  // A kernel that throws has no end.
  abandonNamed(kernels.id);
  endNamed(regions.id);
}

void declineFences(uint32_t count, Kokkos_Tools_ToolSettings *settings) {
  pragmeter_decline_fences(count, settings);
}

} // namespace

void connectKokkos(bool isPreloaded) {
  using namespace Kokkos::Tools::Experimental;
  if (!set_push_region_callback) {
    // Kokkos stops if its two variables differ.
    if (isPreloaded && environment("KOKKOS_PROFILE_LIBRARY").empty())
      offerConnector("KOKKOS_TOOLS_LIBS");
    return;
  }
  const auto set = [](auto *setter, auto *callback) {
    if (setter)
      setter(callback);
  };
  set(set_begin_parallel_for_callback, beginKernel);
  set(set_begin_parallel_reduce_callback, beginKernel);
  set(set_begin_parallel_scan_callback, beginKernel);
  set(set_end_parallel_for_callback, endKernel);
  set(set_end_parallel_reduce_callback, endKernel);
  set(set_end_parallel_scan_callback, endKernel);
  set(set_push_region_callback, push);
  set(set_pop_region_callback, pop);
  set(set_request_tool_settings_callback, declineFences);
}

} // namespace pragmeter

[[gnu::nothrow]] const pragmeter_kokkos_tool *pragmeter_connect_kokkos() {
  using namespace pragmeter;
  static constexpr pragmeter_kokkos_tool tool{beginKernel, endKernel, push, pop};
  return &tool;
}
