#include "profile/TraceWriter.h"

namespace pragmeter {

void writeTrace(JsonWriter &json, const Trace &trace) {
  json.open('{').member("dropped", trace.dropped).key("threads").open('[');
  for (const TracedThread &thread : trace.threads) {
    json.newLine().open('{').member("number", thread.number).member("id", thread.id);
    json.key("calls").open('[');
    for (const TracedCall &call : thread.calls)
      json.value(call.site).value(call.start).value(call.duration);
    json.close(']').close('}');
  }
  json.close(']').newLine().key("device").open('[');
  for (const TracedDeviceEvent &event : trace.deviceEvents) {
    json.open('[').value(uint32_t(event.kind)).value(event.what).value(event.device);
    json.value(event.stream).value(event.thread).value(event.correlation);
    json.value(event.start).value(event.duration).value(event.bytes).close(']');
  }
  json.close(']').close('}');
}

} // namespace pragmeter
