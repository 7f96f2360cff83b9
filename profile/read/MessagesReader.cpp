#include "profile/read/MessagesReader.h"

#include "profile/Messages.h"

namespace pragmeter {
namespace {

void readAmounts(Fields &fields, std::string_view what, std::initializer_list<uint64_t *> amounts) {
  for (uint64_t *amount : amounts)
    *amount = asBelow(limit62, fields.next(), what);
}

template <typename T>
void expectRising(const std::vector<T> &items, uint32_t T::*key, const char *what) {
  if (std::ranges::adjacent_find(items, std::greater_equal(), key) != items.end())
    damaged(what, "are out of order");
}

SizedCalls readSizedCalls(element value) {
  constexpr std::string_view what = "a size class of MPI calls";
  Fields fields(value, what);
  SizedCalls calls;
  calls.sizeClass = asBelow(sizeClassCount, fields.next(), what);
  readAmounts(fields, what,
              {&calls.count, &calls.bytes, &calls.nanoseconds, &calls.fastestNanoseconds,
               &calls.promptCount, &calls.promptNanoseconds});
  if (!calls.count || calls.promptCount > calls.count ||
      std::max(calls.fastestNanoseconds, calls.promptNanoseconds) > calls.nanoseconds)
    damaged(what, "contradicts itself");
  return calls;
}

void readPath(element value, size_t pathCount, PathMessages &path) {
  constexpr std::string_view what = "a path's messages";
  Fields fields(value, what);
  path.path = asBelow(pathCount, fields.next(), what);
  path.kind = asNamed<MpiKind>(mpiKindNames, fields.next(), what).value_or(MpiKind::Other);
  readAmounts(fields, what,
              {&path.sent.count, &path.sent.bytes, &path.received.count, &path.received.bytes,
               &path.unseen, &path.gapNanoseconds});
  if (const element before = fields.next(); !before.is_null())
    path.pathBefore = asBelow(pathCount, before, what);
  for (const element calls : as<array>(fields.next(), what))
    path.sizes.push_back(readSizedCalls(calls));
  expectRising(path.sizes, &SizedCalls::sizeClass, "the size classes of MPI calls");
}

void readPartners(element value, Messages &messages) {
  constexpr std::string_view what = "an MPI partner";
  for (Fields fields(value, what); !fields.empty();) {
    Partner &partner = messages.partners.emplace_back();
    partner.rank = asBelow(messages.size, fields.next(), what);
    readAmounts(fields, what,
                {&partner.sent.count, &partner.sent.bytes, &partner.received.count,
                 &partner.received.bytes});
  }
  expectRising(messages.partners, &Partner::rank, "the MPI partners");
}

void readTraced(element value, Messages &messages) {
  constexpr std::string_view what = "a traced message";
  for (Fields fields(value, what); !fields.empty();) {
    TracedMessage &end = messages.traced.emplace_back();
    end.isSend = asBelow(2, fields.next(), what);
    end.thread = asBelow(limit32, fields.next(), what);
    end.partner = asBelow(messages.size, fields.next(), what);
    end.communicator = asBelow(limit32, fields.next(), what);
    end.tag = asBelow(limit32, fields.next(), what);
    readAmounts(fields, what, {&end.bytes, &end.posted, &end.time});
  }
}

} // namespace

std::shared_ptr<const Messages> readMessages(object root, size_t pathCount) {
  if (root["messages"].error())
    return nullptr;
  const auto fields = memberAs<object>(root, "messages");
  const auto below = [&](uint64_t limit, std::string_view key) {
    return asBelow(limit, member(fields, key), key);
  };
  const auto messages = std::make_shared<Messages>();
  messages->size = below(limit32, "size");
  messages->rank = below(std::max(messages->size, 1U), "rank");
  messages->ended = below(limit62, "ended_ns");
  messages->began = below(messages->ended + 1, "began_ns");
  messages->mpiNanoseconds = below(messages->ended - messages->began + 1, "mpi_ns");
  messages->otherThreadsMpiNanoseconds = below(limit62, "other_threads_mpi_ns");
  messages->unplaced = below(limit62, "unplaced");
  messages->isPartial = memberAs<bool>(fields, "partial");
  messages->untraced = below(limit62, "untraced");
  readList(fields, "paths", messages->paths,
           [&](element value, PathMessages &path) { readPath(value, pathCount, path); });
  expectRising(messages->paths, &PathMessages::path, "the paths of MPI calls");
  readPartners(member(fields, "partners"), *messages);
  readTraced(member(fields, "traced"), *messages);
  return messages;
}

} // namespace pragmeter
