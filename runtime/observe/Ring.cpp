#include "runtime/observe/Ring.h"

#include "runtime/threads/RingLink.h"

#include <cstring>
#include <ctime>
#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>

namespace pragmeter {
namespace {

/// PERF_SAMPLE_DATA_PAGE_SIZE, of Linux 5.11.
constexpr uint64_t samplePageSize = 1 << 22;
constexpr size_t wordBytes = sizeof(uint64_t);

/// Software events in user code are all that an ordinary user may have.
perf_event_attr attributesOf(uint64_t event) {
  perf_event_attr attributes{};
  attributes.size = sizeof attributes;
  attributes.type = PERF_TYPE_SOFTWARE;
  attributes.config = event;
  attributes.disabled = attributes.exclude_kernel = attributes.exclude_hv = 1;
  attributes.use_clockid = 1;
  attributes.clockid = CLOCK_MONOTONIC;
  return attributes;
}

Descriptor openEvent(const perf_event_attr &attributes, pid_t thread) {
  return Descriptor(
      int(syscall(SYS_perf_event_open, &attributes, thread, -1, -1, PERF_FLAG_FD_CLOEXEC)));
}

perf_event_attr timerAttributes(uint64_t periodNanoseconds, bool withRegisters) {
  perf_event_attr attributes = attributesOf(PERF_COUNT_SW_TASK_CLOCK);
  attributes.sample_period = periodNanoseconds;
  attributes.sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_TIME;
  if (withRegisters) {
    attributes.sample_type |= PERF_SAMPLE_REGS_USER;
    attributes.sample_regs_user = 0xff00ff; // rax to rsp, and r8 to r15
  }
  return attributes;
}

perf_event_attr clockAttributes(uint64_t periodNanoseconds, bool withRegisters) {
  perf_event_attr attributes = timerAttributes(periodNanoseconds, withRegisters);
  attributes.sample_id_all = attributes.context_switch = attributes.mmap = attributes.mmap2 = 1;
  attributes.watermark = 1;
  attributes.wakeup_watermark = ringBytes() / 4;
  return attributes;
}

/// After a failure, destructors must leave errno alone.
std::unique_ptr<Ring> fail(std::unique_ptr<Ring> ring) {
  const int error = errno;
  ring.reset();
  errno = error;
  return nullptr;
}

CodeMapping mappingIn(const std::vector<uint64_t> &words) {
  constexpr size_t name = 9;
  const char *path = reinterpret_cast<const char *>(&words.at(name));
  return {words[2],     words[2] + words[3],
          words[4],     words[6],
          words.back(), {path, strnlen(path, (words.size() - name - 1) * wordBytes)}};
}

} // namespace

Descriptor openIdleEvent() { return openEvent(attributesOf(PERF_COUNT_SW_DUMMY), 0); }

std::unique_ptr<Ring> Ring::open(pid_t thread, uint64_t periodNanoseconds,
                                 uint64_t registerNanoseconds) {
  std::unique_ptr<Ring> ring(new Ring);
  const bool servesBoth = registerNanoseconds == periodNanoseconds;
  ring->glimpseNanoseconds = servesBoth ? 0 : registerNanoseconds;
  if ((ring->clock = openEvent(clockAttributes(periodNanoseconds, servesBoth), thread)) < 0)
    return fail(std::move(ring));
  void *memory = mmap(nullptr, getpagesize() + ringBytes(), PROT_READ | PROT_WRITE, MAP_SHARED,
                      ring->clock, 0);
  if (memory == MAP_FAILED)
    return fail(std::move(ring));
  ring->memory = memory;
  ring->thread = thread;
  return ring;
}

/// Without it, growth goes to the regions that stay open between two looks.
void Ring::openFaults() {
  // A minor fault is reported once the page is there, and so its size is known.
  perf_event_attr attributes = attributesOf(PERF_COUNT_SW_PAGE_FAULTS_MIN);
  attributes.sample_period = faultPeriod;
  attributes.sample_type = samplePageSize;
  if ((faults = openEvent(attributes, thread)) < 0) {
    knowsPageSize = false;
    attributes.sample_type = PERF_SAMPLE_IP;
    faults = openEvent(attributes, thread);
  }
  attach(faults);
}

void Ring::attach(const Descriptor &event) const {
  if (ioctl(event, PERF_EVENT_IOC_SET_OUTPUT, int(clock)) == 0)
    ioctl(event, PERF_EVENT_IOC_ENABLE, 0);
}

Ring::~Ring() {
  if (!memory)
    return;
  setRunning(false); // The thread's own mapping would keep it going.
  munmap(memory, getpagesize() + ringBytes());
}

void Ring::setRunning(bool isRunning) {
  ioctl(clock, isRunning ? PERF_EVENT_IOC_ENABLE : PERF_EVENT_IOC_DISABLE, 0);
  // Even an event that is off slows the thread's switches.
  faults = Descriptor();
  glimpses = Descriptor();
  if (isRunning)
    openFaults();
  if (isRunning && glimpseNanoseconds)
    attach(glimpses = openEvent(timerAttributes(glimpseNanoseconds, true), thread));
}

uint64_t Ring::runNanoseconds() const {
  uint64_t count = 0;
  return ::read(clock, &count, sizeof count) == sizeof count ? count : 0;
}

uint64_t Ring::read(std::vector<RingRecord> &records, std::vector<CodeMapping> &mappings) {
  using enum RingRecord::Kind;
  const uint64_t head =
      __atomic_load_n(&static_cast<perf_event_mmap_page *>(memory)->data_head, __ATOMIC_ACQUIRE);
  const auto *data = static_cast<const uint64_t *>(memory) + getpagesize() / wordBytes;
  const size_t mask = ringBytes() / wordBytes - 1;
  for (std::vector<uint64_t> words; position < head;) {
    const auto header = std::bit_cast<perf_event_header>(data[position / wordBytes & mask]);
    words.resize(std::max<size_t>(header.size / wordBytes, 2));
    for (uint64_t &word : words)
      word = data[std::exchange(position, position + wordBytes) / wordBytes & mask];
    constexpr size_t firstRegister = 4;
    if (header.type == PERF_RECORD_SAMPLE && words.size() == firstRegister + sampledRegisters) {
      RingRecord &glimpse = records.emplace_back(RingRecord{Glimpse, position, words[2], words[1]});
      std::copy(words.begin() + firstRegister, words.end(), glimpse.registers.begin());
      if (glimpseNanoseconds)
        continue;
    }
    if (header.type == PERF_RECORD_SAMPLE && words.size() == 2)
      records.push_back({Fault, position, 0, knowsPageSize && words[1] ? words[1] : getpagesize()});
    else if (header.type == PERF_RECORD_SAMPLE)
      records.push_back({Sample, position, words[2], words[1]});
    else if (header.type == PERF_RECORD_SWITCH)
      records.push_back({!(header.misc & PERF_RECORD_MISC_SWITCH_OUT)        ? Resumed
                         : header.misc & PERF_RECORD_MISC_SWITCH_OUT_PREEMPT ? Preempted
                                                                             : Blocked,
                         position, words[1]});
    else if (header.type == PERF_RECORD_LOST)
      records.push_back({Lost, position, 0, words.at(2)});
    else if (header.type == PERF_RECORD_MMAP2)
      mappings.push_back(mappingIn(words));
  }
  return position = head;
}

void Ring::release() {
  __atomic_store_n(&static_cast<perf_event_mmap_page *>(memory)->data_tail, position,
                   __ATOMIC_RELEASE);
}

} // namespace pragmeter
