#include "runtime/device/cuda/CallRegions.h"

#include "runtime/entry/NamedRegions.h"
#include "runtime/threads/ThreadState.h"
#include "runtime/tree/Sites.h"
#include "support/Demangle.h"
#include "support/StableHash.h"

#include <unordered_set>

namespace pragmeter::cupti {
namespace {

constinit std::unordered_set<uint64_t> *launched = nullptr; // Hashes of a handle and a name.
constinit Mutex launchedMutex;

bool isFirstLaunch(uint64_t key) noexcept try {
  const OverheadGuard guard;
  const std::scoped_lock lock(launchedMutex);
  if (!launched)
    launched = new std::unordered_set<uint64_t>;
  return launched->insert(key).second;
} catch (const std::bad_alloc &) {
  return false;
}

/// `ns::flux<double>` for the symbol of `void ns::flux<double>(int, double *)`.
std::string shortName(std::string_view symbol) {
  std::string name = demangled(std::string(symbol));
  if (name == symbol)
    return name;
  size_t end = name.size();
  for (int depth = 0; end > 0 && (depth || end == name.size()); --end)
    depth += (name[end - 1] == ')') - (name[end - 1] == '(');
  name.resize(end);
  return name.starts_with("void ") ? name.substr(name.find(' ') + 1) : name;
}

pragmeter_token open(pragmeter_site_kind kind, std::string_view prefix, std::string_view symbol) {
  const uint64_t id = stableHash(symbol, stableHash(prefix) + kind);
  return pushRegion(siteNamed(kind, id, [&] { return std::string(prefix) + shortName(symbol); }));
}

pragmeter_token openSetUpGroup() { return open(PRAGMETER_SITE_BLOCK, "", "set-up"); }

/// CUDA loads a kernel, and compiles its PTX, as it is first launched.
CallRegion openLaunch(Role role, const CUpti_CallbackData &call) {
  const std::string_view symbol = call.symbolName ? call.symbolName : "unnamed kernel";
  const CUfunction handle =
      role == Role::LaunchEx ? static_cast<const cuLaunchKernelEx_params *>(call.functionParams)->f
                             : static_cast<const cuLaunchKernel_params *>(call.functionParams)->f;
  const uint64_t key = stableHash(symbol, reinterpret_cast<uintptr_t>(handle));
  if (!isFirstLaunch(key))
    return {nullptr, open(PRAGMETER_SITE_LAUNCH, "", symbol)};
  return {openSetUpGroup(), open(PRAGMETER_SITE_LAUNCH, "first launch of ", symbol)};
}

} // namespace

constinit std::atomic<bool> wantsCallRegions = false;

CallRegion CallRegion::openFor(Function function, const CUpti_CallbackData &call) {
  const SiteRecord *around = hot.thread ? hot.current->site : nullptr;
  if (hot.insideRuntime || (around && around->descriptor.kind == PRAGMETER_SITE_LAUNCH))
    return {};
  if (function.role == Role::Launch || function.role == Role::LaunchEx)
    return openLaunch(function.role, call);
  std::string_view name = call.functionName;
  name = name.substr(0, name.find('_'));
  if (function.role == Role::LaunchGraph)
    return {nullptr, open(PRAGMETER_SITE_LAUNCH, "", name)};
  if (function.activity == HostActivity::Initialisation)
    return openSetUp(name);
  if (function.activity != HostActivity::Api || function.role == Role::Submit)
    return {nullptr, open(PRAGMETER_SITE_BLOCK, "", name)};
  return {};
}

CallRegion CallRegion::openSetUp(std::string_view name) {
  return {openSetUpGroup(), open(PRAGMETER_SITE_BLOCK, "", name)};
}

void CallRegion::close() {
  popRegion(own);
  popRegion(setUp);
  *this = {};
}

} // namespace pragmeter::cupti
