#include "runtime/mpi/layer/Wrappers.h"

#include "runtime/mpi/layer/Communicators.h"
#include "runtime/mpi/layer/Handlers.h"
#include "runtime/tree/Sites.h"
#include "support/StableHash.h"

#include <utility>

namespace pragmeter::mpi {
namespace {

void noteFree(const Function &function, Word address) {
  Lock lock;
  if (!address || !lock.acquire())
    return;
  const Handle handle = abi.handleAt(reinterpret_cast<const void *>(address));
  if (function.form == Form::FreesType)
    freedTypes.add(handle);
  else
    Communicator::forget(handle);
}

[[gnu::noinline]] SizeRecord *addSizeClass(PathRecord &path, uint32_t sizeClass) {
  return path.sizes[sizeClass] = createRecord<SizeRecord>();
}

void countCall(Call &call) {
  Figures &figures = *call.figures;
  const uint64_t ticks = call.end - call.start;
  if (call.function.kind == MpiKind::Startup) [[unlikely]] {
    // It lies outside the span.
  } else if (layer.isBetweenEnds) [[likely]] {
    (call.thread == figures.mainThread ? figures.inMainThread : figures.inOtherThreads) += ticks;
  } else if (!figures.began && call.result == 0) {
    beginLate(call);
  }
  PathRecord *path = call.path;
  if (!path) [[unlikely]]
    return;
  path->gap += call.gap;
  if (call.isBlind) [[unlikely]]
    path->unseen += 1;
  const uint32_t sizeClass = sizeClassOf(call.size);
  SizeRecord *record = path->sizes[sizeClass].load(std::memory_order_relaxed);
  if (record || (record = addSizeClass(*path, sizeClass))) [[likely]]
    record->add(call.size, ticks);
}

[[gnu::noinline]] int intercept(Function &function, bool isLarge, Word *arguments) {
  // Also inside another call: libraries free theirs in callbacks.
  if (function.form >= Form::FreesCommunicator) [[unlikely]]
    noteFree(function, arguments[0]);
  Call call(function, isLarge, arguments);
  void *returnAddressSlot = static_cast<char *>(__builtin_frame_address(0)) + sizeof(void *);
  if (function.form == Form::FreesType || !layer.host.enter(call, function.site, returnAddressSlot))
    return function.forward(function.targets[isLarge], arguments);
  function.handler(call);
  if (call.thread == call.figures->mainThread)
    call.figures->mainCallStarted = 0;
  if (call.isCounted) [[likely]]
    countCall(call);
  return call.result;
}

enum Index : size_t {
#define PRAGMETER_MPI(name, ...) name##Index,
#include "runtime/mpi/layer/Functions.inc"
  FunctionCount
};
extern Function functions[FunctionCount];

template <size_t> using WordFor = Word;

template <typename Places> struct Taking;
template <size_t... place> struct Taking<std::index_sequence<place...>> {
  using Target = int(WordFor<place>...);

  static int forward(uintptr_t target, [[maybe_unused]] const Word *arguments) {
    return reinterpret_cast<Target *>(target)(arguments[place]...);
  }
  template <size_t index, bool isLarge> static int wrapper(WordFor<place>... given) {
    Word arguments[std::max<size_t>(sizeof...(place), 1)] = {given...};
    return intercept(functions[index], isLarge, arguments);
  }
};
template <size_t count> using WithArguments = Taking<std::make_index_sequence<count>>;

constexpr pragmeter_site siteNamed(const char *name) {
  pragmeter_site site = makeSite(PRAGMETER_SITE_BLOCK, stableHash(name, stableHash("mpi")), name);
  site.flags = PRAGMETER_SITE_MPI;
  return site;
}

constinit Function functions[FunctionCount] = {
#define PRAGMETER_MPI(name, count, kind, handler, form)                                            \
  {siteNamed("MPI_" #name), handler,   WithArguments<count>::forward, {}, count,                   \
   MpiKind::kind,           Form::form},
#include "runtime/mpi/layer/Functions.inc"
};

} // namespace

size_t wrapperCount() { return FunctionCount; }

Wrapper wrapperAt(size_t index) {
  static const void *const addresses[][2] = {
#define PRAGMETER_MPI(name, count, ...)                                                            \
  {reinterpret_cast<void *>(&WithArguments<count>::wrapper<name##Index, false>),                   \
   reinterpret_cast<void *>(&WithArguments<count>::wrapper<name##Index, true>)},
#include "runtime/mpi/layer/Functions.inc"
  };
  return {functions[index],
          {reinterpret_cast<uintptr_t>(addresses[index][0]),
           reinterpret_cast<uintptr_t>(addresses[index][1])}};
}

} // namespace pragmeter::mpi
