#include "runtime/fortran/Site.h"

#include "runtime/entry/SlowPath.h"
#include "runtime/process/Incidents.h"
#include "runtime/system/LoadedFiles.h"
#include "runtime/system/OwnStack.h"
#include "runtime/threads/Calibration.h"
#include "runtime/threads/ThreadState.h"
#include "runtime/tree/SiteFilter.h"
#include "runtime/tree/Sites.h"

#include <charconv>

namespace pragmeter {
namespace {

constexpr pragmeter_site addSite(uint32_t flags) {
  pragmeter_site site = makeSite(PRAGMETER_SITE_ADD);
  site.flags = flags;
  return site;
}

/// `add` directives differ in nothing but their clauses.
constexpr uint32_t workFlags = PRAGMETER_SITE_HAS_FLOPS | PRAGMETER_SITE_HAS_BYTES;
constinit pragmeter_site addSites[workFlags + 1] = {addSite(0), addSite(1), addSite(2), addSite(3)};

class Fields {
public:
  explicit Fields(const char *text) : next(text), end(text) {
    while (*end != '$')
      ++end;
  }

  size_t bytesLeft() const { return end - next; }

  uint64_t number() {
    uint64_t value = 0;
    next = std::from_chars(next, end, value).ptr + 1;
    return value;
  }

  /// Decodes a string at `room`, and moves that on.
  const char *string(char *&room) {
    const char *start = room;
    for (; next < end && *next != ','; ++next) {
      unsigned char byte = *next;
      if (byte == '%')
        next = std::from_chars(next + 1, next + 3, byte, 16).ptr - 1;
      *room++ = static_cast<char>(byte);
    }
    ++next;
    *room++ = '\0';
    return start;
  }

private:
  const char *next, *end;
};

pragmeter_site *enrol(const char *text, FortranSite &holder) {
  Fields fields(text);
  pragmeter_site site = makeSite(fields.number());
  site.flags = fields.number() | PRAGMETER_SITE_FORTRAN;
  if (site.kind == PRAGMETER_SITE_ADD)
    return &addSites[site.flags & workFlags];
  site.line = fields.number();
  site.id = fields.number();
  site.skip = holder.skip > 0 ? holder.skip : 0;

  const size_t bytes = fields.bytesLeft();
  char *const strings = static_cast<char *>(mapPages(bytes));
  if (!strings)
    return nullptr;
  char *room = strings;
  site.name = fields.string(room);
  site.file = fields.string(room);
  site.function = fields.string(room);
  site.digest = fields.bytesLeft() ? fields.number() : 0;
  site.build = fields.bytesLeft() ? fields.string(room) : nullptr;
  const bool wanted = !isFilteredOut(site);
  if (!wanted)
    holder.switchOff();
  SiteRecord *record = wanted ? registerSite(site) : nullptr;
  unmapPages(strings, bytes);
  return record ? &record->descriptor : nullptr;
}

} // namespace

pragmeter_site *FortranSite::describe(const char *text) noexcept {
  pragmeter_site *site = described();
  if (site) {
    if (__atomic_load_n(&site->off, __ATOMIC_RELAXED))
      switchOff();
    return site;
  }
  // Admitting an `add` site readies the runtime and the thread, and registers nothing.
  if (pragmeter_site probe = addSite(0); !admitSite(probe)) {
    if (probe.off)
      switchOff();
    return nullptr;
  }
  const OverheadGuard guard;
  onOwnStack([&] {
    if (hot.thread->counters.isActive()) {
      static constinit bool isCalibrated = false;
      calibrateOnce(*hot.thread, isCalibrated, calibrateEntryPoints);
    }
    // Fortran cannot ask for its calls to be bound early, and the loader needs kilobytes of stack.
    if (static constinit std::atomic<bool> isBound = false;
        !isBound.exchange(true) || hot.thread->counters.isActive())
      bindCallsToRuntime();
    site = enrol(text, *this);
  });
  if (site)
    __atomic_store_n(&descriptor, site, __ATOMIC_RELEASE);
  else if (!__atomic_load_n(&off, __ATOMIC_RELAXED))
    record(Incident::OutOfMemory);
  return site;
}

} // namespace pragmeter
