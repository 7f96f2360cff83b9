#include "profile/read/TraceReader.h"

namespace pragmeter {
namespace {

void readThread(element value, size_t sites, TracedThread &thread) {
  const auto fields = as<object>(value, "a traced thread");
  thread.number = asBelow(limit32, member(fields, "number"), "a thread's number");
  thread.id = asBelow(limit32, member(fields, "id"), "a thread's id");
  for (Fields calls(member(fields, "calls"), "calls"); !calls.empty();) {
    TracedCall &call = thread.calls.emplace_back();
    call.site = asBelow(sites, calls.next(), "a traced call's site");
    call.start = asBelow(limit62, calls.next(), "a traced call's start");
    call.duration = asBelow(limit62, calls.next(), "a traced call's duration");
  }
}

void readDeviceEvent(element value, const DeviceProfile &figures, TracedDeviceEvent &event) {
  constexpr std::string_view what = "a traced device event";
  Fields fields(value, what);
  event.kind = TracedKind(asBelow(size_t(TracedKind::Count), fields.next(), what));
  const PerValue<TracedKind, size_t> choices{
      {figures.kernels.size(), size_t(TransferKind::Count), size_t(HostActivity::Count)}};
  event.what = asBelow(choices[event.kind], fields.next(), what);
  event.device =
      asBelow(event.kind == TracedKind::Call ? 1 : figures.devices.size(), fields.next(), what);
  for (uint32_t *field : {&event.stream, &event.thread, &event.correlation})
    *field = asBelow(limit32, fields.next(), what);
  for (uint64_t *field : {&event.start, &event.duration, &event.bytes})
    *field = asBelow(limit62, fields.next(), what);
}

} // namespace

std::optional<Trace> readTrace(object root, const Profile &profile) {
  if (root["trace"].error())
    return std::nullopt;
  const auto fields = memberAs<object>(root, "trace");
  Trace trace;
  trace.dropped = asBelow(limit62, member(fields, "dropped"), "dropped");
  readList(fields, "threads", trace.threads, [&](element value, TracedThread &thread) {
    readThread(value, profile.sites.size(), thread);
  });
  if (profile.device)
    readList(fields, "device", trace.deviceEvents, [&](element value, TracedDeviceEvent &event) {
      readDeviceEvent(value, *profile.device, event);
    });
  return trace;
}

} // namespace pragmeter
