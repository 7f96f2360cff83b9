#include "report/formats/html/Partners.h"

#include "report/figures/Mpi.h"

#include <algorithm>

namespace pragmeter::html {
namespace {

constexpr uint64_t mostBins = 128; // Cells stay large enough to point at.
constexpr size_t mostHeaviest = 8;

using Pairs = std::deque<PartnerTotals>;

void writeCells(JsonWriter &json, const Pairs &pairs, uint64_t perBin) {
  struct Cell {
    Sum count = 0, bytes = 0;
  };
  std::vector<Cell> cells(mostBins * mostBins);
  for (const PartnerTotals &pair : pairs) {
    Cell &cell = cells[pair.from / perBin * mostBins + pair.to / perBin];
    cell.count += pair.count;
    cell.bytes += pair.bytes;
  }
  json.open('[');
  for (size_t at = 0; at < cells.size(); ++at)
    if (cells[at].count) {
      json.open('[').value(at / mostBins).value(at % mostBins);
      json.value(cells[at].count).value(cells[at].bytes).close(']');
    }
  json.close(']');
}

void writeHeaviest(JsonWriter &json, const Pairs &pairs, uint64_t PartnerTotals::*weight) {
  std::vector<PartnerTotals> heaviest(std::min(pairs.size(), mostHeaviest));
  std::ranges::partial_sort_copy(pairs, heaviest,
                                 [&](const PartnerTotals &a, const PartnerTotals &b) {
                                   return a.*weight != b.*weight ? a.*weight > b.*weight
                                          : a.from != b.from     ? a.from < b.from
                                                                 : a.to < b.to;
                                 });
  json.list(heaviest, [&](const PartnerTotals &pair) {
    json.open('[').value(pair.from).value(pair.to).value(pair.count).value(pair.bytes).close(']');
  });
}

} // namespace

void writePartners(JsonWriter &json, const Report &report) {
  const Pairs *pairs = partnersOf(report);
  if (!pairs || pairs->empty())
    return void(json.null());
  uint64_t ranks = report.jobSize.value_or(0);
  for (const PartnerTotals &pair : *pairs)
    ranks = std::max(ranks, uint64_t{std::max(pair.from, pair.to)} + 1);
  const uint64_t perBin = (ranks + mostBins - 1) / mostBins;
  json.open('{').member("ranks", ranks).member("perBin", perBin).member("pairs", pairs->size());
  writeCells(json.key("cells"), *pairs, perBin);
  writeHeaviest(json.key("heaviest").open('{').key("bytes"), *pairs, &PartnerTotals::bytes);
  writeHeaviest(json.key("count"), *pairs, &PartnerTotals::count);
  json.close('}').close('}');
}

} // namespace pragmeter::html
