#include "runtime/device/cuda/CallRegions.h"

#include "runtime/system/StableHash.h"
#include "runtime/threads/ThreadState.h"
#include "runtime/tree/Sites.h"

#include <cxxabi.h>
#include <memory>
#include <unordered_map>
#include <unordered_set>

namespace pragmeter::cupti {
namespace {

struct NamedSite {
  std::string name;
  pragmeter_site site{};
};

struct Known {
  std::unordered_map<uint64_t, NamedSite> sites;
  std::unordered_set<uint64_t> launched; ///< Hashes of a function's handle and name.
};
constinit Known *known = nullptr;
constinit Mutex knownMutex;

/// Runs `ask` on what is known, and gives a zero if memory runs out.
template <typename Ask> auto consult(Ask ask) noexcept -> decltype(ask(*known)) {
  const Housekeeping housekeeping;
  const std::scoped_lock lock(knownMutex);
  try {
    return ask(*(known ? known : known = new Known));
  } catch (const std::bad_alloc &) {
    return {};
  }
}

/// `ns::flux<double>` for the symbol of `void ns::flux<double>(int, double *)`.
std::string shortName(std::string_view symbol) {
  std::string name(symbol);
  const std::unique_ptr<char, void (*)(void *)> text(
      name.starts_with("_Z") ? abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr)
                             : nullptr,
      free);
  if (!text)
    return name;
  name = text.get();
  size_t end = name.size();
  for (int depth = 0; end > 0 && (depth || end == name.size()); --end)
    depth += (name[end - 1] == ')') - (name[end - 1] == '(');
  name.resize(end);
  return name.starts_with("void ") ? name.substr(name.find(' ') + 1) : name;
}

pragmeter_token open(pragmeter_site_kind kind, std::string_view prefix, std::string_view symbol) {
  const uint64_t id = stableHash(symbol, stableHash(prefix) + kind);
  pragmeter_site *site = consult([&](Known &all) {
    NamedSite &named = all.sites[id];
    if (!named.site.size) {
      named.name = std::string(prefix) + shortName(symbol);
      named.site.size = sizeof named.site;
      named.site.version = PRAGMETER_ABI_VERSION;
      named.site.kind = kind;
      named.site.id = id;
      named.site.name = named.name.c_str();
      named.site.file = named.site.function = "";
    }
    return &named.site;
  });
  return site && !__atomic_load_n(&site->off, __ATOMIC_RELAXED) ? pragmeter_start(site, nullptr)
                                                                : nullptr;
}

pragmeter_token openSetUpGroup() { return open(PRAGMETER_SITE_BLOCK, "", "set-up"); }

/// CUDA loads a kernel, and compiles its PTX, as it is first launched.
CallRegion openLaunch(Role role, const CUpti_CallbackData &call) {
  const std::string_view symbol = call.symbolName ? call.symbolName : "unnamed kernel";
  const CUfunction handle =
      role == Role::LaunchEx ? static_cast<const cuLaunchKernelEx_params *>(call.functionParams)->f
                             : static_cast<const cuLaunchKernel_params *>(call.functionParams)->f;
  const uint64_t key = stableHash(symbol, reinterpret_cast<uintptr_t>(handle));
  if (!consult([&](Known &all) { return all.launched.insert(key).second; }))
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
  for (const pragmeter_token token : {own, setUp})
    if (token)
      pragmeter_stop(token);
  *this = {};
}

} // namespace pragmeter::cupti
