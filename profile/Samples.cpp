#include "profile/Samples.h"

namespace pragmeter {

void writeSamples(JsonWriter &json, const Samples &samples) {
  json.open('{')
      .member("period_ns", samples.periodNanoseconds)
      .member("program", samples.programModule);
  json.key("places").list(samples.places, [&](const Place &place) {
    json.newLine().open('[').value(place.module).value(place.function).value(place.inlined);
    json.value(place.file).value(place.line).close(']');
  });
  json.key("paths").list(samples.paths, [&](const PathSamples &path) {
    const SystemCosts &costs = path.costs;
    json.newLine().open('[').value(path.path).value(path.unseenNanoseconds);
    json.value(costs.blockedNanoseconds).value(costs.cpuWaitNanoseconds);
    json.value(costs.kernelNanoseconds).value(costs.grownBytes);
    json.list(path.counts, [&](PlaceCount one) { json.value(one.place).value(one.count); });
    json.close(']');
  });
  json.close('}');
}

} // namespace pragmeter
