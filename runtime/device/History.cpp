#include "runtime/device/History.h"

namespace pragmeter {
namespace {

void addAccounts(Accounts &sum, const Accounts &more) {
  for (const auto &[region, account] : more)
    sum[region].add(account);
}

void correctAccount(TimeAccount &account, TimePart part, uint64_t overlap, bool whole) {
  if (whole)
    account.unawaited =
        part == TimePart::HostTransfer ? account.unawaited + account.parts[TimePart::Host] : 0;
  uint64_t outranked = 0;
  for (const TimePart lesser : valuesOf<TimePart>())
    if (lesser > part) {
      outranked += account.parts[lesser];
      if (whole)
        account.parts[lesser] = 0;
    }
  if (whole)
    account.parts[part] += outranked;
  else
    account.uncertain = std::min(account.uncertain + std::min(overlap, outranked), account.total());
}

} // namespace

void History::append(uint64_t start, uint64_t end, Accounts accounts) {
  if (accounts.empty())
    return;
  periods.push_back({start, end, std::move(accounts)});
  accountCount += periods.back().accounts.size();
  constexpr size_t mostPeriods = 256, mostAccounts = 16'384;
  while (periods.size() > mostPeriods || (periods.size() > 1 && accountCount > mostAccounts))
    joinShortestPair();
}

void History::joinShortestPair() {
  const auto lengthFrom = [this](size_t at) { return periods[at + 1].end - periods[at].start; };
  size_t best = 0;
  for (size_t at = 1; at + 1 < periods.size(); ++at)
    if (lengthFrom(at) < lengthFrom(best))
      best = at;
  Period &first = periods[best];
  const Period &second = periods[best + 1];
  accountCount -= first.accounts.size() + second.accounts.size();
  addAccounts(first.accounts, second.accounts);
  accountCount += first.accounts.size();
  first.end = second.end;
  periods.erase(periods.begin() + best + 1);
}

void History::correct(const Span &late) {
  for (auto period = std::ranges::upper_bound(periods, late.start, {}, &Period::end);
       period != periods.end() && period->start < late.end; ++period) {
    const uint64_t overlap = std::min(period->end, late.end) - std::max(period->start, late.start);
    for (auto &[region, account] : period->accounts)
      correctAccount(account, late.part, overlap, overlap == period->end - period->start);
  }
}

Accounts History::total() const {
  Accounts sum;
  for (const Period &period : periods)
    addAccounts(sum, period.accounts);
  return sum;
}

} // namespace pragmeter
