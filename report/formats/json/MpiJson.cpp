#include "report/formats/json/MpiJson.h"

#include "report/figures/Metrics.h"

namespace pragmeter {
namespace {

JsonWriter &openFactors(JsonWriter &json, std::string_view key, const Factors &factors) {
  return json.key(key)
      .open('{')
      .member("parallel", factors.parallel)
      .member("load_balance", factors.loadBalance)
      .member("communication", factors.communication);
}

bool mayUseMpi(const Report &report) { return report.ranks != 0 || report.measuresMpi; }

void writeSizeMembers(JsonWriter &json, const std::pair<const uint32_t, SizeTotals> &entry) {
  const auto [least, most] = boundsOf(entry.first);
  const SizeTotals &size = entry.second;
  json.member("min_bytes", least)
      .member("max_bytes", most)
      .member("calls", size.calls)
      .member("bytes", size.bytes)
      .member("seconds", seconds(size.nanoseconds))
      .member("prompt_seconds", seconds(size.promptNanoseconds));
}

} // namespace

void writeEfficiency(JsonWriter &json, const std::optional<Efficiency> &efficiency) {
  if (!efficiency)
    return;
  openFactors(json, "efficiency", *efficiency);
  if (efficiency->mpi)
    openFactors(json, "mpi", *efficiency->mpi).close('}');
  if (efficiency->openmp)
    openFactors(json, "openmp", *efficiency->openmp).close('}');
  json.close('}');
}

void writeMpiTime(JsonWriter &json, const std::optional<MpiTime> &time) {
  if (time)
    json.key("mpi_time")
        .open('{')
        .member("startup_seconds", seconds(time->startup))
        .member("wait_seconds", seconds(time->waiting))
        .member("transfer_seconds", seconds(time->transfer))
        .member("other_seconds", seconds(time->other))
        .close('}');
}

void writeRegionMpi(JsonWriter &json, const Report &report, const Region &region) {
  writeEfficiency(json, efficiencyOf(report, region));
  writeMpiTime(json, mpiTimeOf(region));
  if (!mayUseMpi(report))
    return;
  json.key("messages");
  const MessageTotals *messages = messagesOf(report, region);
  if (!messages) {
    json.null();
    return;
  }
  json.open('{')
      .member("count", messages->count())
      .member("sent", messages->sent)
      .member("received", messages->received)
      .member("bytes_sent", messages->bytesSent)
      .member("bytes_received", messages->bytesReceived);
  if (!region.mpi->sizes.empty())
    json.key("sizes").objects(region.mpi->sizes, writeSizeMembers, false);
  json.close('}');
}

void writePartners(JsonWriter &json, const Report &report, const std::function<void()> &flush) {
  if (!mayUseMpi(report))
    return;
  json.newLine().key("partners");
  const std::deque<PartnerTotals> *partners = partnersOf(report);
  if (!partners) {
    json.null();
    return;
  }
  json.objects(*partners, [&](JsonWriter &json, const PartnerTotals &pair) {
    flush();
    json.member("from", pair.from).member("to", pair.to);
    json.member("count", pair.count).member("bytes", pair.bytes);
  });
}

} // namespace pragmeter
