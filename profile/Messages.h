// What the MPI layer saw of one process's calls, summed over its threads.
#pragma once

#include "support/JsonWriter.h"

#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace pragmeter {

enum class MpiKind : uint8_t {
  Startup,    ///< MPI_Init, MPI_Finalize and their like.
  Barrier,    ///< Also the fences of windows.
  Send,       ///< Blocking or not; also MPI_Sendrecv and MPI_Start.
  Receive,    ///< Blocking or not.
  Completion, ///< The MPI_Wait family.
  Probe,      ///< The MPI_Test and MPI_Probe families.
  Collective,
  Io,
  OneSided,
  Other, ///< Such as making a communicator.
  Count
};
constexpr std::string_view mpiKindNames[] = {"startup",    "barrier", "send",       "receive",
                                             "completion", "probe",   "collective", "io",
                                             "one-sided",  "other"};

/// 0 for no data, and else k for 2^(k-1) up to 2^k - 1 bytes.
constexpr uint32_t sizeClassOf(uint64_t bytes) { return std::bit_width(bytes); }
constexpr uint32_t sizeClassCount = 65;

/// The finished calls of one path that had about one size. A call's size is what it sent and
/// received, or for a collective the larger of the two. A wait or test has the size of the requests
/// that it completed. A call that posts a receive has the size of its buffer.
struct SizedCalls {
  uint32_t sizeClass = 0;
  uint64_t count = 0;
  uint64_t bytes = 0; ///< The sum of their sizes.
  uint64_t nanoseconds = 0;
  uint64_t fastestNanoseconds = 0;
  /// Those that took at most two to four times as long as the fastest. In a call that all ranks
  /// make, these are the ones in which this rank came last, if it ever did.
  uint64_t promptCount = 0;
  uint64_t promptNanoseconds = 0;
};

struct Traffic {
  uint64_t count = 0;
  uint64_t bytes = 0;

  void add(const Traffic &more) {
    count += more.count;
    bytes += more.bytes;
  }
  bool operator==(const Traffic &) const = default;
};

struct PathMessages {
  uint32_t path = 0; ///< Index into Profile::paths. Its site has `callsMpi`.
  MpiKind kind = MpiKind::Other;
  /// Charged to the call that started them, never to the wait. A collective counts once in each
  /// direction in which this rank has data; so does a put or a get. Files have none.
  Traffic sent;
  Traffic received;
  /// Calls and requests whose bytes could not be seen. If there are any, the bytes are unknown.
  uint64_t unseen = 0;
  /// The time from the end of the thread's previous MPI call to the start of these, summed.
  uint64_t gapNanoseconds = 0;
  /// The region beside this one, and no MPI call, that began last before the latest call.
  std::optional<uint32_t> pathBefore;
  std::vector<SizedCalls> sizes; ///< By rising class, and none empty.
};

/// Point-to-point messages only.
struct Partner {
  uint32_t rank = 0; ///< In MPI_COMM_WORLD.
  Traffic sent;
  Traffic received;
};

/// One end of a point-to-point message. Among the ends with one sender, receiver, communicator and
/// tag, the n-th send by `posted` belongs to the n-th receive by `posted`.
struct TracedMessage {
  bool isSend = false;
  uint32_t thread = 0; ///< TracedThread::number of the thread in whose MPI call `time` lies.
  uint32_t partner = 0;
  uint32_t communicator = 0; ///< A hash of its members, which is the same on every rank.
  uint32_t tag = 0;
  uint64_t bytes = 0;
  uint64_t posted = 0; ///< When the call that started it began.
  uint64_t time = 0;   ///< Within the call that started a send, or that completed a receive.
};

/// Moments are nanoseconds since measuring began.
struct Messages {
  uint32_t rank = 0; ///< As MPI_COMM_WORLD has them, whatever the launcher said.
  uint32_t size = 0; ///< 0 if MPI_Init has not returned.
  /// From the end of MPI_Init to the start of MPI_Finalize, or else to when the profile was taken.
  uint64_t began = 0;
  uint64_t ended = 0;
  /// Within that span, the time in MPI calls of the thread that called MPI_Init, and of all others.
  uint64_t mpiNanoseconds = 0;
  uint64_t otherThreadsMpiNanoseconds = 0;
  /// Point-to-point messages whose partner is unknown, or outside MPI_COMM_WORLD.
  uint64_t unplaced = 0;
  /// Some calls are known to have passed the layer by, so every figure is only a lower bound.
  bool isPartial = false;

  std::vector<PathMessages> paths; ///< By rising path.
  std::vector<Partner> partners;   ///< By rising rank.
  /// Only with a timeline: the first so many, in the order that they were seen.
  std::vector<TracedMessage> traced;
  uint64_t untraced = 0;
};

void writeMessages(JsonWriter &json, const Messages &messages);

} // namespace pragmeter
