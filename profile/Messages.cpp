#include "profile/Messages.h"

namespace pragmeter {
namespace {

void writeNumbers(JsonWriter &json, std::initializer_list<uint64_t> numbers) {
  for (const uint64_t number : numbers)
    json.value(number);
}

void writePath(JsonWriter &json, const PathMessages &path) {
  json.newLine().open('[').value(path.path).value(mpiKindNames[size_t(path.kind)]);
  writeNumbers(json, {path.sent.count, path.sent.bytes, path.received.count, path.received.bytes,
                      path.unseen, path.gapNanoseconds});
  json.value(path.pathBefore).list(path.sizes, [&](const SizedCalls &calls) {
    writeNumbers(json.open('['),
                 {calls.sizeClass, calls.count, calls.bytes, calls.nanoseconds,
                  calls.fastestNanoseconds, calls.promptCount, calls.promptNanoseconds});
    json.close(']');
  });
  json.close(']');
}

} // namespace

void writeMessages(JsonWriter &json, const Messages &messages) {
  json.open('{')
      .member("rank", messages.rank)
      .member("size", messages.size)
      .member("began_ns", messages.began)
      .member("ended_ns", messages.ended)
      .member("mpi_ns", messages.mpiNanoseconds)
      .member("other_threads_mpi_ns", messages.otherThreadsMpiNanoseconds)
      .member("unplaced", messages.unplaced)
      .member("partial", messages.isPartial);
  json.key("paths").list(messages.paths, [&](const PathMessages &path) { writePath(json, path); });
  json.newLine().key("partners").list(messages.partners, [&](const Partner &partner) {
    writeNumbers(json, {partner.rank, partner.sent.count, partner.sent.bytes,
                        partner.received.count, partner.received.bytes});
  });
  json.newLine().member("untraced", messages.untraced);
  json.key("traced").list(messages.traced, [&](const TracedMessage &end) {
    writeNumbers(json, {end.isSend, end.thread, end.partner, end.communicator, end.tag, end.bytes,
                        end.posted, end.time});
  });
  json.close('}');
}

} // namespace pragmeter
