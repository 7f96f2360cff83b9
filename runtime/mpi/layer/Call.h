// One call of MPI, on its way through the layer.
#pragma once

#include "runtime/mpi/layer/Layer.h"

namespace pragmeter::mpi {

class Call;

enum class Form : uint8_t {
  Blocking,
  Immediate,  ///< Its last argument gets a request; of a test or probe, it has a flag.
  Persistent, ///< Its last argument gets a request, which MPI_Start starts.
  FreesCommunicator,
  FreesType ///< It has no row.
};

struct Function {
  pragmeter_site site;
  /// Calls run() once, and counts what the call has moved.
  void (*handler)(Call &);
  int (*forward)(uintptr_t target, const Word *arguments);
  uintptr_t targets[2]; ///< In the library: PMPI_NAME and PMPI_NAME_c.
  uint8_t argumentCount;
  MpiKind kind;
  Form form;
};

class Call : public Timing {
public:
  Call(Function &function, bool isLarge, Word *arguments)
      : function(function), arguments(arguments), isLarge(isLarge) {}

  /// Makes the call, closes its row and takes the lock. True if it succeeded and is to be counted.
  /// Only then may MPI be asked about its arguments: a bad one would run the error handler again.
  [[gnu::always_inline]] bool run() {
    if (layer.isBetweenEnds && thread == figures->mainThread)
      figures->mainCallStarted = start;
    result = function.forward(function.targets[isLarge], arguments);
    layer.host.leave(*this, function.site, function.kind);
    isCounted = lock.acquire();
    return isCounted && result == 0;
  }

  Form form() const { return function.form; }
  size_t last() const { return function.argumentCount - 1; }
  int integer(size_t place) const { return int(arguments[place]); }
  Handle handle(size_t place) const { return abi.handleIn(arguments[place]); }
  template <typename T = void> T *pointer(size_t place) const {
    return reinterpret_cast<T *>(arguments[place]);
  }
  int64_t count(size_t place) const { return isLarge ? int64_t(arguments[place]) : integer(place); }
  int64_t countIn(size_t place, size_t index) const {
    return isLarge ? pointer<int64_t>(place)[index] : pointer<int>(place)[index];
  }

  /// Makes the call blind if it cannot tell. With no elements, the type may be invalid.
  uint64_t bytesOf(int64_t elements, Handle type) {
    int64_t each = 0;
    if (elements <= 0)
      return 0;
    if (freedTypes.mayHold(type, step) || abi.typeSize(type, &each) != 0 || each < 0) [[unlikely]] {
      isBlind = true;
      return 0;
    }
    return uint64_t(elements) * each;
  }
  /// Of a count that its type follows.
  uint64_t bytesAt(size_t place) { return bytesOf(count(place), handle(place + 1)); }

  /// Has MPI fill in `room` where the program wants no status. Returns what MPI will fill in.
  const void *keepStatus(size_t place, StatusRoom *room) {
    if (arguments[place] == abi.statusIgnore)
      arguments[place] = reinterpret_cast<Word>(room);
    return pointer(place);
  }

  Function &function;
  Word *const arguments;
  const uint64_t step = layer.step;
  uint64_t size = 0; ///< As SizedCalls has it.
  int result = 0;
  const bool isLarge;
  bool isCounted = false;
  bool isBlind = false; ///< Some of its bytes could not be seen.
  Lock lock;
};

} // namespace pragmeter::mpi
