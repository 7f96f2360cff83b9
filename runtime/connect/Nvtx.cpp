// The program's NVTX ranges, as regions. Each domain pushes and pops apart from the others.
#include "runtime/connect/Connect.h"
#include "runtime/connect/Connector.h"
#include "runtime/entry/BeginEnd.h"
#include "runtime/process/Process.h"
#include "runtime/threads/ThreadState.h"

#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>

namespace pragmeter {
namespace {

constexpr uint64_t defaultDomain = stableHash("NVTX");
/// What the calls return with no tool.
constexpr int untracked = NVTX_NO_PUSH_POP_TRACKING;

/// A domain's handle is the id of its opener.
Opener openerOf(nvtxDomainHandle_t domain) {
  return {domain ? reinterpret_cast<uintptr_t>(domain) : defaultDomain};
}

/// Wide text as UTF-8, whatever the locale.
class Narrowed {
public:
  explicit Narrowed(const wchar_t *wide) {
    for (; wide && *wide && size <= longestName; ++wide) {
      const uint32_t code = uint32_t(*wide) <= 0x10ffff ? *wide : '?';
      const int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
      bytes[size++] = char((more ? 0xff80 >> more : 0) | code >> 6 * more);
      for (int left = more; left-- > 0;)
        bytes[size++] = char(0x80 | (code >> 6 * left & 0x3f));
    }
  }
  operator std::string_view() const { return {bytes, std::min<size_t>(size, longestName + 1)}; }

private:
  char bytes[longestName + 4];
  size_t size = 0;
};

std::string_view textOf(const char *text) { return nameAt(text); }
Narrowed textOf(const wchar_t *text) { return Narrowed(text); }

template <typename Char> nvtxDomainHandle_t createDomain(const Char *name) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return reinterpret_cast<nvtxDomainHandle_t>(stableHash(textOf(name), defaultDomain) | 1);
}

/// A string's handle is our copy of it.
template <typename Char>
nvtxStringHandle_t registerString(nvtxDomainHandle_t domain, const Char *text) {
  const pragmeter_site *site = mayMeasure() ? siteOfName(openerOf(domain), textOf(text)) : nullptr;
  return reinterpret_cast<nvtxStringHandle_t>(const_cast<char *>(site ? site->name : nullptr));
}

template <typename Char> [[gnu::noinline]] int pushText(Opener opener, const Char *text) {
  beginNamed(opener, textOf(text));
  return untracked;
}

int pushInDomain(nvtxDomainHandle_t domain, const nvtxEventAttributes_t *event) {
  const Opener opener = openerOf(domain);
  switch (event ? event->messageType : NVTX_MESSAGE_UNKNOWN) {
  case NVTX_MESSAGE_TYPE_ASCII:
    return pushText(opener, event->message.ascii);
  case NVTX_MESSAGE_TYPE_UNICODE:
    return pushText(opener, event->message.unicode);
  case NVTX_MESSAGE_TYPE_REGISTERED:
    return pushText(opener, reinterpret_cast<const char *>(event->message.registered));
  default:
    return pushText(opener, "");
  }
}

int popInDomain(nvtxDomainHandle_t domain) {
  endNamed(openerOf(domain).id);
  return untracked;
}

template <typename Char> int push(const Char *text) { return pushText(openerOf(nullptr), text); }
int pushEvent(const nvtxEventAttributes_t *event) { return pushInDomain(nullptr, event); }
int pop() { return popInDomain(nullptr); }

} // namespace

void connectNvtx() { offerConnector("NVTX_INJECTION64_PATH"); }

} // namespace pragmeter

using namespace pragmeter;

// Each library has its own copy of NVTX, and each copy calls this.
[[gnu::nothrow]] int pragmeter_connect_nvtx(const void *(*exportTable)(pragmeter_u32)) {
  const auto *callbacks =
      static_cast<const NvtxExportTableCallbacks *>(exportTable(NVTX_ETID_CALLBACKS));
  if (!isMeasuring() || !callbacks)
    return 0;
  const auto set = [callbacks](NvtxCallbackModule module, unsigned id, auto *function) {
    NvtxFunctionTable table = nullptr;
    unsigned size = 0;
    if (callbacks->GetModuleFunctionTable(module, &table, &size) && id < size && table[id])
      *table[id] = reinterpret_cast<NvtxFunctionPointer>(function);
  };
  set(NVTX_CB_MODULE_CORE, NVTX_CBID_CORE_RangePushA, &push<char>);
  set(NVTX_CB_MODULE_CORE, NVTX_CBID_CORE_RangePushW, &push<wchar_t>);
  set(NVTX_CB_MODULE_CORE, NVTX_CBID_CORE_RangePushEx, pushEvent);
  set(NVTX_CB_MODULE_CORE, NVTX_CBID_CORE_RangePop, pop);
  set(NVTX_CB_MODULE_CORE2, NVTX_CBID_CORE2_DomainRangePushEx, pushInDomain);
  set(NVTX_CB_MODULE_CORE2, NVTX_CBID_CORE2_DomainRangePop, popInDomain);
  set(NVTX_CB_MODULE_CORE2, NVTX_CBID_CORE2_DomainCreateA, &createDomain<char>);
  set(NVTX_CB_MODULE_CORE2, NVTX_CBID_CORE2_DomainCreateW, &createDomain<wchar_t>);
  set(NVTX_CB_MODULE_CORE2, NVTX_CBID_CORE2_DomainRegisterStringA, &registerString<char>);
  set(NVTX_CB_MODULE_CORE2, NVTX_CBID_CORE2_DomainRegisterStringW, &registerString<wchar_t>);
  return 1;
}
