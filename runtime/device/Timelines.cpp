#include "runtime/device/Timelines.h"

namespace pragmeter {
namespace {

/// A device's track stays in this one region.
constexpr Charge wholeDevice = 1;

uint64_t overlapOf(const Span &span, Range time) {
  const uint64_t start = std::max(span.start, time.min), end = std::min(span.end, time.max);
  return end > start ? end - start : 0;
}

} // namespace

Charge Timelines::addRegion(Charge parent) {
  parents.push_back(parent);
  return parents.size() - 1;
}

Timelines::ThreadKey Timelines::beginThread(uint32_t id, uint64_t time, Charge region,
                                            Accounts earlier) {
  Track track(std::max(time, settled), region);
  track.addEarlier(std::move(earlier));
  threads.emplace(nextKey, HostThread{id, time, UINT64_MAX, std::move(track)});
  keyOfId[id] = nextKey;
  return nextKey++;
}

void Timelines::addSteps(ThreadKey thread, std::span<const Step> steps) {
  threads.at(thread).track.add(steps);
}

void Timelines::endThread(ThreadKey thread, uint64_t time) { threads.at(thread).ended = time; }

void Timelines::addOnDevice(DeviceIndex device, const Span &span) {
  while (devices.size() <= device) {
    devices.emplace_back(0, wholeDevice);
    devices.back().settle(settled, {});
  }
  devices[device].add(span);
  if (span.start >= settled)
    return;
  for (auto &[key, thread] : threads)
    thread.track.correct(span);
  lateForRetired += overlapOf(span, retiredTime);
}

void Timelines::addOnThread(uint32_t id, const Span &span) {
  const auto key = keyOfId.find(id);
  HostThread *thread = key == keyOfId.end() ? nullptr : &threads.at(key->second);
  if (thread && span.end > thread->began)
    thread->track.add({std::max(span.start, thread->began), span.end, span.part});
  else
    lateForRetired += overlapOf(span, retiredTime);
}

void Timelines::answer(std::span<Question> questions) const {
  if (questions.empty())
    return;
  // Of several kernels or threads, the one that changed last is the likeliest cause.
  std::vector<std::optional<uint64_t>> kernelStarts(questions.size());
  for (const Track &device : devices)
    device.unsettled().forEach(TimePart::Kernel, [&](const Span &kernel) {
      for (size_t at = std::ranges::lower_bound(questions, kernel.start, {}, &Question::time) -
                       questions.begin();
           at < questions.size() && questions[at].time < kernel.end; ++at)
        if (!questions[at].thread && kernelStarts[at] <= kernel.start) {
          kernelStarts[at] = kernel.start;
          questions[at].answer = kernel.charge;
        }
    });

  for (size_t at = 0; at < questions.size(); ++at) {
    Question &question = questions[at];
    if (kernelStarts[at] || question.time < settled)
      continue;
    uint64_t latest = 0;
    for (const auto &[key, thread] : threads) {
      if (question.thread.value_or(thread.id) != thread.id || question.time < thread.began ||
          question.time >= thread.ended)
        continue;
      const Step &step = thread.track.stepAt(question.time);
      if (step.region != outsideRegions && step.time >= latest) {
        latest = step.time;
        question.answer = step.region;
      }
    }
  }
}

void Timelines::settle(uint64_t until) {
  if (until <= settled)
    return;
  Layer busy;
  for (Track &device : devices)
    if (Layer own = device.settle(until, {}); !own.empty())
      busy = busy.empty() ? std::move(own) : overlay(busy, own);
  for (auto at = threads.begin(); at != threads.end();) {
    auto &[key, thread] = *at;
    thread.track.settle(until, busy);
    // One round of grace lets a record that is only just late be counted exactly.
    if (thread.ended <= settled) {
      retire(key, thread);
      at = threads.erase(at);
    } else {
      ++at;
    }
  }
  settled = until;
}

void Timelines::retire(ThreadKey key, const HostThread &thread) {
  keepLongest(retired, thread.track);
  retiredTime.include({thread.began, thread.ended});
  if (const auto found = keyOfId.find(thread.id); found != keyOfId.end() && found->second == key)
    keyOfId.erase(found);
}

void Timelines::keepLongest(Accounts &longest, const Track &track) const {
  Accounts accounts = track.accounts();
  // Parents have lower numbers, so going backwards finishes each child first.
  for (auto at = accounts.end(); at != accounts.begin();) {
    const auto &[region, account] = *--at;
    if (parents[region] != outsideRegions)
      accounts[parents[region]].add(account);
    if (TimeAccount &best = longest[region]; account.total() > best.total())
      best = account;
  }
}

Accounts Timelines::regionAccounts() const {
  Accounts longest = retired;
  for (auto &[region, account] : longest)
    account.uncertain = std::min(account.uncertain + lateForRetired, account.total());
  for (const auto &[key, thread] : threads)
    keepLongest(longest, thread.track);
  return longest;
}

TimeAccount Timelines::deviceAccount(DeviceIndex device) const {
  TimeAccount account;
  if (device < devices.size())
    account = devices[device].accounts()[wholeDevice];
  account.parts[TimePart::Host] = 0;
  return account;
}

} // namespace pragmeter
