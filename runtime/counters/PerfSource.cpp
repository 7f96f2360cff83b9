#include "runtime/counters/PerfSource.h"

#include "profile/Events.h"
#include "runtime/counters/Counters.h"
#include "runtime/counters/Names.h"
#include "runtime/system/Files.h"

#include <algorithm>
#include <cerrno>
#include <linux/perf_event.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace pragmeter {
namespace {

struct GenericEvent {
  std::string_view preset, name;
  perf_hw_id id;
};
constexpr GenericEvent genericEvents[] = {
    {events::cycles, "perf::CYCLES", PERF_COUNT_HW_CPU_CYCLES},
    {events::instructions, "perf::INSTRUCTIONS", PERF_COUNT_HW_INSTRUCTIONS},
    {events::branches, "perf::BRANCHES", PERF_COUNT_HW_BRANCH_INSTRUCTIONS},
    {events::branchMisses, "perf::BRANCH-MISSES", PERF_COUNT_HW_BRANCH_MISSES}};

const GenericEvent *findGeneric(std::string_view name) {
  const auto *found = std::ranges::find_if(genericEvents, [&](const GenericEvent &event) {
    return equalIgnoringCase(name, event.preset) || spellsEvent(name, event.name);
  });
  return found == std::end(genericEvents) ? nullptr : found;
}

/// For this thread's user code. A leader is pinned, so that its group is never multiplexed.
int openEvent(uint32_t type, uint64_t config, int leader = -1) {
  perf_event_attr event{};
  event.size = sizeof event;
  event.type = type;
  event.config = config;
  event.read_format = PERF_FORMAT_GROUP;
  event.disabled = event.pinned = leader < 0;
  event.exclude_kernel = event.exclude_hv = 1;
  return int(syscall(SYS_perf_event_open, &event, 0, -1, leader, PERF_FLAG_FD_CLOEXEC));
}

/// 0, or the errno of opening the event.
int askKernel(uint32_t type, uint64_t config) {
  const int descriptor = openEvent(type, config);
  if (descriptor < 0)
    return errno;
  close(descriptor);
  return 0;
}

/// The program may have closed the descriptor, and opened a file of its own under that number.
bool isStillAnEvent(int descriptor) {
  uint64_t id = 0;
  return ioctl(descriptor, PERF_EVENT_IOC_ID, &id) == 0;
}

int readGroup(int leader, long long *values) {
  long long group[1 + mostEvents];
  // A group that has lost its counters reads as empty.
  if (!isStillAnEvent(leader) || read(leader, group, sizeof group) <= ssize_t(sizeof *group))
    return EIO;
  std::copy_n(group + 1, group[0], values);
  return 0;
}

class PerfSource final : public Source {
public:
  PerfSource() {
    reader = readGroup;
    handle = -1;
  }
  ~PerfSource() override {
    for (const int descriptor : descriptors)
      if (isStillAnEvent(descriptor))
        close(descriptor);
  }

  int add(const std::string &event) override {
    const GenericEvent *generic = findGeneric(event);
    const int descriptor = generic ? openEvent(PERF_TYPE_HARDWARE, generic->id, handle) : -1;
    if (descriptor < 0)
      return generic ? errno : ENOENT;
    descriptors.push_back(descriptor);
    handle = descriptors.front();
    return 0;
  }

  int start() override { return ioctl(handle, PERF_EVENT_IOC_ENABLE, 0) == 0 ? 0 : errno; }

private:
  std::vector<int> descriptors;
};

} // namespace

std::unique_ptr<Source> openPerfSource() { return std::make_unique<PerfSource>(); }

std::string_view genericEventFor(std::string_view name) {
  const GenericEvent *generic = findGeneric(name);
  return generic ? generic->name : "";
}

std::string describeParanoia() {
  const std::string level = readFile("/proc/sys/kernel/perf_event_paranoid").value_or("unknown");
  return "perf_event_paranoid is " + level.substr(0, level.find('\n'));
}

std::string whyPerfIsOff() {
  const int error = askKernel(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK);
  if (error == EACCES || error == EPERM)
    return "the kernel forbids counting (" + describeParanoia() +
           "); it needs `sysctl kernel.perf_event_paranoid=2`, and in a container CAP_PERFMON";
  if (error)
    return "this kernel has no perf events (" + describeError(error) +
           "); use one built with CONFIG_PERF_EVENTS, outside a sandbox";
  return {};
}

std::string whyPmuIsOff() {
  if (std::string off = whyPerfIsOff(); !off.empty())
    return off;
  if (!askKernel(PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES) ||
      !askKernel(PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS))
    return {};
  return "this machine has no PMU; in a virtual machine, enable the virtual PMU, or else count "
         "the group `os`";
}

} // namespace pragmeter
